#include "Private/GhostCells.h"

#include "Private/Cells.h"
#include "Private/Coordinates.h"

#include "Core/Error.h"
#include "Core/Span.h"
#include "Core/Vector.h"

#include <vtkBoundingBox.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDummyController.h>
#include <vtkGhostCellsGenerator.h>
#include <vtkNew.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

namespace cudafilters
{
namespace
{

/// Calls `visit(points, isGhost)`.
template <class Visit>
void ForEachSurfaceCell(vtkPolyData* surface, Visit visit)
{
  const vtkUnsignedCharArray* flags = surface->GetCellData()->GetGhostArray();
  const vtkIdType flagged = flags ? flags->GetNumberOfValues() : 0;
  vtkIdType cell = 0;
  for (vtkCellArray* cells : CellArraysOf(surface))
  {
    ForEachCell(cells,
      [&](PointIds points)
      {
        visit(points,
          cell < flagged && (flags->GetValue(cell) & vtkDataSetAttributes::DUPLICATECELL) != 0);
        ++cell;
      });
  }
}

constexpr const char* PositionsName = "vtkCudaPositions";

vtkBoundingBox FiniteBoundsOf(
  const Ranks& ranks, const std::vector<vtkSmartPointer<vtkPointSet>>& pieces)
{
  vtkBoundingBox own;
  for (vtkPointSet* piece : pieces)
  {
    for (vtkIdType id = 0; id < piece->GetNumberOfPoints(); ++id)
    {
      if (const Double3 p = VectorAt(piece->GetPoint(id)); IsFinite(p))
      {
        own.AddPoint(p.x, p.y, p.z);
      }
    }
  }
  std::array<double, 6> limits{};
  own.GetBounds(limits.data());
  vtkBoundingBox all;
  for (const std::array<double, 6>& ofRank : ranks.Join(std::vector{ limits }))
  {
    all.AddBounds(ofRank.data());
  }
  return all;
}

/// The generator matches the pieces' points by their place, and misses many of them in double. So
/// it gets them as floats between 1 and 2, evenly fine, and the true ones ride along as an array.
vtkSmartPointer<vtkPointSet> WithStandIns(vtkPointSet* piece, const vtkBoundingBox& bounds)
{
  constexpr Double3 aside{ 3, 3, 3 };
  auto copy = vtk::TakeSmartPointer(piece->NewInstance());
  copy->ShallowCopy(piece);
  vtkNew<vtkPoints> standIns;
  standIns->SetNumberOfPoints(piece->GetNumberOfPoints());
  for (vtkIdType id = 0; id < piece->GetNumberOfPoints(); ++id)
  {
    const Double3 offset = VectorAt(piece->GetPoint(id)) - VectorAt(bounds.GetMinPoint());
    const Double3 inside = Double3{ 1, 1, 1 } + 1 / bounds.GetMaxLength() * offset;
    const Double3 place = IsFinite(inside) ? inside : aside;
    standIns->SetPoint(id, place.x, place.y, place.z);
  }
  vtkDataArray* given = piece->GetPoints()->GetData();
  const auto positions = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(given->GetDataType()));
  positions->DeepCopy(given);
  positions->SetName(PositionsName);
  copy->GetPointData()->AddArray(positions);
  copy->SetPoints(standIns);
  return copy;
}

} // namespace

std::vector<vtkSmartPointer<vtkPointSet>> WithGhostLayers(
  const Ranks& ranks, const std::vector<vtkSmartPointer<vtkPointSet>>& pieces, int layers)
{
  const vtkBoundingBox bounds = FiniteBoundsOf(ranks, pieces);
  vtkNew<vtkPartitionedDataSet> partitions;
  for (vtkPointSet* piece : pieces)
  {
    if (piece->GetNumberOfCells() > 0)
    {
      partitions->SetPartition(partitions->GetNumberOfPartitions(), WithStandIns(piece, bounds));
    }
  }
  const vtkNew<vtkDummyController> alone;
  vtkNew<vtkGhostCellsGenerator> generator;
  generator->SetController(ranks.Controller() ? ranks.Controller() : alone.Get());
  generator->BuildIfRequiredOff();
  generator->SetNumberOfGhostLayers(layers);
  generator->SetInputData(partitions);
  ranks.Check();
  generator->Update();

  auto* output = vtkPartitionedDataSet::SafeDownCast(generator->GetOutputDataObject(0));
  std::vector<vtkSmartPointer<vtkPointSet>> wide = pieces;
  unsigned partition = 0;
  for (vtkSmartPointer<vtkPointSet>& piece : wide)
  {
    if (piece->GetNumberOfCells() > 0)
    {
      const vtkIdType fewest = piece->HasAnyGhostCells() ? 0 : piece->GetNumberOfPoints();
      piece = vtkPointSet::SafeDownCast(output->GetPartition(partition++));
      vtkDataArray* positions = piece ? piece->GetPointData()->GetArray(PositionsName) : nullptr;
      Require(positions && positions->GetNumberOfTuples() >= fewest,
        "VTK could not make ghost cells for this mesh. Apply Clean first, or run on one rank.");
      vtkNew<vtkPoints> points;
      points->SetData(positions);
      piece->SetPoints(points);
      piece->GetPointData()->RemoveArray(PositionsName);
      positions->SetName("Points");
    }
  }
  return wide;
}

bool HasGhostLayers(vtkPolyData* surface, int layers)
{
  std::vector<int> depths(surface->GetNumberOfPoints(), layers + 1);
  std::vector<std::vector<vtkIdType>> ghosts;
  ForEachSurfaceCell(surface,
    [&](PointIds ids, bool isGhost)
    {
      if (isGhost)
      {
        ghosts.emplace_back(ids.begin(), ids.end());
        return;
      }
      std::for_each(ids.begin(), ids.end(), [&](vtkIdType id) { depths[id] = 0; });
    });
  for (int depth = 1; depth <= layers; ++depth)
  {
    for (const std::vector<vtkIdType>& ids : ghosts)
    {
      if (std::any_of(ids.begin(), ids.end(), [&](vtkIdType id) { return depths[id] < depth; }))
      {
        std::for_each(
          ids.begin(), ids.end(), [&](vtkIdType id) { depths[id] = Min(depths[id], depth); });
      }
    }
  }
  return std::count(depths.begin(), depths.end(), layers) > 0;
}

std::vector<std::uint8_t> PointsOfGhosts(vtkPolyData* surface)
{
  std::vector<std::uint8_t> marks(surface->GetNumberOfPoints());
  ForEachSurfaceCell(surface,
    [&](PointIds ids, bool isGhost) {
      std::for_each(ids.begin(), ids.end(), [&](vtkIdType id) { marks[id] |= isGhost ? 1 : 0; });
    });
  return marks;
}

} // namespace cudafilters
