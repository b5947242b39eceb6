// Turns the bricks of prepared layers into media.
#pragma once

#include "Raycast/Medium.h"
#include "Raycast/MixedLayers.h"

namespace cudafilters::raycast
{

/// Whether the layers are a single brick that a Medium's case OneChannel can read.
template <class Exec>
bool IsOnePlainMedium(const MixedLayers<Exec>& mixed)
{
  const Frame& frame = mixed.First().GetFrame();
  return mixed.Count() == 1 && mixed.ArePlain() && frame.channelMode != ChannelMode::Labels &&
    !frame.classifiers[0].gradientOpacity.entries;
}

template <SamplingCase Case, class Brick>
auto MediumOf(const Brick& brick)
{
  using Sampler = std::decay_t<decltype(brick.ready.textures.channels[0])>;
  Medium<Sampler, Case> medium{ {}, OpticsOf(brick.layer->GetScene(), brick.layer->GetFrame()) };
  medium.channels.Bind(brick.ready.textures);
  return medium;
}

/// `sharedToWorld` places the space in which the brick is to be given its rays.
template <SamplingCase Case, class Exec>
auto MediumBrickOf(
  const typename MixedLayers<Exec>::Brick& brick, const Affine<double>& sharedToWorld)
{
  const Affine<double> fromShared = Inverse(brick.layer->ToWorld()) * sharedToWorld;
  return MediumBrick<typename PreparedLayer<Exec>::Sampler, Case>{ brick.ready.view,
    MediumOf<Case>(brick), fromShared.As<float>() };
}

} // namespace cudafilters::raycast
