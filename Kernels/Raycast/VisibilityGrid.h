// How much of a light, or of the sky, each cell of a ShadowGrid sees.
#pragma once

#include "Core/Batches.h"
#include "Raycast/ExtinctionGrid.h"

namespace cudafilters::raycast
{

using VisibilityTexel = std::uint8_t;

/// The kernel that finds one cell's visibility.
template <class Sampler>
struct CellVisibility
{
  Sampler extinction;
  DistanceMap distanceMap;
  Int3 size;
  Matrix3<float> toCells; ///< from the cone's space
  Matrix3<float> fromCells;
  ShadowCone cone;
  int firstLayer;
  Span<VisibilityTexel> texels;

  CF_KERNEL void operator()(Int3 inBatch) const
  {
    const Int3 cell = inBatch + Int3{ 0, 0, firstLayer };
    const float visibility = extinction.At(cell) > 0 ? MeanFrom(cell.As<float>()) : 1;
    texels[Offset(size, cell)] = RoundTo<VisibilityTexel>(FullScale<VisibilityTexel> * visibility);
  }

private:
  CF_INLINE CF_KERNEL float MeanFrom(Float3 cell) const
  {
    Float3 axis = cone.towardsLight;
    float reach = cone.reach;
    if (cone.isPositional != 0)
    {
      axis = axis - fromCells * cell;
      reach = Min(reach, Length(axis));
      axis = Normalized(axis);
    }
    float sum = 0;
    for (int i = 0; i < cone.rays; ++i)
    {
      // A Fibonacci spiral covers the cone evenly.
      const auto index = static_cast<float>(i);
      const float turn = index * static_cast<float>(GoldenRatioFraction);
      const UnitPoint point{ (index + 0.5F) / static_cast<float>(cone.rays),
        turn - std::floor(turn) };
      sum += Transmittance(cell, toCells * DirectionInCone(axis, cone.cosHalfAngle, point), reach);
    }
    return sum / static_cast<float>(cone.rays);
  }

  /// Marches in steps of one cell. `direction` is one unit long.
  CF_INLINE CF_KERNEL float Transmittance(Float3 cell, Float3 direction, float reach) const
  {
    constexpr int batchSize = 8;
    constexpr float opaqueDepth = 8;
    const float unitsPerStep = FastRsqrt(Dot(direction, direction));
    const Ray ray{ {}, {}, cell, unitsPerStep * direction, 1, 0 };
    const Float3 inverseDirection = InverseVoxelDirection(ray);
    Interval interval{ 0, reach / unitsPerStep };
    CF_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      const float face = inverseDirection[axis] > 0 ? static_cast<float>(size[axis] - 1) : 0;
      interval.to = Min(interval.to, (face - cell[axis]) * inverseDirection[axis]);
    }
    const float depthPerSample = MaxCellExtinction * unitsPerStep;
    float depth = 0;
    for (float tExit = -Infinity; depth < opaqueDepth; interval.from += batchSize)
    {
      if (interval.from >= tExit)
      {
        tExit = SkipEmptySpace(distanceMap, ray, inverseDirection, interval);
      }
      if (!(interval.from < interval.to))
      {
        return std::exp2(-depth);
      }
      float samples[batchSize];
      extinction.SampleAlong(cell, ray.voxelDirection, interval.from + 0.5F, samples);
      CF_UNROLL
      for (int i = 0; i < batchSize; ++i)
      {
        const float share = Clamp(interval.to - interval.from - static_cast<float>(i), 0.0F, 1.0F);
        depth += depthPerSample * share * samples[i];
      }
    }
    return 0;
  }
};

/// Returns a texture of VisibilityTexel, which may outlive the executor.
template <class Exec>
auto BuildVisibilityGrid(
  Exec& executor, const ExtinctionGrid<Exec>& extinction, const ShadowCone& cone, Range progress)
{
  using Texture = typename TextureOf<Exec>::Type;
  using Sampler = typename Texture::template Sampler<ExtinctionTexel>;
  const auto& [size, toWorld, unit] = extinction.grid;
  const Matrix3<double> fromCells{ 1 / unit * toWorld.linear.x, 1 / unit * toWorld.linear.y,
    1 / unit * toWorld.linear.z };
  const auto texels = executor.template Allocate<VisibilityTexel>(Count(size));
  CellVisibility<Sampler> kernel{ extinction.texture.template GetSampler<Sampler>(true),
    { extinction.distances.View().Data(), MacrocellCounts(size), MacrocellMargin(false) }, size,
    Inverse(fromCells).As<float>(), fromCells.As<float>(), cone, 0, texels.View() };
  const double readsPerCell = cone.rays * Length(size.template As<double>()) / 2;
  InBatches(executor, size.z, readsPerCell * size.x * size.y,
    [&](Index first, Index count)
    {
      kernel.firstLayer = static_cast<int>(first);
      executor.Progress().Report(
        progress.low + progress.Width() * kernel.firstLayer / extinction.grid.size.z);
      ParallelFor(executor, "Find visibility",
        Int3{ extinction.grid.size.x, extinction.grid.size.y, static_cast<int>(count) }, kernel,
        RayBlockShape(readsPerCell));
    });
  Texture texture = Texture::template Make<VisibilityTexel>(executor, size);
  texture.WriteLayers(executor, 0, texels.View());
  return texture;
}

} // namespace cudafilters::raycast
