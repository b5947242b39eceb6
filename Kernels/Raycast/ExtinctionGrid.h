// The extinction of all layers on a ShadowGrid. It depends on neither the camera nor the lights.
#pragma once

#include "Core/Staging.h"
#include "Raycast/MediumLayers.h"
#include "Raycast/ShadowGrid.h"

#include <deque>

namespace cudafilters::raycast
{

/// The extinction at a texel's full scale, in halvings of the light over ShadowGrid::unit. A denser
/// cell would cast its shadow farther beyond its own border.
inline constexpr float MaxCellExtinction = 4;

/// A texel is 0 only where no visibility is needed, and else at least 1.
using ExtinctionTexel = std::uint16_t;

/// A layer's bricks are given their points in the grid's coordinates.
template <class Sampler>
struct ShadowCaster : MediumBrick<Sampler, SamplingCase::General>
{
  float stepsPerUnit; ///< for ShadowGrid::unit

  /// The extinction over one unit at a point. It is 0 in what is clipped or cropped away.
  CF_INLINE CF_KERNEL float ExtinctionAt(Float3 point) const
  {
    const Ray ray = this->RayFrom(point, { 1, 0, 0 });
    const DistanceMap& map = this->distanceMap;
    if (map.distances &&
      map.distances[Offset(map.cells, MacrocellAt(map.cells, ray.voxelOrigin))] < 0)
    {
      return 0;
    }
    const float opacity = this->medium.ColorAt(this->frame, ray, 0).a;
    if (!(opacity > 0))
    {
      return 0;
    }
    const Interval inside = Clip({}, this->frame, ray, this->box);
    const bool isKept =
      inside.from <= 0 && inside.to > 0 && !KeptSegmentFrom(this->frame, ray, 0).isEmpty;
    return isKept ? stepsPerUnit * this->medium.optics.ExtinctionOf(opacity) : 0;
  }
};

/// Writes each cell's mean extinction.
template <class Exec, class Sampler>
void AverageExtinction(Exec& executor, Span<const ShadowCaster<Sampler>> casters, Int3 size,
  Span<ExtinctionTexel> texels)
{
  ParallelFor(
    executor, "Average extinction", size,
    [=] CF_KERNEL(Int3 cell)
    {
      // No two points of this lattice share a coordinate, so they resolve a thin shell.
      constexpr int points = 19;
      const auto coordinate = [](int turns)
      { return (static_cast<float>(turns % points) + 0.5F) / points - 0.5F; };
      float sum = 0;
      for (const ShadowCaster<Sampler>& caster : casters)
      {
        CF_NO_UNROLL
        for (int i = 0; i < points; ++i)
        {
          sum += caster.ExtinctionAt(
            cell.As<float>() + Float3{ coordinate(i), coordinate(7 * i), coordinate(11 * i) });
        }
      }
      const float texel = sum * (FullScale<ExtinctionTexel> / MaxCellExtinction / points);
      texels[Offset(size, cell)] = RoundTo<ExtinctionTexel>(sum > 0 ? Max(texel, 1.0F) : 0);
    },
    BlockShape{ 8, 16 });
}

/// Raises the texels within ShadowMargin of any extinction to at least 1, and writes the distance
/// map of the grid's macrocells.
template <class Exec>
void MarkSurroundings(
  Exec& executor, Int3 size, Span<ExtinctionTexel> texels, Span<CellDistance> macrocells)
{
  const Buffer<CellDistance> coarse = BuildDistanceMap(executor, MacrocellCounts(size),
    [=] CF_KERNEL(Int3 macrocell)
    {
      bool isVisible = false;
      ForEachVoxelAround(macrocell, size,
        [&](Int3 cell) { isVisible = isVisible || texels[Offset(size, cell)] > 0; });
      return isVisible;
    });
  const Span<const CellDistance> built = coarse.View();
  ParallelFor(
    executor, "Keep distances", built.Size(), [=] CF_KERNEL(Index i) { macrocells[i] = built[i]; });

  const Buffer<CellDistance> fine = BuildDistanceMap(
    executor, size, [=] CF_KERNEL(Int3 cell) { return texels[Offset(size, cell)] > 0; });
  const Span<const CellDistance> distances = fine.View();
  ParallelFor(executor, "Mark surroundings", texels.Size(),
    [=] CF_KERNEL(Index i)
    { texels[i] = Max<ExtinctionTexel>(texels[i], distances[i] >= -ShadowMargin ? 1 : 0); });
}

/// It may outlive the executor.
template <class Exec>
struct ExtinctionGrid
{
  using Texture = typename TextureOf<Exec>::Type;

  ShadowGrid grid;
  Texture texture;
  Buffer<CellDistance> distances;

  ExtinctionGrid(Exec& executor, const LayerList<Exec>& layers, const ShadowGrid& around)
    : grid(around)
    , texture(Texture::template Make<ExtinctionTexel>(executor, grid.size))
    , distances(executor.template AllocateLasting<CellDistance>(Count(MacrocellCounts(grid.size))))
  {
    // Render space and the step follow the camera, so the result must take a fixed one.
    std::deque<Scene> scenes;
    std::deque<PreparedLayer<Exec>> fixed;
    LayerList<Exec> list;
    for (const PreparedLayer<Exec>* layer : layers)
    {
      Scene& scene = scenes.emplace_back(layer->GetScene());
      scene.camera = { scene.geometry.origin };
      scene.camera.parallel = true;
      scene.width = scene.height = 1;
      scene.coarsening = 1;
      scene.preIntegration = false;
      list.push_back(&fixed.emplace_back(*layer, scene));
    }
    const MixedLayers<Exec> mixed(list);
    std::vector<ShadowCaster<typename PreparedLayer<Exec>::Sampler>> casters;
    casters.reserve(mixed.bricks.size());
    for (const auto& brick : mixed.bricks)
    {
      casters.push_back({ MediumBrickOf<SamplingCase::General, Exec>(brick, grid.toWorld),
        static_cast<float>(grid.unit / brick.layer->ToWorld().Scale()) });
    }
    const auto onBackend = ToBackend(executor, SpanOf(casters));
    const auto texels = executor.template Allocate<ExtinctionTexel>(Count(grid.size));
    AverageExtinction(executor, onBackend.View(), grid.size, texels.View());
    MarkSurroundings(executor, grid.size, texels.View(), distances.View());
    texture.WriteLayers(executor, 0, texels.View());
  }
};

} // namespace cudafilters::raycast
