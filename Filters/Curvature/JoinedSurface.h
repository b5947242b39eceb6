// Several pieces of a surface as one mesh.
#pragma once

#include "Common/Run.h"

#include <vtkSmartPointer.h>

#include <vector>

class vtkPolyData;

namespace cudafilters
{

struct JoinedSurface
{
  vtkSmartPointer<vtkPolyData> surface; ///< only the polygons and strips, or a cloud's normals

  /// For each piece, the id that each of its points has in `surface`.
  std::vector<std::vector<vtkIdType>> pointMaps;
};

/// Appends the pieces, and merges each point with a coincident one of an earlier piece. The
/// pieces of a cloud are only appended.
JoinedSurface JoinPieces(Run& run, const std::vector<vtkPolyData*>& pieces);

} // namespace cudafilters
