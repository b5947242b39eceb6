"""The curvature of a mesh that is given as vertices and faces, or of a cloud of points."""

from __future__ import annotations

import dataclasses
import itertools
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import arrays
from .._core.grids import on_host
from .._core.library import library
from .._core.run import Run
from .._core.settings import Properties
from .native import FIT, TABLE, Mesh, Results, results_for

ArrayT = TypeVar("ArrayT")


@dataclasses.dataclass(frozen=True, eq=False)
class CrestLines:
    """Ridges and valleys as polylines, in numpy arrays."""

    points: NDArray[np.float64]
    #: At each point, the principal curvature across the line.
    principal_curvature: NDArray[np.float64]
    #: For each line, the ids of its points. A closed one ends with its first.
    lines: list[NDArray[np.int64]]
    is_ridge: NDArray[np.bool_]
    #: For each line, its curvature summed along it: long, sharp crests are strong.
    strength: NDArray[np.float64]


@dataclasses.dataclass(frozen=True, eq=False)
class Curvature(Generic[ArrayT]):
    """The curvatures at each vertex, as arrays of the vertices' kind and on their device.

    A sphere that is wound outwards is positive. What the method does not give is None.
    """

    mean: ArrayT
    gaussian: ArrayT
    maximum: ArrayT
    minimum: ArrayT
    #: The unit vectors along the principal curvatures, from the method "fit".
    maximum_direction: ArrayT | None = None
    minimum_direction: ArrayT | None = None
    #: Bits: 1 on a boundary, 2 non-manifold, 4 on a crease, 8 without an estimate, 16 undersampled.
    #: Not from "vtk".
    flags: ArrayT | None = None
    #: The curvature that curvature_type names, without its outliers. Not from "vtk".
    clamped: ArrayT | None = None
    #: These eight come with compute_descriptors.
    shape_index: ArrayT | None = None
    curvedness: ArrayT | None = None
    convex_radius: ArrayT | None = None
    concave_radius: ArrayT | None = None
    point_area: ArrayT | None = None
    angle_defect: ArrayT | None = None
    fit_radius: ArrayT | None = None
    #: 0 flat, 1 dome, 2 ridge, 3 saddle, 4 valley, 5 cup.
    surface_type: ArrayT | None = None
    #: For a point cloud: the fitted surface's unit normals, on the side that the signs refer to.
    normals: ArrayT | None = None
    #: With compute_crest_lines.
    crest_lines: CrestLines | None = None


#: In a mesh with this many faces, it is no accident if all of them start alike.
_MIN_FACES_TO_TELL = 16


def _starts_with_sizes(faces: Any) -> bool:
    """Whether each row has its number of points in front, as in VTK's and PyVista's flat list."""
    size = faces.shape[1] - 1
    return bool(size >= 3 and faces[0, 0] == faces[-1, 0] == size and (faces[:, 0] == size).all())


def _cells_of(run: Run, faces: Any) -> list[arrays.View]:
    """The connectivity, and for a list of faces their offsets."""
    if isinstance(faces, (list, tuple)) and all(hasattr(face, "__len__") for face in faces):
        ids = np.array(list(itertools.chain.from_iterable(faces)) or np.zeros(0, int))
        views = [
            arrays.host_view("faces", each) for each in (ids, np.cumsum([0, *map(len, faces)]))
        ]
    else:
        views = [arrays.view(run, "faces", faces)]
        shape = views[0].layout.shape
        if len(shape) != 2 or shape[1] < 3:
            raise ValueError(
                f"faces has the shape {shape}, but needs a row of 3 or more ids for each face."
                " In PyVista, that is regular_faces."
            )
        if (
            shape[0] >= _MIN_FACES_TO_TELL
            and isinstance(faces, np.ndarray)
            and _starts_with_sizes(faces)
        ):
            raise ValueError("Each row of faces starts with its own length. Pass faces[:, 1:].")
    if "int" not in views[0].layout.dtype:
        raise TypeError(f"faces holds {views[0].layout.dtype}, but must hold integers.")
    return views


def _vectors_of(run: Run, name: str, vectors: Any) -> arrays.View:
    view = arrays.view(run, name, vectors)
    shape = view.layout.shape
    if len(shape) != 2 or shape[1] != 3:
        raise ValueError(f"{name} has the shape {shape}, but needs a row of x, y and z for each.")
    return view


def _crest_lines_from(found: dict[str, NDArray[Any]]) -> CrestLines:
    def flat(name: str, dtype: str) -> NDArray[Any]:
        return found.get(name, np.empty(0)).ravel().astype(dtype, copy=False)

    return CrestLines(
        flat("points", "float64").reshape(-1, 3),
        flat("curvatures", "float64"),
        np.split(flat("connectivity", "int64"), flat("offsets", "int64")[1:])[:-1],
        flat("isRidge", "bool"),
        flat("strengths", "float64"),
    )


def curvature_of_arrays(
    run: Run, vertices: Any, faces: Any, normals: Any, properties: Properties, out: Any
) -> Curvature[Any]:
    """`faces` is None for a cloud, and `normals` unless it has some."""
    if out is not None and not isinstance(out, Curvature):
        raise TypeError(
            f"out is a {type(out).__name__}, but must be the result of an earlier call."
        )
    what = "points" if faces is None else "vertices"
    vertices = on_host(what, vertices) if isinstance(vertices, (list, tuple)) else vertices
    inputs = {"points": _vectors_of(run, what, vertices)}
    shape = inputs["points"].layout.shape
    if faces is not None:
        inputs.update(zip(("connectivity", "offsets"), _cells_of(run, faces)))
    if normals is not None:
        normals = on_host("normals", normals) if isinstance(normals, (list, tuple)) else normals
        inputs["normals"] = _vectors_of(run, "normals", normals)
    is_cloud = faces is None or 0 in inputs["connectivity"].layout.shape

    widest = (arrays.library_of(vertices) or arrays.Library()).widest_float(vertices)
    results, written = {}, {}
    for name, (dtype, components) in results_for(properties, with_normals=is_cloud).items():
        results[name], written[name] = arrays.result_array(
            run,
            vertices,
            (shape[0], components) if components > 1 else shape[:1],
            widest if dtype == "float64" else dtype,
            getattr(out, name, None),
            tuple(inputs.values()),
            f"out.{name}",
        )
    traces_crests = properties["ComputeCrestLines"] and properties["Method"] == FIT
    crests: dict[str, NDArray[Any]] = {}
    if shape[0] > 0:
        mesh = Mesh(**{name: view.tuples() for name, view in inputs.items()})
        targets = Results(**{name: view.tuples() for name, view in written.items()})
        if traces_crests:
            targets.crest_lines = run.allocator(crests)
        run.call(library.cfCurvature, mesh, targets, TABLE.settings(properties))
    return Curvature(**results, crest_lines=_crest_lines_from(crests) if traces_crests else None)
