#include "Resample/Tiling.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"

#include <cmath>

namespace cudafilters::resample
{
namespace
{

/// Halving a tile is worth its overlap if it leaves no more than this share of the bytes.
constexpr double WorthwhileShare = 0.65;

/// Keeps every count within a tile well inside an int.
constexpr double LargestTileBytes = 1024.0 * MiB;

/// A run that takes less is over before the GPU has told its free memory.
constexpr double SmallestCheckedBytes = 32.0 * MiB;

/// The pool hands out free memory in pieces, and so cannot use all of it.
constexpr double UsableShare = 0.75;

} // namespace

TileBudget BudgetOf(Executor& executor, std::size_t tileBytes, double wholeBytes)
{
  std::size_t limit = executor.Memory().Remaining();
  if (const std::size_t free =
        wholeBytes < SmallestCheckedBytes ? limit : executor.AvailableBytes();
      free < limit)
  {
    limit = static_cast<std::size_t>(UsableShare * static_cast<double>(free));
  }
  return tileBytes > 0 ? TileBudget{ tileBytes, Min(tileBytes, limit) }
                       : TileBudget{ executor.PartBytes(), limit };
}

Int3 ChooseTileSize(Int3 whole, TileBudget budget, const std::function<double(Int3)>& bytesFor)
{
  const auto limit = static_cast<double>(budget.limit);
  const double least = Min(bytesFor({ 1, 1, 1 }), bytesFor(whole));
  if (least > limit)
  {
    throw GpuError(Text("One sample needs ", std::ceil(least / MiB), " MiB of GPU memory, but ",
                     std::floor(limit / MiB), " MiB are available."),
      "Free some, raise CUDAFILTERS_MEMORY_LIMIT, or shrink the image in two steps.");
  }
  const double tolerable = Min(limit, Max(LargestTileBytes, 2 * least));
  Int3 size = whole;
  double bytes = bytesFor(size);
  while (bytes > Min(static_cast<double>(budget.wanted), limit) && Count(size) > 1)
  {
    // The first cut also brings the second set of buffers, which must not count against it.
    const double worthwhile = WorthwhileShare * bytes * (Count(size) == Count(whole) ? 2 : 1);
    Int3 best = size;
    double bestBytes = HUGE_VAL;
    for (int axis = 2; axis >= 0 && bestBytes > worthwhile; --axis)
    {
      Int3 half = size;
      half[axis] = DivideRoundingUp(size[axis], 2);
      if (size[axis] > 1 && bytesFor(half) < bestBytes)
      {
        best = half;
        bestBytes = bytesFor(half);
      }
    }
    if (bestBytes > worthwhile && bytes <= tolerable)
    {
      break;
    }
    size = best;
    bytes = bestBytes;
  }
  return size;
}

std::vector<Box> CutIntoTiles(const Box& whole, Int3 size)
{
  const auto cut = [](Interval all, Index length)
  {
    std::vector<Interval> parts;
    for (Index first = all.first; first <= all.Last(); first += length)
    {
      parts.push_back(Between(first, Min(first + length - 1, all.Last())));
    }
    return parts;
  };
  std::vector<Box> tiles;
  for (const Interval z : cut(whole.z, size.z))
  {
    for (const Interval y : cut(whole.y, size.y))
    {
      for (const Interval x : cut(whole.x, size.x))
      {
        tiles.push_back({ x, y, z });
      }
    }
  }
  return tiles;
}

} // namespace cudafilters::resample
