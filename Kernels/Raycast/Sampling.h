// Samples a brick's textures and their gradients, at positions in the brick's voxel coordinates.
#pragma once

#include "Raycast/Frame.h"
#include "Raycast/Macrocells.h"

namespace cudafilters::raycast
{

/// The gradient in render space, scaled to the change in the samples over two steps.
template <class Sampler>
CF_INLINE CF_KERNEL Float3 GradientOf(const Sampler& sampler, const RayGenerator& rays, Float3 at)
{
  return Transposed(rays.toVoxels) * sampler.DifferencesAt(at);
}

/// The taps of a Catmull-Rom spline along one axis. Its two middle weights are positive, so one
/// linear fetch serves for both.
struct CubicTaps
{
  Float3 positions;
  Float3 weights;

  CF_HOST_DEVICE explicit CubicTaps(float position)
  {
    const float low = std::floor(position);
    const float t = position - low;
    const float before = -0.5F * t * (1 - t) * (1 - t);
    const float after = -0.5F * t * t * (1 - t);
    const float middle = 1 - before - after;
    const float upper = t * (0.5F + t * (2 - 1.5F * t));
    positions = { low - 1, low + upper / middle, low + 2 };
    weights = { before, middle, after };
  }
};

/// Samples with the tricubic Catmull-Rom spline. Next to NaN it returns the linear sample, because
/// the wider stencil would make the transparent region reach twice as far.
template <class Sampler>
CF_NOINLINE CF_KERNEL float SampleCubic(Sampler sampler, Float3 at)
{
  const CubicTaps x(at.x);
  const CubicTaps y(at.y);
  const CubicTaps z(at.z);
  // Summing differences from the linear sample keeps a constant region exactly constant.
  const float linear = sampler(at);
  float correction = 0;
  for (int k = 0; k < 3; ++k)
  {
    CF_UNROLL
    for (int j = 0; j < 3; ++j)
    {
      CF_UNROLL
      for (int i = 0; i < 3; ++i)
      {
        correction += x.weights[i] * y.weights[j] * z.weights[k] *
          (sampler({ x.positions[i], y.positions[j], z.positions[k] }) - linear);
      }
    }
  }
  return std::isfinite(correction) ? linear + correction : linear;
}

/// The textures of all channels of one brick.
template <class Sampler>
struct BrickTextures
{
  Sampler channels[MaxChannels];
  MacrocellGrids<typename Sampler::OfFloats> macrocells[MaxChannels];
  Int3 macrocellCounts;
  bool isCubic = false;
};

/// What a kernel knows of its samples when it is compiled. The general case spills a GPU
/// thread's registers.
enum class SamplingCase
{
  General,
  OneChannel, ///< nearest or linear
  OneCubicChannel
};

/// Samples a brick's channels, with nearest, linear or cubic interpolation.
template <class Sampler, SamplingCase Case = SamplingCase::General>
struct BrickSamplers : BrickTextures<Sampler>
{
  static constexpr bool IsGeneral = Case == SamplingCase::General;

  CF_HOST_DEVICE static int ChannelCount(const Frame& frame)
  {
    return IsGeneral ? frame.channels : 1;
  }

  CF_HOST_DEVICE bool IsCubic() const
  {
    return IsGeneral ? this->isCubic : Case == SamplingCase::OneCubicChannel;
  }

  CF_KERNEL SampleBounds BoundsIn(int channel, Int3 cell) const
  {
    return this->macrocells[channel].BoundsIn(cell, IsCubic());
  }

  /// Bounds the samples at the ray's points `first`, `first` + 1 and so on, at the cost of linear
  /// ones. Both bounds are the sample itself unless that is cubic.
  template <int Count>
  CF_INLINE CF_KERNEL void BoundAlong(
    int channel, const Ray& ray, float first, SampleBounds (&bounds)[Count]) const
  {
    float samples[Count];
    this->channels[channel].SampleAlong(ray.voxelOrigin, ray.voxelDirection, first, samples);
    CF_UNROLL_ON_GPU
    for (int i = 0; i < Count; ++i)
    {
      const float deviation =
        IsCubic() ? CubicDeviationAt(channel, ray.At(first + static_cast<float>(i))) : 0;
      bounds[i] = { samples[i] - deviation, samples[i] + deviation };
    }
  }

  CF_KERNEL float CubicDeviationAt(int channel, Float3 at) const
  {
    return this->macrocells[channel].cubicDeviations.At(MacrocellAt(this->macrocellCounts, at));
  }

  CF_KERNEL float Sample(int channel, Float3 at) const
  {
    const Sampler& sampler = this->channels[channel];
    return IsCubic() ? SampleCubic(sampler, at) : sampler(at);
  }
};

} // namespace cudafilters::raycast
