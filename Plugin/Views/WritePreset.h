// Writes a preset into a representation's colour map editor.
#pragma once

class vtkSMProxy;

namespace cudafilters
{

/// Fits one of vtkCudaVolumeRaycast::Presets to the array that a representation is coloured by, and
/// sets its colour and opacity maps, unit distance, shading and iso value.
void WritePreset(vtkSMProxy* representation, int preset);

} // namespace cudafilters
