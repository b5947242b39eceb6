// Merges coincident points, which welds triangle soups and seams.
#pragma once

#include "Core/Atomic.h"
#include "Core/Hash.h"
#include "Core/Selection.h"
#include "Curvature/Curvature.h"
#include "Curvature/Measures.h"

namespace cudafilters::curvature
{

/// The distance within which points coincide. It covers float32's rounding at a seam between 0 and
/// 2π, which grows with the coordinates, but stays far below an edge's length to keep intended
/// gaps.
inline double MergeTolerance(double typicalEdge, double typicalCoordinates)
{
  constexpr double fractionOfCoordinates = 2e-6;
  constexpr double minFractionOfEdge = 1e-7;
  constexpr double maxFractionOfEdge = 1e-3;
  return Clamp(fractionOfCoordinates * typicalCoordinates, minFractionOfEdge * typicalEdge,
    maxFractionOfEdge * typicalEdge);
}

template <class Exec>
double MergeTolerance(Exec& executor, SurfaceView surface)
{
  return MergeTolerance(TypicalEdgeLength(executor, surface),
    TypicalLength(executor, surface.pointOf.Size(),
      [=] CF_KERNEL(int corner) -> double { return Length(surface.PositionOf(corner)); }));
}

/// A spatial hash for finding coincident points. Its cells are much wider than the tolerance, so
/// most searches visit a single cell.
struct MergeGrid
{
  static constexpr double TolerancesPerCell = 64;

  double tolerance;
  Index buckets;

  CF_HOST_DEVICE Double3 CellOf(Double3 position) const
  {
    return GridCellOf(1 / (TolerancesPerCell * tolerance) * position);
  }

  CF_HOST_DEVICE int BucketOf(Double3 cell) const
  {
    return static_cast<int>(HashOfCell(cell) % static_cast<std::uint64_t>(buckets));
  }

  /// Calls `visit(bucket)` for each cell that comes within the tolerance of a position.
  template <class Visit>
  CF_HOST_DEVICE void ForEachBucketNear(Double3 position, Visit visit) const
  {
    const Double3 reach{ tolerance, tolerance, tolerance };
    const Double3 low = CellOf(position - reach);
    const Double3 high = CellOf(position + reach);
    const Int3 cells{ high.x > low.x ? 2 : 1, high.y > low.y ? 2 : 1, high.z > low.z ? 2 : 1 };
    for (int cell = 0; cell < Count(cells); ++cell)
    {
      visit(BucketOf(low + UnravelIndex(cells, cell).As<double>()));
    }
  }
};

/// The points that a merge may join.
struct MergeCandidates
{
  SurfaceView surface;
  bool onlyBoundary;

  CF_HOST_DEVICE bool Has(Index point) const
  {
    return onlyBoundary ? (surface.flags[point] & Boundary) != 0
                        : IsFinite(surface.positions[point]);
  }
};

/// For each point, the first candidate that it coincides with, directly or through others.
struct Matches
{
  Buffer<int> firstOf;
  bool any; ///< whether any point coincides with another
};

template <class Exec>
Matches MatchPoints(Exec& executor, MergeCandidates candidates, double tolerance)
{
  const Span<const Double3> positions = candidates.surface.positions;
  const Index count = positions.Size();
  const MergeGrid grid{ tolerance, count };
  Buffer<int> buffer = executor.template Allocate<int>(count);
  const Span<int> slots = buffer.View(); // first each point's bucket, then what it merges into
  ParallelFor(executor, "Hash points", count,
    [=] CF_KERNEL(Index point)
    {
      slots[point] = candidates.Has(point) ? grid.BucketOf(grid.CellOf(positions[point]))
                                           : static_cast<int>(point);
    });
  const Groups groups = GroupByKey(executor, slots, static_cast<int>(count));
  const GroupsView buckets = groups.View();
  const Buffer<int> earlierBuffer = executor.template Allocate<int>(count);
  const Span<int> earlier = earlierBuffer.View();
  ParallelFor(executor, "Match points", count,
    [=] CF_KERNEL(Index point)
    {
      auto first = static_cast<int>(point);
      const auto search = [&](int bucket)
      {
        const Span<const int> others = buckets[bucket];
        for (int k = 0; k < others.Size() && others[k] < first; ++k)
        {
          const bool coincides = candidates.Has(others[k]) &&
            Length(positions[others[k]] - positions[point]) <= grid.tolerance;
          first = coincides ? others[k] : first;
        }
      };
      if (candidates.Has(point))
      {
        grid.ForEachBucketNear(positions[point], search);
      }
      earlier[point] = first;
    });
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<int> any = flag.View();
  ParallelFor(executor, "Follow matches", count,
    [=] CF_KERNEL(Index point)
    {
      auto first = static_cast<int>(point);
      for (; earlier[first] != first; first = earlier[first])
      {
        AtomicSetFlag(any[0]);
      }
      slots[point] = first;
    });
  return { std::move(buffer), ReadValue(executor, any) != 0 };
}

/// Moves the corners at each set of coincident points to the first of the set. Returns whether any
/// points were merged, in which case the adjacency is out of date.
template <class Exec>
bool MergePoints(Exec& executor, Surface& surface, bool onlyBoundary)
{
  Matches matches = MatchPoints(
    executor, { surface.View(), onlyBoundary }, MergeTolerance(executor, surface.View()));
  if (matches.any)
  {
    Renumber(executor, surface.pointOf.View(), matches.firstOf.View());
    if (surface.mergedInto.Size() > 0)
    {
      Renumber(executor, surface.mergedInto.View(), matches.firstOf.View());
    }
    else
    {
      surface.mergedInto = std::move(matches.firstOf);
    }
  }
  return matches.any;
}

/// Whether any two triangles lie on the same side of an edge that they share, as they do all along
/// the boundary of two copies of one sheet.
template <class Exec>
bool HasFolds(Exec& executor, SurfaceView surface)
{
  constexpr double minCosine = 0.9;
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<int> folds = flag.View();
  ParallelFor(executor, "Find folds", surface.twins.Size(),
    [=] CF_KERNEL(Index index)
    {
      const auto edge = static_cast<int>(index);
      const auto sideOf = [&](int corner)
      {
        return Normalized(Cross(
          surface.Edge(edge), surface.PositionOf(Previous(corner)) - surface.PositionOf(edge)));
      };
      if (surface.twins[edge] > edge && Dot(sideOf(edge), sideOf(surface.twins[edge])) > minCosine)
      {
        AtomicSetFlag(folds[0]);
      }
    });
  return ReadValue(executor, folds) != 0;
}

} // namespace cudafilters::curvature
