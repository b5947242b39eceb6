// Layers of other pieces' cells around a piece of a mesh.
#pragma once

#include "Private/Ranks.h"

#include <vtkSmartPointer.h>

#include <cstdint>
#include <vector>

class vtkDataSet;
class vtkPolyData;

namespace cudafilters
{

/// Throws an Error for a cell with a point that does not exist, on which VTK's filters would crash.
void RequireValidCells(vtkDataSet* mesh);

/// The same points, and the polygons and strips that have only finite ones. It has no arrays, and
/// the other points are moved to where they do no harm.
vtkSmartPointer<vtkPolyData> FiniteFacesOf(vtkPolyData* surface);

/// By vtkGhostCellsGenerator. Collective.
std::vector<vtkSmartPointer<vtkDataSet>> WithGhostLayers(
  const Ranks& ranks, const std::vector<vtkSmartPointer<vtkDataSet>>& pieces, int layers);

/// Whether the ghosts reach so many rings from the owned cells somewhere.
bool HasGhostLayers(vtkPolyData* surface, int layers);

/// 1 at each point of a ghost cell.
std::vector<std::uint8_t> PointsOfGhosts(vtkPolyData* surface);

} // namespace cudafilters
