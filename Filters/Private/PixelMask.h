// Which pixels of an image a filter leaves out, apart from those that their values rule out.
#pragma once

#include "Private/ImageInput.h"

#include <cstdint>
#include <vector>

namespace cudafilters
{

/// Not 0 at each pixel that is blanked, or at which the named array is 0 or NaN. Empty if there are
/// neither ghost flags nor a name. Throws an Error if that array is not beside the source.
std::vector<std::uint8_t> HiddenPixels(
  vtkImageData* image, const ChosenArray& source, const char* maskName);

} // namespace cudafilters
