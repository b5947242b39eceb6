#include "Raycast/Optics.h"

#include <cmath>

namespace cudafilters::raycast
{
namespace
{

/// One voxel of the densest material lets through this much of a scattered ray. Delta tracking
/// takes time in proportion to the extinction, which would be infinite at an opacity of 1.
constexpr double LeastVoxelTransmittance = 0.05;

/// At 1, the phase function would be a spike that no sample of a light could hit.
constexpr double MaxAnisotropy = 0.99;

// These are opacities of one voxel. Without Shade, only the borders of solid material are surfaces.
constexpr Range ShadedContrast{ 0.02, 0.1 };
constexpr Range SolidOpacity{ 0.25, 0.5 };

} // namespace

Optics OpticsOf(const Scene& scene, const Frame& frame)
{
  const Matrix3<double>& axes = scene.geometry.axes;
  const double voxelsPerStep =
    frame.step / Min(Min(Length(axes.x), Length(axes.y)), Length(axes.z));
  const auto rampOver = [&](Range ofVoxel)
  {
    const double low = 1 - std::pow(1 - ofVoxel.low, voxelsPerStep);
    const double width = Max(1 - std::pow(1 - ofVoxel.high, voxelsPerStep) - low, 1e-9);
    return OpacityRamp{ { static_cast<float>(1 / width), static_cast<float>(-low / width) } };
  };
  const Material& material = scene.properties[frame.mainChannel].material;
  const Illumination& illumination = scene.illumination;
  const float exponent = Max(material.specularPower, 1.0F);
  // This share gives the highlight the peak that it has in the Phong model.
  const float gloss =
    material.shaded ? Clamp(2 * material.specular / (exponent + 1), 0.0F, 1.0F) : 0;
  return { { static_cast<float>(Clamp(illumination.anisotropy, -MaxAnisotropy, MaxAnisotropy)),
             gloss, exponent },
    static_cast<float>(-std::log2(LeastVoxelTransmittance) * voxelsPerStep),
    rampOver(material.shaded ? ShadedContrast : SolidOpacity), rampOver(SolidOpacity),
    illumination.blending > 0 ? static_cast<float>(illumination.blending) : 1 };
}

double ReachOf(const Scene& scene, const Frame& frame)
{
  // The cube root is the curve of VTK's slider.
  const double reach = scene.illumination.reach;
  return reach > 0 && reach < 1 ? (1 - std::cbrt(1 - reach)) * DiagonalOf(scene, frame.bounds)
                                : HUGE_VAL;
}

} // namespace cudafilters::raycast
