#include "ResampleMesh.h"

#include "ArraySettings.h"
#include "Common/ArrayDescription.h"
#include "Common/HiddenPixels.h"
#include "SampleExchange.h"

#include "Resample/ImagePart.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <set>

namespace cudafilters
{
namespace
{

/// Warns of the numeric arrays that some of the mesh's blocks lack. Collective.
void WarnOfPartialArrays(
  Run& run, const MeshInput& mesh, const std::vector<ArrayDescription>& common)
{
  std::set<std::string> own;
  for (vtkDataSet* data : mesh.DataSets())
  {
    std::set<vtkDataArray*> kept;
    for (const ArrayDescription& description : common)
    {
      kept.insert(description.FindIn(data));
    }
    for (const ArrayDescription& description : NumericArraysOf(data))
    {
      vtkDataArray* array = description.FindIn(data);
      if (!description.IsGhostArray() && kept.count(array) == 0)
      {
        own.insert(Quoted(array));
      }
    }
  }
  std::vector<char> lines;
  for (const std::string& name : own)
  {
    lines.insert(lines.end(), name.c_str(), name.c_str() + name.size() + 1);
  }
  lines = run.GetRanks().AllGatherV(lines);
  std::set<std::string> all;
  for (std::size_t at = 0; at < lines.size(); at += std::string_view(&lines[at]).size() + 1)
  {
    all.emplace(&lines[at]);
  }
  std::string names;
  for (const std::string& name : all)
  {
    names += (names.empty() ? "" : ", ") + name;
  }
  if (!all.empty())
  {
    run.Warn(Text("These arrays are left out, since not every block has them alike: ", names,
      ". Extract the blocks that do."));
  }
}

/// One array of the mesh, and the point array that its samples make.
struct SampledArray
{
  ArrayDescription input;
  ArrayDescription output;
  resample::Role role;
};

/// The arrays to sample. As in Resample To Image, a cell array gives way to a point array of its
/// name. Collective.
std::vector<SampledArray> ArraysToSample(
  Run& run, const ArraySettings& settings, const MeshInput& mesh)
{
  const std::vector<ArrayDescription> common = ArraysInAllPieces(run.GetRanks(), mesh.DataSets());
  WarnOfPartialArrays(run, mesh, common);
  constexpr int meaninglessOnImage = 1 << vtkDataSetAttributes::GLOBALIDS |
    1 << vtkDataSetAttributes::RATIONALWEIGHTS | 1 << vtkDataSetAttributes::HIGHERORDERDEGREES;
  std::vector<SampledArray> arrays;
  std::set<std::string> names{ ValidPointMaskName };
  int takenAttributes = 0;
  for (const ArrayDescription& input : common)
  {
    if ((input.attributeBits & meaninglessOnImage) == 0 &&
      (input.name.empty() || names.insert(input.name).second))
    {
      SampledArray& array =
        arrays.emplace_back(SampledArray{ input, input, settings.RoleOf(input) });
      array.output.onCells = false;
      array.output.type = settings.OutputTypeOf(input);
      array.output.attributeBits &= ~takenAttributes;
      takenAttributes |= input.attributeBits;
    }
  }
  return arrays;
}

/// Adds uninitialised arrays for the samples to an image. The last is the valid-point mask.
SampleBox AddArrays(
  const std::vector<SampledArray>& arrays, const ImageExtent& extent, vtkImageData* image)
{
  const Double3 size = SizeOf(extent).As<double>();
  double bytesPerSample = 1;
  for (const SampledArray& array : arrays)
  {
    bytesPerSample += static_cast<double>(array.output.TupleBytes());
  }
  RequireHostMemory(bytesPerSample * size.x * size.y * size.z);
  const Index samples = Count(SizeOf(extent));
  SampleBox box{ extent, {} };
  for (const SampledArray& array : arrays)
  {
    box.arrays.emplace_back(array.output.AddTo(image, samples).values, array.output.components);
  }
  const OutputArray mask = NewArray(VTK_CHAR, ValidPointMaskName, 1, samples);
  image->GetPointData()->AddArray(mask.array);
  box.arrays.emplace_back(Span(static_cast<std::int8_t*>(std::visit(
                                 [](auto bytes) -> void* { return bytes.Data(); }, mask.values)),
    samples));
  return box;
}

/// Adds the flags that hide a box's invalid samples to its image. Returns whether any is valid.
bool AddGhostFlags(const SampleBox& box, vtkImageData* image)
{
  const Int3 size = SizeOf(box.extent);
  const char* ghosts = vtkDataSetAttributes::GhostArrayName();
  return !IsEmpty(box.extent) &&
    resample::HideInvalid(size, box.arrays.back().Values<std::int8_t>(),
      AddArray<std::uint8_t>(image->GetPointData(), ghosts, Count(size)),
      AddArray<std::uint8_t>(
        image->GetCellData(), ghosts, Count(PointGrid{ size, {} }.CellCounts())));
}

/// Samples this rank's cells at the target's part, whose arrays `box` holds. The last two
/// arguments are as in MeshSampler::Sample.
void SampleOwnCells(Run& run, const resample::Settings& settings, const MeshInput& mesh,
  const resample::MeshTarget& target, const std::vector<SampledArray>& arrays, const SampleBox& box,
  Span<std::uint64_t> priorities, const std::function<void()>& useMask)
{
  if (IsEmpty(box.extent))
  {
    return;
  }
  std::deque<InputArray> held;
  std::vector<resample::MeshArray> views;
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    const ArrayDescription& input = arrays[i].input;
    resample::MeshArray& view =
      views.emplace_back(resample::MeshArray{ {}, input.onCells, arrays[i].role, box.arrays[i] });
    for (vtkDataSet* data : mesh.DataSets())
    {
      const Index tuples = input.onCells ? data->GetNumberOfCells() : data->GetNumberOfPoints();
      view.blocks.push_back(held.emplace_back(input.FindIn(data), tuples).View());
    }
  }
  run.RunOnBackend(
    [&](Executor& executor)
    {
      mesh.Sampler().Sample(
        executor, settings, mesh.Blocks(), target, views, box.arrays.back(), priorities, useMask);
    });
}

/// Sets every sample to what it is where no cell holds it.
void FillWithInvalid(
  const resample::Settings& settings, const std::vector<SampledArray>& arrays, const SampleBox& box)
{
  CpuExecutor executor;
  const resample::Box all = resample::WholeBox(SizeOf(box.extent));
  for (std::size_t i = 0; i < box.arrays.size() && !IsEmpty(box.extent); ++i)
  {
    const double fill = i < arrays.size() ? FillValueFor(settings, arrays[i].role, 1) : 0;
    resample::FillOutside(executor, {}, fill, { box.arrays[i].Reshaped(SizeOf(box.extent)), all });
  }
}

} // namespace

