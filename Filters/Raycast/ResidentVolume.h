// What the ray-cast filter and the mapper keep of a volume from one frame to the next.
#pragma once

#include "VolumeData.h"

#include "Raycast/Raycast.h"
#include "Raycast/Settings.h"

#include <vtkType.h>
#include <vtkVolumeProperty.h>

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

namespace cudafilters
{

/// An array that gives the opacity, or the second axis of a 2D transfer function.
struct SecondArray
{
  std::string name; ///< empty if there is none
  int component = 0;
  const char* setting = ""; ///< the one that has named it, for an error
};

struct VolumeStyle
{
  vtkVolumeProperty* property; ///< if null, the preset is used
  raycast::Blend blend;
  raycast::RaySettings settings;
  std::string labelArrayName; ///< empty if there is none
  raycast::Preset preset{};
  bool holdsPreset = false;
  SecondArray second{};
};

class ResidentVolume
{
public:
  /// `recordsLayerRanges` is as in raycast::Source.
  explicit ResidentVolume(bool recordsLayerRanges)
    : recordsLayerRanges_(recordsLayerRanges)
  {
  }

  /// Has the next Prepare of a piece fit its look to the whole volume. Collective.
  void MeasureWhole(const Ranks& ranks, const VolumeInput& input, const VolumeStyle& style);

  /// Uploads the arrays and tabulates the style, skipping whichever has not changed. Returns a
  /// layer for the volume and one for any labels over it. Their scenes still lack the camera, the
  /// lights, the size and the settings that raycast::Apply copies.
  std::vector<raycast::Layer> Prepare(
    Executor& executor, const VolumeInput& input, const VolumeStyle& style);

  /// The grid of the whole volume that was last prepared.
  const PointGrid& WholeGrid() const { return wholeGrid_; }

private:
  /// Which arrays make a layer, and how.
  struct Request
  {
    /// All that the loaded volume depends on, but for the data's version.
    using Key = std::vector<std::tuple<const void*, vtkMTimeType, int, raycast::ValueRole>>;

    std::vector<ChosenChannel> channels;
    raycast::ValueRole role;

    Key ToKey() const;
  };

  using LookKey = std::tuple<const void*, vtkMTimeType, raycast::Preset, raycast::Blend, bool,
    std::vector<std::vector<double>>>;

  /// One layer's volume and look, each with what it was made from.
  struct Slot
  {
    std::optional<HeldSource> streamed; ///< keeps a streamed volume's values alive
    std::shared_ptr<const raycast::Volume> volume;
    std::pair<std::size_t, Request::Key> volumeKey;
    std::optional<raycast::Scene> look;
    LookKey lookKey;
  };

  static LookKey LookKeyOf(const VolumeStyle& style);
  Request RequestFor(const VolumeInput& input, const VolumeStyle& style) const;
  void Load(Executor& executor, const Request& request, Slot& slot) const;
  const std::vector<raycast::ChannelStatistics>& Fit(const Request& request, bool holds);
  raycast::Scene LookOf(const Request& request, const VolumeStyle& style, const Slot& slot);
  raycast::Layer LayerOf(Executor& executor, const Request& request, const VolumeInput& input,
    const VolumeStyle& style, Slot& slot);

  bool recordsLayerRanges_;
  VolumeData data_;
  PointGrid wholeGrid_;
  Slot values_;
  Slot labels_; ///< those that lie over the values

  std::vector<raycast::ChannelStatistics> wholeStatistics_;
  std::pair<std::size_t, Request::Key> wholeStatisticsKey_;

  /// What the look is fitted to, and the array's name and components that it is of.
  std::vector<raycast::ChannelStatistics> fitted_;
  std::string fittedKey_;
};

/// Reads the members of vtkCudaLightingSettingsMacro.
template <class Owner>
raycast::Illumination IlluminationOf(Owner* owner, vtkVolumeProperty* property)
{
  const double anisotropy = owner->GetScatteringAnisotropy();
  return { static_cast<raycast::LightingModel>(owner->GetLighting()), owner->GetKeyLightIntensity(),
    owner->GetKeyLightAzimuth(), owner->GetKeyLightElevation(), owner->GetKeyLightSize(),
    owner->GetSkyIntensity(), owner->GetNumberOfSamples(), owner->GetMaximumBounces(),
    owner->GetDenoise(),
    anisotropy == 0 && property ? property->GetScatteringAnisotropy() : anisotropy,
    owner->GetVolumetricScatteringBlending(), owner->GetGlobalIlluminationReach() };
}

/// Reads those members, and those of vtkCudaRaycastSettingsMacro.
template <class Owner>
VolumeStyle StyleOf(Owner* owner, vtkVolumeProperty* property)
{
  const int* resolution = owner->GetMeshResolution();
  const char* labels = owner->GetLabelArrayName();
  return { property, static_cast<raycast::Blend>(owner->GetBlendMode()),
    { IlluminationOf(owner, property), owner->GetSampleDistance(),
      static_cast<raycast::SamplingOverride>(owner->GetSampling()), owner->GetIsoValues(),
      static_cast<raycast::Traversal>(owner->GetTraversal()), owner->GetPreIntegration(),
      owner->GetJitter(), owner->GetCutAway(), owner->GetGradientOpacity(),
      owner->GetChannelColors(), owner->GetChannelWindows(), owner->GetLabelColors(),
      owner->GetLabelOpacities(), owner->GetLabelOpacity(),
      { resolution[0], resolution[1], resolution[2] } },
    labels ? labels : "" };
}

} // namespace cudafilters
