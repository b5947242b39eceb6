// The settings of a picture of a volume.
#pragma once

#include "Core/SettingTable.h"
#include "Raycast/Scene.h"

#include <vector>

namespace cudafilters::raycast
{

enum class Preset
{
  Auto,
  Bone,
  Skin,
  XRay
};

enum class SamplingOverride
{
  Property, ///< the volume property chooses between nearest and linear
  Cubic
};

enum class UpAxis
{
  PositiveX,
  NegativeX,
  PositiveY,
  NegativeY,
  PositiveZ,
  NegativeZ
};

enum class Projection
{
  Perspective,
  Parallel
};

/// The settings that the ray-cast filter and the mapper share: how rays sample the volume.
struct RaySettings
{
  double sampleDistance = 0; ///< 0 stands for half the finest spacing
  SamplingOverride sampling = SamplingOverride::Property;
  std::vector<double> isoValues; ///< if empty, the property's or preset's iso values are used
  Traversal traversal = Traversal::Auto;
  bool preIntegration = false;
  bool jitter = false;
};

struct Settings : RaySettings
{
  // Azimuth, elevation and zoom move the camera, in this order. Angles are in degrees.
  double azimuth = 0;
  double elevation = 0;
  double zoom = 1;

  Preset preset = Preset::Auto;
  Blend blend = Blend::Composite;
  Double3 background; ///< red, green and blue
  double backgroundAlpha = 1;

  // These two are for the camera that frames the volume, and do nothing to a caller's own.
  UpAxis up = UpAxis::PositiveY;
  Projection projection = Projection::Perspective;

  // The plane that Blend::Slice shows. A normal of zero keeps the scene's own plane.
  Double3 sliceOrigin;
  Double3 sliceNormal;

  static const SettingTable<Settings>& Table();
};

/// Copies the settings into a scene. Call it after the scene has got its property or preset, whose
/// sampling and iso values it may override.
void Apply(const RaySettings& settings, Scene& scene);

/// Copies these settings' blend mode and slice into a scene too.
void Apply(const Settings& settings, Scene& scene);

/// The background colour and alpha. Throws an Error for a value outside 0 to 1.
Color BackgroundOf(const Settings& settings);

} // namespace cudafilters::raycast
