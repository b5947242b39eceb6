// Chooses evenly spread points of a surface, in time that is linear in its points.
//
// Each round throws darts: it takes, in a random order, each point that keeps a distance from those
// taken. The distance then shrinks, until there are enough.
#pragma once

#include "Curvature/Clusters.h"
#include "Curvature/Triangulate.h"

#include <algorithm>
#include <vector>

namespace cudafilters::curvature
{

/// A spatial hash whose buckets each hold the points of some cubic cells.
struct CellHash
{
  double cellSize;
  Index buckets;

  CF_HOST_DEVICE int BucketOf(Double3 position, Int3 step = {}) const
  {
    return static_cast<int>(HashOfCell(GridCellOf(1 / cellSize * position) + step.As<double>()) %
      static_cast<std::uint64_t>(buckets));
  }
};

/// A point's turn among the darts. Higher ones go first.
CF_HOST_DEVICE inline std::uint64_t TurnOf(Index point)
{
  return Priority(MixBits(static_cast<std::uint64_t>(point) + 1), point);
}

enum class Dart : std::uint8_t
{
  Unusable,
  Free,
  Taken
};

/// Lists the points that are taken, and one free point from each small cell. However densely the
/// surface is sampled, a dart then has few others within its distance.
template <class Exec>
Buffer<int> ThinDarts(
  Exec& executor, Span<const Double3> positions, Span<const Dart> darts, CellHash cells)
{
  const Buffer<std::uint64_t> buffer =
    executor.template AllocateZeroed<std::uint64_t>(cells.buckets);
  const Span<std::uint64_t> firsts = buffer.View();
  ParallelFor(executor, "Thin darts", darts.Size(),
    [=] CF_KERNEL(Index point)
    {
      if (darts[point] == Dart::Free)
      {
        AtomicMax(firsts[cells.BucketOf(positions[point])], TurnOf(point));
      }
    });
  return Select(executor, "List darts", darts.Size(),
    [=] CF_KERNEL(Index point) -> bool
    {
      return darts[point] == Dart::Taken ||
        (darts[point] == Dart::Free && firsts[cells.BucketOf(positions[point])] == TurnOf(point));
    })
    .indices;
}

enum Outcome : std::uint8_t
{
  Pending,
  Hit,
  Missed
};

/// One round's darts, in a spatial hash whose cells are as wide as the distance to keep.
struct Dartboard
{
  Span<const Double3> positions; ///< by point
  Span<const int> ids;           ///< each dart's point
  Span<const int> outcomes;      ///< by dart. Other threads may be deciding theirs
  CellHash cells;
  GroupsView buckets;

