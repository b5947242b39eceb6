#include "Raycast/Settings.h"

#include "Raycast/Raycast.h"
#include "Raycast/TransferFunction.h"

#include <map>

namespace cudafilters::raycast
{
namespace
{

Table<float> GradientOpacityOf(const std::vector<double>& pairs)
{
  constexpr const char* cure = "Give pairs of a gradient's magnitude and a factor from 0 to 1.";
  Require(pairs.size() % 2 == 0, "GradientOpacity holds ", pairs.size(), " numbers. ", cure);
  std::multimap<double, double> sorted;
  for (std::size_t i = 0; i < pairs.size(); i += 2)
  {
    Require(std::isfinite(pairs[i]) && pairs[i + 1] >= 0 && pairs[i + 1] <= 1,
      "GradientOpacity holds ", pairs[i], " and ", pairs[i + 1], ". ", cure);
    sorted.emplace(pairs[i], pairs[i + 1]);
  }
  std::vector<double> magnitudes;
  std::vector<double> factors;
  for (const auto& [magnitude, factor] : sorted)
  {
    magnitudes.push_back(magnitude);
    factors.push_back(factor);
  }
  return TabulateGradientOpacity(PiecewiseLinear(magnitudes, factors));
}

std::vector<Plane> PlanesOf(const std::vector<double>& list)
{
  Require(list.size() % 6 == 0, "ClippingPlanes holds ", list.size(),
    " numbers. Give a point and a normal for each plane.");
  std::vector<Plane> planes;
  for (std::size_t i = 0; i < list.size(); i += 6)
  {
    planes.push_back(
      { { list[i], list[i + 1], list[i + 2] }, { list[i + 3], list[i + 4], list[i + 5] } });
  }
  return planes;
}

/// Throws an Error if a setting that the lighting model uses is out of its range.
Illumination CheckedIllumination(const RaySettings& settings)
{
  if (settings.model == LightingModel::Local)
  {
    return {};
  }
  RequireSharedInRange(settings,
    { "KeyLightIntensity", "KeyLightAzimuth", "KeyLightElevation", "KeyLightSize", "SkyIntensity",
      "ScatteringAnisotropy", "VolumetricScatteringBlending", "GlobalIlluminationReach" });
  if (settings.model == LightingModel::PathTraced)
  {
    RequireSharedInRange(settings, { "NumberOfSamples", "MaximumBounces" });
  }
  return static_cast<const Illumination&>(settings);
}

} // namespace

const SettingTable<Settings>& Settings::Table()
{
  constexpr const char* toFiniteAngle = "Set it to a finite angle.";
  constexpr const char* toFinitePlane = "Give it three finite numbers.";
  constexpr const char* toColor = "Set Background and BackgroundAlpha between 0 and 1.";
  constexpr Range intensities{ 0, 1e6 };
  constexpr Range counts{ 1, 65536 }; // a float sum of more samples would lose their last digits
  static const SettingTable<Settings> table{
    { "SampleDistance", &Settings::sampleDistance, Range{ 0, LargestNumber },
      "Set it to a positive length, or to 0 for half the finest spacing." },
    { "Sampling", &Settings::sampling, { "Property", "Cubic" } },
    { "IsoValues", &Settings::isoValues },
    { "Traversal", &Settings::traversal, { "Auto", "Rays", "Slabs" } },
    { "PreIntegration", &Settings::preIntegration },
    { "Jitter", &Settings::jitter },
    { "Azimuth", &Settings::azimuth, FiniteNumbers, toFiniteAngle },
    { "Elevation", &Settings::elevation, FiniteNumbers, toFiniteAngle },
    { "Zoom", &Settings::zoom, PositiveNumbers, "Set it to a positive number." },
    { "UpAxis", &Settings::up,
      { "PositiveX", "NegativeX", "PositiveY", "NegativeY", "PositiveZ", "NegativeZ" } },
    { "Projection", &Settings::projection, { "Perspective", "Parallel" } },
    { "Preset", &Settings::preset, { "Auto", "Bone", "Skin", "XRay" } },
    { "BlendMode", &Settings::blend,
      { "Composite", "MaximumIntensity", "MinimumIntensity", "AverageIntensity", "Additive",
        "IsoSurface", "Slice" } },
    { "SliceOrigin", &Settings::sliceOrigin, FiniteNumbers, toFinitePlane },
    { "SliceNormal", &Settings::sliceNormal, FiniteNumbers, toFinitePlane },
    { "Background", &Settings::background, Range{ 0, 1 }, toColor },
    { "BackgroundAlpha", &Settings::backgroundAlpha, Range{ 0, 1 }, toColor },
    { "ClippingPlanes", &Settings::clippingPlanes },
    { "CutAway", &Settings::cutsAway },
    { "Cropping", &Settings::crops },
    { "CroppingRegionPlanes", &Settings::croppingPlanes, FiniteNumbers, "Give finite numbers." },
    { "GradientOpacity", &Settings::gradientOpacity },
    { "ChannelColors", &Settings::channelColors, Range{ 0, 1 } },
    { "ChannelWindows", &Settings::channelWindows },
    { "LabelColors", &Settings::labelColors },
    { "LabelOpacities", &Settings::labelOpacities },
    { "LabelOpacity", &Settings::labelOpacity, Range{ 0, 1 } },
    { "MeshResolution", &Settings::meshResolution, Range{ 2, MaxBrickSize } },
    { "Lighting", &Settings::model, { "Local", "Shadows", "PathTraced" } },
    { "KeyLightIntensity", &Settings::keyLightIntensity, intensities },
    { "KeyLightAzimuth", &Settings::keyLightAzimuth, FiniteNumbers, toFiniteAngle },
    { "KeyLightElevation", &Settings::keyLightElevation, FiniteNumbers, toFiniteAngle },
    { "KeyLightSize", &Settings::keyLightSize, Range{ 0, 180 } },
    { "SkyIntensity", &Settings::skyIntensity, intensities },
    { "NumberOfSamples", &Settings::samples, counts },
    { "MaximumBounces", &Settings::maxBounces, counts },
    { "Denoise", &Settings::denoises },
    { "ScatteringAnisotropy", &Settings::anisotropy, Range{ -1, 1 } },
    { "VolumetricScatteringBlending", &Settings::blending, Range{ 0, 2 } },
    { "GlobalIlluminationReach", &Settings::reach, Range{ 0, 1 } },
  };
  return table;
}

void Apply(const RaySettings& settings, Scene& scene)
{
  scene.sampleDistance = settings.sampleDistance;
  scene.traversal = settings.traversal;
  scene.jitter = settings.jitter;
  scene.illumination = CheckedIllumination(settings);
  if (scene.channelMode == ChannelMode::Labels)
  {
    return; // there are no values between labels
  }
  scene.preIntegration = settings.preIntegration;
  if (!settings.gradientOpacity.empty())
  {
    const Table<float> table = GradientOpacityOf(settings.gradientOpacity);
    for (ChannelProperty& channelProperty : scene.properties)
    {
      channelProperty.gradientOpacity = table;
    }
  }
  if (settings.sampling == SamplingOverride::Cubic)
  {
    scene.sampling = Sampling::Cubic;
  }
  if (!settings.isoValues.empty())
  {
    scene.isoValues = settings.isoValues;
  }
}

void Apply(const Settings& settings, Scene& scene)
{
  Apply(static_cast<const RaySettings&>(settings), scene);
  RequireInRange(settings, { "SliceOrigin", "SliceNormal" });
  if (Length(settings.sliceNormal) > 0)
  {
    scene.slice = { settings.sliceOrigin, settings.sliceNormal };
  }
  ApplyClipping(settings, PlanesOf(settings.clippingPlanes), scene);
  if (settings.crops)
  {
    RequireInRange(settings, { "CroppingRegionPlanes" });
    scene.cropping = CroppingOf(settings.croppingPlanes);
  }
}

void ApplyClipping(const RaySettings& settings, const std::vector<Plane>& planes, Scene& scene)
{
  for (const Plane& plane : planes)
  {
    Require(Length(plane.normal) != 0, "A clipping plane's normal is 0. Give it a unit vector.");
  }
  (settings.cutsAway ? scene.cutAway : scene.clippingPlanes) = planes;
}

Cropping CroppingOf(const BoundsSetting& planes, int keptRegions)
{
  const BoundsSetting& p = planes;
  return { { Min(p[0], p[1]), Min(p[2], p[3]), Min(p[4], p[5]) },
    { Max(p[0], p[1]), Max(p[2], p[3]), Max(p[4], p[5]) }, keptRegions };
}

void RequireSharedInRange(
  const RaySettings& settings, std::initializer_list<std::string_view> names)
{
  Settings all;
  static_cast<RaySettings&>(all) = settings;
  RequireInRange(all, names);
}

Color BackgroundOf(const Settings& settings)
{
  RequireInRange(settings, { "Background", "BackgroundAlpha" });
  const Float3 rgb = settings.background.As<float>();
  return { rgb.x, rgb.y, rgb.z, static_cast<float>(settings.backgroundAlpha) };
}

} // namespace cudafilters::raycast
