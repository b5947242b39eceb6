"""The arguments coordinates and displacement, as the library reads them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from .._core import arrays
from .._core.arrays import Layout, View, is_instance, item_size, library_of
from .._core.images import ArrayImage
from .._core.library import Array
from .._core.medical import as_medical
from .._core.run import Run


class Field(NamedTuple):
    """All about a warp's array but its address."""

    argument: str
    layout: Layout
    channel: int  #: the axis of the components
    is_x_first: bool  #: whether the other axes start with the library's x, or end with it
    has_x_component_first: bool

    @property
    def holds_indices(self) -> bool:
        return self.argument == "coordinates"

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its points, slowest axis first."""
        shape = [count for axis, count in enumerate(self.layout.shape) if axis != self.channel]
        return tuple(shape[::-1] if self.is_x_first else shape)

    def struct(self, shape: tuple[int, ...]) -> tuple[Array, int]:
        """The cfArray with its points in `shape`, and its first value's offset in bytes."""
        strides = list(self.layout.strides)
        components, step = self.layout.shape[self.channel], strides.pop(self.channel)
        points = self.layout._replace(
            shape=self.shape, strides=tuple(strides[::-1] if self.is_x_first else strides)
        ).reshaped(self.argument, shape)
        offset = 0 if self.has_x_component_first else (components - 1) * step
        layout = points._replace(
            shape=(*shape, components),
            strides=(*points.strides, step if self.has_x_component_first else -step),
        )
        spatial = tuple(range(len(shape)))[::-1]
        return layout.struct(len(shape), spatial), offset * item_size(layout.dtype)


def as_vector_image(displacement: Any) -> Any:
    """SimpleITK's displacement field, from an image or a transform; None for anything else."""
    if is_instance(displacement, "SimpleITK", "DisplacementFieldTransform"):
        return displacement.GetDisplacementField()
    return displacement if is_instance(displacement, "SimpleITK", "Image") else None


def view_field(run: Run, argument: str, field: Any, image: ArrayImage) -> tuple[Field, View]:
    """`field` is an array with an entry for each axis, or a vector image of SimpleITK."""
    is_x_first = image.medical is not None and image.medical.is_indexed_x_first
    if medical := as_medical(field):
        if (
            argument == "coordinates"
            or medical.is_indexed_x_first
            or not image.medical
            or is_x_first
        ):
            raise TypeError(
                f"{argument} is a {type(field).__name__}, but must be an array."
                " Only an image of SimpleITK takes a displacement field of SimpleITK."
            )
        values = arrays.view(run, argument, medical.array())
        channel = len(values.layout.shape) - 1
        return Field(argument, values.layout, channel, False, True), values
    if isinstance(field, (list, tuple)):
        field = np.asarray(field, float)
    if not library_of(field):
        raise TypeError(f"{argument} is a {type(field).__name__}, but must be an array.")
    shape: Any = getattr(field, "shape", ())
    if len(shape) > 1 and len(shape) - 1 > shape[0] > 0 and hasattr(field, "reshape"):
        # The points have more axes than the image. This copies them if those axes cannot be merged.
        field = field.reshape(shape[0], -1).reshape(shape)
    values = arrays.view(run, argument, field)
    if len(values.layout.shape) == 0 or 0 in values.layout.shape:
        raise ValueError(f"{argument} has the shape {values.layout.shape}, and so no points.")
    return Field(argument, values.layout, 0, is_x_first, is_x_first), values
