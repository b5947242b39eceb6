// The kernels of a frame, in order.
#pragma once

#include "Core/Batches.h"
#include "Core/Staging.h"
#include "Raycast/BrickedVolume.h"
#include "Raycast/Projections.h"
#include "Raycast/Slabs.h"

namespace cudafilters::raycast
{

/// A picture is rendered in batches of whole tiles with this many pixels a side, which is a slab's.
inline constexpr int TileSide = SlabSide;

/// Batches are sized as if no ray took more texture reads than this. A launch lasts as long as its
/// longest ray, so smaller batches would not end sooner.
inline constexpr double MaxBatchedRayReads = 1e6;

/// Tells whether a macrocell of a brick may show anything.
template <class Sampler>
struct MacrocellVisibility
{
  Frame frame;
  BrickSamplers<Sampler> samplers;

  CF_KERNEL bool operator()(Int3 cell) const
  {
    for (int channel = 0; channel < frame.channels; ++channel)
    {
      const auto [low, high] = samplers.BoundsIn(channel, cell);
      if (low <= high && IsVisible(channel, low, high))
      {
        return true;
      }
    }
    return false;
  }

private:
  CF_HOST_DEVICE bool IsVisible(int channel, float low, float high) const
  {
    if (frame.blend != Blend::IsoSurface)
    {
      return frame.GivesOpacity(channel) && frame.classifiers[channel].IsAnyVisible(low, high);
    }
    bool holdsAny = false;
    for (const float iso : frame.encodedIsoValues)
    {
      holdsAny = holdsAny || (iso >= low && iso <= high);
    }
    return holdsAny && channel == frame.mainChannel;
  }
};

/// Renders the bricks of a volume, front to back.
template <class Exec, class Sampler>
class BrickRenderer
{
public:
  BrickRenderer(Exec& executor, const BrickedVolume<Exec>& volume, const Scene& scene,
    const Frame& frame, const DepthLimits& depths, const Film& film)
    : executor_(executor)
    , volume_(volume)
    , scene_(scene)
    , frame_(frame)
    , depths_(depths)
    , film_(film)
  {
  }

  void RenderRays() const
  {
    if (frame_.blend == Blend::Maximum || frame_.blend == Blend::Minimum)
    {
      RenderRaysInCase<ExtremumIntegrator>();
    }
    else if (frame_.blend == Blend::Average || frame_.blend == Blend::Additive)
    {
      RenderRaysWith<SumIntegrator<Sampler>>();
    }
    else if (frame_.blend == Blend::IsoSurface)
    {
      RenderRaysWith<IsoSurfaceIntegrator<Sampler>>();
    }
    else if (frame_.blend == Blend::Slice || frame_.channels > 1 ||
      frame_.sampling == Sampling::Cubic || scene_.preIntegration)
    {
      RenderRaysInCase<CompositeIntegrator>();
    }
    else if (!frame_.classifiers[0].NeedsGradient())
    {
      RenderRaysWith<FastCompositeIntegrator<Sampler, Shading::None>>();
    }
    else
    {
      WithShadedIntegrator([&](auto integrator) { RenderRaysWith<decltype(integrator)>(); });
    }
  }

  void RenderSlabs(SlabShape shape) const
  {
    WithShadedIntegrator(
      [&](auto integrator)
      {
        Render<decltype(integrator)>([&](const auto& pass, PixelRectangle pixels)
          { CastSlabs(executor_, pass, shape, pixels); });
      });
  }

private:
  using Brick = typename BrickedVolume<Exec>::Brick;

  template <class Use>
  void WithShadedIntegrator(Use use) const
  {
    if (frame_.classifiers[0].gradientOpacity.entries || !frame_.lights.pointLights.Empty())
    {
      use(FastCompositeIntegrator<Sampler, Shading::Any>{});
    }
    else if (frame_.lights.isHeadlight)
    {
      use(FastCompositeIntegrator<Sampler, Shading::Headlight>{});
    }
    else
    {
      use(FastCompositeIntegrator<Sampler, Shading::Directional>{});
    }
  }

  /// A CPU gains too little from the special cases to be worth compiling them.
  template <template <class, SamplingCase> class Integrator>
  void RenderRaysInCase() const
  {
    if constexpr (!std::is_same_v<Exec, CpuExecutor>)
    {
      if (frame_.channels == 1)
      {
        frame_.sampling == Sampling::Cubic
          ? RenderRaysWith<Integrator<Sampler, SamplingCase::OneCubicChannel>>()
          : RenderRaysWith<Integrator<Sampler, SamplingCase::OneChannel>>();
        return;
      }
    }
    RenderRaysWith<Integrator<Sampler, SamplingCase::General>>();
  }

  template <class Integrator>
  void RenderRaysWith() const
  {
    Render<Integrator>(
      [&](const auto& pass, PixelRectangle pixels) { CastRays(executor_, pass, pixels); });
  }

