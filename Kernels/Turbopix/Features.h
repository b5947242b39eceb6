// Brings any image to one scale, on which 100 separates black from white.
#pragma once

#include "Core/ParallelFor.h"
#include "Core/Statistics.h"
#include "Turbopix/Lattice.h"

#include <cmath>
#include <type_traits>

namespace cudafilters::turbopix
{

inline constexpr double FeatureRange = 100;

/// Features stop this far from the robust range, so that a stray value is an edge like any other.
inline constexpr double FeatureLimit = 10 * FeatureRange;

/// Eight-bit RGB and RGBA are taken for sRGB colour.
template <class T>
bool IsColor(int components)
{
  return std::is_same_v<T, std::uint8_t> && (components == 3 || components == 4);
}

/// IEC 61966-2-1.
CF_HOST_DEVICE inline float LinearLight(float encoded)
{
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

/// CIE 1976 L*a*b* of an sRGB colour with components from 0 to 1, under D65.
CF_HOST_DEVICE inline Float3 Lab(Float3 color)
{
  const Float3 linear{ LinearLight(color.x), LinearLight(color.y), LinearLight(color.z) };
  const auto response = [&](Float3 primaries)
  {
    constexpr float delta = 6.0F / 29;
    const float t = Dot(primaries, linear) / (primaries.x + primaries.y + primaries.z);
    return t > delta * delta * delta ? std::cbrt(t) : t / (3 * delta * delta) + 4.0F / 29;
  };
  const float x = response({ 0.4124F, 0.3576F, 0.1805F });
  const float y = response({ 0.2126F, 0.7152F, 0.0722F });
  const float z = response({ 0.0193F, 0.1192F, 0.9505F });
  return { 116 * y - 16, 500 * (x - y), 200 * (y - z) };
}

/// Percentiles 1 to 99, or the full range where those coincide.
inline Range RobustRange(const Scalars& values)
{
  // Puts the two within about 0.15 percentile points.
  constexpr Index sampleSize = 4096;
  const Distribution distribution(values, sampleSize);
  const Range robust{ distribution.Quantile(0.01), distribution.Quantile(0.99) };
  return robust.Width() > 0 ? robust : FiniteRange(values);
}

template <class Exec, class T>
void ColorFeatures(Exec& executor, Span<const T> values, int components, Channels features)
{
  ParallelFor(executor, "CIELAB", features.pixels,
    [=] CF_KERNEL(Index pixel)
    {
      const T* rgb = &values[pixel * components];
      const Float3 lab =
        Lab(1.0F / 255 * Vector3<T>{ rgb[0], rgb[1], rgb[2] }.template As<float>());
      for (int channel = 0; channel < 3; ++channel)
      {
        features[channel][pixel] = lab[channel];
      }
    });
}

/// NaN counts as the low end of the range.
template <class Exec, class T>
void ScaledFeatures(Exec& executor, Span<const T> values, Range range, Channels features)
{
  const double width = range.Width() > 0 ? range.Width() : 1;
  ParallelFor(executor, "Scale", features.pixels,
    [=] CF_KERNEL(Index pixel)
    {
      for (int channel = 0; channel < features.count; ++channel)
      {
        const auto value = static_cast<double>(values[pixel * features.count + channel]);
        const double scaled = (value - range.low) / width * FeatureRange;
        features[channel][pixel] =
          std::isnan(scaled) ? 0 : static_cast<float>(Clamp(scaled, -FeatureLimit, FeatureLimit));
      }
    });
}

} // namespace cudafilters::turbopix
