// An image's geometry, and the array that a filter reads.
#pragma once

#include "Common/Extents.h"
#include "Core/PixelMask.h"
#include "Core/PointGrid.h"

#include <array>

class vtkAlgorithm;
class vtkDataArray;
class vtkDataSet;
class vtkDataSetAttributes;
class vtkImageData;
class vtkInformation;

namespace cudafilters
{

/// An image's geometry in VTK's terms. The direction matrix is stored by rows.
struct ImageGeometry
{
  ImageExtent extent = EmptyExtent;
  std::array<double, 3> origin{ 0, 0, 0 };
  std::array<double, 3> spacing{ 1, 1, 1 };
  std::array<double, 9> direction{ 1, 0, 0, 0, 1, 0, 0, 0, 1 };

  bool IsEmpty() const { return cudafilters::IsEmpty(extent); }
};

ImageGeometry GeometryOf(vtkImageData* image);

/// The whole image's geometry, as RequestInformation has announced it in a port's information.
ImageGeometry GeometryOf(vtkInformation* information);

void SetGeometry(vtkImageData* image, ImageGeometry geometry);

/// Announces `geometry` in an output port's information, for RequestInformation.
void SetGeometry(vtkInformation* information, const ImageGeometry& geometry);

/// Converts VTK's geometry to the kernels' grid. Throws an Error if the geometry is not finite, or
/// if an axis of several points has no spacing.
PointGrid ToGrid(const ImageGeometry& geometry);

/// Converts the kernels' grid to VTK's geometry, with an extent that starts at 0.
ImageGeometry ToGeometry(const PointGrid& grid);

vtkDataSetAttributes* AttributesOf(vtkDataSet* data, bool onCells);

/// The point or cell array of an image that a filter reads.
struct ChosenArray
{
  vtkDataArray* array;
  bool onCells;
  Int3 size; ///< the number of tuples along each axis
};

/// Describes `array` as a point or cell array of `data`. For a mesh, the size is 0.
ChosenArray MakeChosenArray(vtkDataSet* data, bool onCells, vtkDataArray* array);

/// The array that SetInputArrayToProcess names; else the active point scalars, the active cell
/// scalars, or the only array. Throws an Error if there is none.
ChosenArray ChooseArray(vtkAlgorithm* filter, vtkImageData* image);

/// The same for any data set, and for any of a filter's GetInputArrayInformation.
ChosenArray ChooseArray(vtkInformation* selection, vtkDataSet* data);

/// The point or cell array called `name`, preferring the given side. Throws an Error, which names
/// the filter's `setting`, if there is none.
ChosenArray ArrayNamed(vtkDataSet* data, const char* name, bool onCells, const char* setting);

} // namespace cudafilters