  template <class Integrator, class Cast>
  void Render(Cast cast) const
  {
    using State = typename Integrator::State;
    const RayGenerator& rays = frame_.rays;
    const Float3 back = rays.toVoxels * (-1.0F * rays.forward);
    const std::vector<std::size_t> order = FrontToBack(volume_.Layouts(),
      rays.parallel ? back : rays.centreInVoxels + rays.depth * back, rays.parallel);
    const Buffer<State> states =
      order.size() > 1 ? executor_.template Allocate<State>(film_.pixels.Size()) : Buffer<State>();
    for (std::size_t i = 0; i < order.size(); ++i)
    {
      const BrickLayout& layout = volume_.Layouts()[order[i]];
      const auto brick = volume_.Fetch(executor_, order[i]);
      const BrickTextures<Sampler> textures = TexturesOf(*brick, layout);
      const Buffer<CellDistance> distances = DistanceMapOf(textures);
      Pass<Integrator> pass{ frame_, {}, layout.first, BoxOf(layout),
        { distances.View().Data(), textures.macrocellCounts, MacrocellMargin(textures.isCubic) },
        depths_, i > 0 ? states.View().Data() : nullptr,
        i + 1 < order.size() ? states.View().Data() : nullptr, film_ };
      pass.integrator.Bind(textures);
      InBatchesOfTiles(
        [&](PixelRectangle pixels)
        {
          const double rowsDone = static_cast<double>(pixels.corner.y) / rays.height;
          executor_.Progress().Report(
            (static_cast<double>(i) + rowsDone) / static_cast<double>(order.size()));
          cast(pass, pixels);
        });
    }
  }

  /// Covers the picture with calls `work(pixels)`. A call gets whole rows of tiles, unless one row
  /// is too much work.
  template <class Work>
  void InBatchesOfTiles(Work work) const
  {
    const RayGenerator& rays = frame_.rays;
    const double tileReads = TileSide * TileSide * Min(frame_.readsPerRay, MaxBatchedRayReads);
    const int tilesAcross = DivideRoundingUp(rays.width, TileSide);
    InBatches(executor_, DivideRoundingUp(rays.height, TileSide), tileReads * tilesAcross,
      [&](Index row, Index rows)
      {
        InBatches(executor_, tilesAcross, tileReads * static_cast<double>(rows),
          [&](Index column, Index columns)
          {
            const Int3 corner = TileSide * Vector3<Index>{ column, row, 0 }.As<int>();
            const Int3 size = TileSide * Vector3<Index>{ columns, rows, 0 }.As<int>();
            work({ corner,
              { Min(size.x, rays.width - corner.x), Min(size.y, rays.height - corner.y), 1 } });
          });
      });
  }

  Box BoxOf(const BrickLayout& layout) const
  {
    Box box;
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto first = static_cast<float>(layout.first[axis]);
      box.low[axis] =
        Max(layout.owned.low[axis] - frame_.seamShift, frame_.bounds.low[axis]) - first;
      box.high[axis] =
        Min(layout.owned.high[axis] - frame_.seamShift, frame_.bounds.high[axis]) - first;
    }
    return box;
  }

  BrickTextures<Sampler> TexturesOf(const Brick& brick, const BrickLayout& layout) const
  {
    BrickTextures<Sampler> textures{ {}, {}, MacrocellCounts(layout.size),
      frame_.sampling == Sampling::Cubic };
    for (int channel = 0; channel < frame_.channels; ++channel)
    {
      textures.channels[channel] =
        brick[channel].values.template GetSampler<Sampler>(frame_.sampling != Sampling::Nearest);
      textures.macrocells[channel] =
        brick[channel].template Grids<Sampler>(executor_, layout.size, textures.isCubic);
    }
    return textures;
  }

  Buffer<CellDistance> DistanceMapOf(const BrickTextures<Sampler>& textures) const
  {
    if (!frame_.skipsEmptySpace || !IgnoresTransparentValues(frame_.blend))
    {
      return {};
    }
    return BuildDistanceMap(
      executor_, textures.macrocellCounts, MacrocellVisibility<Sampler>{ frame_, { textures } });
  }

  Exec& executor_;
  const BrickedVolume<Exec>& volume_;
  const Scene& scene_;
  const Frame& frame_;
  DepthLimits depths_;
  Film film_;
};

template <class Exec>
std::unique_ptr<Volume> LoadOn(Exec& executor, const Source& source, int brickSize)
{
  return std::make_unique<BrickedVolume<Exec>>(executor, source, brickSize);
}

/// Implements Render on one backend. Throws std::bad_cast for a volume that another backend loaded.
template <class Exec>
Traversal RenderOn(Exec& executor, const Volume& loaded, const Scene& scene,
  const DepthLimits& depths, const Picture& picture)
{
  const auto& volume = dynamic_cast<const BrickedVolume<Exec>&>(loaded);
  const MemoryTracker::Reservation resident = executor.Memory().Reserve(volume.Bytes());
  const Buffer<const float> near = ToBackend(executor, depths.near);
  const Buffer<const float> far = ToBackend(executor, depths.far);
  Outputs outputs(executor);
  const Film film{ outputs.Add<std::uint8_t, Pixel>(picture.rgba),
    outputs.Add<float>(picture.depth), !picture.background, picture.background.value_or(Color{}) };

  executor.RecordEvent(); // keeps the host's preparation of the frame out of the kernel time
  const PreparedFrame prepared(executor, scene, volume);
  const std::optional<SlabShape> slabs = ChooseSlabs(scene, prepared.Get(), volume.Channels()[0]);
  volume.WithSamplerType(
    [&](auto sampler)
    {
      const BrickRenderer<Exec, decltype(sampler)> renderer(
        executor, volume, scene, prepared.Get(), { near.View(), far.View() }, film);
      slabs ? renderer.RenderSlabs(*slabs) : renderer.RenderRays();
    });
  outputs.Deliver();
  return slabs ? Traversal::Slabs : Traversal::Rays;
}

#if CUDAFILTERS_WITH_CUDA
extern template std::unique_ptr<Volume> LoadOn(CudaExecutor&, const Source&, int);
extern template Traversal RenderOn(
  CudaExecutor&, const Volume&, const Scene&, const DepthLimits&, const Picture&);
#endif

} // namespace cudafilters::raycast
