// What the image filters ask of the pipeline above them.
#pragma once

#include "Private/ImageInput.h"

class vtkInformationVector;

namespace cudafilters
{

/// RequestUpdateExtent for all of an input, if that is connected. Ranks then share it between them.
int RequestWholeImage(vtkInformationVector* input);

/// The same for one extent, which this process needs whole whatever its own piece is.
void RequestExtent(vtkInformation* input, const ImageExtent& extent);

/// Updates an input over an extent at once, out of the pipeline's turn. Null if it is no image.
vtkImageData* UpdateNow(vtkInformation* input, const ImageExtent& extent);

/// For RequestInformation: the input with its arrays and true geometry, but perhaps with only one
/// corner. Null under MPI, where an update must be every rank's.
vtkImageData* Peek(vtkInformation* input);

/// Some sources, such as Resample To Image, announce the default origin and spacing until they run.
bool MayBeUnannounced(const ImageGeometry& announced);

/// The whole image's geometry as announced; where that may be unannounced, as the data has it.
ImageGeometry KnownGeometryOf(vtkInformation* input);

} // namespace cudafilters
