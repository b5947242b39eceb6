// Chooses and launches the kernels for one exposure of the film, as Film.h defines it.
#pragma once

#include "Core/Batches.h"
#include "Raycast/Mixing.h"
#include "Raycast/PreparedLayer.h"
#include "Raycast/Projections.h"
#include "Raycast/Slabs.h"

namespace cudafilters::raycast
{

static_assert(TileSide == SlabSide);

/// Batches are sized as if no ray took more texture reads than this. A launch lasts as long as its
/// longest ray, so smaller batches would not end sooner.
inline constexpr double MaxBatchedRayReads = 1e6;

template <class Exec>
class Exposure
{
public:
  using Layers = std::vector<const PreparedLayer<Exec>*>;

  /// `states` are those before the first brick and after the last. `progress` is this exposure's
  /// part of the picture's.
  Exposure(Exec& executor, PixelRectangle pixels, const RayStates& states, const Film& film,
    Range progress)
    : executor_(executor)
    , pixels_(pixels)
    , states_(states)
    , film_(film)
    , progress_(progress)
  {
  }

  /// Returns the traversal that it has used.
  Traversal Render(const Layers& layers) const
  {
    const PreparedLayer<Exec>& first = *layers[0];
    if (layers.size() > 1 || first.GetScene().channelMode == ChannelMode::Labels)
    {
      RenderMixed(layers);
      return Traversal::Rays;
    }
    const std::optional<SlabShape> slabs =
      ChooseSlabs(first.GetScene(), first.GetFrame(), first.GetVolume().Channels()[0]);
    slabs ? RenderSlabs(first, *slabs) : RenderRays(first);
    return slabs ? Traversal::Slabs : Traversal::Rays;
  }

private:
  using Sampler = typename PreparedLayer<Exec>::Sampler;
  using ReadyBrick = typename PreparedLayer<Exec>::ReadyBrick;

  /// A CPU gains too little from the integrators' special cases to be worth compiling them.
  static constexpr bool HasSpecialCases = !std::is_same_v<Exec, CpuExecutor>;

  void RenderRays(const PreparedLayer<Exec>& layer) const
  {
    const Frame& frame = layer.GetFrame();
    if (frame.blend == Blend::Maximum || frame.blend == Blend::Minimum)
    {
      RenderRaysInCase<ExtremumIntegrator>(layer);
    }
    else if (frame.blend == Blend::Average || frame.blend == Blend::Additive)
    {
      RenderRaysInCase<SumIntegrator>(layer);
    }
    else if (frame.blend == Blend::IsoSurface)
    {
      RenderRaysWith<IsoSurfaceIntegrator<Sampler>>(layer);
    }
    else if (frame.blend == Blend::Slice || !layer.HasOneChannel() ||
      frame.sampling == Sampling::Cubic || layer.GetScene().preIntegration)
    {
      RenderRaysInCase<CompositeIntegrator>(layer);
    }
    else if (!frame.classifiers[0].NeedsGradient())
    {
      layer.GetVolume().WithSamplerType([&](auto sampler)
        { RenderRaysWith<FastCompositeIntegrator<decltype(sampler), Shading::None>>(layer); });
    }
    else
    {
      WithShadedIntegrator(
        layer, [&](auto integrator) { RenderRaysWith<decltype(integrator)>(layer); });
    }
  }

  void RenderSlabs(const PreparedLayer<Exec>& layer, SlabShape shape) const
  {
    WithShadedIntegrator(layer,
      [&](auto integrator)
      {
        RenderBricks<decltype(integrator)>(layer,
          [&](const auto& pass, PixelRectangle pixels)
          { CastSlabs(executor_, pass, shape, pixels); });
      });
  }

  template <class Use>
  static void WithShadedIntegrator(const PreparedLayer<Exec>& layer, Use use)
  {
    const Frame& frame = layer.GetFrame();
    layer.GetVolume().WithSamplerType(
      [&](auto sampler)
      {
        if (frame.classifiers[0].gradientOpacity.entries || !frame.lights.pointLights.Empty())
        {
          use(FastCompositeIntegrator<decltype(sampler), Shading::Any>{});
        }
        else if (frame.lights.isHeadlight)
        {
          use(FastCompositeIntegrator<decltype(sampler), Shading::Headlight>{});
        }
        else
        {
          use(FastCompositeIntegrator<decltype(sampler), Shading::Directional>{});
        }
      });
  }

  template <template <class, SamplingCase> class Integrator>
  void RenderRaysInCase(const PreparedLayer<Exec>& layer) const
  {
    if constexpr (HasSpecialCases)
    {
      if (layer.HasOneChannel())
      {
        layer.GetFrame().sampling == Sampling::Cubic
          ? RenderRaysWith<Integrator<Sampler, SamplingCase::OneCubicChannel>>(layer)
          : RenderRaysWith<Integrator<Sampler, SamplingCase::OneChannel>>(layer);
        return;
      }
    }
    RenderRaysWith<Integrator<Sampler, SamplingCase::General>>(layer);
  }

  template <class Integrator>
  void RenderRaysWith(const PreparedLayer<Exec>& layer) const
  {
    RenderBricks<Integrator>(
      layer, [&](const auto& pass, PixelRectangle pixels) { CastRays(executor_, pass, pixels); });
  }

