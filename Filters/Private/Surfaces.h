// The surface of a data set, and that of a piece with the ghost layers that it needs.
#pragma once

#include "Private/Ranks.h"

#include <vtkSmartPointer.h>

#include <cstdint>
#include <vector>

class vtkDataSet;
class vtkPolyData;

namespace cudafilters
{

/// Polygonal data is its own.
vtkSmartPointer<vtkPolyData> SurfaceOf(vtkDataSet* input);

struct SurfacePiece
{
  vtkSmartPointer<vtkPolyData> owned; ///< without ghosts
  vtkSmartPointer<vtkPolyData> wide;  ///< with those that there are
  std::vector<vtkIdType> inWide;      ///< each owned point's id there
};

/// The pieces of one surface, with no faces where a volume was cut. Collective.
std::vector<SurfacePiece> SurfacePiecesOf(
  const Ranks& ranks, const std::vector<vtkDataSet*>& inputs);

/// Makes so many ghost layers with VTK's generator, unless all pieces have them. Collective.
void EnsureGhostLayers(const Ranks& ranks, std::vector<SurfacePiece>& pieces, int layers);

/// For each piece, 1 at the wide points that it owns and no earlier piece does. Collective.
std::vector<std::vector<std::uint8_t>> CountedPoints(
  const Ranks& ranks, const std::vector<SurfacePiece>& pieces);

} // namespace cudafilters
