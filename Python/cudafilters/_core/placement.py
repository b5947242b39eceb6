"""What the axes of an array mean, and where its samples lie in the world.

The library's x is the axis that varies fastest, which is an array's last. Its y and z precede that.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Union

import numpy as np

from .arrays import Layout
from .grids import Affine, affine_of, grid_of, homogeneous, make_grid, per_axis
from .library import Grid
from .run import Error

ChannelAxis = Union[int, Literal["auto"], None]

#: RGB and RGBA.
COLOR_CHANNELS = (3, 4)


class Geometry(NamedTuple):
    """What a caller's arguments say of an array."""

    channel_axis: Any = "auto"
    axes: Any = None
    input_spacing: Any = None
    affine: Any = None
    #: Whether the caller counts x first, as medical images do, and not in the array's order.
    is_x_first: bool = False


def _axis(argument: str, axis: Any, count: int) -> int:
    if isinstance(axis, (tuple, list)) and len(axis) == 1:
        (axis,) = axis
    if not hasattr(axis, "__index__"):
        raise TypeError(f"{argument} holds {axis!r}, but an axis is an integer.")
    if not -count <= axis < count:
        raise ValueError(f"{argument} holds {axis}, but the array has {count} axes.")
    return operator.index(axis) % count


def _guess_channel(argument: str, layout: Layout) -> tuple[int | None, str | None]:
    """The channel axis, and a warning if another reading of the shape is as likely."""
    shape = layout.shape
    if len(shape) == 3 and shape[-1] in COLOR_CHANNELS:
        is_doubtful, other = layout.dtype != "uint8", "None for a volume"
    elif len(shape) == 4:
        is_doubtful, other = (
            shape[-1] > max(COLOR_CHANNELS),
            "their axis; resample and superpixels take a batch with axes=",
        )
    else:
        return None, None
    warning = (
        f"{argument} has the shape {shape}, whose last axis is taken for channels."
        f" Pass channel_axis=-1 if that is right, or else {other}."
    )
    return len(shape) - 1, warning if is_doubtful else None


class Placement:
    """The roles of an array's axes, and the grid of those in space."""

    def __init__(self, argument: str, layout: Layout, geometry: Geometry) -> None:
        shape = layout.shape
        self.channel: int | None = None
        self.warning = None
        if not isinstance(geometry.channel_axis, str) or geometry.channel_axis != "auto":
            if geometry.channel_axis is not None:
                self.channel = _axis("channel_axis", geometry.channel_axis, len(shape))
        elif geometry.axes is None:
            self.channel, self.warning = _guess_channel(argument, layout)

        others = [axis for axis in range(len(shape)) if axis != self.channel]
        named = others
        if geometry.axes is not None:
            axes = geometry.axes if np.ndim(geometry.axes) else [geometry.axes]
            named = [_axis("axes", axis, len(shape)) for axis in axes]
            if len(set(named) & set(others)) != len(named):
                raise ValueError(
                    f"axes is {geometry.axes!r}. Name each once, and not channel_axis."
                )
        if not 1 <= len(named) <= 3 or 0 in shape:
            raise ValueError(
                f"{argument} has the shape {shape}, but needs one to three axes in space,"
                " and none may be empty. For a batch, resample and superpixels take axes=."
            )
        #: The array's axes that are the library's x, y and z.
        self.spatial = tuple(reversed(named))
        #: The axes along which whole images follow each other.
        self.batch = tuple(axis for axis in others if axis not in named)
        #: The library's axis for each of the caller's values.
        self.order = list(range(len(named)))[:: 1 if geometry.is_x_first else -1]
        self.has_affine = geometry.affine is not None
        self._affine_size = (
            np.shape(geometry.affine)[0] if np.ndim(geometry.affine) else len(named) + 1
        )

        size = [*(shape[axis] for axis in self.spatial), 1, 1][:3]
        if self.has_affine and geometry.input_spacing is not None:
            raise TypeError("Give only one of affine and input_spacing.")
        if self.has_affine:
            self.grid = grid_of(
                "affine", size, self.reordered(homogeneous("affine", geometry.affine, len(named)))
            )
        else:
            spacing = 1 if geometry.input_spacing is None else geometry.input_spacing
            steps = self.per_axis("input_spacing", spacing, 1)
            if not np.isfinite(steps).all() or any(
                count > 1 and not step for count, step in zip(size, steps)
            ):
                raise Error(f"input_spacing is {spacing!r}. Give finite numbers other than 0.")
            self.grid = make_grid(size, spacing=steps)

    def per_axis(self, argument: str, values: Any, rest: Any) -> list[Any]:
        """For x, y and z, from the caller's order."""
        hint = "" if self.channel is None else " One axis holds channels; see channel_axis."
        return per_axis(argument, values, self.order, rest, hint)

    @property
    def permutation(self) -> list[int]:
        """Takes homogeneous coordinates from the caller's order to the library's, and back."""
        return [*self.order, *range(len(self.order), 4)]

    def reordered(self, matrix: Affine) -> Affine:
        """A matrix in the library's order from one in the caller's, or the other way round.

        The world's axes turn along with the array's, so that a diagonal matrix stays diagonal.
        """
        return matrix[np.ix_(self.permutation, self.permutation)]

    def grid_in_callers_world(self) -> Grid:
        """The grid in a world that is not reordered, in which a picture is no mirror image."""
        if not self.has_affine:
            return self.grid
        return grid_of("affine", self.grid.size[:], affine_of(self.grid)[self.permutation])

    def callers_affine(self, affine: Affine) -> Affine:
        """An affine of the library's, in the order and the size of the caller's own."""
        places = [*range(self._affine_size - 1), 3]
        return self.reordered(affine)[np.ix_(places, places)]

    def shape_on(self, size: Sequence[int], shape: Sequence[int]) -> tuple[int, ...]:
        """`shape`, with the lengths of its axes in space replaced by a grid's."""
        lengths = dict(zip(self.spatial, size))
        return tuple(lengths.get(axis, length) for axis, length in enumerate(shape))
