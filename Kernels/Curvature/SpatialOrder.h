// Renumbers points so that those which lie together in space lie together in memory.
#pragma once

#include "Core/Selection.h"
#include "Curvature/Measures.h"

namespace cudafilters::curvature
{

/// The bits of each coordinate in one 64-bit Morton code.
inline constexpr unsigned MortonBits = 21;

/// Moves bit i of a number of MortonBits bits to position 3i.
CF_HOST_DEVICE inline std::uint64_t SpreadBits(std::uint64_t bits)
{
  std::uint64_t spread = 0;
  CF_UNROLL
  for (unsigned i = 0; i < MortonBits; ++i)
  {
    spread |= (bits >> i & 1U) << 3 * i;
  }
  return spread;
}

struct Cube
{
  Double3 low;
  double side;
};

/// A cube around all of `positions` but a few strays, which could lie so far out that the others
/// would share one Morton code.
inline Cube CubeAroundMost(std::vector<Double3> positions)
{
  constexpr std::size_t positionsPerStray = 400;
  const std::size_t strays = positions.size() / positionsPerStray;
  Double3 low;
  double side = std::numeric_limits<double>::min();
  for (int axis = 0; axis < 3; ++axis)
  {
    std::sort(
      positions.begin(), positions.end(), [=](Double3 a, Double3 b) { return a[axis] < b[axis]; });
    low[axis] = positions[strays][axis];
    side = Max(side, positions[positions.size() - 1 - strays][axis] - low[axis]);
  }
  return { low - 0.5 * Double3{ side, side, side }, 2 * side };
}

/// Sorts the ids of finite points along a Morton curve, whose grid has `digits` × MortonBits bits
/// along each axis. `digits` is 1 or 2.
template <class Exec>
void SortAlongMortonCurve(
  Exec& executor, Span<const Double3> positions, Buffer<int>& ids, unsigned digits)
{
  if (ids.Size() == 0)
  {
    return;
  }
  const Span<const int> unsorted = ids.View();
  const Cube cube = CubeAroundMost(SampleOf<Double3>(
    executor, ids.Size(), [=] CF_KERNEL(int k) -> Double3 { return positions[unsorted[k]]; }));
  const auto cells = static_cast<double>(std::uint64_t{ 1 } << digits * MortonBits);
  Buffer<std::uint64_t> keys = executor.template Allocate<std::uint64_t>(ids.Size());
  for (unsigned digit = 0; digit < digits; ++digit)
  {
    const Span<const int> order = ids.View();
    const Span<std::uint64_t> codes = keys.View();
    ParallelFor(executor, "Morton codes", codes.Size(),
      [=] CF_KERNEL(Index k)
      {
        const Double3 fractions = 1 / cube.side * (positions[order[k]] - cube.low);
        std::uint64_t code = 0;
        for (int axis = 0; axis < 3; ++axis)
        {
          const double cell = fractions[axis] > 0 ? Min(fractions[axis] * cells, cells - 1) : 0;
          code = code << 1U | SpreadBits(static_cast<std::uint64_t>(cell) >> digit * MortonBits);
        }
        codes[k] = code;
      });
    SortByKey(executor, keys, ids, 3 * MortonBits);
  }
}

/// Keeps only the points that `kept` lists, in that order, and leaves cornersAt out of date. One
/// more point follows them, which has no position and stands for all the others.
template <class Exec>
void KeepPoints(Exec& executor, Surface& surface, Span<const int> kept)
{
  const SurfaceView old = surface.View();
  const auto count = static_cast<int>(kept.Size());
  Buffer<int> idBuffer = executor.template Allocate<int>(old.positions.Size());
  Buffer<Double3> positionBuffer = executor.template Allocate<Double3>(count + 1);
  Buffer<std::uint8_t> flagBuffer = executor.template Allocate<std::uint8_t>(count + 1);
  surface.firstInput = executor.template Allocate<int>(count + 1);
  const Span<int> newIds = idBuffer.View();
  const Span<Double3> positions = positionBuffer.View();
  const Span<std::uint8_t> flags = flagBuffer.View();
  const Span<int> firstInput = surface.firstInput.View();
  ParallelFor(
    executor, "Drop points", newIds.Size(), [=] CF_KERNEL(Index point) { newIds[point] = count; });
  ParallelFor(executor, "Keep points", count + 1,
    [=] CF_KERNEL(Index point)
    {
      if (point == count)
      {
        positions[point] = { std::nan(""), 0, 0 };
        flags[point] = NoEstimate;
        firstInput[point] = -1;
        return;
      }
      positions[point] = old.positions[kept[point]];
      flags[point] = old.flags.Empty() ? 0 : old.flags[kept[point]];
      firstInput[point] = kept[point];
      newIds[kept[point]] = static_cast<int>(point);
    });
  Renumber(executor, surface.pointOf.View(), newIds);
  if (surface.mergedInto.Size() > 0)
  {
    Renumber(executor, surface.mergedInto.View(), newIds);
  }
  else
  {
    surface.mergedInto = std::move(idBuffer);
  }
  surface.positions = std::move(positionBuffer);
  surface.flags = std::move(flagBuffer);
}

/// Renumbers a surface's points if most are unused, as in a welded soup, or if neighbours' ids lie
/// far apart. Fits then read from the cache, and no thread idles.
template <class Exec>
void ReorderIfScattered(Exec& executor, Surface& surface)
{
  constexpr Index pointsInCache = 4096;
  constexpr double scatteredShare = 0.1; // in a random order, ids lie 0.29 of their range apart
  const SurfaceView view = surface.View();
  const Index count = view.positions.Size();
  if (count <= pointsInCache ||
    (2 * count < view.pointOf.Size() &&
      TypicalLength(executor, view.pointOf.Size(),
        [=] CF_KERNEL(int corner) -> double {
          return std::abs(view.pointOf[corner] - view.pointOf[Next(corner)]);
        }) < scatteredShare * static_cast<double>(count)))
  {
    return;
  }
  Buffer<int> used = Select(executor, "Find used points", count,
    [=] CF_KERNEL(Index point) -> bool {
      return !view.cornersAt[point].Empty();
    }).indices;
  SortAlongMortonCurve(executor, view.positions, used, 1);
  surface.cornersAt = {};
  KeepPoints(executor, surface, used.View());
  surface.cornersAt =
    GroupByKey(executor, surface.pointOf.View(), static_cast<int>(surface.positions.Size()));
}

} // namespace cudafilters::curvature
