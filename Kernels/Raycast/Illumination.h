// The settings of the lighting that goes beyond the Phong model.
#pragma once

namespace cudafilters::raycast
{

enum class LightingModel
{
  Local,     ///< the Phong model, which the other settings here do not change
  Shadows,   ///< single scattering, from grids of each light's and the sky's visibility
  PathTraced ///< multiple scattering, by Monte Carlo
};

/// An intensity is the radiance that a light or the sky gives a white surface which faces it.
/// Angles are in degrees.
struct Illumination
{
  LightingModel model = LightingModel::Local;

  double keyLightIntensity = 0.9;
  double keyLightAzimuth = -40;  ///< to the viewer's right
  double keyLightElevation = 35; ///< above the viewer
  double keyLightSize = 12;      ///< the angular diameter, of a renderer's own lights too
  double skyIntensity = 0.35;

  int samples = 64;
  int maxBounces = 4;
  bool denoises = true;

  double anisotropy = 0; ///< the g of the Henyey-Greenstein phase function

  // These two are VTK's VolumetricScatteringBlending and GlobalIlluminationReach. There 0 turns the
  // effect off, but here it stands for 1.
  double blending =
    0;              ///< from all surface, through 1 for the gradient's choice, to 2 for all cloud
  double reach = 0; ///< how far shadows fall, up to 1 for any distance
};

} // namespace cudafilters::raycast
