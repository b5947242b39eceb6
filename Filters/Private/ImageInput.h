// What the three image filters ask of their input.
#pragma once

#include "Core/Vector.h"

#include <array>

class vtkAlgorithm;
class vtkDataArray;
class vtkImageData;
class vtkInformation;
class vtkInformationVector;

namespace cudafilters
{

/// An image's points. Point (i, j, k), counted from 0, lies at first + axes · (i, j, k).
struct PointGrid
{
  Int3 size;
  Double3 first;
  Double3 spacing{ 1, 1, 1 };
  Matrix3<double> direction;

  Matrix3<double> Axes() const
  {
    return { spacing.x * direction.x, spacing.y * direction.y, spacing.z * direction.z };
  }

  /// An axis of one point has one layer of cells.
  Int3 CellCounts() const { return { Max(size.x - 1, 1), Max(size.y - 1, 1), Max(size.z - 1, 1) }; }
};

/// An image's geometry in VTK's terms. The direction matrix is stored by rows.
struct ImageGeometry
{
  std::array<int, 6> extent{ 0, -1, 0, -1, 0, -1 };
  std::array<double, 3> origin{ 0, 0, 0 };
  std::array<double, 3> spacing{ 1, 1, 1 };
  std::array<double, 9> direction{ 1, 0, 0, 0, 1, 0, 0, 0, 1 };

  bool IsEmpty() const
  {
    return extent[1] < extent[0] || extent[3] < extent[2] || extent[5] < extent[4];
  }
};

ImageGeometry GeometryOf(vtkImageData* image);

/// That of the whole image, as the pipeline announces it.
ImageGeometry GeometryOf(vtkInformation* information);

/// The same for an input of a filter. Some sources, such as Resample To Image, leave the origin and
/// spacing at their defaults until they run, so a source that announces those is updated.
ImageGeometry TrueGeometryOf(vtkInformation* input);

/// That of a filter's input. Throws an Error if that is only a piece of the image.
ImageGeometry WholeGeometryOf(vtkInformation* input);

void SetGeometry(vtkImageData* image, ImageGeometry geometry);

/// Announces it to the pipeline.
void SetGeometry(vtkInformation* information, const ImageGeometry& geometry);

/// Throws an Error if the geometry is not finite, or if an axis of several points has no spacing.
PointGrid ToGrid(const ImageGeometry& geometry);

/// With an extent that starts at 0.
ImageGeometry ToGeometry(const PointGrid& grid);

/// The ghost flags that hide a point, or a cell.
unsigned char HiddenBits(bool onCells);

struct ChosenArray
{
  vtkDataArray* array;
  bool onCells;
  Int3 size; ///< its tuples along each axis
};

/// The array that SetInputArrayToProcess names; else the active point scalars, the active cell
/// scalars, or the only array. Throws an Error if there is none.
ChosenArray ChooseArray(vtkAlgorithm* filter, vtkImageData* image);

/// The grid of WholeGeometryOf.
PointGrid WholeGridOf(vtkInformationVector* input);

/// RequestUpdateExtent for a filter that needs all of an input, if that is connected.
int RequestWholeImage(vtkInformationVector* input);

} // namespace cudafilters
