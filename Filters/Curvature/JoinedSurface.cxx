#include "JoinedSurface.h"

#include "Common/Cells.h"
#include "CurvatureArrays.h"

#include <vtkFloatArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace cudafilters
{
namespace
{

/// Appends the pieces, each point under the id that `pointMaps` gives it. Where two points get the
/// same id, the earlier one's position is kept.
vtkSmartPointer<vtkPolyData> AppendPieces(
  const std::vector<vtkPolyData*>& pieces, const std::vector<std::vector<vtkIdType>>& pointMaps)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  const vtkNew<vtkCellArray> polygons;
  const vtkNew<vtkCellArray> strips;
  vtkNew<vtkFloatArray> normals;
  normals->SetNumberOfComponents(3);
  const bool hasNormals = std::none_of(pieces.begin(), pieces.end(), HasPolygons) &&
    std::any_of(pieces.begin(), pieces.end(), NormalsOfCloud);
  std::vector<vtkIdType> renumbered;
  for (std::size_t i = 0; i < pieces.size(); ++i)
  {
    vtkDataArray* ownNormals = NormalsOfCloud(pieces[i]);
    for (vtkIdType point = 0; point < pieces[i]->GetNumberOfPoints(); ++point)
    {
      if (pointMaps[i][point] == points->GetNumberOfPoints())
      {
        points->InsertNextPoint(pieces[i]->GetPoint(point));
        if (hasNormals)
        {
          constexpr std::array<double, 3> none{};
          normals->InsertNextTuple(ownNormals ? ownNormals->GetTuple(point) : none.data());
        }
      }
    }
    const auto append = [&](vtkCellArray* from, vtkCellArray* to)
    {
      ForEachCell(from,
        [&](PointIds ids)
        {
          renumbered.resize(ids.Size());
          std::transform(ids.begin(), ids.end(), renumbered.begin(),
            [&](vtkIdType id) { return pointMaps[i][id]; });
          to->InsertNextCell(ids.Size(), renumbered.data());
        });
    };
    append(pieces[i]->GetPolys(), polygons);
    append(pieces[i]->GetStrips(), strips);
  }
  auto surface = vtkSmartPointer<vtkPolyData>::New();
  surface->SetPoints(points);
  surface->SetPolys(polygons);
  surface->SetStrips(strips);
  if (hasNormals)
  {
    surface->GetPointData()->SetNormals(normals);
  }
  return surface;
}

} // namespace

JoinedSurface JoinPieces(Run& run, const std::vector<vtkPolyData*>& pieces)
{
  JoinedSurface joined;
  vtkIdType total = 0;
  for (vtkPolyData* piece : pieces)
  {
    std::vector<vtkIdType>& ids = joined.pointMaps.emplace_back(piece->GetNumberOfPoints());
    std::iota(ids.begin(), ids.end(), total);
    total += piece->GetNumberOfPoints();
  }
  joined.surface = AppendPieces(pieces, joined.pointMaps);
  if (pieces.size() < 2 || !HasPolygons(joined.surface))
  {
    return joined;
  }

  std::vector<int> merged(total); // first the point that each coincides with, and then its new id
  const InputMesh mesh(joined.surface);
  run.RunOnBackend([&](Executor& executor)
    { curvature::FindCoincidentPoints(executor, mesh.View(), WritableSpanOf(merged)); });
  int kept = 0;
  for (std::vector<vtkIdType>& ids : joined.pointMaps)
  {
    // Points within one piece are not merged here: the MergePoints setting decides that later.
    const vtkIdType firstOfPiece = ids.empty() ? 0 : ids[0];
    for (vtkIdType& id : ids)
    {
      merged[id] = merged[id] < firstOfPiece ? merged[merged[id]] : kept++;
      id = merged[id];
    }
  }
  joined.surface = AppendPieces(pieces, joined.pointMaps);
  return joined;
}

} // namespace cudafilters
