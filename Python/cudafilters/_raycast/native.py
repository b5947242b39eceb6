"""The library's ray caster."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import CFUNCTYPE, POINTER, Structure, c_double, c_int, c_int64, c_void_p
from typing import Any

from .._core.library import Array, Image, Setting, library
from .._core.settings import SettingTable

TABLE = SettingTable(
    library.cfRaycastSettings,
    {
        "UpAxis": "up",
        "ImageSize": "shape",
        "Scalars": "scalars",
        "ChannelColors": "colors",
        "ChannelWindows": "clim",
        "LabelArrayName": "labels",
        "LabelOpacities": "label_opacity",
        "CroppingRegionPlanes": "crop",
    },
)

MAX_PICTURE_SIDE = 32768

SLICE = TABLE.declared["BlendMode"].choices.index(b"Slice")
PATH_TRACED = TABLE.declared["Lighting"].choices.index(b"PathTraced")

Evaluate = CFUNCTYPE(None, c_void_p, POINTER(c_double), c_int64, POINTER(c_double))


def doubles(numbers: Sequence[float]) -> Any:
    return (c_double * len(numbers))(*numbers)


class Camera(Structure):
    _fields_ = (
        ("position", c_double * 3),
        ("focal_point", c_double * 3),
        ("view_up", c_double * 3),
        ("view_angle", c_double),
        ("is_parallel", c_int),
        ("parallel_scale", c_double),
        ("window_center", c_double * 2),
    )


class TransferFunction(Structure):
    _fields_ = (
        ("node_count", c_int),
        ("nodes", POINTER(c_double)),
        ("results", POINTER(c_double)),
        ("evaluate", Evaluate),
    )


class ColorMap(Structure):
    _fields_ = (
        ("color_count", c_int),
        ("colors", POINTER(c_double)),
        ("limits", c_double * 2),
        ("opacity", TransferFunction),
    )


class ComponentProperty(Structure):
    _fields_ = (
        ("color", TransferFunction),
        ("opacity", TransferFunction),
        ("gradient_opacity", TransferFunction),
        ("unit_distance", c_double),
        ("is_shaded", c_int),
        *(
            (name, c_double)
            for name in ("ambient", "diffuse", "specular", "specular_power", "weight")
        ),
    )


MAGNITUDE, ONE_COMPONENT, INDEPENDENT, DEPENDENT = range(4)  # cfComponentMode


class VolumeProperty(Structure):
    _fields_ = (
        ("components", ComponentProperty * 4),
        ("mode", c_int),
        ("component", c_int),
        ("is_nearest", c_int),
    )


class Layer(Structure):
    _fields_ = (
        ("volume", Image),
        ("is_labels", c_int),
        ("property", POINTER(VolumeProperty)),
        ("color_map", POINTER(ColorMap)),
        ("transfer_function_2d", Array),
        ("fitted_to", Array),
        ("settings", POINTER(Setting)),
    )


class Scene(Structure):
    _fields_ = (
        ("layers", POINTER(Layer)),
        ("layer_count", c_int),
        ("camera", POINTER(Camera)),
        ("views", POINTER(c_double)),  # the azimuth, elevation and zoom of each picture
        ("environment", Array),
    )


class Picture(Structure):
    _fields_ = (("rgba", Array), ("depth", Array))
