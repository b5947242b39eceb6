#include "VolumePartition.h"

#include "Common/HiddenPixels.h"
#include "VolumeAppearance.h"

#include "Raycast/SceneSetup.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

namespace cudafilters
{
namespace
{

/// The seams for further volumes lie this many voxels off the first volume's. On a round
/// coordinate, a whole plane of rays or a slice could lie in both regions.
constexpr double SeamOffset = 1.0 / 256;

/// A box in the voxel coordinates of some grid, whose faces may be infinitely far.
struct Region
{
  Double3 low{ -HUGE_VAL, -HUGE_VAL, -HUGE_VAL };
  Double3 high{ HUGE_VAL, HUGE_VAL, HUGE_VAL };
};

/// A piece's box, with its outer faces moved to infinity.
Region RegionOf(const ImageExtent& owned, const ImageExtent& whole)
{
  const Int3 first = FirstOf(owned) - FirstOf(whole);
  const Int3 last = LastOf(owned) - FirstOf(whole);
  Region region;
  for (int axis = 0; axis < 3; ++axis)
  {
    region.low[axis] = first[axis] > 0 ? first[axis] + SeamOffset : -HUGE_VAL;
    region.high[axis] = last[axis] < SizeOf(whole)[axis] - 1 ? last[axis] + SeamOffset : HUGE_VAL;
  }
  return region;
}

std::vector<raycast::Plane> PlanesOf(const Region& region, const PointGrid& grid)
{
  const Matrix3<double> normals = Transposed(Inverse(grid.Axes()));
  std::vector<raycast::Plane> planes;
  for (int axis = 0; axis < 3; ++axis)
  {
    for (const auto& [place, sign] :
      { std::pair(region.low[axis], 1.0), { region.high[axis], -1.0 } })
    {
      if (std::isfinite(place))
      {
        planes.push_back({ grid.first + place * grid.Axes()[axis], sign * normals[axis] });
      }
    }
  }
  return planes;
}

/// The box in the voxels of the grid `to` around a finite region of the grid `from`.
Region BoxAround(const Region& region, const PointGrid& from, const PointGrid& to)
{
  Region box{ Region().high, Region().low };
  for (int corner = 0; corner < 8; ++corner)
  {
    const Int3 side = UnravelIndex({ 2, 2, 2 }, corner);
    const auto along = [&](int axis) { return (side[axis] > 0 ? region.high : region.low)[axis]; };
    const Double3 world = from.first + from.Axes() * Double3{ along(0), along(1), along(2) };
    const Double3 voxel = Inverse(to.Axes()) * (world - to.first);
    for (int axis = 0; axis < 3; ++axis)
    {
      box.low[axis] = Min(box.low[axis], voxel[axis]);
      box.high[axis] = Max(box.high[axis], voxel[axis]);
    }
  }
  return box;
}

/// The first cell of an extent. A rank that draws none of a volume holds this much, so that all
/// ranks have the same layers.
ImageExtent CornerOf(const ImageExtent& whole)
{
  return Intersection(whole, ExtentBetween(FirstOf(whole), FirstOf(whole) + Int3{ 1, 1, 1 }));
}

/// The extent of `other`, with ghost layers, that a region of the grid `first` needs.
ImageExtent ExtentIn(Region region, const PointGrid& first, const ImageGeometry& other)
{
  const PointGrid grid = ToGrid(other);
  const Double3 last = (grid.size - Int3{ 1, 1, 1 }).As<double>();
  const Region reach = BoxAround({ {}, last }, grid, first);
  for (int axis = 0; axis < 3; ++axis)
  {
    region.low[axis] = Max(region.low[axis], reach.low[axis]);
    region.high[axis] = Min(region.high[axis], reach.high[axis]);
    if (!(region.low[axis] <= region.high[axis]))
    {
      return CornerOf(other.extent);
    }
  }
  const Region needed = BoxAround(region, first, grid);
  Int3 low;
  Int3 high;
  for (int axis = 0; axis < 3; ++axis)
  {
    low[axis] = static_cast<int>(Clamp(needed.low[axis] - VolumeGhostLayers, 0.0, last[axis] - 1));
    high[axis] =
      static_cast<int>(Clamp(needed.high[axis] + VolumeGhostLayers + 1, 1.0, last[axis]));
  }
  return Shifted(ExtentBetween(low, high), FirstOf(other.extent));
}

/// A shallow copy of an image with only the arrays that are drawn, or that hide voxels.
vtkSmartPointer<vtkDataSet> Stripped(vtkDataSet* leaf, const PipelineVolume& volume)
{
  if (!vtkImageData::SafeDownCast(leaf))
  {
    return leaf; // a mesh's cache goes by the data set's own MTime
  }
  auto copy = vtk::TakeSmartPointer(leaf->NewInstance());
  copy->ShallowCopy(leaf);
  const vtkDataArray* source = volume.input.chooseArray(copy).array;
  for (const bool onCells : { false, true })
  {
    vtkDataSetAttributes* arrays = AttributesOf(copy, onCells);
    for (int i = arrays->GetNumberOfArrays() - 1; i >= 0; --i)
    {
      const std::string name = arrays->GetArrayName(i) ? arrays->GetArrayName(i) : "";
      if (arrays->GetArray(i) != source && name != ValidPointMaskName &&
        name != vtkDataSetAttributes::GhostArrayName() &&
        (name.empty() || name != volume.style.labelArrayName))
      {
        arrays->RemoveArray(i);
      }
    }
  }
  return copy;
}

/// The names of the arrays that are drawn as labels, as the ranks that hold the volume know them.
/// Collective.
std::vector<std::string> LabelArraysOf(const Ranks& ranks, const PipelineVolume& volume)
{
  std::string own;
  if (IsCategorical(volume.style.property) && !volume.input.leaves.empty())
  {
    const char* name = volume.input.chooseArray(volume.input.leaves[0].data).array->GetName();
    own = name ? name : "";
  }
  std::vector names{ volume.style.labelArrayName };
  for (const std::vector<char>& name : ranks.AllGather(std::vector(own.begin(), own.end())))
  {
    names.emplace_back(name.begin(), name.end());
  }
  return names;
}

} // namespace

VolumePartition::Key VolumePartition::KeyOf(const std::vector<PipelineVolume>& volumes)
{
  Key key;
  for (const auto& [input, style] : volumes)
  {
    const Int3 size = style.settings.meshResolution;
    key.emplace_back(input.stamp, nullptr, IsCategorical(style.property),
      Text(size.x, ' ', size.y, ' ', size.z, ' ', style.labelArrayName));
    for (const MeshLeaf& leaf : input.leaves)
    {
      if (vtkImageData::SafeDownCast(leaf.data))
      {
        vtkDataArray* array = input.chooseArray(leaf.data).array;
        key.emplace_back(InputStamp{}, array, array->GetMTime(), "");
      }
    }
  }
  return key;
}

void VolumePartition::Update(Run& run, const std::vector<PipelineVolume>& volumes)
{
  const Ranks& ranks = run.GetRanks();
  const bool holdsAny = std::any_of(volumes.begin(), volumes.end(),
    [](const PipelineVolume& volume) { return !volume.input.leaves.empty(); });
  const std::vector<int> holders = ranks.AllGatherV(std::vector(holdsAny ? 1 : 0, ranks.Rank()));
  if (holders.size() == 1)
  {
    *this = {};
    casters_ = { { holders[0], {} } };
    return;
  }
  const Key key = KeyOf(volumes);
  if (ranks.Any(std::exchange(key_, {}) != key)) // a failure leaves no key
  {
    Divide(run, volumes);
  }
  key_ = key;
}

void VolumePartition::Divide(Run& run, const std::vector<PipelineVolume>& volumes)
{
  const Ranks& ranks = run.GetRanks();
  casters_.clear();
  parts_.clear();
  grids_.clear();
  meshes_.resize(volumes.size());
  ImageExtent owned = EmptyExtent;
  Region region;
  for (const PipelineVolume& volume : volumes)
  {
    std::vector<vtkSmartPointer<vtkDataSet>> stripped;
    std::vector<MeshLeaf> leaves = volume.input.leaves;
    for (MeshLeaf& leaf : leaves)
    {
      leaf.data = stripped.emplace_back(Stripped(leaf.data, volume));
    }
    const DistributedVolume whole(run, leaves, volume.style.settings.meshResolution,
      LabelArraysOf(ranks, volume), meshes_[parts_.size()]);
    const ImageExtent& extent = whole.Geometry().extent;
    raycast::RequireVolume(grids_.emplace_back(ToGrid(whole.Geometry())));
    ImageExtent held{};
    if (parts_.empty())
    {
      for (int rank = 0; rank < ranks.Count(); ++rank)
      {
        const ImageExtent piece = PieceExtent(extent, rank, ranks.Count(), 0);
        if (!IsEmpty(piece))
        {
          casters_.push_back({ rank,
            { (FirstOf(piece) - FirstOf(extent)).As<float>(),
              (LastOf(piece) - FirstOf(extent)).As<float>() } });
        }
      }
      owned = PieceExtent(extent, ranks.Rank(), ranks.Count(), 0);
      region = RegionOf(owned, extent);
      seams_ = PlanesOf(region, grids_[0]);
      held = PieceExtent(extent, ranks.Rank(), ranks.Count(), VolumeGhostLayers);
    }
    else
    {
      held = ExtentIn(region, grids_[0], whole.Geometry());
    }
    held = IsEmpty(owned) ? CornerOf(extent) : held;
    parts_.push_back({ whole.Fetch(held), { parts_.empty() ? owned : held, extent } });
  }
}

VolumeInput VolumePartition::PartOf(std::size_t index, const VolumeInput& input) const
{
  if (parts_.empty())
  {
    return input;
  }
  const Part& part = parts_[index];
  return { { { part.image, 0 } }, { static_cast<double>(part.image->GetMTime()), 0 },
    input.chooseArray, part.extents };
}

std::vector<raycast::Plane> VolumePartition::SeamsOf(std::size_t index) const
{
  return index == 0 ? std::vector<raycast::Plane>() : seams_;
}

} // namespace cudafilters
