#include "Private/Cells.h"

#include "Core/Error.h"

#include <vtkPolyData.h>
#include <vtkUnstructuredGrid.h>

namespace cudafilters
{

std::vector<vtkCellArray*> CellArraysOf(vtkDataSet* mesh)
{
  if (auto* surface = vtkPolyData::SafeDownCast(mesh))
  {
    return { surface->GetVerts(), surface->GetLines(), surface->GetPolys(), surface->GetStrips() };
  }
  auto* grid = vtkUnstructuredGrid::SafeDownCast(mesh);
  return grid && grid->GetCells() ? std::vector{ grid->GetCells() } : std::vector<vtkCellArray*>();
}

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
          Require(id >= 0 && id < points, "A cell has the point ", id, ", but the mesh has ",
            points, " points. Repair the file or the filter that made it.");
        }
      });
  }
}

} // namespace cudafilters
