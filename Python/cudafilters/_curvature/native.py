"""The library's curvature."""

from __future__ import annotations

from ctypes import Structure, c_int

from .._core.library import Allocator, Array, library
from .._core.settings import Properties, SettingTable

TABLE = SettingTable(library.cfCurvatureSettings, {})

FIT, _, VTK = range(3)  # the values of the property Method

#: The name in VTK of each array of cfCurvatureArrays, in order.
ARRAY_NAMES = {
    "gaussian": "Gauss_Curvature",
    "mean": "Mean_Curvature",
    "maximum": "Maximum_Curvature",
    "minimum": "Minimum_Curvature",
    "clamped": "Clamped_Curvature",
    "flags": "Curvature_Flags",
    "maximum_direction": "Maximum_Direction",
    "minimum_direction": "Minimum_Direction",
    "shape_index": "Shape_Index",
    "curvedness": "Curvedness",
    "convex_radius": "Convex_Radius",
    "concave_radius": "Concave_Radius",
    "point_area": "Point_Area",
    "angle_defect": "Angle_Defect",
    "fit_radius": "Fit_Radius",
    "surface_type": "Surface_Type",
    "normals": "Normals",
}

#: The array of each value of the property CurvatureType.
QUANTITIES = ("gaussian", "mean", "maximum", "minimum")


class Mesh(Structure):
    _fields_ = tuple(
        (name, Array)
        for name in (
            "points",
            "connectivity",
            "offsets",
            "strip_connectivity",
            "strip_offsets",
            "normals",
        )
    )


class Results(Structure):
    _fields_ = (
        *((name, Array) for name in ARRAY_NAMES),
        ("direction_lines", Allocator),
        ("cross_count", c_int),
        ("crest_lines", Allocator),
    )


def results_for(properties: Properties, *, with_normals: bool) -> dict[str, tuple[str, int]]:
    """The type and the components of each array that the method gives."""
    results = dict.fromkeys(QUANTITIES, ("float64", 1))
    if properties["Method"] != VTK:
        results.update(clamped=("float64", 1), flags=("uint8", 1))
    if properties["Method"] == FIT:
        results.update(maximum_direction=("float32", 3), minimum_direction=("float32", 3))
        if with_normals:
            results.update(normals=("float32", 3))
    if properties["Method"] != VTK and properties["ComputeDescriptors"]:
        descriptors = ("shape_index", "curvedness", "convex_radius", "concave_radius")
        results.update(dict.fromkeys((*descriptors, "point_area", "angle_defect"), ("float64", 1)))
        results.update(surface_type=("uint8", 1))
        if properties["Method"] == FIT:
            results.update(fit_radius=("float64", 1))
    return results
