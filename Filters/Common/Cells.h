// A mesh's cells as lists of point ids.
#pragma once

#include "Core/Span.h"

#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkNew.h>

#include <vector>

class vtkDataSet;
class vtkUnstructuredGrid;

namespace cudafilters
{

using PointIds = Span<const vtkIdType>;

/// The cell arrays of polygonal data, or of an unstructured or explicit structured grid, in the
/// order of the cells' ids.
std::vector<vtkCellArray*> CellArraysOf(vtkDataSet* mesh);

/// The array of the cells' types, or null.
vtkDataArray* CellTypesOf(vtkUnstructuredGrid* grid);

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

/// Throws an Error if a point or cell array is too short.
void RequireFullArrays(vtkDataSet* mesh);

/// Throws an Error for what VTK's filters would crash on, or give up at: a cell with a point that
/// does not exist or with too few for its type, or an array that is too short.
void RequireValidMesh(vtkDataSet* mesh);

} // namespace cudafilters
