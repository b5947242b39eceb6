// From VTK's volume property, or from a preset, to what the ray caster needs.
#pragma once

#include "Raycast/Scene.h"
#include "Raycast/Volume.h"

#include <vtkSmartPointer.h>

class vtkVolumeProperty;

namespace cudafilters
{

struct VolumeAppearance
{
  raycast::TransferFunction transfer;
  raycast::Material material;
  bool linear;
};

/// Tabulates the property's functions over the values that a volume has.
VolumeAppearance AppearanceOf(vtkVolumeProperty* property, Range values);

/// The Auto preset.
vtkSmartPointer<vtkVolumeProperty> AutoProperty(const raycast::Volume& volume, Double3 spacing);

} // namespace cudafilters
