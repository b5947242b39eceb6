// Turns the path tracer's sums into a picture, with or without an edge-avoiding à-trous filter
// (Dammertz et al., 2010) that each pixel's variance steers (Schied et al., 2017). It filters the
// *irradiance*, here the radiance over the albedo, so that colours stay sharp.
#pragma once

#include "Core/ParallelFor.h"
#include "Raycast/Film.h"
#include "Raycast/HighlightRollOff.h"

namespace cudafilters::raycast
{

/// Sums over one pixel's samples. Each sample counts by the opacity of its ray from the eye.
struct alignas(4 * sizeof(float)) PixelSums
{
  /// It is added to an albedo that divides, so that a dark one does not magnify the noise.
  static constexpr float AlbedoFloor = 0.05F;

  Spectrum radiance;
  float opacity = 0;
  Spectrum albedo;      ///< at the first collision, with AlbedoFloor
  float irradiance = 0; ///< its brightness
  Float3 normal;        ///< at the first collision, times its share of surface
  float squaredIrradiance = 0;

  /// Whether the sums are large enough to divide by.
  CF_HOST_DEVICE bool HasGuides() const { return Min(opacity, albedo.x) > 1e-12F; }

  /// What the filter divides the radiance by: the albedo, once a few samples have made that smooth.
  CF_HOST_DEVICE Spectrum Divisor(int samples) const
  {
    const float trust = Min(static_cast<float>(samples - 1) / 4, 1.0F);
    return trust * albedo + Grey((1 - trust) * opacity);
  }

  CF_INLINE CF_HOST_DEVICE void AddGuides(float weight, const Scatterer& first)
  {
    albedo = albedo + weight * (first.albedo + Grey(AlbedoFloor));
    normal = normal + weight * first.surfaceShare * first.normal;
  }

  CF_INLINE CF_HOST_DEVICE void AddRadiance(float weight, Spectrum sample, float albedoBrightness)
  {
    const float own = FastDivide(Brightness(sample), albedoBrightness + AlbedoFloor);
    radiance = radiance + weight * sample;
    opacity += weight;
    irradiance += weight * own;
    squaredIrradiance += weight * own * own;
  }
};

struct alignas(4 * sizeof(float)) NoisyIrradiance
{
  Spectrum value;
  float variance = 0; ///< of the value's brightness
};

struct alignas(4 * sizeof(float)) DenoiserGuide
{
  Float3 normal;
  float opacity = 0; ///< 0 for a pixel that takes no part

  /// The variance of one sample's normal, which is large where a pixel sees several layers.
  CF_HOST_DEVICE float Spread() const { return Max(1 - Dot(normal, normal), 0.0F); }
};

/// One pass of the filter, over 5 × 5 pixels that lie `stride` apart.
struct WaveletPass
{
  Span<const NoisyIrradiance> from;
  Span<const DenoiserGuide> guides;
  Span<NoisyIrradiance> to;
  Int3 size;
  int stride;
  float samples;

