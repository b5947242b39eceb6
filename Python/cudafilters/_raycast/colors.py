"""Colours and colour maps, in the ways that matplotlib's users name them."""

from __future__ import annotations

import contextlib
import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.grids import on_host
from .._core.settings import numbers
from .color_tables import COLOR_TABLES
from .native import ColorMap, TransferFunction, doubles

_COLORS = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#008000",
    "blue": "#0000ff",
    "lime": "#00ff00",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "yellow": "#ffff00",
    "orange": "#ffa500",
}


def _from_hex(digits: str) -> NDArray[Any]:
    return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, 3) / 255


def color_of(argument: str, color: Any) -> Any:
    """Red, green and blue for a name. Anything else is returned as it is."""
    if not isinstance(color, str):
        return color
    code = _COLORS.get(color.lower(), color)
    if re.fullmatch("#[0-9a-fA-F]{6}", code):
        return _from_hex(code[1:])[0]
    with contextlib.suppress(ImportError, ValueError):
        import matplotlib.colors

        *rgb, alpha = matplotlib.colors.to_rgba(color)
        if alpha == 1:
            return rgb
    raise ValueError(
        f'{argument} is {color!r}. Give three numbers, "#rrggbb" or one of {", ".join(_COLORS)};'
        " other opaque colours need matplotlib."
    )


def rgb_of(argument: str, color: Any) -> list[float]:
    """Red, green and blue for a name or three numbers."""
    rgb = numbers(argument, color_of(argument, color))
    if len(rgb) != 3 or not all(0 <= part <= 1 for part in rgb):
        raise ValueError(f"{argument} holds {color!r}. Give a name, or three numbers from 0 to 1.")
    return rgb


def _colors_of(cmap: Any) -> NDArray[Any]:
    """A row of red, green and blue for each of a colour map's even steps."""
    if isinstance(cmap, str):
        if table := COLOR_TABLES.get(cmap.removesuffix("_r")):
            return _from_hex(table)[:: -1 if cmap.endswith("_r") else 1]
        with contextlib.suppress(ImportError, KeyError):
            import matplotlib

            return _colors_of(matplotlib.colormaps[cmap])
        raise ValueError(
            f"cmap is {cmap!r}. Choose gray, magma or viridis,"
            " or with matplotlib installed one of its maps."
        )
    if callable(cmap):
        cmap = cmap(np.linspace(0, 1, 256))
    if isinstance(cmap, (list, tuple)):
        cmap = [numbers("cmap", color_of("cmap", each))[:3] for each in cmap]
    colors = on_host("cmap", cmap)
    if colors.shape[1:] not in ((3,), (4,)) or colors.dtype.kind not in "iuf" or len(colors) == 0:
        raise TypeError("cmap must be a name, a Colormap of matplotlib or a list of colours.")
    if not ((colors >= 0) & (colors <= 1)).all():
        raise ValueError("cmap holds a colour outside 0 to 1.")
    return colors[:, :3]


def _opacity_of(opacity: Any) -> TransferFunction:
    flat = numbers("opacity", opacity)
    pairs = np.array(
        [[0, *flat]] if on_host("opacity", opacity).ndim == 0 else on_host("opacity", opacity),
        float,
    )
    if pairs.shape[1:] != (2,) or len(pairs) == 0 or not np.isfinite(pairs).all():
        raise ValueError(f"opacity is {opacity!r}. Give pairs of a value and its opacity.")
    if not ((pairs[:, 1] >= 0) & (pairs[:, 1] <= 1)).all():
        raise ValueError(f"opacity is {opacity!r}, but each opacity must be from 0 to 1.")
    nodes, results = pairs[np.argsort(pairs[:, 0], kind="stable")].T.tolist()
    return TransferFunction(len(nodes), doubles(nodes), doubles(results))


def color_map_of(cmap: Any, clim: Any, opacity: Any) -> ColorMap | None:
    """None if none of the three arguments is given."""
    if cmap is None and clim is None and opacity is None:
        return None
    color_map = ColorMap()
    if cmap is not None:
        colors = _colors_of(cmap)
        color_map.color_count, color_map.colors = len(colors), doubles(colors.ravel().tolist())
    if clim is not None:
        limits = numbers("clim", clim)
        if len(limits) != 2 or not 0 < limits[1] - limits[0] < math.inf:
            raise ValueError(f"clim is {clim!r}. Give a lower and then a higher number.")
        color_map.limits = tuple(limits)
    if opacity is not None:
        color_map.opacity = _opacity_of(opacity)
    return color_map
