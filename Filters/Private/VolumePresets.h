// The looks that need no setting up: each follows the materials in a volume's histogram.
#pragma once

#include "Private/ImageInput.h"

#include "Raycast/Scene.h"
#include "Raycast/Volume.h"

#include <vtkSmartPointer.h>

class vtkVolumeProperty;

namespace cudafilters
{

enum class VolumePreset
{
  Auto,
  Bone,
  Skin,
  XRay
};

/// The projections get a grey scale under every preset. IsoSurface gets the preset's own surface.
vtkSmartPointer<vtkVolumeProperty> PresetProperty(VolumePreset preset, raycast::Blend blend,
  const raycast::Channel& channel, const PointGrid& grid);

} // namespace cudafilters
