// A layer on one backend, from which the renderers take bricks.
#pragma once

#include "Raycast/BrickedVolume.h"
#include "Raycast/Pass.h"

namespace cudafilters::raycast
{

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

template <class Exec>
class PreparedLayer
{
public:
  using Sampler = typename BrickedVolume<Exec>::AnySampler;

  /// A brick that is ready for rays, and what keeps its memory alive.
  struct ReadyBrick
  {
    BrickView view;
    BrickTextures<Sampler> textures;
    std::shared_ptr<const typename BrickedVolume<Exec>::Brick> brick;
    Buffer<CellDistance> distances;
  };

  /// Throws std::bad_cast for a volume that another backend loaded.
  PreparedLayer(Exec& executor, const Layer& layer, const DepthLimits& depths)
    : executor_(executor)
    , volume_(dynamic_cast<const BrickedVolume<Exec>&>(*layer.volume))
    , scene_(layer.scene)
    , resident_(executor.Memory().Reserve(volume_.Bytes()))
    , frame_(executor, layer.scene, volume_)
    , depths_(depths)
  {
  }

  /// The same volume in another scene, without depth limits. `other` must outlive it.
  PreparedLayer(const PreparedLayer& other, const Scene& scene)
    : executor_(other.executor_)
    , volume_(other.volume_)
    , scene_(scene)
    , frame_(executor_, scene, volume_)
  {
  }

  const BrickedVolume<Exec>& GetVolume() const { return volume_; }
  const Scene& GetScene() const { return scene_; }
  const Frame& GetFrame() const { return frame_.Get(); }
  PreparedFrame::DepthAxis Depths() const { return frame_.Depths(); }

  /// The map from the layer's render space to the world.
  Affine<double> ToWorld() const { return scene_.toWorld * frame_.Space().ToData(); }

  /// Whether the integrators' cases for one channel can draw the layer.
  bool HasOneChannel() const
  {
    return GetFrame().channels == 1 && GetFrame().channelMode != ChannelMode::TwoDimensional;
  }

  /// The indices of the volume's bricks, front to back.
  std::vector<std::size_t> BrickOrder() const
  {
    std::vector<Box> boxes;
    for (const BrickLayout& layout : volume_.Layouts())
    {
      boxes.push_back(layout.owned);
    }
    return FrontToBack(boxes, ViewpointOf(scene_));
  }

  ReadyBrick Fetch(std::size_t index) const
  {
    const BrickLayout& layout = volume_.Layouts()[index];
    auto brick = volume_.Fetch(executor_, index);
    const BrickTextures<Sampler> textures = TexturesOf(*brick, layout);
    Buffer<CellDistance> distances = DistanceMapOf(textures);
    const DistanceMap map{ distances.View().Data(), textures.macrocellCounts,
      MacrocellMargin(textures.isCubic) };
    return { { GetFrame(), layout.first, BoxOf(layout), map, depths_ }, textures, std::move(brick),
      std::move(distances) };
  }

private:
  Box BoxOf(const BrickLayout& layout) const
  {
    const Frame& frame = GetFrame();
    Box box;
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto first = static_cast<float>(layout.first[axis]);
      box.low[axis] = Max(layout.owned.low[axis] - frame.seamShift, frame.bounds.low[axis]) - first;
      box.high[axis] =
        Min(layout.owned.high[axis] - frame.seamShift, frame.bounds.high[axis]) - first;
    }
    return box;
  }

  BrickTextures<Sampler> TexturesOf(
    const typename BrickedVolume<Exec>::Brick& brick, const BrickLayout& layout) const
  {
    const Frame& frame = GetFrame();
    const bool isLinear =
      frame.sampling != Sampling::Nearest && frame.channelMode != ChannelMode::Labels;
    BrickTextures<Sampler> textures{ {}, {}, MacrocellCounts(layout.size),
      frame.sampling == Sampling::Cubic };
    for (int channel = 0; channel < frame.channels; ++channel)
    {
      textures.channels[channel] = brick[channel].values.GetAnySampler(isLinear);
      textures.macrocells[channel] = brick[channel].Grids(executor_, layout.size, textures.isCubic);
    }
    return textures;
  }

  Buffer<CellDistance> DistanceMapOf(const BrickTextures<Sampler>& textures) const
  {
    if (!scene_.skipsEmptySpace || !IgnoresTransparentValues(scene_.blend))
    {
      return {};
    }
    return BuildDistanceMap(executor_, textures.macrocellCounts,
      MacrocellVisibility<Sampler>{ GetFrame(), { textures } });
  }

  Exec& executor_;
  const BrickedVolume<Exec>& volume_;
  const Scene& scene_;
  MemoryTracker::Reservation resident_;
  PreparedFrame frame_;
  DepthLimits depths_;
};

} // namespace cudafilters::raycast
