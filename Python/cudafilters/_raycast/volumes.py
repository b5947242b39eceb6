"""From the keywords that describe one volume to its properties.

Besides those of the VTK class, a volume's properties may hold ColorMap, a cfColorMap; Labels and
FittedTo, which are data like the volume's own; and IsLabels, if it has labels in place of values.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import is_instance, library_of
from .._core.grids import Numbers, PerAxis
from .._core.images import ArrayImage, as_array_image, refuse, refuse_scalars
from .._core.medical import MedicalImage
from .._core.placement import ChannelAxis, Geometry
from .._core.settings import Properties, numbers
from .colors import color_map_of, rgb_of
from .native import TABLE

BlendMode = Literal[
    "composite",
    "maximum_intensity",
    "mip",
    "minimum_intensity",
    "minip",
    "average_intensity",
    "additive",
    "iso_surface",
    "slice",
]

_BLEND_MODES = {"mip": "maximum_intensity", "minip": "minimum_intensity"}


class Look(TypedDict, total=False):
    """The keywords of raycast() that each volume has for itself."""

    preset: Literal["auto", "bone", "skin", "xray"]
    fit_to: Any
    cmap: Any
    clim: Numbers | Sequence[Numbers | None] | None
    opacity: Sequence[Numbers] | NDArray[Any] | float | None
    gradient_opacity: Sequence[Numbers] | NDArray[Any] | None
    colors: Sequence[Numbers | str] | NDArray[Any] | None
    volume_property: Any
    labels: Any
    label_colors: Mapping[Any, Numbers | str] | None
    label_opacity: Mapping[Any, float] | float | None
    blend_mode: BlendMode
    iso_values: Numbers
    scalars: str | None
    channel_axis: ChannelAxis
    input_spacing: PerAxis | None
    affine: Any


class Volume(NamedTuple):
    data: Any  #: an ArrayImage, or VTK's data
    properties: Properties


def vtk_object(argument: str, value: Any, kind: str) -> Any:
    if value is not None and not is_instance(value, "vtkmodules.vtkRenderingCore", kind):
        raise TypeError(f"{argument} is {value!r}, but must be a {kind}.")
    return value


def _has_several_windows(clim: Any) -> bool:
    if isinstance(clim, (list, tuple)):
        return any(each is None or np.ndim(each) > 0 for each in clim)
    return bool(np.ndim(clim) > 1)


def _channel_properties(colors: Any, clim: Any) -> Properties:
    if colors is not None and (
        not isinstance(colors, (list, tuple, np.ndarray)) or not len(colors)
    ):
        raise TypeError(f"colors is {colors!r}, but must be a list with a colour for each channel.")
    windows: list[float] = []
    for window in clim if _has_several_windows(clim) else [clim]:
        ends = [0.0, 0.0] if window is None else numbers("clim", window)
        if len(ends) != 2 or (window is not None and not ends[0] < ends[1]):
            raise ValueError(f"clim holds {window!r}. Give a lower and then a higher number.")
        windows += ends
    rows = () if colors is None else colors
    return {
        "ChannelColors": [part for color in rows for part in rgb_of("colors", color)],
        "ChannelWindows": windows,
    }


def _color_properties(look: Look) -> Properties:
    """One of the three ways to colour a volume, or else none, for the preset."""
    colors, clim = look.get("colors"), look.get("clim")
    cmap, opacity = look.get("cmap"), look.get("opacity")
    given = vtk_object("volume_property", look.get("volume_property"), "vtkVolumeProperty")
    if colors is not None or _has_several_windows(clim):
        if any(each is not None for each in (cmap, opacity, given)):
            raise TypeError("cmap, opacity and volume_property are not for channels.")
        return _channel_properties(colors, clim)
    if (color_map := color_map_of(cmap, clim, opacity)) is None:
        return {"VolumeProperty": given}
    if given is not None:
        raise TypeError("cmap, clim and opacity are not for a volume_property, which has its own.")
    return {"ColorMap": color_map}


def _label_properties(colors: Any, opacity: Any) -> Properties:
    if colors is not None and not isinstance(colors, Mapping):
        raise TypeError(f'label_colors is {colors!r}, but must be a dict such as {{3: "blue"}}.')
    properties: Properties = {
        "LabelColors": [
            number
            for label, color in (colors or {}).items()
            for number in (*numbers("label_colors", label), *rgb_of("label_colors", color))
        ]
    }
    if isinstance(opacity, Mapping):
        properties["LabelOpacities"] = numbers("label_opacity", list(opacity.items()))
    elif opacity is not None:
        properties["LabelOpacity"] = TABLE.declared["LabelOpacity"].value_of(
            "label_opacity", opacity
        )
    return properties


def _in_world_of(first: MedicalImage | None, data: Any) -> Any:
    """nibabel and ITK have different worlds, and the first volume's counts."""
    if isinstance(data, ArrayImage) and data.medical:
        return data._replace(geometry=data.geometry._replace(affine=data.medical.affine_for(first)))
    return data


