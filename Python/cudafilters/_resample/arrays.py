"""Resamples arrays and medical images."""

from __future__ import annotations

import math
import pickle
from typing import Any, NamedTuple

import numpy as np

from .._core import arrays
from .._core.arrays import Layout, View, item_size, library_of
from .._core.grids import Affine, affine_of, grid_of, homogeneous, make_grid, on_host
from .._core.images import ArrayImage, is_vtk_data
from .._core.library import Array, Grid, library
from .._core.medical import as_medical
from .._core.placement import COLOR_CHANNELS, Geometry, Placement
from .._core.run import Error, Run
from .._core.settings import Properties, switch
from .native import (
    ONTO_REFERENCE,
    TABLE,
    Batch,
    Input,
    Request,
    Role,
    argmax_type,
    make_input,
    output_grid,
    require_flat_axes_stay,
)
from .warps import Field, view_field

#: A call on the host with at most this many values takes about a millisecond.
_BRIEF_VALUES = 2**16

#: How many plans are remembered.
_MAX_REMEMBERED = 256


class _Like(NamedTuple):
    """What the argument `like` stands for: an array's shape, or a grid in the caller's order."""

    shape: tuple[int, ...]
    affine: Any = None


def _like_of(run: Run, like: Any, source: ArrayImage) -> _Like:
    if library_of(like):
        shape = tuple(
            like.shape if hasattr(like, "shape") else arrays.view(run, "like", like).layout.shape
        )
        return _Like(shape[::-1] if source.medical and source.medical.is_indexed_x_first else shape)
    if source.geometry.affine is None:
        raise TypeError(
            f"like is a {type(like).__name__}, but must be an array unless affine is given."
        )
    if isinstance(like, (tuple, list)) and len(like) == 2 and on_host("like", like[0]).ndim == 1:
        return _Like(tuple(on_host("like", like[0]).tolist()), like[1])
    if medical := as_medical(like):
        size, affine = medical.size, medical.affine_for(source.medical)
        is_reversed = not medical.is_indexed_x_first
        if is_reversed and not source.medical:
            run.warnings.append(
                "affine is taken to lead into SimpleITK's world (LPS), which mirrors nibabel's."
                " Pass like=(shape, affine) to be sure of it."
            )
    elif is_vtk_data(like, "vtkImageData"):
        from .._vtk import images

        grid = images.grid_of(like)
        size, affine, is_reversed = tuple(grid.size), affine_of(grid), True
    else:
        raise TypeError(
            f"like is a {type(like).__name__}, but must be an array, an image or (shape, affine)."
        )
    if (
        is_reversed and not source.medical
    ):  # an array takes the order that the image's own array has
        return _Like(size[::-1], _with_index_reversed(affine, len(size)))
    return _Like(size, affine)


def _with_index_reversed(affine: Affine, count: int) -> Affine:
    return affine[:, [*range(count)[::-1], *range(count, 4)]]


class _Launches(NamedTuple):
    """The library's calls for one layout of the output. They differ only in their addresses."""

    source: Input
    target: Array
    offsets: list[tuple[int, int]]  #: of the input and the output, in bytes


