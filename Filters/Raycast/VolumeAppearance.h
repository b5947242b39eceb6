// From VTK's volume property to what the ray caster needs.
#pragma once

#include "Common/Run.h"

#include "Raycast/Scene.h"
#include "Raycast/Volume.h"

#include <vector>

class vtkDataArray;
class vtkVolumeProperty;

namespace cudafilters
{

/// The components of an array that a property draws, as raycast::Source takes them. The property
/// may be null. Throws an Error if the property cannot draw the array.
std::vector<int> ComponentsFor(vtkVolumeProperty* property, vtkDataArray* array);

/// A scene with the property's transfer functions, materials, channel mode and sampling. `volume`
/// must hold the components of `array` that ComponentsFor chose.
raycast::Scene AppearanceOf(
  vtkVolumeProperty* property, const raycast::Volume& volume, vtkDataArray* array);

/// Warns of the property's settings that the ray caster lacks. The property may be null.
void WarnOfIgnoredSettings(Run& run, vtkVolumeProperty* property);

std::vector<double> IsoValuesOf(vtkVolumeProperty* property);

/// The SliceFunction of a property, if it has one. Throws an Error unless that is a plane.
std::optional<raycast::Plane> SliceOf(vtkVolumeProperty* property);

} // namespace cudafilters