  CF_HOST_DEVICE void operator()(Int3 at) const
  {
    // A weight halves with each such difference in brightness, and each such squared difference
    // between two normals. The normals are noisy too at first.
    constexpr float deviationsPerHalving = 2;
    const float normalTolerance = 0.02F + FastDivide(0.125F, samples * samples);
    const float tolerancePerSpread = FastDivide(3, samples);
    const Index pixel = Offset(size, at);
    const DenoiserGuide guide = guides[pixel];
    if (!(guide.opacity > 0))
    {
      return;
    }
    const NoisyIrradiance own = from[pixel];
    const auto tapOf = [](int offset)
    { return offset == 0 ? 6.0F : (offset % 2 != 0 ? 4.0F : 1.0F); };
    NoisyIrradiance sum;
    float weights = 0;
    for (int dy = -2; dy <= 2; ++dy)
    {
      CF_UNROLL
      for (int dx = -2; dx <= 2; ++dx)
      {
        const Int3 there = at + stride * Int3{ dx, dy, 0 };
        const bool isInside = there.x >= 0 && there.y >= 0 && there.x < size.x && there.y < size.y;
        const DenoiserGuide other = isInside ? guides[Offset(size, there)] : DenoiserGuide{};
        if (other.opacity > 0)
        {
          const NoisyIrradiance value = from[Offset(size, there)];
          const Float3 turn = other.normal - guide.normal;
          const float deviations = std::abs(Brightness(value.value - own.value)) *
            FastRsqrt(own.variance + value.variance + std::numeric_limits<float>::min());
          const float weight = tapOf(dx) * tapOf(dy) *
            Min(FastDivide(other.opacity, guide.opacity), 1.0F) *
            std::exp2(-deviations / deviationsPerHalving -
              FastDivide(Dot(turn, turn),
                normalTolerance + tolerancePerSpread * (guide.Spread() + other.Spread())));
          sum = { sum.value + weight * value.value,
            sum.variance + weight * weight * value.variance };
          weights += weight;
        }
      }
    }
    to[pixel] = { 1 / weights * sum.value, sum.variance / (weights * weights) };
  }
};

/// Returns the filtered irradiance, which is unset at pixels without guides.
template <class Exec>
Buffer<NoisyIrradiance> Denoise(Exec& executor, Span<const PixelSums> sums, int samples, Int3 size)
{
  Buffer<NoisyIrradiance> from = executor.template Allocate<NoisyIrradiance>(sums.Size());
  Buffer<NoisyIrradiance> to = executor.template Allocate<NoisyIrradiance>(sums.Size());
  const Buffer<DenoiserGuide> guideBuffer = executor.template Allocate<DenoiserGuide>(sums.Size());
  const Span<NoisyIrradiance> noisy = from.View();
  const Span<DenoiserGuide> guides = guideBuffer.View();
  const auto count = static_cast<float>(samples);
  ParallelFor(executor, "Divide by the albedo", sums.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      const PixelSums own = sums[pixel];
      if (!own.HasGuides())
      {
        guides[pixel] = {};
        return;
      }
      guides[pixel] = { 1 / own.opacity * own.normal, own.opacity };
      const float mean = own.irradiance / own.opacity;
      // A few samples may agree by chance, so their variance starts from a guess.
      const float variance = Max(own.squaredIrradiance / own.opacity - mean * mean, 0.0F) +
        (0.1F + mean * mean) / (count * count);
      const Spectrum divisor = own.Divisor(samples);
      noisy[pixel] = { { own.radiance.x / divisor.x, own.radiance.y / divisor.y,
                         own.radiance.z / divisor.z },
        variance / count };
    });
  for (int stride = 1; stride <= (samples < 16 ? 4 : 2); stride *= 2)
  {
    ParallelFor(executor, "Denoise", size,
      WaveletPass{ from.View(), guides, to.View(), size, stride, count }, BlockShape{ 16, 16 });
    std::swap(from, to);
  }
  return from;
}

/// Exposes the film to the mean of the samples.
template <class Exec>
void Develop(Exec& executor, Span<const PixelSums> sums, int samples, Int3 size,
  const Illumination& settings, Film film)
{
  const HighlightRollOff rollOff(settings);
  const Buffer<NoisyIrradiance> denoised =
    settings.denoises ? Denoise(executor, sums, samples, size) : Buffer<NoisyIrradiance>();
  const Span<const NoisyIrradiance> irradiances = denoised.View();
  const float share = 1 / static_cast<float>(samples);
  film.depths = {};
  ParallelFor(executor, "Develop the picture", sums.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      const PixelSums& own = sums[pixel];
      const Spectrum radiance = rollOff(share *
        (irradiances.Empty() || !own.HasGuides()
            ? own.radiance
            : Tinted(irradiances[pixel].value, own.Divisor(samples))));
      film.Expose(pixel, { radiance.x, radiance.y, radiance.z, share * own.opacity }, 0);
    });
}

} // namespace cudafilters::raycast
