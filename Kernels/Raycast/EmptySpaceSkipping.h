// Empty-space skipping. Each frame classifies a brick's macrocells as empty or visible, and builds
// a Chebyshev distance map that tells a ray how far the same class extends.
#pragma once

#include "Raycast/Macrocells.h"

namespace cudafilters::raycast
{

/// The Chebyshev distance, in macrocells, from an empty macrocell to the nearest visible one or the
/// other way round. It is negative for an empty macrocell, and is capped at MaxCellDistance.
using CellDistance = std::int8_t;
inline constexpr int MaxCellDistance = 8;

/// A part of a ray that is either all empty or all to be sampled, and that ends at `tExit`.
struct RaySegment
{
  bool isEmpty;
  float tExit;
};

/// A brick's distance map, as a ray reads it.
struct DistanceMap
{
  const CellDistance* distances = nullptr; ///< null if empty-space skipping is off
  Int3 cells;
  float margin = 0; ///< as MacrocellMargin gives it

  /// The ray's segment from t through macrocells of one class. `inverseDirection` is the reciprocal
  /// of the ray's voxelDirection.
  CF_HOST_DEVICE RaySegment SegmentFrom(const Ray& ray, Float3 inverseDirection, float t) const
  {
    if (!distances)
    {
      return { false, Infinity };
    }
    const Int3 cell = MacrocellAt(cells, ray.At(t));
    const CellDistance nearest = distances[Offset(cells, cell)];
    const float halfSide = (static_cast<float>(std::abs(nearest)) - 0.5F) * MacrocellSide + margin;
    return { nearest < 0, ExitFromCube(cell, halfSide, ray, inverseDirection) };
  }
};

/// Runs the separable distance transform along one axis.
template <class Exec>
void DistanceTransformAlong(
  Exec& executor, Int3 cells, int axis, const CellDistance* from, CellDistance* to)
{
  Int3 unit;
  unit[axis] = 1;
  const Index stride = Offset(cells, unit);
  ParallelFor(executor, "Distance transform", cells,
    [=] CF_KERNEL(Int3 cell)
    {
      const CellDistance* own = from + Offset(cells, cell);
      const int sign = *own < 0 ? -1 : 1;
      int nearest = sign * *own;
      for (int distance = 1; distance < nearest; ++distance)
      {
        const int before = cell[axis] >= distance ? sign * own[-distance * stride] : nearest;
        const int after =
          cell[axis] + distance < cells[axis] ? sign * own[distance * stride] : nearest;
        nearest = Min(nearest, Max(distance, Min(before, after)));
      }
      to[Offset(cells, cell)] = static_cast<CellDistance>(sign * nearest);
    });
}

/// Builds a brick's distance map. `isVisible(cell)` tells whether a macrocell may show anything.
template <class Exec, class Shows>
Buffer<CellDistance> BuildDistanceMap(Exec& executor, Int3 cells, Shows isVisible)
{
  Buffer<CellDistance> result = executor.template Allocate<CellDistance>(Count(cells));
  const Buffer<CellDistance> spare = executor.template Allocate<CellDistance>(Count(cells));
  CellDistance* scratch = spare.View().Data();
  ParallelFor(executor, "Find empty cells", cells,
    [=] CF_KERNEL(Int3 cell)
    { scratch[Offset(cells, cell)] = isVisible(cell) ? MaxCellDistance : -MaxCellDistance; });
  DistanceTransformAlong(executor, cells, 0, scratch, result.View().Data());
  DistanceTransformAlong(executor, cells, 1, result.View().Data(), scratch);
  DistanceTransformAlong(executor, cells, 2, scratch, result.View().Data());
  return result;
}

} // namespace cudafilters::raycast