LeafTypes MergedLeafTypes()
{
  return { { VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID, VTK_POINT_SET }, {},
    "It needs an image or a mesh; convert the input to an unstructured grid first." };
}

std::vector<MeshLeaf> MergedLeaves(const std::vector<Block>& blocks, bool isAmr)
{
  std::vector<MeshLeaf> leaves;
  for (std::size_t i = 0; i < blocks.size(); ++i)
  {
    for (const Leaf& leaf : blocks[i])
    {
      auto* level = isAmr ? vtkImageData::SafeDownCast(leaf.input) : nullptr;
      leaves.push_back({ leaf.input,
        level ? resample::LayerOfLevel(ToGrid(GeometryOf(level))) : static_cast<int>(i) });
    }
  }
  return leaves;
}

ImageGeometry PlanGrid(vtkCudaResample* filter, const MeshInput& mesh, const Reference& reference,
  const std::optional<Int3>& size)
{
  const resample::MeshSurvey& survey = mesh.Survey();
  Require(!survey.problem, survey.problem ? survey.problem : "");
  Require(!IsWarping(filter),
    "DisplacementArrayName warps images only. Resample the mesh to an image first.");
  resample::Settings settings = SettingsOf(filter);
  if (size)
  {
    settings.method = resample::ResizeMethod::OutputDimensions;
    settings.dimensions = *size;
  }
  const resample::OutputGrid output =
    PlanGridOver(settings, survey.bounds, NeedsCellSize(settings) ? mesh.CellSize() : 0,
      reference ? std::optional(ToGrid(reference->geometry)) : std::nullopt);
  return output.isReference && reference ? reference->geometry : ToGeometry(output.grid);
}

bool SampleMesh(Run& run, vtkCudaResample* filter, const MeshInput& mesh,
  const ImageGeometry& whole, const ImageExtent& extent, vtkImageData* output)
{
  const ArraySettings settings = ArraySettingsOf(filter);
  const std::vector<SampledArray> arrays = ArraysToSample(run, settings, mesh);
  if (settings.weightsByAlpha)
  {
    run.Warn("AlphaWeighting does nothing on a mesh.");
  }
  resample::MeshTarget target(mesh.Survey(), ToGrid(whole), MatrixOf(filter));
  const vtkNew<vtkImageData> piece;
  const SampleBox wanted = AddArrays(arrays, extent, piece);
  bool isAnyValid = false;
  const auto hideInvalid = [&] { isAnyValid = AddGhostFlags(wanted, piece); };
  if (run.GetRanks().Count() == 1)
  {
    target.part = PointsIn(whole.extent, extent);
    SampleOwnCells(run, settings, mesh, target, arrays, wanted, {}, hideInvalid);
  }
  else
  {
    target.part = target.SamplesNear(mesh.Survey().ownBounds);
    const vtkNew<vtkImageData> near;
    const SampleBox taken = AddArrays(arrays, ExtentOfBox(target.part, whole.extent, {}), near);
    std::vector<std::uint64_t> priorities(Count(SizeOf(taken.extent)));
    SampleOwnCells(run, settings, mesh, target, arrays, taken, WritableSpanOf(priorities), [] {});
    FillWithInvalid(settings, arrays, wanted);
    ExchangeSamples(run.GetRanks(), taken, SpanOf(priorities), wanted);
    hideInvalid();
  }
  if (IsEmpty(extent))
  {
    return false;
  }
  ImageGeometry geometry = whole;
  geometry.extent = extent;
  SetGeometry(output, geometry);
  output->GetPointData()->ShallowCopy(piece->GetPointData());
  output->GetCellData()->ShallowCopy(piece->GetCellData());
  return isAnyValid;
}

} // namespace cudafilters
