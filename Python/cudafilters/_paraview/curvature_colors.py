"""Centres the colours of Clamped_Curvature on 0, and names the chosen curvature in the legend.

Plugin/Views/CurvatureColors.cxx does the same for the compiled plugin.
"""

from __future__ import annotations

import functools
import math
from typing import Any

from paraview.modules.vtkRemotingServerManager import (
    vtkSMCoreUtilities,
    vtkSMPropertyHelper,
)
from paraview.modules.vtkRemotingViews import (
    vtkSMTransferFunctionManager,
    vtkSMTransferFunctionProxy,
)
from vtkmodules.vtkCommonDataModel import vtkDataObject

from . import views

_ARRAY = "Clamped_Curvature"

#: On a colour map, the limit that this module last gave it. A map without one, as in an older state
#: file, is left alone. On a view, what the view showed at that time.
_ANNOTATION = "CudaCurvatureColors"

#: The legend's title for each value of CurvatureType.
_TITLES = dict(
    enumerate(f"{kind} Curvature" for kind in ("Gaussian", "Mean", "Maximum", "Minimum"))
)


def _colors_of(display: Any) -> Any:
    """The colour map of a visible display that shows the curvature; otherwise None."""
    if not (
        display and display.GetProperty("ColorArrayName") and display.GetProperty("LookupTable")
    ):
        return None
    name = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess()
    is_shown = name == _ARRAY and vtkSMPropertyHelper(display, "Visibility").GetAsInt()
    return vtkSMPropertyHelper(display, "LookupTable").GetAsProxy() if is_shown else None


def _title_of(proxy: Any) -> str:
    while proxy and proxy.GetXMLName() != "CudaCurvature":
        proxy = proxy.GetProperty("Input") and vtkSMPropertyHelper(proxy, "Input").GetAsProxy()
    return _TITLES.get(proxy and vtkSMPropertyHelper(proxy, "CurvatureType").GetAsInt(), _ARRAY)


def _range_of(display: Any) -> tuple[float, float]:
    source = vtkSMPropertyHelper(display, "Input")
    information = source.GetAsProxy().GetDataInformation(source.GetOutputPort())
    array = information.GetArrayInformation(_ARRAY, vtkDataObject.POINT)
    return (math.inf, -math.inf) if array is None else array.GetComponentFiniteRange(0)


def _centre_range(colors: Any, data: list[float], *, shows_something_else: bool) -> None:
    """Makes the range symmetric, if it is ParaView's own or was set here for something else."""
    mode = vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode").GetAsInt()
    shown = [0.0, 0.0]
    if (
        data[0] > data[1]
        or not vtkSMTransferFunctionProxy.GetRange(colors, shown)
        or mode == vtkSMTransferFunctionManager.NEVER
        or vtkSMPropertyHelper(colors, "UseLogScale").GetAsInt()
    ):
        return
    vtkSMCoreUtilities.AdjustRange(data)  # as ParaView widens a range of one value
    is_about = functools.partial(math.isclose, rel_tol=1e-5)
    limit, last = max(-data[0], data[1]), float(colors.GetAnnotation(_ANNOTATION))
    # ParaView only grows a range, so each end is the data's or the last limit.
    is_automatic = (is_about(shown[0], data[0]) or is_about(shown[0], -last)) and (
        is_about(shown[1], data[1]) or is_about(shown[1], last)
    )
    if is_automatic and (shows_something_else or not is_about(-shown[0], shown[1]) or last == 0):
        colors.SetAnnotation(_ANNOTATION, str(limit))
        for function in (colors, vtkSMPropertyHelper(colors, "ScalarOpacityFunction").GetAsProxy()):
            vtkSMTransferFunctionProxy.RescaleTransferFunction(function, -limit, limit, False)


def _refresh(view: Any, *, adopts: bool) -> None:
    """`adopts` is set when something has been added to the view."""
    if not view.GetSession() or view.GetSessionProxyManager().GetInLoadXMLState():
        return
    helper = vtkSMPropertyHelper(view, "Representations")
    displays = list(filter(_colors_of, map(helper.GetAsProxy, range(helper.GetNumberOfElements()))))
    colors = _colors_of(displays[-1]) if displays else None
    if colors and adopts and not colors.HasAnnotation(_ANNOTATION):
        colors.SetAnnotation(_ANNOTATION, "0")
    if not (colors and colors.HasAnnotation(_ANNOTATION)):
        return
    titles = [_title_of(each) for each in displays]
    shown = "".join(f"{name} {each.GetGlobalIDAsString()} " for name, each in zip(titles, displays))
    is_new = shown != view.GetAnnotation(_ANNOTATION)
    if is_new:
        view.SetAnnotation(_ANNOTATION, shown)
    lows, highs = zip(*map(_range_of, displays))
    _centre_range(colors, [min(lows), max(highs)], shows_something_else=is_new)
    if legend := vtkSMTransferFunctionProxy.FindScalarBarRepresentation(colors, view):
        title = vtkSMPropertyHelper(legend, "Title")
        if title.GetAsString() in (None, "", _ARRAY, *_TITLES.values()):
            title.Set(titles[0] if len(set(titles)) == 1 else _ARRAY)
            legend.UpdateVTKObjects()


def _watch_view(view: Any) -> None:
    view.AddObserver("StartEvent", lambda caller, _: _refresh(caller, adopts=False))
    views.on_displays_changed(view, functools.partial(_refresh, adopts=True))


@functools.cache
def watch() -> None:
    """Starts to look after each view, present or to come."""
    views.for_each_view(_watch_view)
