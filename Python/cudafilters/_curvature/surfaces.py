"""The outer surface of an unstructured grid, after checks for what would crash VTK."""

from __future__ import annotations

from typing import Any

import numpy as np
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkFiltersGeometry import vtkDataSetSurfaceFilter

from .._core.run import Error, Run
from .._vtk.arrays import CURE, cell_types_of, quoted, values_of

#: The number of points of a Lagrange or Bézier cell, from its degrees.
_POINTS_BY_SHAPE = {
    "TRIANGLE": lambda p, q, r: (p + 1) * (p + 2) // 2,
    "TETRAHEDRON": lambda p, q, r: (p + 1) * (p + 2) * (p + 3) // 6,
    "QUADRILATERAL": lambda p, q, r: (p + 1) * (q + 1),
    "WEDGE": lambda p, q, r: (p + 1) * (p + 2) // 2 * (r + 1),
    "HEXAHEDRON": lambda p, q, r: (p + 1) * (q + 1) * (r + 1),
}
_HIGHER_ORDER_SHAPES = {
    getattr(model, f"VTK_{family}_{shape}"): shape
    for family in ("LAGRANGE", "BEZIER")
    for shape in _POINTS_BY_SHAPE
}

#: The quadratic cells also come with points amid their faces.
_WITH_FACE_POINTS = {"TRIANGLE": 7, "TETRAHEDRON": 15, "WEDGE": 21}

_MIN_POINTS = {
    model.VTK_POLYHEDRON: 4,
    model.VTK_CONVEX_POINT_SET: 4,
    model.VTK_QUADRATIC_POLYGON: 6,
}


def _can_have(cell: Any, count: int, degrees: list[int]) -> bool:
    """Whether a cell of the prototype's type may list `count` points. `degrees` may be empty."""
    shape = _HIGHER_ORDER_SHAPES.get(cell.GetCellType())
    if shape is None:
        if cell.GetCellType() in _MIN_POINTS:
            return count >= _MIN_POINTS[cell.GetCellType()]
        # A new cell has its type's number of points, or none if that varies.
        own = cell.GetNumberOfPoints()
        return bool(count == own or (count > own and (own == 0 or cell.GetCellDimension() < 2)))
    points_for: Any = _POINTS_BY_SHAPE[shape]
    if count == _WITH_FACE_POINTS.get(shape):
        return True
    if degrees and shape not in ("TRIANGLE", "TETRAHEDRON"):
        return min(degrees[:2]) > 0 and points_for(*degrees) == count
    return any(points_for(p, p, p) == count for p in range(1, int((2 * count) ** 0.5) + 1))


def _require_point_ids(ids: Any, grid: Any) -> None:
    for extreme in (np.min(ids), np.max(ids)) if len(ids) else ():
        if not 0 <= extreme < grid.GetNumberOfPoints():
            raise Error(
                f"A cell has the point {extreme},"
                f" but the mesh has {grid.GetNumberOfPoints()} points. {CURE}"
            )


def _require_faces(grid: Any, cell: int) -> None:
    if hasattr(grid, "GetPolyhedronFaceLocations"):  # from VTK 9.4 on
        locations = grid.GetPolyhedronFaceLocations()
        has_faces = locations is not None and cell < locations.GetNumberOfCells()
    else:
        locations = grid.GetFaceLocations()
        has_faces = (
            locations is not None
            and cell < locations.GetNumberOfValues()
            and locations.GetValue(cell) >= 0
        )
    stream = vtkIdList()  # the number of faces, and then each one's size and points
    if has_faces:
        grid.GetFaceStream(cell, stream)
    ids = [stream.GetId(at) for at in range(1, stream.GetNumberOfIds())]
    if not ids:
        raise Error(f"Cell {cell} is a polyhedron without faces. {CURE}")
    at = 0
    while at < len(ids):
        _require_point_ids(ids[at + 1 : at + 1 + ids[at]], grid)
        at += 1 + ids[at]


