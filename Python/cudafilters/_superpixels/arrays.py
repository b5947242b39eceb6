"""The superpixels of arrays and medical images."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .._core import arrays
from .._core.images import ArrayImage
from .._core.library import Array, Image
from .._core.medical import as_medical
from .._core.placement import COLOR_CHANNELS, Geometry, Placement
from .._core.run import Run
from .._core.settings import Properties
from .native import ALWAYS_TO_LAB, ID_TYPES, Columns, Input, Results, Tables, prefix_of, segment

Table = Columns

#: How far, in voxels, a medical mask's affine may be from its image's. Files store them as float.
_AFFINE_TOLERANCE = 1e-3


class Companions(NamedTuple):
    """The caller's arrays that have a value for each pixel of the image."""

    mask: Any
    markers: Any
    measure: Any


def _placement_of(layout: arrays.Layout, geometry: Geometry) -> Placement:
    """Unlike in resampling, channels differ from a batch, so they are guessed beside `axes` too."""
    placement = Placement("image", layout, geometry)
    if not placement.batch or geometry.channel_axis != "auto":
        return placement
    last = len(layout.shape) - 1
    if last in placement.batch and layout.shape[last] in COLOR_CHANNELS:
        return Placement("image", layout, geometry._replace(channel_axis=last))
    if len(placement.batch) > 1:
        placement.warning = (
            f"image has the shape {layout.shape}, of which no axis is taken for channels."
            " Pass channel_axis=None if that is right, or else their axis."
        )
    return placement


class _Pixels:
    """The axes of an array with a value for each pixel: the image's, but for its channels."""

    def __init__(
        self, run: Run, image: ArrayImage, layout: arrays.Layout, placement: Placement
    ) -> None:
        self._run = run
        self._image = image
        kept = [axis for axis in range(len(layout.shape)) if axis != placement.channel]
        self.shape = tuple(layout.shape[axis] for axis in kept)
        self._spatial = tuple(map(kept.index, placement.spatial))
        self._batch = tuple(map(kept.index, placement.batch))

    def array_of(self, argument: str, given: Any) -> Any:
        """An array with its axes in the order of the image's array."""
        own = self._image.medical
        if own and (medical := as_medical(given)):
            in_voxels = np.linalg.solve(own.affine, medical.affine_for(own))
            if not np.allclose(in_voxels, np.eye(4), rtol=0, atol=_AFFINE_TOLERANCE):
                raise ValueError(
                    f"{argument} lies on another grid than image. Resample it with like=image."
                )
            return medical.array()
        if not arrays.library_of(given):
            raise TypeError(
                f"{argument} must be an array, or for a medical image another such image."
            )
        return given.T if own and own.is_indexed_x_first else given

    def view(self, argument: str, array: Any, *, may_have_channels: bool = False) -> arrays.View:
        """Any channels come last, as the caller counts the axes."""
        view = arrays.view(self._run, argument, array)
        own = self._image.medical
        order = -1 if own and own.is_indexed_x_first else 1
        shape, strides = view.layout.shape, view.layout.strides
        has_channels = may_have_channels and len(shape) == len(self.shape) + 1
        if has_channels and order < 0:
            moved = view.layout._replace(
                shape=(*shape[1:], shape[0]), strides=(*strides[1:], strides[0])
            )
            view = view._replace(layout=moved)
        if view.layout.shape[: -1 if has_channels else None] != self.shape:
            raise ValueError(
                f"{argument} has the shape {shape[::order]}, but the image {self.shape[::order]}."
            )
        return view

    def hidden_by(self, given: Any) -> arrays.View:
        """Flags that are set where a mask is 0 or NaN."""
        mask = self.array_of("mask", given)
        is_on_gpu = self.view("mask", mask).layout.is_on_gpu
        if type(arrays.library_of(mask)) is arrays.Library and not is_on_gpu:
            mask = np.from_dlpack(mask)  # DLPack alone has no arithmetic
        return self.view("mask", (mask == 0) | (mask != mask))

    def structs(self, view: arrays.View) -> list[Array]:
        channel = len(self.shape) if len(view.layout.shape) > len(self.shape) else None
        return _structs(view, channel, self._spatial, self._batch)


