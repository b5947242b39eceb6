// Islands are the face-connected components of the valid pixels. No superpixel can span two
// islands, so each island needs a seed.
#pragma once

#include "Core/Atomic.h"
#include "Turbopix/Components.h"
#include "Turbopix/Runs.h"

#include <algorithm>
#include <vector>

namespace cudafilters::turbopix
{

/// The island of each pixel. The spans are empty if no pixel is masked.
struct IslandsView
{
  Span<const int> roots; ///< for each pixel, the index of its island's first pixel
  Span<const int> sizes; ///< each island's pixel count, at the index of its root
  int minLargeSize = 0;  ///< an island of fewer pixels is small

  /// Whether a valid pixel lies on a large island. A small island becomes a single superpixel.
  CF_HOST_DEVICE bool IsOnLargeIsland(Index pixel) const
  {
    return roots.Empty() || sizes[roots[pixel]] >= minLargeSize;
  }
};

struct IslandCounts
{
  int islands = 0;
  int small = 0;       ///< the number of islands that get only one superpixel
  int smallPixels = 0; ///< the pixels on all small islands
};

struct Islands
{
  Buffer<int> roots;
  Buffer<int> sizes;
  int minLargeSize = 0;
  IslandCounts counts;

  IslandsView View() const { return { roots.View(), sizes.View(), minLargeSize }; }
};

template <class Exec>
Islands FindIslands(Exec& executor, Domain domain, int minLargeSize)
{
  if (!domain.IsMasked())
  {
    return {};
  }
  Islands islands{ executor.template Allocate<int>(domain.Pixels()),
    executor.template AllocateZeroed<int>(domain.Pixels()), minLargeSize, {} };
  FindRoots(
    executor, domain, [=] CF_KERNEL(Index pixel) -> Index { return domain.valid[pixel] - 1; },
    islands.roots.View());
  const Span<int> sizes = islands.sizes.View();
  ForEachRun(executor, "Measure islands", domain, islands.roots.View(),
    [=] CF_KERNEL(int root, PixelRun run) { AtomicAdd(sizes[root], run.length); });

  const Buffer<IslandCounts> buffer = executor.template AllocateZeroed<IslandCounts>(1);
  const Span<IslandCounts> counts = buffer.View();
  ParallelFor(executor, "Count islands", sizes.Size(),
    [=] CF_KERNEL(Index root)
    {
      if (sizes[root] > 0)
      {
        AtomicAdd(counts[0].islands, 1);
        if (sizes[root] < minLargeSize)
        {
          AtomicAdd(counts[0].small, 1);
          AtomicAdd(counts[0].smallPixels, sizes[root]);
        }
      }
    });
  islands.counts = ReadValue(executor, counts);
  return islands;
}

/// The first pixel of each island that holds none of the seeds, in ascending order.
template <class Exec>
std::vector<int> FindUnseededIslands(
  Exec& executor, const Islands& islands, Span<const int> seedsOnHost)
{
  if (islands.counts.islands == 0)
  {
    return {};
  }
  const IslandsView view = islands.View();
  const Buffer<const int> uploaded = ToBackend(executor, seedsOnHost);
  const Span<const int> seeds = uploaded.View();
  const auto marks = executor.template AllocateZeroed<std::uint8_t>(view.sizes.Size());
  const Span<std::uint8_t> isSeeded = marks.View();
  ParallelFor(executor, "Mark seeded islands", seeds.Size(),
    [=] CF_KERNEL(Index seed)
    { AtomicStore(isSeeded[view.roots[seeds[seed]]], std::uint8_t{ 1 }); });

  const Buffer<int> buffer = executor.template AllocateZeroed<int>(1 + islands.counts.islands);
  const Span<int> list = buffer.View(); // the count, followed by the roots
  ParallelFor(executor, "List unseeded islands", view.sizes.Size(),
    [=] CF_KERNEL(Index root)
    {
      if (view.sizes[root] > 0 && !isSeeded[root])
      {
        list[1 + AtomicAdd(list[0], 1)] = static_cast<int>(root);
      }
    });
  std::vector<int> roots = ReadAll(executor, list.Slice(1, ReadValue(executor, list)));
  std::sort(roots.begin(), roots.end());
  return roots;
}

} // namespace cudafilters::turbopix
