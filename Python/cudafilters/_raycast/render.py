"""Renders arrays and medical images, and holds the call that VTK's images share with them.

Besides those of the VTK class, the properties may hold ColorMap, a cfColorMap, and Views, with a
row of azimuth, elevation and zoom for each picture of a stack.
"""

from __future__ import annotations

from ctypes import pointer
from typing import Any

from .._core import arrays
from .._core.images import ArrayImage
from .._core.library import Image, library
from .._core.placement import Placement
from .._core.run import Error, Run
from .._core.settings import Properties
from .native import MAX_PICTURE_SIDE, SLICE, TABLE, Input, Picture, doubles
from .properties import camera_of, iso_values_of, property_of, slice_of


def require_picture_size(size: Any) -> None:
    if not all(0 < side <= MAX_PICTURE_SIDE for side in size):
        raise Error(
            f"ImageSize is {size[0]} x {size[1]}. Set both between 1 and {MAX_PICTURE_SIDE}."
        )


def render(run: Run, volume: Image, properties: Properties, picture: Picture) -> None:
    source = Input(volume)
    width, height = properties["ImageSize"]
    if (camera := properties["Camera"]) is not None:
        source.camera = pointer(camera_of(camera, width / height))
    if (look := properties["VolumeProperty"]) is not None:
        source.property = pointer(property_of(run, look, volume.values.shape[0]))
        properties = properties | {"IsoValues": properties.get("IsoValues") or iso_values_of(look)}
        if properties.get("BlendMode") == SLICE and not any(properties.get("SliceNormal", ())):
            properties |= slice_of(look)
    if "ColorMap" in properties:
        source.color_map = pointer(properties["ColorMap"])
    if "Views" in properties:
        source.views = doubles(properties["Views"].ravel().tolist())
    run.call(library.cfRaycast, source, picture, TABLE.settings(properties))


def render_array(run: Run, volume: ArrayImage, properties: Properties, out: Any) -> Any:
    voxels = arrays.view(run, "volume", volume.array)
    geometry = volume.geometry
    if len(voxels.layout.shape) == 3 and geometry.channel_axis == "auto":
        geometry = geometry._replace(channel_axis=None)
    placement = Placement("volume", voxels.layout, geometry)
    if placement.warning:
        run.warnings.append(placement.warning)
    values = voxels.layout.struct(placement.channel, placement.spatial, voxels.address)

    width, height = properties["ImageSize"]
    stack = (len(properties["Views"]),) if "Views" in properties else ()
    picture, written = arrays.result_array(
        run, volume.array, (*stack, height, width, 4), "uint8", out, (voxels,)
    )
    rgba = written.layout.struct(-1, (-2, -3, -4)[: 2 + len(stack)], written.address)
    # An array's rows go from the top down, and the library's from the bottom up.
    rgba.data += (height - 1) * rgba.strides[2]
    rgba.strides[2] *= -1
    render(run, Image(placement.grid_in_callers_world(), values), properties, Picture(rgba))
    return picture
