// The colours and opacities of labels.
#pragma once

#include "Core/PointGrid.h"
#include "Raycast/Settings.h"
#include "Raycast/VolumeProperty.h"

namespace cudafilters::raycast
{

/// Throws an Error, which starts with `subject`, unless an array of so many components can hold
/// labels.
void RequireLabels(int components, const std::string& subject);

/// A scene for a volume of ValueRole::Labels, to go with a scan under the blend mode `blend`. The
/// property gives the material, the unit distance and whether borders are smooth; without one,
/// these are as in the presets.
Scene LabelScene(const RaySettings& settings, Blend blend, const VolumeProperty* property,
  const Volume& volume, const PointGrid& grid);

} // namespace cudafilters::raycast
