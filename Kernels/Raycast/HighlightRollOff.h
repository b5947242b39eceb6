#pragma once

#include "Raycast/Illumination.h"
#include "Raycast/Scattering.h"

namespace cudafilters::raycast
{

/// A bright surface under a light, the sky and its neighbours' light would burn out to a flat
/// white. So a radiance above a knee approaches 1 smoothly and keeps its hue. Any other stays as it
/// is.
class HighlightRollOff
{
public:
  /// The knee is never below the sky, which a white cloud must match.
  explicit HighlightRollOff(const Illumination& settings)
    : knee_(static_cast<float>(Clamp(settings.skyIntensity, 0.8, 1.0)))
  {
  }

  CF_HOST_DEVICE Spectrum operator()(Spectrum radiance) const
  {
    const float peak = PeakOf(radiance);
    const float excess = peak - knee_;
    return excess > 0
      ? FastDivide(knee_ + FastDivide((1 - knee_) * excess, 1 - knee_ + excess), peak) * radiance
      : radiance;
  }

private:
  float knee_;
};

} // namespace cudafilters::raycast
