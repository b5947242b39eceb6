// Layers of other pieces' cells around a piece of a mesh.
#pragma once

#include "Private/Ranks.h"

#include <vtkSmartPointer.h>

#include <cstdint>
#include <vector>

class vtkPointSet;
class vtkPolyData;

namespace cudafilters
{

/// By vtkGhostCellsGenerator, which appends what it adds. Collective.
std::vector<vtkSmartPointer<vtkPointSet>> WithGhostLayers(
  const Ranks& ranks, const std::vector<vtkSmartPointer<vtkPointSet>>& pieces, int layers);

/// Whether the ghosts reach so many rings from the owned cells somewhere.
bool HasGhostLayers(vtkPolyData* surface, int layers);

/// 1 at each point of a ghost cell.
std::vector<std::uint8_t> PointsOfGhosts(vtkPolyData* surface);

} // namespace cudafilters