def _structs(
    view: arrays.View, channel: int | None, spatial: tuple[int, ...], batch: tuple[int, ...]
) -> list[Array]:
    """The cfArray of each image of a batch, in the order of the axes."""
    layout = view.layout
    first = layout.struct(channel, spatial, view.address)
    addresses = [view.address]
    for axis in batch:
        step = layout.strides[axis] * arrays.item_size(layout.dtype)
        addresses = [start + i * step for start in addresses for i in range(layout.shape[axis])]
    structs = [Array.from_buffer_copy(first) for _ in addresses]
    for struct, address in zip(structs, addresses):
        struct.data = address
    return structs


def _flat_table(columns: Columns, prefix: str, placement: Placement) -> Table:
    """A column for each component, as scikit-image makes them for pandas."""
    world = placement.permutation[: 3 if placement.has_affine else len(placement.spatial)]
    if columns:
        ends = [2 * axis + end for axis in world for end in (0, 1)]
        columns[f"{prefix}_Centroid"] = columns[f"{prefix}_Centroid"][:, world]
        columns[f"{prefix}_Bounds"] = columns[f"{prefix}_Bounds"][:, ends]
    return {
        name if rows.shape[1] == 1 else f"{name}-{index}": np.ascontiguousarray(column)
        for name, rows in columns.items()
        for index, column in enumerate(rows.T)
    }


def _joined(tables: list[Table], placement: Placement) -> Table:
    """The tables of a batch as one, with a column that tells their images apart."""
    if not (placement.batch and tables[0]):
        return tables[0]
    rows = [len(next(iter(table.values()))) for table in tables]
    return {"Image_Index": np.repeat(np.arange(len(tables), dtype=np.int32), rows)} | {
        name: np.concatenate([table[name] for table in tables]) for name in tables[0]
    }


def segment_array(
    run: Run, image: ArrayImage, properties: Properties, given: Companions, out: Any
) -> tuple[Any, Table, Table]:
    """The ids, their table and their adjacency. A table is empty unless it is asked for."""
    values = arrays.view(run, "image", image.array)
    placement = _placement_of(values.layout, image.geometry)
    if placement.warning and properties["ConvertToLab"] != ALWAYS_TO_LAB:
        run.warnings.append(placement.warning)
    pixels = _Pixels(run, image, values.layout, placement)
    if not isinstance(given.measure, (Mapping, type(None))):
        raise TypeError("measure must be a dictionary with an array for each name.")

    hidden = None if given.mask is None else pixels.hidden_by(given.mask)
    markers = (
        None
        if given.markers is None
        else pixels.view("markers", pixels.array_of("markers", given.markers))
    )
    others = {
        str(name): pixels.view(
            f"measure[{name!r}]",
            pixels.array_of(f"measure[{name!r}]", array),
            may_have_channels=True,
        )
        for name, array in (given.measure or {}).items()
    }
    read = (values, *others.values(), *([markers] if markers else []))
    ids, written = arrays.result_array(
        run, image.array, pixels.shape, ID_TYPES[properties["IdType"]], out, read
    )

    prefix = prefix_of(properties, given.markers)
    images = _structs(values, placement.channel, placement.spatial, placement.batch)
    inputs, results = (Input * len(images))(), (Results * len(images))()
    for source, target, own, labels in zip(inputs, results, images, pixels.structs(written)):
        source.image = Image(placement.grid, own)
        setattr(target, "ids" if prefix == "Superpixel" else "regions", labels)
    for source, flags in zip(inputs, pixels.structs(hidden) if hidden else ()):
        source.image.hidden = flags
    for source, labels in zip(inputs, pixels.structs(markers) if markers else ()):
        source.markers = labels
    for source, *own_others in zip(inputs, *map(pixels.structs, others.values())) if others else ():
        source.measure(own_others)
    tables = [Tables(run, properties, target) for target in results]
    segment(run, inputs, results, properties)

    measured = [("", images[0].shape[0])]
    measured += [(name, inputs[0].others[i].shape[0]) for i, name in enumerate(others)]
    regions = [_flat_table(each.regions(prefix, measured), prefix, placement) for each in tables]
    return (
        image.medical.labels(ids) if image.medical else ids,
        _joined(regions, placement),
        _joined([each.borders() for each in tables], placement),
    )
