// The arrays and outlines that vtkCudaTurbopix gives for one image.
#pragma once

#include "Common/ImageInput.h"
#include "Common/SuperpixelNames.h"

#include "Turbopix/Turbopix.h"

#include <vtkSmartPointer.h>

class vtkFieldData;
class vtkPolyData;

namespace cudafilters
{

inline constexpr int OutlinesPort = 1;
inline constexpr int TablePort = 2;
inline constexpr int AdjacencyPort = 3;

/// The ids on the two sides of a border, in the outlines and in the adjacency table.
inline constexpr const char* FirstIdName = "First_Id";
inline constexpr const char* SecondIdName = "Second_Id";

/// Adds an uninitialised array of 32-bit or 16-bit ids, and returns a view of it.
WritableArrayView AddIdArray(vtkFieldData* data, const char* name, Index pixels, bool asUInt16);

/// Adds the id, boundary, size and mean arrays for `source` to `image`, and returns views of them
/// for the kernels to fill.
turbopix::Results AddSuperpixelArrays(
  vtkImageData* image, const ChosenArray& source, bool asUInt16);

turbopix::MakeOutlines OutlinesInto(vtkPolyData* outlines);

/// The tuples of `array`, which covers the extent `from`, that lie in `box`. Those that it lacks
/// are `outside`. If the extents are equal, this is `array` itself.
vtkSmartPointer<vtkDataArray> CopyOfBox(
  vtkDataArray* array, const ImageExtent& from, const ImageExtent& box, double outside);

} // namespace cudafilters
