#include "Common/Cells.h"

#include "Common/Arrays.h"

#include "Core/Error.h"

#include <vtkCellData.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkGenericCell.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <array>

namespace cudafilters
{
namespace
{

constexpr const char* Cure = ". Repair the file or the filter that made it.";

void RequireTuples(vtkFieldData* arrays, vtkIdType tuples, const char* elements)
{
  for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = arrays->GetAbstractArray(i);
    Require(array->GetNumberOfTuples() >= tuples, "The array ", Quoted(array), " has ",
      array->GetNumberOfTuples(), " tuples, but the mesh has ", tuples, ' ', elements, Cure);
  }
}

void RequireValidPointIds(PointIds ids, vtkIdType points)
{
  for (const vtkIdType id : ids)
  {
    Require(id >= 0 && id < points, "A cell has the point ", id, ", but the mesh has ", points,
      " points", Cure);
  }
}

/// The number of points of a Lagrange or Bézier cell with these degrees; 0 for another type.
vtkIdType HigherOrderPointCount(int type, std::array<vtkIdType, 3> degrees)
{
  const auto [p, q, r] = degrees;
  switch (type)
  {
    case VTK_LAGRANGE_TRIANGLE:
    case VTK_BEZIER_TRIANGLE:
      return (p + 1) * (p + 2) / 2;
    case VTK_LAGRANGE_TETRAHEDRON:
    case VTK_BEZIER_TETRAHEDRON:
      return (p + 1) * (p + 2) * (p + 3) / 6;
    case VTK_LAGRANGE_QUADRILATERAL:
    case VTK_BEZIER_QUADRILATERAL:
      return (p + 1) * (q + 1);
    case VTK_LAGRANGE_WEDGE:
    case VTK_BEZIER_WEDGE:
      return (p + 1) * (p + 2) / 2 * (r + 1);
    case VTK_LAGRANGE_HEXAHEDRON:
    case VTK_BEZIER_HEXAHEDRON:
      return (p + 1) * (q + 1) * (r + 1);
    default:
      return 0;
  }
}

/// Whether a Lagrange or Bézier cell can have `count` points. `degrees` may be null.
bool IsValidHigherOrderCount(int type, vtkIdType count, vtkDataArray* degrees, vtkIdType cell)
{
  // The quadratic triangle, tetrahedron and wedge also come with points amid their faces.
  const vtkIdType quadratic = HigherOrderPointCount(type, { 2, 2, 2 });
  if ((quadratic == 6 && count == 7) || (quadratic == 10 && count == 15) ||
    (quadratic == 18 && count == 21))
  {
    return true;
  }
  const bool isSimplex = HigherOrderPointCount(type, { 2, 1, 1 }) == quadratic;
  if (!isSimplex && degrees && degrees->GetNumberOfComponents() == 3)
  {
    const auto along = [&](int axis)
    { return RoundTo<std::int16_t>(degrees->GetComponent(cell, axis)); };
    return Min(along(0), along(1)) > 0 &&
      HigherOrderPointCount(type, { along(0), along(1), along(2) }) == count;
  }
  vtkIdType degree = 1;
  while (HigherOrderPointCount(type, { degree, degree, degree }) < count)
  {
    ++degree;
  }
  return HigherOrderPointCount(type, { degree, degree, degree }) == count;
}

/// How many points a cell of some type may list.
struct PointCountRange
{
  vtkIdType min = -1; ///< negative until it is looked up
  vtkIdType max = VTK_ID_MAX;
};

PointCountRange PointCountRangeOf(int type)
{
  constexpr vtkIdType minPointsOfSolid = 4;
  constexpr vtkIdType minPointsOfQuadraticPolygon = 6;
  const auto prototype = vtk::TakeSmartPointer(vtkGenericCell::InstantiateCell(type));
  Require(prototype, "A cell has the type ", type, ", which VTK does not know", Cure);
  if (type == VTK_POLYHEDRON || type == VTK_CONVEX_POINT_SET)
  {
    return { minPointsOfSolid };
  }
  if (type == VTK_QUADRATIC_POLYGON)
  {
    return { minPointsOfQuadraticPolygon };
  }
  // A new cell has its type's number of points, or none if that varies. Vertices and lines with too
  // many do no harm.
  const vtkIdType count = prototype->GetNumberOfPoints();
  return { count, count > 0 && prototype->GetCellDimension() > 1 ? count : VTK_ID_MAX };
}

void RequireValidFaces(vtkUnstructuredGrid* grid, vtkIdType cell)
{
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0)
  const bool hasFaces = grid->GetPolyhedronFaces() && grid->GetPolyhedronFaceLocations() &&
    cell < grid->GetPolyhedronFaceLocations()->GetNumberOfCells();
#else
  const bool hasFaces = grid->GetFaces() && grid->GetFaces(cell);
#endif
  const vtkNew<vtkIdList> stream; // the number of faces, and then each one's size and points
  if (hasFaces)
  {
    grid->GetFaceStream(cell, stream);
  }
  Require(stream->GetNumberOfIds() > 1, "Cell ", cell, " is a polyhedron without faces", Cure);
  for (vtkIdType at = 1; at < stream->GetNumberOfIds(); at += 1 + stream->GetId(at))
  {
    RequireValidPointIds(
      { stream->GetPointer(at + 1), stream->GetId(at) }, grid->GetNumberOfPoints());
  }
}

