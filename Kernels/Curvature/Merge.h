// Sews up triangle soups and seams.
#pragma once

#include "Core/Hash.h"
#include "Curvature/Curvature.h"
#include "Curvature/Measures.h"

#include <cstring>

namespace cudafilters::curvature
{

/// Points coincide if they lie in one cell of a grid this much finer than the edges. That takes in
/// the rounding of a seam at 0 and 2π, and no gap that was meant.
inline constexpr double MergeTolerance = 1e-7;

struct MergeGrid
{
  double cell;

  CF_HOST_DEVICE Double3 CellOf(Double3 position) const
  {
    // An odd shift keeps round coordinates, 0 above all, away from the cells' faces.
    constexpr double shift = 0.381966;
    return { std::floor(position.x / cell + shift), std::floor(position.y / cell + shift),
      std::floor(position.z / cell + shift) };
  }

  CF_HOST_DEVICE std::uint64_t HashOf(Double3 position) const
  {
    const Double3 at = CellOf(position);
    std::uint64_t hash = 0;
    for (const double coordinate : { at.x, at.y, at.z })
    {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &coordinate, sizeof bits);
      hash = Scramble(hash + bits);
    }
    return hash;
  }

  CF_HOST_DEVICE bool Coincide(Double3 a, Double3 b) const
  {
    return Length(CellOf(a) - CellOf(b)) == 0;
  }
};

/// Renumbers the corners at coincident boundary points to the first of those. Returns whether there
/// were any, in which case the adjacency is out of date.
template <class Exec>
bool MergeBoundaryPoints(Exec& executor, Surface& surface)
{
  const SurfaceView view = surface.View();
  const MergeGrid grid{ MergeTolerance * TypicalEdgeLength(executor, view) };
  const Index count = view.positions.Size();
  Buffer<int> buffer = executor.template Allocate<int>(count);
  const Span<int> slots = buffer.View(); // first each point's bucket, then what it merges into
  ParallelFor(executor, "Hash points", count,
    [=] CF_KERNEL(Index point)
    {
      slots[point] = static_cast<int>(view.flags[point] & Boundary
          ? grid.HashOf(view.positions[point]) % static_cast<std::uint64_t>(count)
          : static_cast<std::uint64_t>(point));
    });
  const Groups groups = GroupByKey(executor, slots, static_cast<int>(count));
  const GroupsView buckets = groups.View();
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<int> merged = flag.View();
  ParallelFor(executor, "Match points", count,
    [=] CF_KERNEL(Index point)
    {
      const Span<const int> bucket = buckets[slots[point]];
      slots[point] = static_cast<int>(point);
      for (int k = 0; (view.flags[point] & Boundary) && bucket[k] < point; ++k)
      {
        if ((view.flags[bucket[k]] & Boundary) &&
          grid.Coincide(view.positions[bucket[k]], view.positions[point]))
        {
          slots[point] = bucket[k];
          Raise(merged[0]);
          break;
        }
      }
    });
  if (executor.Read(merged) == 0)
  {
    return false;
  }
  const Span<int> pointOf = surface.pointOf.View();
  ParallelFor(executor, "Renumber corners", pointOf.Size(),
    [=] CF_KERNEL(Index corner) { pointOf[corner] = slots[pointOf[corner]]; });
  surface.mergedInto = std::move(buffer);
  return true;
}

} // namespace cudafilters::curvature