class _Plan:
    """All that does not depend on the arrays' addresses. Making it outlasts a small call."""

    def __init__(
        self,
        layout: Layout,
        geometry: Geometry,
        request: Request,
        like: _Like | None,
        transform: Affine | None,
        field: Field | None,
    ) -> None:
        if not isinstance(request.labels, (bool, np.bool_)):
            raise TypeError("For an array or a medical image, labels must be True or False.")
        self.layout = layout
        self.placement = placement = Placement("image", layout, geometry)
        if like is not None and like.affine is None:
            shape = self._spatial_part(like.shape)
            placement.per_axis("like's shape", shape, 1)
            request = request._replace(shape=shape)
        properties = request.properties(placement.per_axis, "faces")

        grid, reference, matrix = placement.grid, None, None
        if transform is not None and placement.has_affine:
            transform = placement.reordered(transform)
        if request.matrix is not None:
            if like is not None and like.affine is not None:
                raise TypeError(
                    "With matrix, like must be an array. For a change of world, use transform."
                )
            count = len(placement.spatial)
            transform = matrix = placement.reordered(
                homogeneous("matrix", request.matrix, count, is_scipys=True)
            )
            grid = make_grid(grid.size[:])
            reference = self._grid_with(
                properties.get("OutputDimensions", grid.size[:]), np.eye(4), "shape"
            )
        elif like is not None and like.affine is not None:
            affine = homogeneous("like's affine", like.affine, len(placement.spatial))
            size = placement.per_axis("like's shape", like.shape, 1)
            reference = self._grid_with(size, placement.reordered(affine), "like's affine")
        elif request.shape is not None:
            argument = "shape" if like is None else "like's shape"
            require_flat_axes_stay(
                argument, request.shape, grid.size, properties["OutputDimensions"]
            )

        if field is not None:
            size = self._size_of(field)
            if reference is None and "ResizeMethod" not in properties:
                reference = Grid.from_buffer_copy(grid)
                reference.size[:] = size

        self.settings = TABLE.settings(
            properties if reference is None else properties | ONTO_REFERENCE
        )
        self._source = make_input(grid, reference, transform)
        votes = bool(request.labels) or layout.dtype == "bool"
        self._reduces = bool(properties["Reduce"])
        self._channel = self._class_axis(votes) if self._reduces else placement.channel
        self._source.role = Role.LABELS if votes else self._role_for(properties)
        self._source.keeps_spacing = placement.has_affine or bool(request.return_affine)
        output = output_grid(self._source, self.settings)
        if math.prod(output.size[len(placement.spatial) :]) != 1:
            raise ValueError("The result has more axes than image. Add axes of length 1 to image.")

        self.dtype = (None if votes else request.output_type()[1]) or layout.dtype
        if self._reduces and self._channel is not None:
            self.dtype = argmax_type(layout.shape[self._channel], properties)
        self._set_shapes(output.size[:], field)
        self.affine = affine_of(output) if matrix is None else affine_of(placement.grid) @ matrix
        self.is_small = math.prod(layout.shape) + math.prod(self.shape) <= _BRIEF_VALUES
        self.has_mask = switch("compute_valid_point_mask", request.compute_valid_point_mask)
        self._launches: dict[Layout, _Launches] = {}

    def _size_of(self, field: Field) -> list[int]:
        """The size of a warp's grid. Surplus axes of coordinates are joined."""
        count, shape = len(self.placement.spatial), field.shape
        if field.layout.shape[field.channel] != count or not (
            field.holds_indices or len(shape) == count
        ):
            raise ValueError(
                f"{field.argument} has the shape {field.layout.shape}, but image has {count} axes"
                " in space. It needs an entry for each, at every point of the result."
            )
        last = shape[len(shape) - min(count - 1, len(shape)) :]
        joined = (math.prod(shape[: len(shape) - len(last)]), *last)
        return [*joined[::-1], 1, 1, 1][:3]

    def _class_axis(self, votes: bool) -> int:
        channel, batch = self.placement.channel, self.placement.batch
        axis = batch[0] if channel is None and len(batch) == 1 else channel
        if votes or axis is None or self.layout.shape[axis] < 2:
            raise ValueError(
                "reduce needs the probabilities of two classes or more."
                " Name their axis with channel_axis, and leave labels off."
            )
        return axis

    def _role_for(self, properties: Properties) -> Role:
        channels = 1 if self._channel is None else self.layout.shape[self._channel]
        if properties.get("TransformVectors"):
            is_reordered = self.placement.has_affine and self.placement.order[0] != 0
            if channels not in (3, 6, 9) or is_reordered:
                raise ValueError(
                    "transform_vectors needs 3 channels, or a tensor's 6 or 9, and no affine."
                )
            return Role.VECTORS if channels == 3 else Role.TENSORS
        if properties.get("AlphaWeighting"):
            if channels not in (2, 4):
                raise ValueError("alpha_weighting needs 2 or 4 channels. See channel_axis.")
            return Role.COLORS
        return Role.VALUES

    def _set_shapes(self, size: list[int], field: Field | None) -> None:
        """Sets the shapes of the result and its mask: for the caller, and with the input's axes."""
        spatial = self.placement.spatial
        lengths = list(self.placement.shape_on(size, self.layout.shape))
        #: What each of the input's axes becomes in the result.
        parts: list[tuple[int, ...]] = [(length,) for length in lengths]
        if self._reduces and self._channel is not None:
            lengths[self._channel], parts[self._channel] = 1, ()
        self.field_offset = 0
        if field is not None:
            if size != self._size_of(field):
                raise ValueError(
                    f"{field.argument} has the shape {field.layout.shape}, which does not fit the"
                    f" result's {tuple(lengths)}."
                )
            self._source.warp, self.field_offset = field.struct(tuple(size[::-1]))
            self._source.warp_holds_indices = field.holds_indices
            if len(field.shape) != len(spatial):
                if spatial != tuple(range(spatial[0], spatial[-1] - 1, -1)):
                    raise ValueError("With such coordinates, the axes in space must be adjacent.")
                for axis in spatial:
                    parts[axis] = field.shape if axis == spatial[-1] else ()
        self._lengths = tuple(lengths)
        self.shape = sum(parts, ())
        self._mask_lengths = tuple(n if i in spatial else 1 for i, n in enumerate(lengths))
        self.mask_shape = sum((part for i, part in enumerate(parts) if i in spatial), ())

    def mask_launch(self, mask: Layout) -> _Launches:
        source = Input.from_buffer_copy(self._source)
        source.role = Role.VALID_MASK
        target = mask.reshaped("The mask", self._mask_lengths).struct(None, self.placement.spatial)
        return _Launches(source, target, [(0, 0)])

    def _spatial_part(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """The axes in space of another array, which may have channels or a batch too."""
        spatial = self.placement.spatial
        if len(shape) == len(self.layout.shape):
            return tuple(shape[spatial[axis]] for axis in self.placement.order)
        return (
            shape[:-1] if len(shape) == len(spatial) + 1 and shape[-1] in COLOR_CHANNELS else shape
        )

    @staticmethod
    def _grid_with(size: Any, affine: Affine, argument: str) -> Grid:
        if min(size) < 1 or any(isinstance(count, float) for count in size):
            raise Error(f"The result's shape would hold {min(size)}. Give it positive integers.")
        return grid_of(argument, size, affine)

    def launches(self, output: Layout) -> _Launches:
        launches = self._launches.get(output)
        if launches is None:
            launches = self._make_launches(output.reshaped("out", self._lengths))
            self._launches = {output: launches}  # a loop gives its outputs one layout
        return launches

    def _make_launches(self, output: Layout) -> _Launches:
        layout, spatial = self.layout, self.placement.spatial
        others = [axis for axis in range(len(layout.shape)) if axis not in spatial]
        channel = self._channel
        if self._source.role == Role.VALUES and not self._reduces:
            # Channels give the results of a batch, so each axis takes the role that needs no copy.
            channel = next(
                (axis for axis in others if layout.strides[axis] == output.strides[axis] == 1), None
            )

        # Axes that continue each other in both arrays make one longer batch.
        batches: list[tuple[int, int, int]] = []
        for axis in reversed(
            [axis for axis in others if axis != channel and layout.shape[axis] > 1]
        ):
            count, strides = layout.shape[axis], (layout.strides[axis], output.strides[axis])
            if batches and strides == (
                batches[-1][0] * batches[-1][1],
                batches[-1][0] * batches[-1][2],
            ):
                batches[-1] = (count * batches[-1][0], *batches[-1][1:])
            else:
                batches.append((count, *strides))
        batches.sort(reverse=True)
        offsets = [(0, 0)]
        for count, from_stride, to_stride in batches[1:]:
            steps = from_stride * item_size(layout.dtype), to_stride * item_size(output.dtype)
            offsets = [
                (a + i * steps[0], b + i * steps[1]) for a, b in offsets for i in range(count)
            ]

        source = Input.from_buffer_copy(self._source)
        source.image.values = layout.struct(channel, spatial)
        source.batch = Batch(*batches[0]) if batches else Batch()
        return _Launches(source, output.struct(channel, spatial), offsets)


_plans: dict[bytes, _Plan] = {}


def _plan_for(
    layout: Layout,
    geometry: Geometry,
    request: Request,
    like: _Like | None,
    transform: Affine | None,
    field: Field | None,
) -> _Plan:
    warp = field and (field.argument, field.layout[:], field[2:])  # plain tuples pickle faster
    try:
        # Unlike a hash, a pickle tells 2 from 2.0, and has the present value of a list or tensor.
        key = pickle.dumps((layout[:], geometry[:], request[:], like, transform, warp))
    except (pickle.PicklingError, AttributeError, TypeError):
        return _Plan(layout, geometry, request, like, transform, field)  # which names the fault
    plan = _plans.get(key)
    if plan is None:
        if len(_plans) >= _MAX_REMEMBERED:
            _plans.clear()
        plan = _plans[key] = _Plan(layout, geometry, request, like, transform, field)
    return plan


def _launch(
    run: Run, plan: _Plan, launches: _Launches, inputs: tuple[View, ...], written: View
) -> None:
    """`inputs` has the image, and then the warp if there is one."""
    source, target = (
        Input.from_buffer_copy(launches.source),
        Array.from_buffer_copy(launches.target),
    )
    values = inputs[0]
    if len(inputs) > 1:
        source.warp.data = inputs[1].address + plan.field_offset
    only_queues = values.layout.is_on_gpu and written.layout.is_on_gpu and not run.waits
    for index, (from_offset, to_offset) in enumerate(launches.offsets):
        run.begin_part(index, len(launches.offsets))
        source.image.values.data, target.data = (
            values.address + from_offset,
            written.address + to_offset,
        )
        run.call(
            library.cfResample, source, target, plan.settings, is_brief=plan.is_small or only_queues
        )


def resample_array(
    run: Run,
    image: ArrayImage,
    request: Request,
    like: Any,
    transform: Affine | None,
    *,
    warp: tuple[str, Any] | None,
    out: Any,
) -> Any:
    """`warp` is the name of the argument that holds one, and its value."""
    inputs: tuple[View, ...] = (arrays.view(run, "image", image.array),)
    field = None
    if warp is not None:
        field, vectors = view_field(run, *warp, image)
        inputs += (vectors,)
        like = warp[1] if as_medical(warp[1]) else like
    target_grid = None if like is None else _like_of(run, like, image)
    plan = _plan_for(inputs[0].layout, image.geometry, request, target_grid, transform, field)
    if plan.placement.warning:
        run.warnings.append(plan.placement.warning)
    if image.medical and len(plan.mask_shape) != len(image.medical.size):
        raise ValueError("coordinates must have the image's number of axes. Else pass its array.")
    result, written = arrays.result_array(run, image.array, plan.shape, plan.dtype, out, inputs)
    _launch(run, plan, plan.launches(written.layout), inputs, written)
    results = [result]
    if plan.has_mask:
        dtype = "uint8" if image.medical else "bool"
        mask, written = arrays.result_array(run, image.array, plan.mask_shape, dtype, None, ())
        _launch(run, plan, plan.mask_launch(written.layout), inputs, written)
        results.append(mask)

    if image.medical:
        results = [image.medical.result(each, plan.affine) for each in results]
    if request.return_affine:
        affine = plan.placement.callers_affine(plan.affine)
        if image.medical and not image.medical.is_indexed_x_first:
            affine = _with_index_reversed(affine, len(image.medical.size))  # to suit its array
        results.append(affine)
    return tuple(results) if len(results) > 1 else results[0]
