// The bricks of several layers, in the order in which Mixing.h takes them.
#pragma once

#include "Raycast/Mixing.h"
#include "Raycast/PreparedLayer.h"

namespace cudafilters::raycast
{

template <class Exec>
using LayerList = std::vector<const PreparedLayer<Exec>*>;

/// Keeps the bricks' memory alive.
template <class Exec>
struct MixedLayers
{
  struct Brick
  {
    const PreparedLayer<Exec>* layer;
    typename PreparedLayer<Exec>::ReadyBrick ready;
    LinearMap toOwnDepth;

    MixedBrickView View() const { return { ready.view, toOwnDepth }; }
  };

  std::vector<Brick> bricks;
  double readsPerRay = 0;

  explicit MixedLayers(LayerList<Exec> layers)
  {
    // The finest steps come first. The origins settle a tie, so that the caller's order does not.
    const auto keyOf = [](const PreparedLayer<Exec>* layer)
    { return std::pair(-layer->Depths().stepsPerDepth, layer->Depths().origin); };
    std::stable_sort(
      layers.begin(), layers.end(), [&](auto* a, auto* b) { return keyOf(a) < keyOf(b); });
    const PreparedFrame::DepthAxis shared = layers[0]->Depths();
    for (const PreparedLayer<Exec>* layer : layers)
    {
      const PreparedFrame::DepthAxis own = layer->Depths();
      for (const std::size_t index : layer->BrickOrder())
      {
        bricks.push_back({ layer, layer->Fetch(index),
          { static_cast<float>(own.stepsPerDepth / shared.stepsPerDepth),
            static_cast<float>((shared.origin - own.origin) * own.stepsPerDepth) } });
      }
      readsPerRay += layer->GetFrame().readsPerRay;
    }
    Require(Count() <= MaxMixedBricks, "The volumes make ", Count(), " bricks, but at most ",
      MaxMixedBricks, " can be cast together. Draw fewer volumes, or smaller ones.");
  }

  int Count() const { return static_cast<int>(bricks.size()); }

  /// The layer with the finest steps.
  const PreparedLayer<Exec>& First() const { return *bricks[0].layer; }

  /// Whether each layer is composited from one channel, or from labels, with one read a step.
  bool ArePlain() const
  {
    return std::all_of(bricks.begin(), bricks.end(),
      [](const Brick& brick)
      {
        const Frame& frame = brick.layer->GetFrame();
        return brick.layer->HasOneChannel() && frame.sampling != Sampling::Cubic &&
          frame.blend == Blend::Composite && !brick.layer->GetScene().preIntegration;
      });
  }
};

} // namespace cudafilters::raycast
