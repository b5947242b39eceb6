// The sky as a picture, and how the path tracer samples it.
#pragma once

#include "Core/ArrayView.h"
#include "Core/Search.h"
#include "Raycast/Scattering.h"

#include <memory>
#include <vector>

namespace cudafilters::raycast
{

/// An equirectangular picture, from its bottom row up.
struct EnvironmentMap
{
  int width = 0;
  std::vector<Spectrum> texels;
  /// For each texel, the share of the light that comes from it and from those before it.
  std::vector<float> cumulative;
  float power = 0; ///< the integral of the brightness over all directions
};

/// Averages a picture down to a size that is enough for lighting. It has grey or RGB, with or
/// without alpha, and an integer type's greatest value counts as 1. Throws an Error for any other.
std::shared_ptr<const EnvironmentMap> MakeEnvironmentMap(const ArrayView& picture);

/// The sine of the latitude at the lower edge of one of an equirectangular picture's rows.
CF_HOST_DEVICE inline float HeightOfRow(int row, int rows)
{
  return -FastCirclePoint(PiF * static_cast<float>(row) / static_cast<float>(rows)).x;
}

/// The sky on a backend.
struct Sky
{
  float intensity = 0;
  Span<const Spectrum> texels{}; ///< an EnvironmentMap's, or empty for an even sky
  Span<const float> cumulative{};
  int width = 0;
  int height = 0;
  float power = 0;
  Matrix3<float> axes{}; ///< the directions to the map's right, top and middle

  /// The light from one direction.
  struct Beam
  {
    Float3 direction;
    Spectrum radiance;
    float density; ///< with which Sample draws it; 0 for an even sky, which is not sampled
  };

  CF_HOST_DEVICE Beam Along(Float3 direction) const
  {
    if (texels.Empty())
    {
      return { direction, Grey(intensity), 0 };
    }
    const Float3 own = Transposed(axes) * direction;
    const auto indexOf = [](float fraction, int count)
    { return Clamp(static_cast<int>(fraction * static_cast<float>(count)), 0, count - 1); };
    return BeamOf(direction,
      indexOf(std::acos(Clamp(-own.y, -1.0F, 1.0F)) / PiF, height) * width +
        indexOf(std::atan2(own.x, own.z) / (2 * PiF) + 0.5F, width));
  }

  /// Draws a direction in proportion to the map's brightness.
  CF_HOST_DEVICE Beam Sample(UnitPoint point) const
  {
    const int texel =
      PartitionPoint(width * height - 1, [&](int index) { return cumulative[index] > point.u; });
    const float before = texel > 0 ? cumulative[texel - 1] : 0;
    const float column =
      static_cast<float>(texel % width) + (point.u - before) / (cumulative[texel] - before);
    const float up = (1 - point.v) * HeightOfRow(texel / width, height) +
      point.v * HeightOfRow(texel / width + 1, height);
    const Float3 level = -std::sqrt(Max(1 - up * up, 0.0F)) *
      FastCirclePoint(2 * PiF * column / static_cast<float>(width));
    return BeamOf(axes * Float3{ level.y, up, level.x }, texel);
  }

private:
  CF_HOST_DEVICE Beam BeamOf(Float3 direction, int texel) const
  {
    return { direction, intensity * texels[texel], Brightness(texels[texel]) / power };
  }
};

} // namespace cudafilters::raycast
