"""Follows ParaView's views, in place of the compiled plugin's observers."""

from __future__ import annotations

from typing import Any, Callable

from paraview.modules.vtkRemotingServerManager import vtkSMProxyManager


def for_each_view(watch: Callable[[Any], None]) -> None:
    """Calls `watch` once for each view that has displays, present or to come."""

    def watch_new_views(manager: Any, _event: str = "") -> None:
        proxies = manager.GetActiveSessionProxyManager()
        for index in range(proxies.GetNumberOfProxies("views") if proxies else 0):
            view = proxies.GetProxy("views", proxies.GetProxyName("views", index))
            watchers = getattr(view, "watchers", ())
            if watch not in watchers and view.GetProperty("Representations"):
                view.watchers = (*watchers, watch)
                watch(view)

    manager = vtkSMProxyManager.GetProxyManager()
    manager.AddObserver("RegisterEvent", watch_new_views)
    watch_new_views(manager)


def on_displays_changed(view: Any, react: Callable[[Any], None]) -> None:
    """Calls `react(view)` whenever a display is added to the view or taken from it."""
    view.GetProperty("Representations").AddObserver(
        "ModifiedEvent", lambda changed, _: react(changed.GetParent())
    )