void RequireValidTypes(vtkUnstructuredGrid* grid)
{
  const vtkDataArray* types = CellTypesOf(grid);
  Require(grid->GetNumberOfCells() <= (types ? types->GetNumberOfValues() : 0),
    "The mesh has fewer cell types than cells", Cure);
  vtkDataArray* degrees = grid->GetCellData()->GetHigherOrderDegrees();
  std::array<PointCountRange, VTK_UNSIGNED_CHAR_MAX + 1> countsByType;
  for (vtkIdType cell = 0; cell < grid->GetNumberOfCells(); ++cell)
  {
    const int type = grid->GetCellType(cell);
    const vtkIdType count = grid->GetCells()->GetCellSize(cell);
    PointCountRange& counts = countsByType.at(type);
    counts = counts.min < 0 ? PointCountRangeOf(type) : counts;
    const bool fits = HigherOrderPointCount(type, {}) > 0
      ? IsValidHigherOrderCount(type, count, degrees, cell)
      : count >= counts.min && count <= counts.max;
    if (!fits)
    {
      throw Error(Text("Cell ", cell, " lists ", count, " points, which a ",
        vtk::TakeSmartPointer(vtkGenericCell::InstantiateCell(type))->GetClassName(),
        " cannot have", Cure));
    }
    if (type == VTK_POLYHEDRON)
    {
      RequireValidFaces(grid, cell);
    }
  }
}

} // namespace

std::vector<vtkCellArray*> CellArraysOf(vtkDataSet* mesh)
{
  if (auto* surface = vtkPolyData::SafeDownCast(mesh))
  {
    return { surface->GetVerts(), surface->GetLines(), surface->GetPolys(), surface->GetStrips() };
  }
  auto* grid = vtkUnstructuredGrid::SafeDownCast(mesh);
  auto* explicitGrid = vtkExplicitStructuredGrid::SafeDownCast(mesh);
  vtkCellArray* cells =
    grid ? grid->GetCells() : (explicitGrid ? explicitGrid->GetCells() : nullptr);
  return cells ? std::vector{ cells } : std::vector<vtkCellArray*>();
}

vtkDataArray* CellTypesOf(vtkUnstructuredGrid* grid)
{
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
  return grid->GetCellTypes();
#else
  return grid->GetCellTypesArray();
#endif
}

void RequireFullArrays(vtkDataSet* mesh)
{
  RequireTuples(mesh->GetPointData(), mesh->GetNumberOfPoints(), "points");
  RequireTuples(mesh->GetCellData(), mesh->GetNumberOfCells(), "cells");
}

void RequireValidMesh(vtkDataSet* mesh)
{
  for (vtkCellArray* cells : CellArraysOf(mesh))
  {
    Require(cells->GetNumberOfCells() == 0 || cells->IsValid(),
      "The mesh's list of cells is corrupt", Cure);
    ForEachCell(cells,
      [points = mesh->GetNumberOfPoints()](PointIds ids) { RequireValidPointIds(ids, points); });
  }
  RequireFullArrays(mesh);
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(mesh))
  {
    RequireValidTypes(grid);
  }
}

} // namespace cudafilters
