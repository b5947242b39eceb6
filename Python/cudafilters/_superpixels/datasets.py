"""The superpixels of VTK's images."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes

from .._core.grids import affine_of
from .._core.run import Error, Run
from .._core.settings import Properties
from .._vtk import images
from .._vtk.arrays import (
    add_array,
    array_from,
    cells_from,
    new_array,
    points_from,
    stored_type,
    struct_of,
    values_of,
)
from .._vtk.filter import Filter
from .arrays import Companions, Table
from .native import BORDER_NAMES, ID_TYPES, STATISTICS, Input, Results, Tables, prefix_of, segment

_OWN_ARRAYS = (*images.TURBOPIX_LABELS, "Superpixel_Boundary", "Superpixel_Size", "Superpixel_Mean")

#: The arrays that hold flags or the results of an earlier run, which no table measures.
_UNMEASURED = (images.GHOSTS, images.VALID_POINT_MASK, *_OWN_ARRAYS)


def _array_beside(image: Any, on_cells: bool, properties: Properties, setting: str) -> Any:
    name = properties[setting]
    array = images.attributes_of(image, on_cells).GetArray(name) if name else None
    if name and array is None:
        kind = "cell" if on_cells else "point"
        raise Error(
            f'The image has no numeric {kind} array "{name}".'
            f" Set {setting} to a {kind} array, like the one that is segmented, or to none."
        )
    return array


def _put_cells_around_points(image: Any) -> None:
    """Changes the geometry alone."""
    grows = np.greater(image.GetDimensions(), 1)
    image.SetOrigin(image.GetOrigin() - affine_of(images.grid_of(image))[:3, :3] @ grows / 2)
    extent = np.array(image.GetExtent())
    extent[1::2] += grows
    image.SetExtent(extent.tolist())


def _turn_points_into_cells(image: Any) -> None:
    cells = image.GetCellData()
    cells.ShallowCopy(image.GetPointData())
    image.GetPointData().Initialize()
    _put_cells_around_points(image)
    if cells.HasArray(images.GHOSTS):
        flags, kinds = values_of(cells.GetArray(images.GHOSTS)), vtkDataSetAttributes
        hidden = np.where(flags & kinds.HIDDENPOINT, kinds.HIDDENCELL, 0)
        duplicate = np.where(flags & kinds.DUPLICATEPOINT, kinds.DUPLICATECELL, 0)
        cells.AddArray(array_from((hidden | duplicate).astype(np.uint8), images.GHOSTS))


def _draw_outlines(output: Any, traced: dict[str, NDArray[Any]]) -> None:
    output.SetPoints(points_from(traced["points"]))
    cells = cells_from(traced["offsets"], traced["connectivity"])
    (output.SetLines if cells.GetMaxCellSize() == 2 else output.SetPolys)(cells)
    for key in ("firstIds", "secondIds"):
        output.GetCellData().AddArray(array_from(traced[key], BORDER_NAMES[key]))


def _add_pixel_arrays(
    data: Any, array: Any, count: int, properties: Properties, prefix: str
) -> Results:
    for name in _OWN_ARRAYS:  # those of an earlier run would not match these superpixels
        data.RemoveArray(name)
    id_type = ID_TYPES[properties["IdType"]]
    means = new_array(
        stored_type(array), "Superpixel_Mean", count, array.GetNumberOfComponents(), like=array
    )
    results = Results(
        add_array(data, id_type, "Superpixel_Id", count),
        add_array(data, "uint8", "Superpixel_Boundary", count),
        add_array(data, "int32", "Superpixel_Size", count),
        struct_of(values_of(means)),
    )
    data.SetActiveAttribute(data.AddArray(means), vtkDataSetAttributes.SCALARS)
    if prefix == "Region":
        results.regions = add_array(data, id_type, "Region_Id", count)
    if properties["ComputeColors"]:
        results.colors = add_array(data, "uint8", f"{prefix}_Color", count)
    return results


def _fill_table(table: Any, tables: Tables, prefix: str, measured: list[Any]) -> None:
    columns = tables.regions(
        prefix, [(array.GetName(), array.GetNumberOfComponents()) for array in measured]
    )
    arrays = (array for array in measured for _ in STATISTICS)
    for name, rows in columns.items():
        column = array_from(np.ascontiguousarray(rows), name)
        if name.rpartition("_")[2] in STATISTICS.values():
            column.CopyComponentNames(next(arrays))
        table.AddColumn(column)


def _execute(run: Run, image: Any, properties: Properties, outputs: list[Any]) -> None:
    output, outlines, table, adjacency = outputs
    array, on_cells = images.choose_array(image, properties["Scalars"])
    mask = _array_beside(image, on_cells, properties, "MaskArrayName")
    markers = _array_beside(image, on_cells, properties, "MarkerArrayName")
    samples = images.Samples(image, on_cells, read=array, mask=mask)
    others = [
        other
        for other in images.numeric_arrays(images.attributes_of(image, on_cells))
        if properties["ComputeTable"]
        and other is not array
        and other.GetNumberOfTuples() == samples.count
        and other.GetName() not in _UNMEASURED
    ]
    marks = None if markers is None else values_of(markers, samples.count)
    other_values = list(map(values_of, others))
    inputs = (Input * 1)(Input(samples.struct(array), struct_of(marks)))
    inputs[0].measure(list(map(struct_of, other_values)))
    output.ShallowCopy(image)
    images.hide_refined_cells(output)

    # The plugin keeps the ids, for a run in which only NumberOfRegions has changed.
    memory = properties.get("Memory", {})
    sides = image.GetPointData(), image.GetCellData()
    times = [each.GetMTime() for side in sides for each in images.numeric_arrays(side)]
    key = (bytes(samples.grid), times, properties | {"Memory": None, "NumberOfRegions": None})
    if (kept := memory.pop("ids", None)) is not None and memory["key"] == key:
        inputs[0].superpixels = struct_of(values_of(kept))

    prefix = prefix_of(properties, markers)
    data = images.attributes_of(output, on_cells)
    results = (Results * 1)(_add_pixel_arrays(data, array, samples.count, properties, prefix))
    traced: dict[str, NDArray[Any]] = {}
    if properties["ComputeOutlines"]:
        results[0].outlines = run.allocator(traced)
    tables = Tables(run, properties, results[0])
    segment(run, inputs, results, properties)
    memory.update(key=key, ids=data.GetArray("Superpixel_Id"))

    if traced:
        _draw_outlines(outlines, traced)
    _fill_table(table, tables, prefix, [array, *others])
    for name, rows in tables.borders().items():
        adjacency.AddColumn(array_from(rows, name))
    if properties["IdsAsCellData"] and not on_cells:
        _turn_points_into_cells(output)


def _announce(image: Any, properties: Properties, output: Any) -> None:
    output.CopyStructure(image)
    array, on_cells = images.choose_array(image, properties["Scalars"])
    if not on_cells:
        output.GetPointData().SetScalars(
            new_array(stored_type(array), None, 0, array.GetNumberOfComponents())
        )
        if properties["IdsAsCellData"]:
            _put_cells_around_points(output)


FILTER = Filter(
    "vtkCudaTurbopix",
    ("vtkImageData",),
    ("vtkImageData", "vtkPolyData", "vtkTable", "vtkTable"),
    _execute,
    _announce,
)


def _tables_in(data: Any) -> list[Any]:
    if not data.IsA("vtkCompositeDataSet"):
        return [data]
    leaves, tables = data.NewIterator(), []
    leaves.InitTraversal()
    while not leaves.IsDoneWithTraversal():
        tables.append(leaves.GetCurrentDataObject())
        leaves.GoToNextItem()
    return tables


def segment_data(
    run: Run, image: Any, properties: Properties, given: Companions, scalars: Any
) -> tuple[Any, Any, Table]:
    """The image with its new arrays, the table, and the adjacency of all blocks."""
    for argument in ("mask", "markers"):
        if not isinstance(getattr(given, argument), (str, type(None))):
            raise TypeError(
                f"For an image of VTK or PyVista, {argument} must be the name of one of its arrays."
            )
    own = {
        "Scalars": images.selection(image, scalars),
        "MaskArrayName": given.mask,
        "MarkerArrayName": given.markers,
        "ComputeOutlines": False,
    }
    output, _, table, adjacency = FILTER.apply(run, image, properties | own)
    parts = [part for part in _tables_in(adjacency) if part.GetNumberOfColumns()]
    borders = {
        name: np.concatenate(
            [values_of(part.GetColumnByName(name))[:, 0] for part in parts] or [np.empty(0, int)]
        )
        for name in BORDER_NAMES.values()
    }
    return images.show_in_pyvista(output, image, "Superpixel_Mean"), table, borders
