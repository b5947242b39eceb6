#include "Resample/MeshSampler.h"

#include "Core/PixelMask.h"
#include "Resample/MeshInterpolation.h"

namespace cudafilters::resample
{
namespace
{

/// vtkDataSetAttributes::HIDDENCELL.
constexpr std::uint8_t HiddenCell = 32;

std::vector<double> KeyOf(const Executor& executor, const MeshTarget& target)
{
  const MeshFrame& frame = target.frame;
  std::vector<double> key{ static_cast<double>(executor.DeviceOrdinal()),
    static_cast<double>(frame.dimension) };
  for (const Double3 numbers :
    { frame.origin, frame.toFrame.x, frame.toFrame.y, frame.toFrame.z, frame.halfThickness,
      CornerOf(target.part).As<double>(), SizeOf(target.part).As<double>() })
  {
    key.insert(key.end(), { numbers.x, numbers.y, numbers.z });
  }
  return key;
}

MeshSampling SamplingOf(const Settings& settings, const MeshArray& array)
{
  if (array.onCells)
  {
    return MeshSampling::Cell;
  }
  if (array.role == Role::Labels)
  {
    return MeshSampling::Vote;
  }
  return settings.UsesOnly(Kernel::Nearest) ? MeshSampling::Nearest : MeshSampling::Interpolate;
}

/// Uploads the values of all blocks end to end, in the output's type.
Buffer<std::byte> PackValues(Executor& executor, const Settings& settings, const Mesh& mesh,
  const Matrix3<double>& transform, const MeshArray& array)
{
  Index count = 0;
  for (std::size_t i = 0; i < mesh.size(); ++i)
  {
    const Index tuples = array.onCells ? mesh[i].CellTupleCount() : mesh[i].PointCount();
    Require(array.blocks.at(i).Size() == tuples * array.output.Components(), "An array has ",
      array.blocks[i].Tuples(), " tuples where the mesh needs ", tuples,
      ". Repair the file or the filter that made it.");
    count += array.blocks[i].Size();
  }
  Buffer<std::byte> packed;
  VisitKernelType(array.output,
    [&](auto zero)
    {
      using T = decltype(zero);
      packed = executor.Allocate<std::byte>(count * Index{ sizeof(T) });
      T* next = reinterpret_cast<T*>(packed.View().Data());
      for (const ArrayView& values : array.blocks)
      {
        if (!values.Empty())
        {
          const OwnedArray turned =
            TurnedIfAsked(executor, settings, array.role, transform, values, array.output);
          CopyToBackend(executor, Span<T>(next, values.Size()), turned.view);
          next += values.Size();
        }
      }
    });
  return packed;
}

} // namespace

MeshTarget::MeshTarget(
  const MeshSurvey& survey, const PointGrid& grid, const std::optional<Matrix4>& matrix)
  : part(WholeBox(grid.size))
{
  const Affine affine = AffineOf(matrix).value_or(Affine{});
  transform = affine.linear;
  frame = { transform * grid.first + affine.shift,
    Inverse(transform * WithNonzeroSpacing(grid).Axes()), survey.dimension, survey.halfThickness };
  Require(IsFinite(frame.toFrame * Double3{ 1, 1, 1 }),
    "The Transform or the reference's direction matrix is singular. Correct it.");
}

Box MeshTarget::SamplesNear(const OrientedBox& box) const
{
  if (!(box.low.x <= box.high.x))
  {
    return {};
  }
  const Double3 centre = frame.toFrame * (box.axes * (0.5 * (box.low + box.high)) - frame.origin);
  const Matrix3<double> edges = frame.toFrame * box.axes;
  const Double3 thickness = frame.toFrame * frame.halfThickness;
  Box near;
  for (int axis = 0; axis < 3; ++axis)
  {
    double reach = 0;
    for (int edge = 0; edge < 3; ++edge)
    {
      reach += std::abs(edges[edge][axis]) * (box.high[edge] - box.low[edge]) / 2;
    }
    reach = (reach + std::abs(thickness[axis])) * (1 + 6 * FringeWidth);
    near[axis] = ClosedInterval(RoundTo<int>(std::floor(centre[axis] - reach)),
      RoundTo<int>(std::ceil(centre[axis] + reach)));
  }
  return Intersection(near, part);
}

void MeshSampler::Sample(Executor& executor, const Settings& settings, const Mesh& mesh,
  const MeshTarget& target, const std::vector<MeshArray>& arrays,
  const WritableArrayView& validMask, Span<std::uint64_t> priorities,
  const std::function<void()>& useMask)
{
  Require(settings.reduction == Reduction::None,
    "Reduce works on images only. Resample the mesh to an image first.");
  const Index samples = Count(SizeOf(target.part));
  const MemoryTracker::Reservation forClaims =
    executor.Memory().Reserve(static_cast<std::size_t>(samples) * sizeof(std::uint64_t));
  // The key is put back only at the end, so that nothing relies on a run that has failed.
  const bool isKnown = std::exchange(key_, {}) == KeyOf(executor, target);
  if (!isKnown)
  {
    *this = {};
    mesh_ = PackedMesh(executor, mesh, target.frame);
    claims_ = executor.AllocateLasting<std::uint64_t>(samples);
  }
  const MemoryTracker::Reservation forMesh = executor.Memory().Reserve(mesh_.Bytes());
  const Span<std::uint64_t> claims = claims_.View();
  if (!isKnown)
  {
    Dispatch(
      executor, [&](auto& backend) { Rasterize(backend, mesh_.View(), target.part, claims); });
  }
  Outputs mask(executor);
  Dispatch(executor,
    [&](auto& backend) { MarkClaimed(backend, claims, mask.Add<std::int8_t>(validMask)); });
  mask.Deliver();
  executor.Progress().Report(0.5);

  Outputs outputs(executor);
  std::vector<Buffer<std::byte>> values;
  std::vector<SampledArray> table;
  bool needsWeights = false;
  for (const MeshArray& array : arrays)
  {
    values.push_back(PackValues(executor, settings, mesh, target.transform, array));
    const WritableArrayView output = outputs.AddInKernelType(array.output);
    table.push_back(
      { values.back().View().Data(), std::visit([](void* first) { return first; }, output.data),
        output.data.index(), output.Components(), SamplingOf(settings, array),
        FillValueFor(settings, array.role, output.Components()) });
    needsWeights = needsWeights || !array.onCells;
  }
  const Buffer<const SampledArray> tableBuffer = ToBackend(executor, SpanOf(table));
  const MeshInterpolation job{ mesh_.View(), target.part, claims, tableBuffer.View(),
    needsWeights };
  Dispatch(executor, [&](auto& backend) { InterpolateMesh(backend, job); });
  executor.RecordEvent(); // keeps the host's work on the mask out of the kernel time
  useMask();
  outputs.Deliver();
  CopyToHost(executor, { Download(claims, priorities) });
  for (std::uint64_t& priority : priorities)
  {
    priority = Claim::PriorityOf(priority);
  }
  executor.WaitForKernels();
  key_ = KeyOf(executor, target);
}

bool HideInvalid(Int3 size, Span<const std::int8_t> validMask, Span<std::uint8_t> pointGhosts,
  Span<std::uint8_t> cellGhosts)
{
  const Int3 cells = PointGrid{ size, {} }.CellCounts();
  const Int3 next{ size.x > 1 ? 1 : 0, size.y > 1 ? 1 : 0, size.z > 1 ? 1 : 0 };
  int isAnyValid = 0;
  ParallelForOnHost(
    Index{ size.y } * size.z,
    [&](Index row)
    {
      const Int3 at{ 0, static_cast<int>(row % size.y), static_cast<int>(row / size.y) };
      const auto validFrom = [&](Int3 step) { return &validMask[Offset(size, at + step)]; };
      const std::int8_t* valid = validFrom({});
      std::uint8_t* flags = &pointGhosts[Offset(size, at)];
      std::int8_t any = 0;
      for (int x = 0, count = size.x; x < count; ++x)
      {
        flags[x] = valid[x] != 0 ? 0 : BlankingBits(false);
        any = static_cast<std::int8_t>(any | valid[x]);
      }
      if (any != 0)
      {
        AtomicSetFlag(isAnyValid);
      }
      if (at.y == cells.y || at.z == cells.z)
      {
        return;
      }
      const std::int8_t* above = validFrom({ 0, next.y, 0 });
      const std::int8_t* behind = validFrom({ 0, 0, next.z });
      const std::int8_t* across = validFrom({ 0, next.y, next.z });
      const auto edge = [=](int x) { return valid[x] & above[x] & behind[x] & across[x]; };
      flags = &cellGhosts[Offset(cells, at)];
      for (int x = 0, count = cells.x, step = next.x; x < count; ++x)
      {
        flags[x] = (edge(x) & edge(x + step)) != 0 ? 0 : HiddenCell;
      }
    },
    Max<Index>(static_cast<Index>(HugePageBytes / 2) / size.x, 1));
  return isAnyValid != 0;
}

} // namespace cudafilters::resample