def _require_cells(grid: Any) -> None:
    cells, count = grid.GetCells(), grid.GetNumberOfCells()
    if not cells.IsValid():
        raise Error(f"The mesh's list of cells is corrupt. {CURE}")
    _require_point_ids(values_of(cells.GetConnectivityArray()), grid)
    types = cell_types_of(grid)
    if types is None or types.GetNumberOfValues() < count:
        raise Error(f"The mesh has fewer cell types than cells. {CURE}")
    columns = [values_of(types)[:count], np.diff(values_of(cells.GetOffsetsArray()), axis=0)]
    degrees = grid.GetCellData().GetHigherOrderDegrees()
    if degrees is not None and degrees.GetNumberOfComponents() == 3:
        columns.append(np.rint(np.nan_to_num(values_of(degrees)[:count])))
    kinds = np.hstack([column.astype(np.int64) for column in columns])
    # Cells of one kind mostly follow each other, so few are left to sort.
    starts = np.flatnonzero(np.append(True, (kinds[1:] != kinds[:-1]).any(axis=1)))
    for index in starts[np.unique(kinds[starts], axis=0, return_index=True)[1]]:
        cell_type, size, *own_degrees = kinds[index].tolist()
        prototype = model.vtkGenericCell.InstantiateCell(cell_type)
        if prototype is None:
            raise Error(f"A cell has the type {cell_type}, which VTK does not know. {CURE}")
        if not _can_have(prototype, size, own_degrees):
            raise Error(
                f"Cell {index} lists {size} points,"
                f" which a {prototype.GetClassName()} cannot have. {CURE}"
            )
    for index in np.flatnonzero(kinds[:, 0] == model.VTK_POLYHEDRON).tolist():
        _require_faces(grid, index)


def _require_full_arrays(arrays: Any, tuples: int, elements: str) -> None:
    for array in map(arrays.GetAbstractArray, range(arrays.GetNumberOfArrays())):
        if array.GetNumberOfTuples() < tuples:
            raise Error(
                f"The array {quoted(array)} has {array.GetNumberOfTuples()} tuples,"
                f" but the mesh has {tuples} {elements}. {CURE}"
            )


def _as_polygons(grid: Any) -> Any:
    """Polygonal data that shares a valid grid's cells, as AsPolygons in Filters/ does; or None."""
    types = values_of(cell_types_of(grid))
    sizes = np.diff(values_of(grid.GetCells().GetOffsetsArray()), axis=0)
    if (
        grid.GetCellGhostArray() is not None
        or grid.GetPointGhostArray() is not None
        or len(types) != len(sizes)
        or not np.isin(types, (model.VTK_TRIANGLE, model.VTK_QUAD, model.VTK_POLYGON)).all()
        or sizes.min() < 3
    ):
        return None
    is_used = np.zeros(grid.GetNumberOfPoints(), bool)
    is_used[values_of(grid.GetCells().GetConnectivityArray())] = True
    if not is_used.all():
        return None
    surface = model.vtkPolyData()
    surface.SetPoints(grid.GetPoints())
    surface.SetPolys(grid.GetCells())
    surface.GetPointData().ShallowCopy(grid.GetPointData())
    surface.GetCellData().ShallowCopy(grid.GetCellData())
    surface.GetFieldData().ShallowCopy(grid.GetFieldData())
    return surface


def surface_of(run: Run, mesh: Any) -> Any:
    """The outer surface of `mesh`. Polygonal data is returned as it is."""
    if mesh.IsA("vtkPolyData"):
        return mesh
    _require_full_arrays(mesh.GetPointData(), mesh.GetNumberOfPoints(), "points")
    _require_full_arrays(mesh.GetCellData(), mesh.GetNumberOfCells(), "cells")
    if mesh.GetNumberOfCells() > 0:
        _require_cells(mesh)
        if (polygons := _as_polygons(mesh)) is not None:
            return polygons
    copy = model.vtkUnstructuredGrid()
    copy.ShallowCopy(mesh)
    extract = vtkDataSetSurfaceFilter()
    extract.DelegationOff()  # the delegate is threaded, and orders the cells anew in each run
    extract.SetInputData(copy)
    errors = []
    for source in (extract, extract.GetExecutive()):
        source.AddObserver("ErrorEvent", lambda *_: errors.append(True))
    extract.AddObserver(
        "ProgressEvent", lambda caller, _: caller.SetAbortExecute(not run.goes_on_at(0))
    )
    with run.interruptible():
        extract.Update()
    if errors:
        raise Error(f"VTK could not extract the mesh's surface. {CURE}")
    return extract.GetOutput()
