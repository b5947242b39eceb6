// From VTK's volume property to what the ray caster needs.
#pragma once

#include "Common/Run.h"

#include "Raycast/Settings.h"
#include "Raycast/VolumeProperty.h"

#include <vector>

class vtkPlane;
class vtkVolumeProperty;

namespace cudafilters
{

/// How a property, which may be null, draws an array of `count` components. With `takesOne`, the
/// result is one component or the magnitude.
raycast::ComponentChoice ComponentChoiceOf(vtkVolumeProperty* property, int count, bool takesOne);

/// `component` if an array of `count` components has it; otherwise the magnitude, or the only one.
int ComponentOrMagnitude(int component, int count);

/// The property's transfer functions, materials and sampling, for a volume of so many channels.
raycast::VolumeProperty LookOfProperty(
  vtkVolumeProperty* property, raycast::ComponentMode mode, std::size_t channels);

/// Whether a property asks for a 2D transfer function, and has one.
bool UsesTransfer2D(vtkVolumeProperty* property);

/// Whether a property, which may be null, has a colour map that takes values for categories.
bool IsCategorical(vtkVolumeProperty* property);

/// Gives the labels that the settings leave open the colours and opacities of a categorical map.
void AddCategories(vtkVolumeProperty* property, raycast::RaySettings& settings);

/// Warns of the property's settings that the ray caster lacks. The property may be null.
void WarnOfIgnoredSettings(
  Run& run, vtkVolumeProperty* property, const raycast::Illumination& illumination);

std::vector<double> IsoValuesOf(vtkVolumeProperty* property);

raycast::Plane PlaneOf(vtkPlane* plane);

/// The SliceFunction of a property, if it has one. Throws an Error unless that is a plane.
std::optional<raycast::Plane> SliceOf(vtkVolumeProperty* property);

} // namespace cudafilters