def _companion_of(argument: str, value: Any, volume: Any) -> Any:
    """Data that goes with a volume. A plain array takes the volume's geometry."""
    if isinstance(volume, ArrayImage) and library_of(value):
        is_transposed = volume.medical and volume.medical.is_indexed_x_first
        return ArrayImage(np.transpose(value) if is_transposed else value, volume.geometry)
    data = as_array_image(argument, value, Geometry(), None, takes_meshes=True) or value
    is_medical = isinstance(volume, ArrayImage) and volume.medical is not None
    if isinstance(data, ArrayImage) != isinstance(volume, ArrayImage) or (
        isinstance(data, ArrayImage) and not is_medical
    ):
        raise TypeError(
            f"{argument} is a {type(value).__name__}, but must be of the volume's kind."
        )
    return data


def _flat_pairs(argument: str, pairs: Any) -> list[float]:
    flat = numbers(argument, pairs)
    if np.shape(pairs)[1:] != (2,):
        raise ValueError(f"{argument} is {pairs!r}. Give pairs of numbers.")
    return flat


def volume_of(value: Any, look: Look, out: Any = None, first: Volume | None = None) -> Volume:
    """`first` is the picture's first volume, unless this is the one."""
    labels = look.get("labels")
    is_labels = value is None and labels is not None
    if is_labels:
        value, labels = labels, None
    geometry = Geometry(
        look.get("channel_axis", "auto"), None, look.get("input_spacing"), look.get("affine")
    )
    data = as_array_image("volume", value, geometry, out, takes_meshes=True) or value
    world = getattr(first.data if first else data, "medical", None)
    blend_mode = look.get("blend_mode", "composite")
    properties = TABLE.properties(
        preset=look.get("preset", "auto"),
        blend_mode=_BLEND_MODES.get(str(blend_mode).lower(), blend_mode),
        iso_values=look.get("iso_values"),
    )
    properties |= _color_properties(look)
    properties |= _label_properties(look.get("label_colors"), look.get("label_opacity"))
    if (pairs := look.get("gradient_opacity")) is not None:
        properties["GradientOpacity"] = _flat_pairs("gradient_opacity", pairs)
    if (fitted := look.get("fit_to")) is not None:
        if properties.get("VolumeProperty") is not None:
            raise TypeError("fit_to is not for a volume_property, which fits nothing.")
        properties["FittedTo"] = _companion_of("fit_to", fitted, data)

    if isinstance(data, ArrayImage):
        refuse_scalars(look.get("scalars"))
        refuse("the images of VTK and PyVista", **{"A name in labels": isinstance(labels, str)})
    else:
        from .._vtk.images import selection

        properties["Scalars"] = selection(data, look.get("scalars"))
    if isinstance(labels, str):
        properties["LabelArrayName"] = labels
    elif labels is not None:
        properties["Labels"] = _in_world_of(world, _companion_of("labels", labels, data))
    elif is_labels:
        properties["IsLabels"] = True
    elif properties.get("VolumeProperty") is None:
        refuse(
            "labels", label_colors=look.get("label_colors"), label_opacity=look.get("label_opacity")
        )
    return Volume(_in_world_of(world, data), properties)


def overlays_of(overlays: Any, look: Look, first: Volume) -> list[Volume]:
    """Each overlay is a volume, or a dict of "volume" and its own keywords."""
    if not isinstance(overlays, (list, tuple)):
        raise TypeError(f"overlays is a {type(overlays).__name__}, but must be a list.")
    volumes = []
    for overlay in overlays:
        own: Any = dict(overlay) if isinstance(overlay, dict) else {"volume": overlay}
        value = own.pop("volume", None)
        if unknown := own.keys() - Look.__annotations__.keys():
            raise TypeError(
                f"An overlay has {', '.join(sorted(map(str, unknown)))}, but takes only volume, "
                f"{', '.join(Look.__annotations__)}."
            )
        own.setdefault("blend_mode", look["blend_mode"])
        is_slice = str(own["blend_mode"]).lower() == "slice" and own.get("colors") is None
        ends = list(own["clim"]) if np.iterable(own.get("clim")) else []
        if is_slice and own.get("opacity") is None and list(map(np.isscalar, ends)) == [True, True]:
            own["opacity"] = [(ends[0], 0), (ends[1], 1)]
        follows_array = isinstance(first.data, ArrayImage) and not first.data.medical
        if library_of(value) and follows_array and not own.keys() & {"input_spacing", "affine"}:
            own |= {"input_spacing": look["input_spacing"], "affine": look["affine"]}
        volumes.append(volume_of(value, own, first=first))
    return volumes
