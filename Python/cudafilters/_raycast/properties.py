"""Reads a vtkCamera, a vtkVolumeProperty and a vtkTexture by their methods. It imports no VTK."""

from __future__ import annotations

import ctypes
import math
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray

from .._core.run import Error, Run
from .._core.settings import Properties
from . import native

#: vtkVolumeProperty makes a function with these nodes as soon as anything asks for a missing one.
_DEFAULT_NODES = [0, 1024]


def camera_of(camera: Any, aspect: float) -> native.Camera:
    angle = camera.GetViewAngle()
    if camera.GetUseHorizontalViewAngle():
        angle = 2 * math.degrees(math.atan(math.tan(math.radians(angle / 2)) / aspect))
    return native.Camera(
        camera.GetPosition(),
        camera.GetFocalPoint(),
        camera.GetViewUp(),
        angle,
        camera.GetParallelProjection(),
        camera.GetParallelScale(),
        camera.GetWindowCenter(),
    )


def _nodes_of(function: Any) -> list[float]:
    node = [0.0] * (6 if function.IsA("vtkColorTransferFunction") else 4)
    nodes = []
    for index in range(function.GetSize()):
        function.GetNodeValue(index, node)
        nodes.append(node[0])
    return nodes


def _function_of(
    run: Run, function: Any, at: Callable[[float], list[float]]
) -> native.TransferFunction:
    """VTK itself evaluates the function, so its colour space, sharpness and steps all count."""

    def evaluate(_user: int, values: Any, count: int, results: Any) -> None:
        numbers = native.doubles([number for value in values[:count] for number in at(value)])
        ctypes.memmove(results, numbers, ctypes.sizeof(numbers))

    nodes = _nodes_of(function)
    return native.TransferFunction(
        len(nodes), native.doubles(nodes), None, native.Evaluate(run.guarded(evaluate))
    )


def _piecewise(run: Run, function: Any, repeats: int = 1) -> native.TransferFunction:
    return _function_of(run, function, lambda value: [function.GetValue(value)] * repeats)


def _colors_of(run: Run, look: Any, index: int) -> native.TransferFunction:
    # Asking a property for the kind of colour function that it does not use would switch it over.
    if look.GetColorChannels(index) == 1:
        return _piecewise(run, look.GetGrayTransferFunction(index), repeats=3)
    colors = look.GetRGBTransferFunction(index)
    colors.Build()

    def color_at(value: float) -> list[float]:
        color = [0.0] * 3
        colors.GetColor(value, color)
        return color

    return _function_of(run, colors, color_at)


def _component_of(run: Run, look: Any, index: int) -> native.ComponentProperty:
    uses_gradient = look.HasGradientOpacity(index) and not look.GetDisableGradientOpacity(index)
    return native.ComponentProperty(
        _colors_of(run, look, index),
        _piecewise(run, look.GetScalarOpacity(index)),
        _piecewise(run, look.GetGradientOpacity(index))
        if uses_gradient
        else native.TransferFunction(),
        look.GetScalarOpacityUnitDistance(index),
        look.GetShade(index),
        look.GetAmbient(index),
        look.GetDiffuse(index),
        look.GetSpecular(index),
        look.GetSpecularPower(index),
        look.GetComponentWeight(index),
    )


def _has_functions_for(look: Any, index: int) -> bool:
    return bool(look.GetColorChannels(index) != 1) or any(
        _nodes_of(function) != _DEFAULT_NODES or function.GetValue(_DEFAULT_NODES[-1]) != 1
        for function in (look.GetGrayTransferFunction(index), look.GetScalarOpacity(index))
    )


def _mode_of(look: Any) -> tuple[int, int]:
    """The cfComponentMode for an array of several components, and the one that it may choose."""
    if not look.GetIndependentComponents():
        return native.DEPENDENT, 0
    if _has_functions_for(look, 1):
        return native.INDEPENDENT, 0
    if look.GetColorChannels() != 3:
        return native.ONE_COMPONENT, 0
    colors = look.GetRGBTransferFunction()
    takes_one = colors.GetVectorMode() == colors.COMPONENT
    return native.ONE_COMPONENT if takes_one else native.MAGNITUDE, colors.GetVectorComponent()


