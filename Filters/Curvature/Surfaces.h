// Extracts the surface of a data set, or of its pieces with the ghost layers that they need.
#pragma once

#include "Common/Run.h"

#include <vtkSmartPointer.h>

#include <vector>

class vtkDataSet;
class vtkPolyData;

namespace cudafilters
{

/// The outer surface of `input`. Polygonal data is returned as it is.
vtkSmartPointer<vtkPolyData> SurfaceOf(Run& run, vtkDataSet* input);

/// This rank's pieces of one surface.
struct SurfacePieces
{
  struct Piece
  {
    vtkSmartPointer<vtkPolyData> owned; ///< the piece without ghost cells
    std::size_t ghostedIndex;           ///< which of the `ghosted` meshes holds the piece
    std::vector<vtkIdType> ghostedIds;  ///< the id that each owned point has in that ghosted mesh
  };

  std::vector<Piece> pieces;

  /// The meshes that the kernels run on. Each holds one or more pieces and any ghost cells around.
  std::vector<vtkSmartPointer<vtkPolyData>> ghosted;

  /// Each piece without its ghost cells.
  std::vector<vtkPolyData*> Owned() const;
};

/// The surfaces of this rank's pieces, without the faces where a volume was partitioned.
/// Collective.
SurfacePieces SurfacePiecesOf(Run& run, const std::vector<vtkDataSet*>& inputs);

/// Makes sure that every piece has `layers` ghost layers. If any has too few, each rank joins its
/// pieces into one ghosted mesh and adds the layers from the other ranks. Collective.
void EnsureGhostLayers(Run& run, SurfacePieces& surface, int layers);

} // namespace cudafilters
