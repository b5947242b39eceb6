// The steps of a picture under the lighting model Shadows.
#pragma once

#include "Raycast/Fingerprint.h"
#include "Raycast/Illuminate.h"
#include "Raycast/SceneLights.h"
#include "Raycast/ShadowShading.h"
#include "Raycast/TileBatches.h"
#include "Raycast/VisibilityGrid.h"

#include <map>

namespace cudafilters::raycast
{

template <class Exec>
class Shadowing
{
public:
  Shadowing(Exec& executor, const LayerList<Exec>& layers, const IlluminatedExposure& exposure)
    : executor_(executor)
    , layers_(layers)
    , exposure_(exposure)
    , lights_(WorldLightsOf(layers[0]->GetScene()))
    , grid_(ShadowGridAround(BoxesOf(layers)))
  {
  }

  void Render() const
  {
    const std::vector<ShadowCone> cones = ShadowConesOf(layers_[0]->GetScene(), lights_, grid_,
      ReachOf(layers_[0]->GetScene(), layers_[0]->GetFrame()));
    const MemoryTracker::Reservation kept =
      executor_.Memory().Reserve(static_cast<std::size_t>(Count(grid_.size)) *
        (sizeof(ExtinctionTexel) + cones.size() * sizeof(VisibilityTexel)));
    const Range ofGrids = PartOf(exposure_.progress, 0, 3, 4);
    Cast(Visibilities(cones, ofGrids), { ofGrids.high, exposure_.progress.high });
  }

private:
  using Texture = typename TextureOf<Exec>::Type;
  using Sampler = typename PreparedLayer<Exec>::Sampler;
  using GridSampler = typename Texture::template Sampler<VisibilityTexel>;
  using Light = ShadowedLight<GridSampler>;

  struct Cache
  {
    std::uint64_t fingerprint = 0;
    std::optional<ExtinctionGrid<Exec>> extinction;
    std::map<std::uint64_t, Texture> visibilities; ///< by the fingerprint of their cone
  };

  static std::vector<PlacedBox> BoxesOf(const LayerList<Exec>& layers)
  {
    std::vector<PlacedBox> boxes;
    for (const PreparedLayer<Exec>* layer : layers)
    {
      const Scene& scene = layer->GetScene();
      boxes.push_back({ layer->GetFrame().bounds,
        scene.toWorld * Affine<double>{ scene.geometry.axes, scene.geometry.origin } });
    }
    return boxes;
  }

  /// A sampler of each cone's visibility. Only the grids that the cache lacks are built.
  std::vector<GridSampler> Visibilities(const std::vector<ShadowCone>& cones, Range progress) const
  {
    Fingerprint fingerprint;
    fingerprint.Add(executor_.DeviceOrdinal());
    for (const PreparedLayer<Exec>* layer : layers_)
    {
      fingerprint.AddExtinctionOf(layer->GetVolume(), layer->GetScene());
    }
    auto& cache = exposure_.refinement.cache->template As<Cache>();
    if (cache.fingerprint != fingerprint.Value())
    {
      cache = { fingerprint.Value(), {}, {} };
    }
    const ExtinctionGrid<Exec>& extinction =
      cache.extinction ? *cache.extinction : cache.extinction.emplace(executor_, layers_, grid_);

    const auto keyOf = [](const ShadowCone& cone) { return Fingerprint().Add(cone).Value(); };
    std::map<std::uint64_t, Texture> stillUsed;
    for (const ShadowCone& cone : cones)
    {
      stillUsed.insert(cache.visibilities.extract(keyOf(cone)));
    }
    cache.visibilities = std::move(stillUsed);
    std::vector<GridSampler> samplers;
    for (const ShadowCone& cone : cones)
    {
      if (cache.visibilities.count(keyOf(cone)) == 0)
      {
        const auto done = static_cast<double>(samplers.size());
        cache.visibilities.emplace(keyOf(cone),
          BuildVisibilityGrid(executor_, extinction, cone,
            PartOf(progress, done, done + 1, static_cast<double>(cones.size()))));
      }
      samplers.push_back(cache.visibilities.at(keyOf(cone)).template GetSampler<GridSampler>(true));
    }
    return samplers;
  }

  /// `visibilities` are the lights', and then the sky's.
  void Cast(const std::vector<GridSampler>& visibilities, Range progress) const
  {
    const MixedLayers<Exec> mixed(layers_);
    std::vector<Light> lights;
    for (const auto& brick : mixed.bricks)
    {
      for (std::size_t i = 0; i < lights_.size(); ++i)
      {
        lights.push_back({ LightIn(lights_[i], brick.layer->ToWorld()), visibilities[i] });
      }
    }
    const Buffer<const Light> lightsOnBackend = ToBackend(executor_, SpanOf(lights));
    const Scene& scene = mixed.First().GetScene();
    const auto shaderOf = [&](int brick) -> ShadowShader<GridSampler>
    {
      const auto count = static_cast<Index>(lights_.size());
      const Affine<double> toCells = Inverse(grid_.toWorld) * mixed.bricks[brick].layer->ToWorld();
      return { toCells.As<float>(), lightsOnBackend.View().Slice(brick * count, count),
        visibilities.back(), static_cast<float>(scene.illumination.skyIntensity),
        HighlightRollOff(scene.illumination) };
    };
    const double reads = mixed.readsPerRay;
    const auto inBatches = [&](const auto& cast) {
      InBatchesOfTiles(executor_, { {}, { scene.width, scene.height, 1 } }, reads, progress, cast);
    };

    if (IsOnePlainMedium(mixed))
    {
      const Pass<ShadowedIntegrator<Sampler, GridSampler>> pass{ mixed.bricks[0].ready.view,
        { {}, { MediumOf<SamplingCase::OneChannel>(mixed.bricks[0]), shaderOf(0) } }, {},
        exposure_.film };
      inBatches([&](PixelRectangle pixels) { CastRays(executor_, pass, pixels); });
      return;
    }
    using Brick = ShadowedBrick<Sampler, GridSampler>;
    std::vector<Brick> bricks;
    bricks.reserve(mixed.bricks.size());
    for (int i = 0; i < mixed.Count(); ++i)
    {
      bricks.push_back({ mixed.bricks[i].View(),
        { MediumOf<SamplingCase::General>(mixed.bricks[i]), shaderOf(i) } });
    }
    const Buffer<const Brick> onBackend = ToBackend(executor_, SpanOf(bricks));
    const BrickList<Brick> list{ onBackend.View().Data(), mixed.Count() };
    inBatches([&](PixelRectangle pixels)
      { CastMixedRays(executor_, list, {}, exposure_.film, scene.width, reads, pixels); });
  }

  Exec& executor_;
  const LayerList<Exec>& layers_;
  const IlluminatedExposure& exposure_;
  std::vector<raycast::Light> lights_;
  ShadowGrid grid_;
};

} // namespace cudafilters::raycast
