"""Fits a new ray caster's custom camera and volume property to its input.

The compiled plugin does this in an initialisation helper, which cannot be written in Python.
"""

from __future__ import annotations

import functools
import math
from typing import Any

from paraview.modules.vtkRemotingServerManager import vtkSMPropertyHelper, vtkSMProxyManager
from paraview.modules.vtkRemotingViews import (
    vtkSMTransferFunctionManager,
    vtkSMTransferFunctionProxy,
)
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes


def _custom_proxy(raycast: Any, name: str) -> Any:
    choices = raycast.GetProperty(name).FindDomain("vtkSMProxyListDomain")
    return choices.FindProxy("cudafilters_raycast", name.rstrip("234"))


def _input_information(raycast: Any, index: int = 0) -> Any:
    """The data information of an input, or None if it has no cells."""
    helper = vtkSMPropertyHelper(raycast, "FurtherInputs" if index else "Input")
    index = max(index - 1, 0)
    source = helper.GetAsProxy(index) if index < helper.GetNumberOfElements() else None
    if source is None:
        return None
    source.UpdatePipeline()
    data = source.GetDataInformation(helper.GetOutputPort(index))
    return data if data.GetNumberOfCells() > 0 else None


def _diagonal_of(data: Any) -> float:
    bounds = data.GetBounds()
    return math.dist(bounds[::2], bounds[1::2])


def _fit_camera(camera: Any, data: Any) -> None:
    # From a distance of twice its diameter, the bounding sphere just fits in a view angle of 30°.
    bounds, diameter = data.GetBounds(), _diagonal_of(data)
    x, y, z = ((low + high) / 2 for low, high in zip(bounds[::2], bounds[1::2]))
    vtkSMPropertyHelper(camera, "FocalPoint").Set([x, y, z], 3)
    vtkSMPropertyHelper(camera, "Position").Set([x, y, z + 2 * diameter], 3)
    vtkSMPropertyHelper(camera, "ParallelScale").Set(diameter / 2)
    camera.UpdateVTKObjects()


def _array_information(raycast: Any, data: Any) -> Any:
    """Of the array that is chosen, or else of the one that the filter would take."""
    scalars = vtkSMPropertyHelper(raycast, "Scalars")
    name = scalars.GetInputArrayNameToProcess()
    if name and (array := data.GetArrayInformation(name, scalars.GetInputArrayAssociation())):
        return array
    sides = data.GetPointDataInformation(), data.GetCellDataInformation()
    active = [side.GetAttributeInformation(vtkDataSetAttributes.SCALARS) for side in sides]
    first = [side.GetArrayInformation(0) for side in sides if side.GetNumberOfArrays()]
    return next((array for array in (*active, *first) if array is not None), None)


def _fit_property(raycast: Any, index: int, property_name: str) -> None:
    data = _input_information(raycast, index)
    array = None if data is None else _array_information(raycast, data)
    if array is None:
        return
    name = array.GetName()
    maps, proxies = vtkSMTransferFunctionManager(), raycast.GetSessionProxyManager()
    colors, opacities = (
        maps.GetColorTransferFunction(name, proxies),
        maps.GetOpacityTransferFunction(name, proxies),
    )
    low, high = array.GetComponentFiniteRange(-1 if array.GetNumberOfComponents() > 1 else 0)
    # Maps that are already in use keep their ranges.
    if not vtkSMPropertyHelper(colors, "ScalarRangeInitialized").GetAsInt() and low <= high:
        for function in (colors, opacities):
            vtkSMTransferFunctionProxy.RescaleTransferFunction(function, low, high, False)
    look = _custom_proxy(raycast, property_name)
    vtkSMPropertyHelper(look, "Color").Set(colors)
    vtkSMPropertyHelper(look, "ScalarOpacity").Set(opacities)
    # The opacity's unit distance is about a voxel's diagonal, as for ParaView's Volume.
    vtkSMPropertyHelper(look, "ScalarOpacityUnitDistance").Set(
        _diagonal_of(data) / data.GetNumberOfCells() ** (1 / 3)
    )
    look.UpdateVTKObjects()


def _fit_properties(raycast: Any) -> None:
    for index, number in enumerate(("", 2, 3, 4)):
        _fit_property(raycast, index, f"VolumeProperty{number}")


def _fit(raycast: Any) -> None:
    data = _input_information(raycast)
    if data is None:
        return
    _fit_camera(_custom_proxy(raycast, "Camera"), data)
    _fit_properties(raycast)
    for name in ("Scalars", "FurtherInputs"):
        raycast.GetProperty(name).AddObserver(
            "ModifiedEvent", lambda changed, _: _fit_properties(changed.GetParent())
        )


def _on_register(manager: Any, _event: str) -> None:
    """Python is not told which proxy is new. One from a state file has its colour map already."""
    proxies = manager.GetActiveSessionProxyManager()
    if proxies is None or proxies.GetInLoadXMLState():
        return
    for index in range(proxies.GetNumberOfProxies("sources")):
        proxy = proxies.GetProxy("sources", proxies.GetProxyName("sources", index))
        if proxy.GetXMLName() == "CudaVolumeRaycast" and not hasattr(proxy, "is_fitted"):
            proxy.is_fitted = True  # first, since fitting registers the colour maps
            look = _custom_proxy(proxy, "VolumeProperty")
            if look and vtkSMPropertyHelper(look, "Color").GetAsProxy() is None:
                _fit(proxy)


@functools.cache
def watch() -> None:
    """Starts to fit each ray caster as it is made."""
    vtkSMProxyManager.GetProxyManager().AddObserver("RegisterEvent", _on_register)
