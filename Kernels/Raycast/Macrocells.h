// A brick is divided into macrocells, and small grids bound the samples in each. With them, rays
// pass over what cannot change their pixel.
#pragma once

#include "Core/ParallelFor.h"
#include "Raycast/RayGenerator.h"

namespace cudafilters::raycast
{

/// A macrocell has this many voxels a side.
inline constexpr int MacrocellSide = 8;

CF_HOST_DEVICE inline Int3 MacrocellCounts(Int3 voxels)
{
  return { DivideRoundingUp(voxels.x, MacrocellSide), DivideRoundingUp(voxels.y, MacrocellSide),
    DivideRoundingUp(voxels.z, MacrocellSide) };
}

/// The size of a brick's min-max grid. A macrocell's minimum and maximum lie side by side along x.
CF_HOST_DEVICE inline Int3 MinMaxGridSize(Int3 voxels)
{
  const Int3 cells = MacrocellCounts(voxels);
  return { 2 * cells.x, cells.y, cells.z };
}

/// The macrocell that holds a position, or else the nearest of the `cells`.
CF_HOST_DEVICE inline Int3 MacrocellAt(Int3 cells, Float3 position)
{
  const Int3 at = (1.0F / MacrocellSide * position).As<int>();
  return { Clamp(at.x, 0, cells.x - 1), Clamp(at.y, 0, cells.y - 1), Clamp(at.z, 0, cells.z - 1) };
}

/// The t at which a ray leaves the cube that reaches `halfSide` voxels from a macrocell's centre.
/// `inverseDirection` is the reciprocal of the ray's voxelDirection.
CF_HOST_DEVICE inline float ExitFromCube(
  Int3 cell, float halfSide, const Ray& ray, Float3 inverseDirection)
{
  float tExit = Infinity;
  CF_UNROLL
  for (int axis = 0; axis < 3; ++axis)
  {
    const float face = (static_cast<float>(cell[axis]) + 0.5F) * MacrocellSide +
      std::copysign(halfSide, inverseDirection[axis]);
    tExit = Min(tExit, (face - ray.voxelOrigin[axis]) * inverseDirection[axis]);
  }
  return tExit;
}

/// Calls `visit(voxel)` for the voxels of a macrocell, and one more all round.
template <class Visit>
CF_HOST_DEVICE void ForEachVoxelAround(Int3 cell, Int3 voxels, Visit visit)
{
  Int3 first;
  Int3 last;
  for (int axis = 0; axis < 3; ++axis)
  {
    first[axis] = Max(cell[axis] * MacrocellSide - 1, 0);
    last[axis] = Min((cell[axis] + 1) * MacrocellSide + 1, voxels[axis] - 1);
  }
  for (int z = first.z; z <= last.z; ++z)
  {
    for (int y = first.y; y <= last.y; ++y)
    {
      for (int x = first.x; x <= last.x; ++x)
      {
        visit(Int3{ x, y, z });
      }
    }
  }
}

/// Writes the range of each macrocell, including one more voxel all round. A macrocell that holds
/// only NaN gets a minimum above its maximum.
template <class Exec, class Sampler>
void BuildMinMaxGrid(Exec& executor, Sampler sampler, Int3 voxels, Span<float> ranges)
{
  ParallelFor(
    executor, "Build min-max grid", MacrocellCounts(voxels),
    [=] CF_KERNEL(Int3 cell)
    {
      float low = std::numeric_limits<float>::max();
      float high = -low;
      ForEachVoxelAround(cell, voxels,
        [&](Int3 voxel)
        {
          const float sample = sampler.At(voxel);
          low = Min(low, sample);
          high = Max(high, sample);
        });
      ranges[2 * Offset(MacrocellCounts(voxels), cell)] = low;
      ranges[2 * Offset(MacrocellCounts(voxels), cell) + 1] = high;
    },
    BlockShape{ 8, 8 });
}

/// The tricubic spline overshoots the range of its voxels by at most this fraction of that range:
/// (1.25³ − 1)/2.
inline constexpr float CubicOvershoot = 0.48F;

/// Writes, for each macrocell, a bound on how far a cubic sample lies from the linear one.
///
/// Along one axis, Catmull and Rom's spline differs from the straight line by at most an eighth of
/// the greatest second difference. The spline along each later axis enlarges that by up to 1.25.
template <class Exec, class Sampler>
void BuildCubicDeviationGrid(Exec& executor, Sampler sampler, Int3 voxels, Span<float> deviations)
{
  ParallelFor(
    executor, "Bound cubic samples", MacrocellCounts(voxels),
    [=] CF_KERNEL(Int3 cell)
    {
      Float3 second;
      float first = 0;
      ForEachVoxelAround(cell, voxels,
        [&](Int3 voxel)
        {
          const float own = sampler.At(voxel);
          CF_UNROLL
          for (int axis = 0; axis < 3; ++axis)
          {
            Int3 below = voxel;
            Int3 above = voxel;
            below[axis] = Max(voxel[axis] - 1, 0);
            above[axis] = Min(voxel[axis] + 1, voxels[axis] - 1);
            const float rise = sampler.At(above) - own;
            second[axis] = Max(second[axis], std::abs(rise - (own - sampler.At(below))));
            first = Max(first, std::abs(rise));
          }
        });
      // A GPU's interpolation weights have eight bits, which moves a sample along each axis.
      constexpr float weightError = 3.0F / 256;
      deviations[Offset(MacrocellCounts(voxels), cell)] =
        Dot(second, { 1, 1.25F, 1.25F * 1.25F }) / 8 + weightError * first;
    },
    BlockShape{ 8, 8 });
}

/// The least and the greatest of some samples. There are none if `low` is above `high`.
struct SampleBounds
{
  float low;
  float high;
};

/// Reads one channel's grids of macrocells.
template <class GridSampler>
struct MacrocellGrids
{
  GridSampler ranges;
  GridSampler cubicDeviations; ///< unset unless the sampling is cubic

  CF_KERNEL SampleBounds BoundsIn(Int3 cell, bool isCubic) const
  {
    // An upper bound on the relative rounding error of an interpolated sample.
    constexpr float roundingTolerance = 1e-6F;
    const float low = ranges.At({ 2 * cell.x, cell.y, cell.z });
    const float high = ranges.At({ 2 * cell.x + 1, cell.y, cell.z });
    const float overshoot = roundingTolerance * Max(std::abs(low), std::abs(high)) +
      (isCubic ? Min(CubicOvershoot * (high - low), cubicDeviations.At(cell)) : 0);
    return low <= high ? SampleBounds{ low - overshoot, high + overshoot }
                       : SampleBounds{ low, high };
  }
};

/// How many voxels beyond a macrocell its bounds hold. For nearest and linear sampling, it is the
/// one voxel by which its range extends, less an allowance for rounding. Cubic sampling needs that
/// voxel itself.
CF_HOST_DEVICE inline float MacrocellMargin(bool isCubic)
{
  return isCubic ? 0 : 0.9F;
}

} // namespace cudafilters::raycast
