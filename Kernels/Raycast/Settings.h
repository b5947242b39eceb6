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

/// The settings that the ray-cast filter and the mapper share.
struct RaySettings : Illumination
{
  double sampleDistance = 0; ///< 0 stands for half the finest spacing
  SamplingOverride sampling = SamplingOverride::Property;
  std::vector<double> isoValues; ///< if empty, the property's or preset's iso values are used
  Traversal traversal = Traversal::Auto;
  bool preIntegration = false;
  bool jitter = false;
  bool cutsAway = false; ///< the clipping planes remove only what each of them would

  /// Pairs of a gradient's magnitude and a factor on the opacity, in place of the property's.
  std::vector<double> gradientOpacity{};

  // With either of these two, the array is drawn as ChannelLook.h says.
  std::vector<double> channelColors{}; ///< red, green and blue for each channel
  /// The low and the high end for each channel, or for all. 0 and 0 stand for its range.
  std::vector<double> channelWindows{};

  std::vector<double> labelColors{};    ///< a label and its red, green and blue, and so on
  std::vector<double> labelOpacities{}; ///< a label and its opacity, and so on
  double labelOpacity = 0.5;            ///< of the other labels, except 0, which is clear

  Int3 meshResolution{ 256, 256, 256 }; ///< the samples to take along each axis of a mesh's bounds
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

  std::vector<double> clippingPlanes{}; ///< a point and a normal for each
  bool crops = false;
  BoundsSetting croppingPlanes{ 0, 1, 0, 1, 0, 1 };

  static const SettingTable<Settings>& Table();
};

/// Copies the settings into a scene. Call it after the scene has got its property or preset, whose
/// sampling and iso values it may override.
void Apply(const RaySettings& settings, Scene& scene);

/// Copies these settings' slice, clipping and cropping into a scene too.
void Apply(const Settings& settings, Scene& scene);

/// Gives a scene its clipping planes, which cut away a wedge if the settings say so.
void ApplyClipping(const RaySettings& settings, const std::vector<Plane>& planes, Scene& scene);

/// The cropping to a box, whose ends may be in either order.
Cropping CroppingOf(const BoundsSetting& planes, int keptRegions = Cropping::CentralRegionOnly);

/// Throws an Error if one of the named shared settings is out of its range.
void RequireSharedInRange(
  const RaySettings& settings, std::initializer_list<std::string_view> names);

/// The background colour and alpha. Throws an Error for a value outside 0 to 1.
Color BackgroundOf(const Settings& settings);

} // namespace cudafilters::raycast
