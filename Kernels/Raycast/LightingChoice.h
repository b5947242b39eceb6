// Decides which lighting model the layers of a picture get.
#pragma once

#include "Raycast/Raycast.h"

#include <string>

namespace cudafilters::raycast
{

/// The warning if a setting asks for scattering that the model does not have, or else null.
const char* WarningOfIgnored(const Illumination& illumination);

bool IsAnyIlluminated(const std::vector<Layer>& layers);

/// Gives all layers that mix the model and the lights of the first that asks for the most, and the
/// others Local. If the model cannot be had, all get Local, and the result is the warning.
std::string ChooseLighting(std::vector<Layer>& layers);

/// Gives all layers Local. Returns the warning, which ends with `reason`.
std::string FallBackToLocal(std::vector<Layer>& layers, const std::string& reason);

} // namespace cudafilters::raycast
