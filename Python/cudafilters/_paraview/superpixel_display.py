"""Shows CUDA Turbopix's first result well: a picture under its outlines, or a slice of a volume.

Plugin/Window/pqCudaSuperpixelDisplay.cxx does the same for the compiled plugin.
"""

from __future__ import annotations

import functools
import inspect
from typing import Any

from paraview.modules.vtkRemotingServerManager import vtkSMPropertyHelper
from vtkmodules.vtkCommonCore import VTK_UNSIGNED_CHAR
from vtkmodules.vtkCommonDataModel import vtkDataObject

from .._core.placement import COLOR_CHANNELS
from . import views

_IMAGE, _OUTLINES = 0, 1


def _is_scripted() -> bool:
    """Whether Python code other than this package's has caused the present event."""
    package = __name__.partition(".")[0]
    modules = (each.frame.f_globals.get("__name__", "") for each in inspect.stack(0))
    return any(module.partition(".")[0] != package for module in modules)


def _turn_off_lighting(display: Any) -> None:
    vtkSMPropertyHelper(display, "Ambient").Set(1.0)
    vtkSMPropertyHelper(display, "Diffuse").Set(0.0)


def _show_image(display: Any, turbopix: Any, data: Any, *, is_volume: bool) -> None:
    on_cells = data.GetArrayInformation("Superpixel_Id", vtkDataObject.CELL) is not None
    association = vtkDataObject.CELL if on_cells else vtkDataObject.POINT
    read = vtkSMPropertyHelper(turbopix, "Scalars").GetInputArrayNameToProcess()
    is_shown = read and not is_volume and data.GetArrayInformation(read, association) is not None
    name = read if is_shown else "Superpixel_Mean"
    if (array := data.GetArrayInformation(name, association)) is None:
        return
    display.SetScalarColoring(name, association)
    display.RescaleTransferFunctionToDataRange(True, False)
    if on_cells and not is_volume:  # Slice would draw the picture in front of its outlines
        display.SetRepresentationType("Surface")
        _turn_off_lighting(display)
    else:
        display.SetRepresentationType("Slice")
    if array.GetDataType() == VTK_UNSIGNED_CHAR and array.GetNumberOfComponents() in COLOR_CHANNELS:
        vtkSMPropertyHelper(display, "MapScalars").Set(0)


def _show_outlines(display: Any, *, is_volume: bool) -> None:
    if is_volume:
        vtkSMPropertyHelper(display, "Visibility").Set(0)
    else:
        vtkSMPropertyHelper(display, "AmbientColor").Set([1.0, 0.9, 0.0], 3)
        _turn_off_lighting(display)


def _adopt_newest(view: Any) -> None:
    """Scripts and state files keep their own displays."""
    displays = vtkSMPropertyHelper(view, "Representations")
    count = displays.GetNumberOfElements()
    display = displays.GetAsProxy(count - 1) if count else None
    if not (display and display.GetProperty("Input") and display.GetProperty("MapScalars")):
        return
    source = vtkSMPropertyHelper(display, "Input")
    turbopix, port = source.GetAsProxy(), source.GetOutputPort()
    if not turbopix or turbopix.GetXMLName() != "CudaTurbopix":
        return
    seen = getattr(turbopix, "shown_ports", ())
    turbopix.shown_ports = (*seen, port)
    if port in seen or view.GetSessionProxyManager().GetInLoadXMLState() or _is_scripted():
        return
    data = turbopix.GetDataInformation(_IMAGE)
    bounds = data.GetBounds()
    is_volume = all(low < high for low, high in zip(bounds[::2], bounds[1::2]))
    if port == _IMAGE:
        _show_image(display, turbopix, data, is_volume=is_volume)
    elif port == _OUTLINES:
        _show_outlines(display, is_volume=is_volume)
    display.UpdateVTKObjects()


@functools.cache
def watch() -> None:
    views.for_each_view(lambda view: views.on_displays_changed(view, _adopt_newest))
