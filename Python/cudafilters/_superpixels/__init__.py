"""Superpixels as a function."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from .._core.grids import Numbers, PerAxis
from .._core.images import DataObject, Image, as_array_image, refuse, refuse_scalars
from .._core.placement import ChannelAxis, Geometry
from .._core.run import ProgressCallback, Run
from .._core.settings import Backend, choice, switch
from .arrays import Companions, Table, segment_array
from .native import ID_TYPES, TABLE

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["superpixels"]


class Options(TypedDict, total=False):
    """The keywords of superpixels() that do not change the type of its result."""

    regions: int | None
    markers: Any
    method: Literal["refined", "level_set"]
    compactness: float
    smoothing: float | None
    mask: Any
    background_threshold: float | None
    convert2lab: bool | None
    channel_weights: Literal["equal"] | Numbers | None
    start_label: int
    id_type: Literal["int32", "uint16"]
    ids_as_cell_data: bool
    colors: bool
    measure: Mapping[str, Any] | None
    alpha: float
    beta: float
    maximum_iterations: int
    scalars: str | None
    channel_axis: ChannelAxis
    axes: int | Sequence[int] | None
    input_spacing: PerAxis | None
    affine: Any
    out: Any
    progress: ProgressCallback | None
    backend: Backend


@overload
def superpixels(
    image: NDArray[Any],
    count: int = 500,
    *,
    return_table: Literal[False] = False,
    return_adjacency: Literal[False] = False,
    **options: Unpack[Options],
) -> NDArray[np.integer[Any]]: ...
@overload
def superpixels(
    image: NDArray[Any],
    count: int = 500,
    *,
    return_table: Literal[True],
    return_adjacency: Literal[False] = False,
    **options: Unpack[Options],
) -> tuple[NDArray[np.integer[Any]], Table]: ...
@overload
def superpixels(
    image: Image,
    count: int = 500,
    *,
    return_table: Literal[False] = False,
    return_adjacency: Literal[False] = False,
    **options: Unpack[Options],
) -> Image: ...
@overload
def superpixels(
    image: DataObject,
    count: int = 500,
    *,
    return_table: Literal[True],
    return_adjacency: Literal[False] = False,
    **options: Unpack[Options],
) -> tuple[DataObject, Any]: ...
@overload
def superpixels(
    image: Image,
    count: int = 500,
    *,
    return_table: Literal[True],
    return_adjacency: Literal[False] = False,
    **options: Unpack[Options],
) -> tuple[Image, Table]: ...
@overload
def superpixels(
    image: Image,
    count: int = 500,
    *,
    return_table: Literal[False] = False,
    return_adjacency: Literal[True],
    **options: Unpack[Options],
) -> tuple[Image, Table]: ...
@overload
def superpixels(
    image: Any,
    count: int = 500,
    *,
    return_table: bool = False,
    return_adjacency: bool = False,
    **options: Unpack[Options],
) -> Any: ...
def superpixels(
    image: Any,
    count: int = 500,
    *,
    regions: int | None = None,
    markers: Any = None,
    method: Literal["refined", "level_set"] = "refined",
    compactness: float = 1,
    smoothing: float | None = None,
    mask: Any = None,
    background_threshold: float | None = None,
    convert2lab: bool | None = None,
    channel_weights: Literal["equal"] | Numbers | None = None,
    start_label: int = 0,
    id_type: Literal["int32", "uint16"] = "int32",
    ids_as_cell_data: bool = False,
    colors: bool = False,
    return_table: bool = False,
    measure: Mapping[str, Any] | None = None,
    return_adjacency: bool = False,
    alpha: float = 0.3,
    beta: float = 1,
    maximum_iterations: int = 500,
    scalars: str | None = None,
    channel_axis: ChannelAxis = "auto",
    axes: int | Sequence[int] | None = None,
    input_spacing: PerAxis | None = None,
    affine: Any = None,
    out: Any = None,
    progress: ProgressCallback | None = None,
    backend: Backend = "auto",
) -> Any:
    """Cuts an image or a volume into compact, connected regions that follow its edges.

    >>> ids = superpixels(numpy.zeros((60, 60)), 9, start_label=1)
    >>> numpy.unique(ids).tolist()
    [1, 2, 3, 4, 5, 6, 7, 8, 9]
    >>> superpixels(numpy.repeat([[0, 0, 5, 5, 9, 9]], 6, axis=0), 9, regions=3)[0].tolist()
    [0, 0, 1, 1, 2, 2]

    Args:
        image: An array of numpy, CuPy, PyTorch or JAX, or an image of nibabel, SimpleITK, VTK or
            PyVista. The fourth axis of a medical image holds channels.
        count: About how many superpixels to make.
        regions: Merges similar neighbours until so many regions are left, whose ids and tables are
            then returned in place of the superpixels'.
        markers: Labels from 1 on at a few pixels, and 0 at the others, given as `mask` is. Merges
            so that no two labels join, and gives each region its label as its id.
        method: "refined" follows edges best; "level_set" is TurboPixels, for 2D only.
        compactness: Larger gives rounder regions, and smaller follows the edges more closely.
        smoothing: The sigma, in pixels, of a Gaussian that smooths first; None goes by the noise.
        mask: Pixels at which it is 0 are left out. It is an array or a medical image of the image's
            shape without the channels; for VTK and PyVista, the name of an array.
        background_threshold: Pixels with no component above it are left out.
        convert2lab: Whether the image is RGB or RGBA, to be compared in CIELAB; white is 1, 255 or
            65535. None does so for uint8, unless `channel_weights` is given.
        channel_weights: "equal" scales each channel by its own range, so that a dim one counts as
            much as a bright one. A list does so too, and then weights them. With None, all share
            the scale of the widest.
        start_label: The first id, 0 or 1. Pixels that are left out get one less.
        id_type: PNG and TIFF files need "uint16", in which 65535 stands for -1.
        ids_as_cell_data: For VTK and PyVista: puts a cell around each pixel, so that thresholds and
            slices keep the ids exact.
        colors: Whether to number the regions so that neighbours differ, for a picture. The numbers
            are a column of the table, and an array of an image of VTK or PyVista.
        return_table: Whether to return each region's size, centroid, bounds and statistics too.
        measure: More arrays for the table's statistics, by name, each given as `mask` is or with a
            last axis of channels. Of an image of VTK or PyVista, all arrays are measured anyway.
        return_adjacency: Whether to return the pairs of regions that share a face too.
        alpha: For "level_set": how much a front's curvature slows it.
        beta: For "level_set": how much an edge holds back a front that is passing it.
        maximum_iterations: For "level_set": the most steps that the fronts take.
        scalars: For VTK and PyVista: the name of the array; by default the active scalars.
        channel_axis: An array's axis of components, or None. "auto" takes the last of four axes, or
            the last of three if its length is 3 or 4; it warns when in doubt.
        axes: An array's axes in space. Along the others but `channel_axis`, each image is segmented
            by itself, and the tables get the column Image_Index.
        input_spacing: An array's spacing, in the array's order; by default 1.
        affine: An array's matrix from the index to the world, as nibabel has it.
        out: An array of the ids' shape and type, to be filled and returned.
        progress: Is called with the fraction that is done, from 0 to 1.
        backend: "auto" takes the GPU where it works, and otherwise the CPU.

    Returns:
        Each pixel's id, without gaps, as an image of the same kind without channels. An image of
        VTK or PyVista gets the further arrays Superpixel_Id, Superpixel_Boundary, Superpixel_Size
        and Superpixel_Mean, and Region_Id if they are merged. With `return_table` or
        `return_adjacency`, a tuple of that and the table, the adjacency or both. Each is a
        dictionary of numpy columns, as pandas.DataFrame takes it, but VTK and PyVista get their own
        kind of table. The adjacency has First_Id, Second_Id, Border_Size and Border_Contrast.

    Raises:
        TypeError, ValueError: An argument has the wrong form.
        Error: The filter has refused the input or a setting, or could not run.
    """
    source = as_array_image(
        "image", image, Geometry(channel_axis, axes, input_spacing, affine), out
    )
    is_word = isinstance(channel_weights, str)
    if is_word and channel_weights != "equal":
        raise ValueError(
            f'channel_weights is {channel_weights!r}. Give "equal", or a number for each channel.'
        )
    to_lab = (
        "auto"
        if convert2lab is None
        else "always"
        if switch("convert2lab", convert2lab)
        else "never"
    )
    properties = TABLE.properties(
        count=count,
        regions=regions,
        method=method,
        compactness=compactness,
        smoothing=smoothing,
        background_threshold=background_threshold,
        convert2lab=to_lab,
        equalize_channels=channel_weights is not None,
        channel_weights=None if is_word else channel_weights,
        start_label=start_label or 0,
        alpha=alpha,
        beta=beta,
        maximum_iterations=maximum_iterations,
    )
    properties.update(
        IdType=choice("id_type", id_type, ID_TYPES),
        IdsAsCellData=switch("ids_as_cell_data", ids_as_cell_data),
        ComputeTable=switch("return_table", return_table),
        ComputeAdjacency=switch("return_adjacency", return_adjacency),
        ComputeColors=switch("colors", colors),
    )
    given = Companions(mask, markers, measure)
    with Run(TABLE.arguments, backend, progress) as run:
        if source:
            refuse("the images of VTK and PyVista", ids_as_cell_data=properties["IdsAsCellData"])
            refuse_scalars(scalars)
            if not return_table:
                refuse("return_table=True", measure=measure, colors=properties["ComputeColors"])
            ids, table, adjacency = segment_array(run, source, properties, given, out)
        else:
            from .datasets import segment_data

            refuse("arrays and medical images", measure=measure)
            ids, table, adjacency = segment_data(run, image, properties, given, scalars)
    tables = [table] * properties["ComputeTable"] + [adjacency] * properties["ComputeAdjacency"]
    return (ids, *tables) if tables else ids
