#include "Raycast/Settings.h"

namespace cudafilters::raycast
{

const SettingTable<Settings>& Settings::Table()
{
  constexpr const char* toFiniteAngle = "Set it to a finite angle.";
  constexpr const char* toFinitePlane = "Give it three finite numbers.";
  constexpr const char* toColor = "Set Background and BackgroundAlpha between 0 and 1.";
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
  };
  return table;
}

void Apply(const RaySettings& settings, Scene& scene)
{
  scene.sampleDistance = settings.sampleDistance;
  scene.traversal = settings.traversal;
  scene.preIntegration = settings.preIntegration;
  scene.jitter = settings.jitter;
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
  scene.blend = settings.blend;
  RequireInRange(settings, { "SliceOrigin", "SliceNormal" });
  if (Length(settings.sliceNormal) > 0)
  {
    scene.slice = { settings.sliceOrigin, settings.sliceNormal };
  }
}

Color BackgroundOf(const Settings& settings)
{
  RequireInRange(settings, { "Background", "BackgroundAlpha" });
  const Float3 rgb = settings.background.As<float>();
  return { rgb.x, rgb.y, rgb.z, static_cast<float>(settings.backgroundAlpha) };
}

} // namespace cudafilters::raycast
