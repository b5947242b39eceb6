#include "Private/GhostCells.h"

#include "Core/Error.h"
#include "Core/Span.h"
#include "Core/Vector.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDummyController.h>
#include <vtkGhostCellsGenerator.h>
#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

namespace cudafilters
{
namespace
{

using PointIds = Span<const vtkIdType>;

std::vector<vtkCellArray*> CellArraysOf(vtkDataSet* mesh)
{
  if (auto* surface = vtkPolyData::SafeDownCast(mesh))
  {
    return { surface->GetVerts(), surface->GetLines(), surface->GetPolys(), surface->GetStrips() };
  }
  auto* grid = vtkUnstructuredGrid::SafeDownCast(mesh);
  return grid && grid->GetCells() ? std::vector{ grid->GetCells() } : std::vector<vtkCellArray*>();
}

template <class Visit>
void ForEachCell(vtkCellArray* cells, Visit visit)
{
  const vtkNew<vtkIdList> ids;
  for (vtkIdType cell = 0; cell < cells->GetNumberOfCells(); ++cell)
  {
    cells->GetCellAtId(cell, ids);
    visit(PointIds(ids->GetPointer(0), ids->GetNumberOfIds()));
  }
}

/// Calls `visit(points, isGhost)`.
template <class Visit>
void ForEachCell(vtkPolyData* surface, Visit visit)
{
  vtkUnsignedCharArray* flags = surface->GetCellData()->GetGhostArray();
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

} // namespace

void RequireValidCells(vtkDataSet* mesh)
{
  for (vtkCellArray* cells : CellArraysOf(mesh))
  {
    Require(cells->GetNumberOfCells() == 0 || cells->IsValid(),
      "The mesh's list of cells is corrupt. Repair the file or the filter that made it.");
    ForEachCell(cells,
      [points = mesh->GetNumberOfPoints()](PointIds ids)
      {
        for (const vtkIdType id : ids)
        {
          Require(id >= 0 && id < points, "A cell has the point ", id, ", but the mesh has ", points,
            " points. Repair the file or the filter that made it.");
        }
      });
  }
}

vtkSmartPointer<vtkPolyData> FiniteFacesOf(vtkPolyData* surface)
{
  auto faces = vtkSmartPointer<vtkPolyData>::New();
  if (!surface->GetPoints())
  {
    return faces;
  }
  vtkNew<vtkPoints> points;
  points->SetDataType(surface->GetPoints()->GetDataType());
  points->DeepCopy(surface->GetPoints());
  std::vector<bool> isFinite;
  for (vtkIdType id = 0; id < points->GetNumberOfPoints(); ++id)
  {
    const double* xyz = points->GetPoint(id);
    isFinite.push_back(IsFinite(Double3{ xyz[0], xyz[1], xyz[2] }));
  }
  const vtkIdType finite = std::find(isFinite.begin(), isFinite.end(), true) - isFinite.begin();
  for (vtkIdType id = 0; id < points->GetNumberOfPoints(); ++id)
  {
    if (!isFinite[id])
    {
      finite < points->GetNumberOfPoints() ? points->GetData()->SetTuple(id, finite, points->GetData())
                                           : points->SetPoint(id, 0, 0, 0);
    }
  }
  points->Modified();
  const auto finiteOnes = [&](vtkCellArray* cells)
  {
    auto kept = vtkSmartPointer<vtkCellArray>::New();
    ForEachCell(cells,
      [&](PointIds ids)
      {
        if (std::all_of(ids.begin(), ids.end(), [&](vtkIdType id) { return isFinite[id]; }))
        {
          kept->InsertNextCell(ids.Size(), ids.Data());
        }
      });
    return kept;
  };
  faces->SetPoints(points);
  faces->SetPolys(finiteOnes(surface->GetPolys()));
  faces->SetStrips(finiteOnes(surface->GetStrips()));
  return faces;
}

std::vector<vtkSmartPointer<vtkDataSet>> WithGhostLayers(
  const Ranks& ranks, const std::vector<vtkSmartPointer<vtkDataSet>>& pieces, int layers)
{
  vtkNew<vtkPartitionedDataSet> partitions;
  for (vtkDataSet* piece : pieces)
  {
    if (piece->GetNumberOfCells() > 0)
    {
      const auto copy = vtk::TakeSmartPointer(piece->NewInstance());
      copy->ShallowCopy(piece);
      partitions->SetPartition(partitions->GetNumberOfPartitions(), copy);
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
  std::vector<vtkSmartPointer<vtkDataSet>> wide;
  wide.reserve(pieces.size());
  unsigned partition = 0;
  for (vtkDataSet* piece : pieces)
  {
    wide.emplace_back(piece->GetNumberOfCells() > 0 ? output->GetPartition(partition++) : piece);
    Require(wide.back() && (piece->HasAnyGhostCells() || wide.back()->GetNumberOfPoints() >= piece->GetNumberOfPoints()),
      "VTK could not make ghost cells for this mesh. Apply Clean first, or run on one rank.");
  }
  return wide;
}

bool HasGhostLayers(vtkPolyData* surface, int layers)
{
  std::vector<int> depths(surface->GetNumberOfPoints(), layers + 1);
  std::vector<std::vector<vtkIdType>> ghosts;
  ForEachCell(surface,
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
  ForEachCell(surface,
    [&](PointIds ids, bool isGhost)
    { std::for_each(ids.begin(), ids.end(), [&](vtkIdType id) { marks[id] |= isGhost ? 1 : 0; }); });
  return marks;
}

} // namespace cudafilters