  CF_HOST_DEVICE Outcome Decide(Index dart) const
  {
    constexpr Int3 stencil{ 3, 3, 3 };
    const Double3 position = positions[ids[dart]];
    Outcome outcome = Hit;
    for (int cell = 0; cell < Count(stencil); ++cell)
    {
      const Int3 step = UnravelIndex(stencil, cell) - Int3{ 1, 1, 1 };
      for (const int other : buckets[cells.BucketOf(position, step)])
      {
        const int seen = AtomicLoad(outcomes[other]);
        if ((seen == Hit || (seen == Pending && TurnOf(ids[other]) > TurnOf(ids[dart]))) &&
          Length(positions[ids[other]] - position) < cells.cellSize)
        {
          if (seen == Hit)
          {
            return Missed;
          }
          outcome = Pending;
        }
      }
    }
    return outcome;
  }
};

/// Throws the darts `ids` in parallel, with the result that throwing them in turn would have: a
/// dart is decided once all earlier ones within `distance` are. Returns the points that it has
/// taken.
template <class Exec>
std::vector<int> ThrowDarts(Exec& executor, Span<const Double3> positions, Span<Dart> darts,
  Span<const int> ids, double distance)
{
  const CellHash cells{ distance, ids.Size() };
  const Buffer<int> keyBuffer = executor.template Allocate<int>(ids.Size());
  const Buffer<int> outcomeBuffer = executor.template Allocate<int>(ids.Size());
  const Span<int> keys = keyBuffer.View();
  const Span<int> outcomes = outcomeBuffer.View();
  ParallelFor(executor, "Hash darts", ids.Size(),
    [=] CF_KERNEL(Index k)
    {
      keys[k] = cells.BucketOf(positions[ids[k]]);
      outcomes[k] = darts[ids[k]] == Dart::Taken ? Hit : Pending;
    });
  const Groups groups = GroupByKey(executor, keys, static_cast<int>(cells.buckets));
  const Dartboard board{ positions, ids, outcomes, cells, groups.View() };
  for (bool isPending = true; isPending;)
  {
    const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
    const Span<int> anyPending = flag.View();
    ParallelFor(executor, "Throw darts", ids.Size(),
      [=] CF_KERNEL(Index k)
      {
        if (AtomicLoad(outcomes[k]) != Pending)
        {
          return;
        }
        const Outcome outcome = board.Decide(k);
        AtomicStore<int>(outcomes[k], outcome);
        if (outcome == Pending)
        {
          AtomicSetFlag(anyPending[0]);
        }
      });
    isPending = ReadValue(executor, anyPending) != 0;
    executor.Progress().Poll();
  }
  const Selection hits = Select(executor, "List hits", ids.Size(),
    [=] CF_KERNEL(Index k) -> bool { return outcomes[k] == Hit && darts[ids[k]] == Dart::Free; });
  const Buffer<int> takenBuffer = Gather(executor, ids, hits.indices.View());
  const Span<const int> taken = takenBuffer.View();
  ParallelFor(
    executor, "Take hits", taken.Size(), [=] CF_KERNEL(Index k) { darts[taken[k]] = Dart::Taken; });
  return ReadAll(executor, taken);
}

/// Chooses `count` of the points that have an estimate, or all distinct ones if those are fewer.
template <class Exec>
std::vector<int> PoissonDiskSample(
  Exec& executor, const ArrayView& points, const ArrayView& pointFlags, double area, Index count)
{
  const Buffer<Double3> positionBuffer = LoadPositions(executor, points);
  const Buffer<const std::uint8_t> flagBuffer = ToBackend<std::uint8_t>(executor, pointFlags);
  const Buffer<Dart> dartBuffer = executor.template Allocate<Dart>(flagBuffer.Size());
  const Span<const Double3> positions = positionBuffer.View();
  const Span<const std::uint8_t> flags = flagBuffer.View();
  const Span<Dart> darts = dartBuffer.View();
  ParallelFor(executor, "Find darts", darts.Size(),
    [=] CF_KERNEL(Index point)
    { darts[point] = (flags[point] & NoEstimate) != 0 ? Dart::Unusable : Dart::Free; });

  // Darts fill a plane until there are about 0.6 for each square of their distance.
  constexpr double firstDistance = 0.78;
  constexpr double leastShrinking = 0.95;
  constexpr double mostShrinking = 0.5;
  constexpr int maxRounds = 24;
  constexpr double cellsPerDistance = 3;
  constexpr Index bucketsPerSample = 256;
  count = Min(count, darts.Size());
  double distance = firstDistance * std::sqrt(area / static_cast<double>(count));
  std::vector<int> taken;
  for (int round = 0; round < maxRounds && SpanOf(taken).Size() < count; ++round)
  {
    const Buffer<int> ids = ThinDarts(executor, positions, darts,
      { distance / cellsPerDistance, Min(bucketsPerSample * count, darts.Size()) });
    if (ids.Size() == SpanOf(taken).Size())
    {
      break;
    }
    std::vector<int> hits = ThrowDarts(executor, positions, darts, ids.View(), distance);
    const auto end = hits.begin() + Min(SpanOf(hits).Size(), count - SpanOf(taken).Size());
    std::partial_sort(
      hits.begin(), end, hits.end(), [](int a, int b) { return TurnOf(a) > TurnOf(b); });
    taken.insert(taken.end(), hits.begin(), end);
    distance *= Clamp(std::sqrt(static_cast<double>(taken.size()) / static_cast<double>(count)),
      mostShrinking, leastShrinking);
  }
  return taken;
}

#if CUDAFILTERS_WITH_CUDA
extern template std::vector<int> PoissonDiskSample(
  CudaExecutor&, const ArrayView&, const ArrayView&, double, Index);
#endif

} // namespace cudafilters::curvature