  /// Renders the bricks of one layer, front to back.
  template <class Integrator, class Cast>
  void RenderBricks(const PreparedLayer<Exec>& layer, Cast cast) const
  {
    const std::vector<std::size_t> order = layer.BrickOrder();
    const Buffer<float> between = order.size() > 1
      ? executor_.template Allocate<float>(states_.floats * states_.pixels)
      : Buffer<float>();
    for (std::size_t i = 0; i < order.size(); ++i)
    {
      const ReadyBrick brick = layer.Fetch(order[i]);
      Pass<Integrator> pass{ brick.view, {}, states_, film_ };
      pass.states.in = i > 0 ? between.View().Data() : states_.in;
      pass.states.out = i + 1 < order.size() ? between.View().Data() : states_.out;
      pass.integrator.Bind(brick.textures);
      InBatchesOfTiles(pass.frame.readsPerRay, i, order.size(),
        [&](PixelRectangle pixels) { cast(pass, pixels); });
    }
  }

  void RenderMixed(Layers layers) const
  {
    // The finest steps come first. The origins settle a tie, so that the caller's order does not.
    const auto keyOf = [](const PreparedLayer<Exec>* layer)
    { return std::pair(-layer->Depths().stepsPerDepth, layer->Depths().origin); };
    std::stable_sort(
      layers.begin(), layers.end(), [&](auto* a, auto* b) { return keyOf(a) < keyOf(b); });
    std::vector<ReadyBrick> ready;
    std::vector<LinearMap> toOwnDepths;
    double readsPerRay = 0;
    bool isPlain = true;
    const PreparedFrame::DepthAxis shared = layers[0]->Depths();
    for (const PreparedLayer<Exec>* layer : layers)
    {
      const PreparedFrame::DepthAxis own = layer->Depths();
      for (const std::size_t index : layer->BrickOrder())
      {
        ready.push_back(layer->Fetch(index));
        toOwnDepths.push_back({ static_cast<float>(own.stepsPerDepth / shared.stepsPerDepth),
          static_cast<float>((shared.origin - own.origin) * own.stepsPerDepth) });
      }
      const Frame& frame = layer->GetFrame();
      readsPerRay += frame.readsPerRay;
      isPlain = isPlain && layer->HasOneChannel() && frame.sampling != Sampling::Cubic &&
        frame.blend == Blend::Composite && !layer->GetScene().preIntegration;
    }
    const auto count = static_cast<int>(ready.size());
    Require(count <= MaxMixedBricks, "The volumes make ", count, " bricks, but at most ",
      MaxMixedBricks, " can be cast together. Draw fewer volumes, or smaller ones.");
    const auto fill = [&](auto* bricks)
    {
      for (int i = 0; i < count; ++i)
      {
        bricks[i] = { { ready[i].view, toOwnDepths[i] }, {} };
        bricks[i].Bind(ready[i].textures);
      }
    };
    const auto cast = [&](const auto& bricks)
    {
      InBatchesOfTiles(readsPerRay, 0, 1,
        [&](PixelRectangle pixels)
        { CastMixedRays(executor_, bricks, states_, film_, pixels_.size.x, readsPerRay, pixels); });
    };
    if constexpr (HasSpecialCases)
    {
      if (isPlain && count <= BrickPair<Sampler>::Capacity)
      {
        BrickPair<Sampler> pair{ {}, count };
        fill(pair.bricks);
        cast(pair);
        return;
      }
    }
    std::vector<typename BrickList<Sampler>::Brick> list(ready.size());
    fill(list.data());
    const auto onBackend = ToBackend(executor_, SpanOf(list));
    cast(BrickList<Sampler>{ onBackend.View().Data(), count });
  }

  /// Covers the pixels with calls `work(batch)`, and reports the progress of one of several passes.
  /// A call gets whole rows of tiles, unless one row is too much work.
  template <class Work>
  void InBatchesOfTiles(double readsPerRay, std::size_t pass, std::size_t passes, Work work) const
  {
    const Int3 all = pixels_.size;
    const double tileReads = TileSide * TileSide * Min(readsPerRay, MaxBatchedRayReads);
    const int tilesAcross = DivideRoundingUp(all.x, TileSide);
    InBatches(executor_, DivideRoundingUp(all.y, TileSide), tileReads * tilesAcross,
      [&](Index row, Index rows)
      {
        InBatches(executor_, tilesAcross, tileReads * static_cast<double>(rows),
          [&](Index column, Index columns)
          {
            const Int3 corner = TileSide * Vector3<Index>{ column, row, 0 }.As<int>();
            const Int3 size = TileSide * Vector3<Index>{ columns, rows, 0 }.As<int>();
            const double done = static_cast<double>(pass) + static_cast<double>(corner.y) / all.y;
            executor_.Progress().Report(
              progress_.low + progress_.Width() * done / static_cast<double>(passes));
            work({ pixels_.corner + corner,
              { Min(size.x, all.x - corner.x), Min(size.y, all.y - corner.y), 1 } });
          });
      });
  }

  Exec& executor_;
  PixelRectangle pixels_;
  RayStates states_;
  Film film_;
  Range progress_;
};

} // namespace cudafilters::raycast
