// What the ray-cast filter and the mapper keep from one frame to the next.
#pragma once

#include "Common/Arrays.h"
#include "Common/ImageInput.h"
#include "Common/InputStamp.h"

#include "Raycast/Raycast.h"
#include "Raycast/Settings.h"

#include <vtkType.h>

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

class vtkVolumeProperty;

namespace cudafilters
{

struct VolumeInput
{
  vtkImageData* image = nullptr;
  ChosenArray source{};
  InputStamp stamp{};
};

struct VolumeStyle
{
  vtkVolumeProperty* property; ///< if null, the preset is used
  raycast::Preset preset;
  raycast::Blend blend;
};

class ResidentVolume
{
public:
  /// `recordsLayerRanges` is as in raycast::Source.
  explicit ResidentVolume(bool recordsLayerRanges)
    : recordsLayerRanges_(recordsLayerRanges)
  {
  }

  /// Uploads the array and tabulates the style, skipping whichever has not changed. Returns a scene
  /// that still lacks its camera, lights, size and ray settings.
  raycast::Scene Prepare(Executor& executor, const VolumeInput& input, const VolumeStyle& style);

  /// The volume that was last prepared.
  const raycast::Volume& Get() const { return *volume_; }

private:
  void Load(Executor& executor, const VolumeInput& input, vtkVolumeProperty* property);

  bool recordsLayerRanges_;
  std::optional<InputArray> streamed_; ///< keeps a streamed volume's values alive
  std::vector<std::uint8_t> hidden_;   ///< keeps a streamed volume's mask of hidden voxels alive
  std::unique_ptr<raycast::Volume> volume_;
  std::tuple<const void*, vtkMTimeType, InputStamp, std::vector<int>, bool> volumeStamp_;
  std::optional<raycast::Scene> appearance_;
  std::tuple<const void*, vtkMTimeType, raycast::Preset, raycast::Blend> appearanceStamp_;
};

/// Reads the members of vtkCudaRaycastSettingsMacro.
template <class Owner>
raycast::RaySettings RaySettingsOf(Owner* owner)
{
  return { owner->GetSampleDistance(), static_cast<raycast::SamplingOverride>(owner->GetSampling()),
    owner->GetIsoValues(), static_cast<raycast::Traversal>(owner->GetTraversal()),
    owner->GetPreIntegration(), owner->GetJitter() };
}

} // namespace cudafilters
