#include "VolumeData.h"

#include "Common/ArrayDescription.h"
#include "Common/HiddenPixels.h"

#include <vtkAlgorithm.h>
#include <vtkImageData.h>

namespace cudafilters
{

InputStamp StampOfLeaves(
  vtkAlgorithm* consumer, int port, int connection, const std::vector<MeshLeaf>& leaves)
{
  InputStamp stamp =
    StampOf(consumer, port, consumer->GetInputDataObject(port, connection), connection);
  for (const MeshLeaf& leaf : leaves)
  {
    stamp = std::max(stamp, StampOf(consumer, port, leaf.data, connection));
  }
  return stamp;
}

void VolumeData::Update(
  const VolumeInput& input, Int3 meshResolution, const std::function<void()>& poll)
{
  auto* plain =
    input.leaves.size() == 1 ? vtkImageData::SafeDownCast(input.leaves[0].data) : nullptr;
  const Int3 resolution = plain ? Int3{} : meshResolution;
  const auto key = std::pair(input.stamp, std::array{ resolution.x, resolution.y, resolution.z });
  const bool isKnown = std::exchange(hasKey_, false) && key_ == key; // a failure leaves no key
  version_ += isKnown ? 0 : 1;
  if (plain)
  {
    mesh_.reset();
    dataSets_ = { plain };
    geometry_ = GeometryOf(plain);
  }
  else if (!isKnown)
  {
    dataSets_.clear();
    if (const std::optional<DistributedImage> image = AsOneImage({}, input.leaves))
    {
      mesh_.reset();
      geometry_ = image->Geometry();
      dataSets_.emplace_back(image->Fetch({ geometry_.extent })[0]);
    }
    else
    {
      for (const MeshLeaf& leaf : input.leaves)
      {
        dataSets_.emplace_back(leaf.data);
      }
      mesh_ = mesh_ ? std::move(mesh_) : std::make_unique<Mesh>();
      mesh_->input.reset();
      mesh_->input = std::make_unique<MeshInput>(Ranks(), input.leaves, mesh_->cache, poll);
      geometry_ = ToGeometry(SamplingGridOf(*mesh_->input, resolution));
    }
  }
  key_ = key;
  hasKey_ = true;
}

vtkDataSet* VolumeData::First() const
{
  return mesh_ ? mesh_->input->DataSets()[0] : dataSets_[0].Get();
}

OwnedArray VolumeData::Sample(Executor& executor, const ChosenArray& source, bool isLabels) const
{
  const MeshInput& mesh = *mesh_->input;
  const ArrayDescription description = DescriptionOf(First(), source.onCells, source.array);
  std::deque<InputArray> held;
  resample::MeshArray array{ {}, source.onCells,
    isLabels ? resample::Role::Labels : resample::Role::Values, {} };
  for (vtkDataSet* data : mesh.DataSets())
  {
    vtkDataArray* own = data == First() ? source.array : description.FindIn(data);
    Require(own, "Not every block has the array ", Quoted(source.array),
      " alike. Extract the blocks that do, or choose another array.");
    const Index tuples = source.onCells ? data->GetNumberOfCells() : data->GetNumberOfPoints();
    array.blocks.push_back(held.emplace_back(own, tuples).View());
  }
  const PointGrid grid = ToGrid(geometry_);
  const auto sampleAs = [&](auto zero)
  {
    const Location backend = BackendLocation(executor);
    ScratchArray<decltype(zero)> samples(
      executor, backend, Count(grid.size), description.components);
    const ScratchArray<std::int8_t> validMask(executor, backend, Count(grid.size));
    array.output = samples.View();
    resample::Settings settings;
    settings.fill = std::nan(""); // which is drawn clear
    mesh.Sampler().Sample(executor, settings, mesh.Blocks(), { mesh.Survey(), grid, {} }, { array },
      validMask.View(), {}, [] {});
    return std::move(samples).Release();
  };
  return FitsInFloat(array.blocks[0]) ? sampleAs(0.0F) : sampleAs(0.0);
}

HeldSource VolumeData::SourceOf(
  Executor& executor, const std::vector<ChosenChannel>& channels, raycast::ValueRole role) const
{
  const ChosenArray& first = channels[0].source;
  HeldSource held{ { {}, mesh_ ? SizeOf(geometry_.extent) : first.size, {}, role } };
  ArrayView view;
  for (std::size_t c = 0; c < channels.size(); ++c)
  {
    const ChosenArray& source = channels[c].source;
    if (c == 0 || source.array != channels[c - 1].source.array)
    {
      Require(mesh_ || source.onCells == first.onCells, "Of the arrays ", Quoted(first.array),
        " and ", Quoted(source.array),
        ", one is on points and one on cells. Apply Cell Data to Point Data first.");
      view = mesh_
        ? held.samples.emplace_back(Sample(executor, source, role == raycast::ValueRole::Labels))
            .view
        : held.arrays.emplace_back(source.array, Count(source.size)).View();
    }
    held.source.channels.push_back({ view, channels[c].component });
  }
  if (!mesh_)
  {
    held.hidden = HiddenPixels(vtkImageData::SafeDownCast(First()), first, nullptr);
    held.source.hidden = SpanOf(held.hidden);
  }
  held.source.mayStream = !mesh_;
  return held;
}

} // namespace cudafilters
