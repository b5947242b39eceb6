// Masks of the pixels that blanking, vtkValidPointMask or a mask array excludes from a filter.
#pragma once

#include "Common/ImageInput.h"
#include "Core/PixelMask.h"

#include <cstdint>
#include <vector>

namespace cudafilters
{

/// The array that is 0 where Resample To Image or a probe has found no data.
inline constexpr const char* ValidPointMaskName = "vtkValidPointMask";

/// The array called `name` with the association of `source`, or null if no name is given. Throws an
/// Error, which names the filter's `setting`, if there is no such array.
vtkDataArray* ArrayBeside(
  vtkImageData* image, const ChosenArray& source, const char* name, const char* setting);

/// A mask that is not 0 at each pixel of `source` that is blanked or invalid, or where the array
/// `maskName` is 0 or NaN. The mask may be empty if no pixel is hidden. Throws an Error if
/// `maskName` is given but names no array with the association of `source`.
PixelMask HiddenPixels(vtkImageData* image, const ChosenArray& source, const char* maskName);

/// A mask of the blanked or invalid points or cells of `image`, by Blanking::isForResample.
PixelMask HiddenPixelsForResampling(vtkImageData* image, bool onCells);

/// Flags the refined cells as hidden too, since outside AMR many of VTK's filters would count them.
/// The image gets a new ghost array, so that one shared with the input is not changed.
void HideRefinedCells(vtkImageData* image);

} // namespace cudafilters
