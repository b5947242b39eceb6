"""Curvature as a function."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict, overload

from numpy.typing import NDArray

from .._core.arrays import library_of
from .._core.images import AnyArray, DataObject, is_vtk_data, refuse
from .._core.run import ProgressCallback, Run
from .._core.settings import Backend, switch
from .arrays import ArrayT, CrestLines, Curvature, curvature_of_arrays
from .native import FIT, TABLE

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["CrestLines", "Curvature", "curvature"]

Method = Literal["fit", "discrete", "vtk"]
CurvatureType = Literal["mean", "gaussian", "maximum", "minimum"]


class Options(TypedDict, total=False):
    """The keywords of curvature() that do not change the type of its result."""

    method: Method
    curvature_type: CurvatureType
    radius: float
    tolerance: float
    auto_orient: bool
    normals: Any
    feature_angle: float
    invert_mean_curvature: bool
    compute_descriptors: bool
    degree: int
    number_of_neighbors: int
    merge_points: bool
    out: Curvature[Any] | None
    progress: ProgressCallback | None
    backend: Backend


class UnstructuredGrid(Protocol):
    """A mesh whose result is of another type: its surface, as polygonal data."""

    def GetCellTypesArray(self) -> Any: ...


@overload
def curvature(
    mesh: NDArray[Any] | tuple[NDArray[Any] | list[Any], Any],
    *,
    compute_crest_lines: bool = False,
    **options: Unpack[Options],
) -> Curvature[NDArray[Any]]: ...
@overload
def curvature(
    mesh: list[Any], *, compute_crest_lines: bool = False, **options: Unpack[Options]
) -> Curvature[Any]: ...
@overload
def curvature(
    mesh: tuple[ArrayT, Any], *, compute_crest_lines: bool = False, **options: Unpack[Options]
) -> Curvature[ArrayT]: ...
@overload
def curvature(
    mesh: UnstructuredGrid, *, compute_crest_lines: bool = False, **options: Unpack[Options]
) -> Any: ...
@overload
def curvature(
    mesh: DataObject, *, compute_crest_lines: Literal[False] = False, **options: Unpack[Options]
) -> DataObject: ...
@overload
def curvature(
    mesh: DataObject, *, compute_crest_lines: Literal[True], **options: Unpack[Options]
) -> tuple[DataObject, DataObject]: ...
@overload
def curvature(
    mesh: AnyArray, *, compute_crest_lines: bool = False, **options: Unpack[Options]
) -> Curvature[AnyArray]: ...
def curvature(
    mesh: Any,
    *,
    method: Method = "fit",
    curvature_type: CurvatureType = "mean",
    radius: float = 0,
    feature_angle: float = 180,
    invert_mean_curvature: bool = False,
    compute_descriptors: bool = False,
    degree: int = 0,
    number_of_neighbors: int = 0,
    merge_points: bool = True,
    tolerance: float = 0,
    auto_orient: bool = False,
    normals: Any = None,
    compute_crest_lines: bool = False,
    out: Curvature[Any] | None = None,
    progress: ProgressCallback | None = None,
    backend: Backend = "auto",
) -> Any:
    """Measures the curvature at each point of a surface or a point cloud.

    >>> corners = numpy.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    >>> faces = numpy.array([[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]])
    >>> curvature((corners, faces), method="discrete").gaussian.round(2).tolist()
    [0.91, 0.91, 0.91, 0.91]

    Args:
        mesh: A pair of vertices and faces, as arrays of numpy, CuPy, PyTorch or JAX with a row for
            each; faces of mixed sizes go as a list. Or one such array of points, as a cloud. Or
            VTK's or PyVista's polygonal data or unstructured grid.
        method: "fit" copes with noise and gives directions, "discrete" reads each point's own
            triangles, and "vtk" gives the numbers of vtkCurvatures.
        curvature_type: "mean", "gaussian", "maximum" or "minimum": the one that `clamped` and the
            active scalars, Clamped_Curvature, show.
        radius: One scale for all points, in world units, below which "fit" ignores detail; 0
            chooses a scale for each point.
        feature_angle: Edges sharper than so many degrees are creases.
        invert_mean_curvature: Measures the surface as if it were turned inside out.
        compute_descriptors: Adds the shape index, curvedness, convex and concave radius, point
            area, angle defect, fit radius and surface type.
        degree: 2 to 4 gives one plain fit of that degree; 0 is automatic.
        number_of_neighbors: Up to 64 gives one plain fit over so many; 0 is automatic.
        merge_points: Whether coincident boundary points count as one.
        tolerance: How far the mesh may lie from the true surface, such as half a voxel; 0
            estimates that for contours of masks.
        auto_orient: Measures each closed piece as if it were wound outwards.
        normals: For an array of points: a row for each. Without them, they are estimated.
        compute_crest_lines: Traces the ridges and valleys that "fit" finds on a mesh.
        out: For arrays: an earlier result for as many vertices, whose arrays are filled again.
        progress: Is called with the fraction that is done, from 0 to 1.
        backend: "auto" takes the GPU where it works, and otherwise the CPU.

    Returns:
        For arrays, a Curvature with the arrays mean, gaussian, maximum, minimum, maximum_direction,
        minimum_direction and flags. Otherwise the surface, as VTK's or PyVista's like `mesh`, with
        the point arrays Gauss_Curvature, Mean_Curvature, Maximum_Curvature and so on; with
        compute_crest_lines, a pair of that and the lines.

    Raises:
        TypeError, ValueError: An argument has the wrong form.
        Error: The filter has refused the input or a setting, or could not run.
    """
    properties = TABLE.properties(
        method=method,
        curvature_type=curvature_type,
        radius=radius,
        feature_angle=feature_angle,
        invert_mean_curvature=invert_mean_curvature,
        degree=degree,
        number_of_neighbors=number_of_neighbors,
        merge_points=merge_points,
        tolerance=tolerance,
        auto_orient=auto_orient,
    )
    properties["ComputeDescriptors"] = switch("compute_descriptors", compute_descriptors)
    properties["ComputeCrestLines"] = switch("compute_crest_lines", compute_crest_lines)
    arguments = {**TABLE.arguments, "ComputeCrestLines": "compute_crest_lines"}
    with Run(arguments, backend, progress) as run:
        if compute_crest_lines and properties["Method"] != FIT:
            run.warnings.append('Only the method "fit" traces crest lines, so there are none.')
        is_pair = isinstance(mesh, (tuple, list)) and len(mesh) == 2
        is_cloud = not is_pair and (isinstance(mesh, list) or library_of(mesh) is not None)
        if not is_cloud:
            refuse("an array of points", normals=normals)
        if is_pair:
            return curvature_of_arrays(run, mesh[0], mesh[1], None, properties, out)
        if is_cloud:
            return curvature_of_arrays(run, mesh, None, normals, properties, out)
        if not any(
            is_vtk_data(mesh, kind)
            for kind in ("vtkPolyData", "vtkUnstructuredGrid", "vtkCompositeDataSet")
        ):
            raise TypeError(
                f"mesh is a {type(mesh).__name__}, but must be a pair of vertices and faces,"
                " an array of points, polygonal data or an unstructured grid."
            )
        refuse("arrays", out=out)
        from .datasets import FILTER

        surface, _, crest_lines = FILTER.apply(run, mesh, properties)
        return (surface, crest_lines) if compute_crest_lines else surface
