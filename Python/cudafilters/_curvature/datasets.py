"""The curvature of VTK's meshes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.library import library
from .._core.run import Error, Run
from .._core.settings import Properties
from .._vtk.arrays import add_array, array_from, cells_from, points_from, struct_of, values_of
from .._vtk.filter import Filter
from .native import ARRAY_NAMES, FIT, QUANTITIES, TABLE, VTK, Mesh, Results, results_for
from .surfaces import surface_of


def _normals_of(cloud: Any) -> NDArray[Any] | None:
    data = cloud.GetPointData()
    normals = data.GetArray("Normals") if data.GetNormals() is None else data.GetNormals()
    if normals is None or normals.GetNumberOfComponents() != 3:
        return None
    return values_of(normals, cloud.GetNumberOfPoints())


def _add_arrays(surface: Any, properties: Properties, *, with_normals: bool) -> Results:
    wanted, shown = results_for(properties, with_normals=with_normals), "clamped"
    if properties["Method"] == VTK:
        # vtkCurvatures adds the chosen type, and with a principal curvature also Gaussian and mean.
        shown = QUANTITIES[properties["CurvatureType"]]
        names = [shown] if shown in QUANTITIES[:2] else [*QUANTITIES[:2], shown]
        wanted = {name: wanted[name] for name in names}
    data, count = surface.GetPointData(), surface.GetNumberOfPoints()
    results = Results()
    for name, (dtype, components) in wanted.items():
        setattr(results, name, add_array(data, dtype, ARRAY_NAMES[name], count, components))
    data.SetActiveScalars(ARRAY_NAMES[shown])
    if "normals" in wanted:
        data.SetActiveNormals(ARRAY_NAMES["normals"])
    return results


def _draw_direction_lines(output: Any, lines: dict[str, NDArray[Any]]) -> None:
    ends = len(lines["ends"])
    output.SetPoints(points_from(lines["ends"]))
    output.SetLines(cells_from(np.arange(0, ends + 1, 2), np.arange(ends)))
    output.GetCellData().AddArray(array_from(lines["isMaximum"], "Is_Maximum"))
    output.GetCellData().AddArray(array_from(lines["curvatures"], "Principal_Curvature"))


def _draw_crest_lines(output: Any, lines: dict[str, NDArray[Any]]) -> None:
    output.SetPoints(points_from(lines["points"]))
    output.SetLines(cells_from(lines["offsets"], lines["connectivity"]))
    output.GetPointData().AddArray(array_from(lines["curvatures"], "Principal_Curvature"))
    output.GetCellData().AddArray(array_from(lines["isRidge"], "Is_Ridge"))
    output.GetCellData().SetScalars(array_from(lines["strengths"], "Strength"))


def _execute(run: Run, mesh: Any, properties: Properties, outputs: list[Any]) -> None:
    crosses = properties.get("NumberOfDirectionLines", 0)
    if crosses < 0:
        raise Error(f"NumberOfDirectionLines is {crosses}. Set it to 0 or more.")
    surface, direction_lines, crest_lines = outputs
    surface.ShallowCopy(surface_of(run, mesh))
    if surface.GetNumberOfPoints() == 0:
        return
    inputs: list[NDArray[Any] | None] = [values_of(surface.GetPoints().GetData())]
    for cells in (surface.GetPolys(), surface.GetStrips()):
        inputs += [values_of(cells.GetConnectivityArray()), values_of(cells.GetOffsetsArray())]
    is_cloud = surface.GetNumberOfPolys() + surface.GetNumberOfStrips() == 0
    inputs.append(_normals_of(surface) if is_cloud else None)
    results = _add_arrays(surface, properties, with_normals=is_cloud and inputs[-1] is None)
    lines: dict[str, NDArray[Any]] = {}
    crests: dict[str, NDArray[Any]] = {}
    if properties["Method"] == FIT:
        results.direction_lines, results.cross_count = run.allocator(lines), crosses
        if properties["ComputeCrestLines"]:
            results.crest_lines = run.allocator(crests)
    run.call(
        library.cfCurvature, Mesh(*map(struct_of, inputs)), results, TABLE.settings(properties)
    )
    if len(lines.get("ends", ())) > 0:
        _draw_direction_lines(direction_lines, lines)
    if len(crests.get("points", ())) > 0:
        _draw_crest_lines(crest_lines, crests)


FILTER = Filter(
    "vtkCudaCurvature",
    ("vtkPolyData", "vtkUnstructuredGrid"),
    ("vtkPolyData", "vtkPolyData", "vtkPolyData"),
    _execute,
)
