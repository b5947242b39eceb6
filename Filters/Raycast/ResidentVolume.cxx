#include "ResidentVolume.h"

#include "Common/HiddenPixels.h"
#include "VolumeAppearance.h"

#include "Core/Error.h"
#include "Raycast/Presets.h"
#include "Raycast/SceneSetup.h"

#include <vtkImageData.h>
#include <vtkVolumeProperty.h>

namespace cudafilters
{

void ResidentVolume::Load(Executor& executor, const VolumeInput& input, vtkVolumeProperty* property)
{
  const ChosenArray& source = input.source;
  const std::vector<int> components = ComponentsFor(property, source.array);
  const bool replacesFillValues = !property; // the user's own functions see the data as it is
  const decltype(volumeStamp_) stamp{ source.array, source.array->GetMTime(), input.stamp,
    components, replacesFillValues };
  if (volume_ && stamp == volumeStamp_ && volume_->IsUsableBy(executor))
  {
    return;
  }
  volume_.reset(); // so that the old and the new volume need not fit at once
  appearance_.reset();
  const InputArray values(source.array, Count(source.size));
  hidden_ = HiddenPixels(input.image, source, nullptr);
  volume_ = raycast::Load(executor,
    { values.View(), source.size, components, SpanOf(hidden_), replacesFillValues,
      recordsLayerRanges_ });
  streamed_ = volume_->IsStreamed() ? std::optional(values) : std::nullopt;
  if (!streamed_)
  {
    hidden_ = std::vector<std::uint8_t>();
  }
  volumeStamp_ = stamp;
}

raycast::Scene ResidentVolume::Prepare(
  Executor& executor, const VolumeInput& input, const VolumeStyle& style)
{
  const ChosenArray& source = input.source;
  const PointGrid grid = ToGrid(GeometryOf(input.image));
  const raycast::VolumeGeometry geometry = raycast::VolumeGeometryOf(grid, source.onCells);
  Load(executor, input, style.property);

  const auto stamp = [&]() -> decltype(appearanceStamp_)
  {
    return { style.property, style.property ? style.property->GetMTime() : 0, style.preset,
      style.blend };
  };
  if (!appearance_ || stamp() != appearanceStamp_)
  {
    appearance_ = style.property
      ? AppearanceOf(style.property, *volume_, source.array)
      : PresetScene(style.preset, style.blend, volume_->Channels()[0], grid);
    // Reading a property can create its missing functions, which changes its MTime.
    appearanceStamp_ = stamp();
  }
  raycast::Scene scene = *appearance_;
  scene.geometry = geometry;
  scene.blend = style.blend;
  if (style.property)
  {
    // The property's MTime ignores its iso values and its slice.
    scene.isoValues = IsoValuesOf(style.property);
    scene.slice = style.blend == raycast::Blend::Slice ? SliceOf(style.property) : std::nullopt;
  }
  return scene;
}

} // namespace cudafilters
