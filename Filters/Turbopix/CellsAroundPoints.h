// Turns an image's points into cells, for IdsAsCellData.
#pragma once

#include "Common/ImageInput.h"

#include <cstdint>
#include <vector>

namespace cudafilters
{

/// Puts a cell around each point, and moves the point arrays to those cells. The old cell arrays
/// are dropped. `nonFlatAxes` is 1 along each axis that has more than one point, and 0 along the
/// others.
void TurnPointsIntoCells(vtkImageData* image, Int3 nonFlatAxes);

/// The grid whose cell centres are the points of `points`. `nonFlatAxes` is 1 along each axis that
/// has more than one point, and 0 along the others.
ImageGeometry CellsAroundPoints(ImageGeometry points, Int3 nonFlatAxes);

/// Crops a piece, whose `points` have become cells, to the bounding box of those that it owns. The
/// `foreign` ones inside that box become ghost cells.
void DropForeignCells(vtkImageData* image, const ImageExtent& points,
  const std::vector<std::uint8_t>& foreign, Int3 nonFlatAxes);

} // namespace cudafilters
