// What the three image filters ask of their input.
#pragma once

#include "Core/Vector.h"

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

  bool IsEmpty() const { return Min(Min(size.x, size.y), size.z) <= 0; }

  Matrix3<double> Axes() const
  {
    return { spacing.x * direction.x, spacing.y * direction.y, spacing.z * direction.z };
  }

  /// An axis of one point has one layer of cells.
  Int3 CellCounts() const { return { Max(size.x - 1, 1), Max(size.y - 1, 1), Max(size.z - 1, 1) }; }
};

/// Throws an Error if the geometry is not finite, or if an axis of several points has no spacing.
PointGrid GridOf(vtkImageData* image);

/// The same for the whole image, as the pipeline announces it.
PointGrid GridOf(vtkInformation* information);

/// Gives an image the grid, with an extent that starts at 0.
void SetGrid(vtkImageData* image, const PointGrid& grid);

/// Announces the same to the pipeline.
void SetGrid(vtkInformation* information, const PointGrid& grid);

struct ChosenArray
{
  vtkDataArray* array;
  bool onCells;
  Int3 size; ///< its tuples along each axis
};

/// The array that SetInputArrayToProcess names; else the active point scalars, the active cell
/// scalars, or the only array. Throws an Error if there is none.
ChosenArray ChooseArray(vtkAlgorithm* filter, vtkImageData* image);

/// The grid of a filter's input. Throws an Error if that is only a piece of the image.
PointGrid WholeGridOf(vtkInformationVector* input);

/// RequestUpdateExtent for a filter that needs all of its input.
int RequestWholeImage(vtkInformationVector* input);

} // namespace cudafilters