def property_of(run: Run, look: Any, components: int) -> native.VolumeProperty:
    """Also warns of the property's settings that the ray caster lacks."""
    if look.GetUseClippedVoxelIntensity():
        run.warnings.append(
            "The ray caster ignores UseClippedVoxelIntensity, so a cut is lit like its inside."
        )
    mode, component = _mode_of(look) if components > 1 else (native.MAGNITUDE, 0)
    used = range(min(components, 4) if mode == native.INDEPENDENT else 1)
    is_nearest = look.GetInterpolationTypeAsString().startswith("Nearest")
    return native.VolumeProperty(
        tuple(_component_of(run, look, index) for index in used), mode, component, is_nearest
    )


def transfer_2d_of(run: Run, look: Any) -> NDArray[np.float32] | None:
    """The rows, columns and RGBA of the property's 2D transfer function, if it uses one."""
    if look.GetTransferFunctionMode() != look.TF_2D:
        return None
    image = look.GetTransferFunction2D()
    table = None if image is None else image.GetPointData().GetScalars()
    if table is None or table.GetNumberOfComponents() != 4 or table.GetNumberOfTuples() == 0:
        run.warnings.append(
            "The property's 2D transfer function is no image of RGBA,"
            " so its colour and opacity functions are used."
        )
        return None
    return np.array(memoryview(table), np.float32).reshape(-1, image.GetDimensions()[0], 4)


def environment_of(texture: Any) -> NDArray[Any]:
    """The rows from the bottom up, columns and components of a vtkTexture's picture."""
    if texture.GetNumberOfInputConnections(0):
        texture.GetInputAlgorithm().Update()
    image = texture.GetInput()
    colors = None if image is None else image.GetPointData().GetScalars()
    if colors is None or texture.GetCubeMap():
        raise Error(
            "The environment texture is a cube map, or has no picture. Give an equirectangular one."
        )
    shape = (-1, image.GetDimensions()[0], colors.GetNumberOfComponents())
    return np.array(memoryview(colors)).reshape(shape)


def categories_of(look: Any) -> Properties | None:
    """LabelColors and LabelOpacities, if the property's colour map is categorical."""
    if look.GetColorChannels() != 3 or not look.GetRGBTransferFunction().GetIndexedLookup():
        return None
    colors = look.GetRGBTransferFunction()
    colors.Build()
    lists: Properties = {"LabelColors": [], "LabelOpacities": []}
    for index in range(colors.GetNumberOfAnnotatedValues()):
        label, rgba = colors.GetAnnotatedValue(index).ToDouble(), [0.0] * 4
        colors.GetIndexedColor(index, rgba)
        if not colors.IsA("vtkDiscretizableColorTransferFunction"):
            rgba[3] = look.GetScalarOpacity().GetValue(label)
        lists["LabelColors"] += [label, *rgba[:3]]
        if label != 0 or rgba[3] < 1:  # an opaque background would hide all else
            lists["LabelOpacities"] += [label, rgba[3]]
    return lists


def plane_of(plane: Any) -> list[float]:
    """A point and the normal. ParaView's planes have an offset from their origin."""
    origin, normal = np.array(plane.GetOrigin()), np.array(plane.GetNormal())
    offset = plane.EvaluateFunction(*origin) / (normal @ normal) if normal.any() else 0
    return [*(origin - offset * normal), *normal]


def slice_of(look: Any) -> Properties:
    plane = look.GetSliceFunction()
    if plane is None:
        return {}
    if not plane.IsA("vtkPlane"):
        raise Error(f"The SliceFunction is a {plane.GetClassName()}. Give it a vtkPlane.")
    if not any(plane.GetNormal()):
        raise Error("The slice's normal has the length 0. Give it a unit vector.")
    numbers = plane_of(plane)
    return {"SliceOrigin": numbers[:3], "SliceNormal": numbers[3:]}


def iso_values_of(look: Any) -> list[float]:
    values = look.GetIsoSurfaceValues()
    return [values.GetValue(index) for index in range(values.GetNumberOfContours())]
