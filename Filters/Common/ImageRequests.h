// The requests that the image filters send upstream.
#pragma once

#include "Common/ImageInput.h"
#include "Common/Ranks.h"

class vtkDataObject;
class vtkInformationVector;
class vtkMultiProcessController;

namespace cudafilters
{

/// Implements RequestUpdateExtent by asking for the whole extent of each connection.
/// The piece request is left alone, so each rank still gets only its piece.
int RequestWholeImage(vtkInformationVector* input);

/// Asks `input` for all of `extent` as a single piece, whichever piece this rank has to produce.
void RequestExtent(vtkInformation* input, const ImageExtent& extent);

/// Asks `input` for all of its data as a single piece, whether or not it has an extent.
void RequestAllInOnePiece(vtkInformation* input);

/// Whether an input's data may have another origin or spacing than RequestInformation announces.
/// Filters that are not image algorithms, such as Resample To Image, announce the defaults until
/// they have run.
bool MayLackGeometryInformation(vtkInformation* input);

/// The ranks that are sure to run each pass of the pipeline together: the controller's in ParaView,
/// and elsewhere only this process, since each might have a pipeline of its own.
Ranks RanksInLockstep(vtkInformation* input, vtkMultiProcessController* controller);

/// Updates all of an input now, ahead of the pipeline's data pass, and returns its data. Under MPI
/// all ranks must update together, so it returns null unless `lockstep` holds several. Each of
/// those gets its own piece.
///
/// This is the one place where the filters go against the pipeline, and VTK leaves no other way. An
/// image filter must announce its extent and scalar type in RequestInformation, and the filters
/// after it plan by that. But the extent follows from the input's spacing, and the type from which
/// array is read, and a source need announce neither. Because the whole image is updated, the
/// pipeline's own request finds it up to date, and the source runs once. Only a first request for
/// a time step runs it twice, since the step is not known before RequestUpdateExtent.
vtkDataObject* UpdateAnyInputEarly(
  vtkInformation* input, vtkMultiProcessController* controller, const Ranks& lockstep = {});

/// Calls UpdateAnyInputEarly if the input is an image with an extent, and otherwise returns null.
vtkImageData* UpdateInputEarly(vtkInformation* input, vtkMultiProcessController* controller);

/// The whole image's geometry. It comes from the input's data if there is any and
/// MayLackGeometryInformation holds, and otherwise from the pipeline information.
ImageGeometry BestKnownGeometryOf(vtkInformation* input);

} // namespace cudafilters
