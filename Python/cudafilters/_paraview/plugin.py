"""Makes the plugin's filters from the descriptors of the compiled plugin, so that the two agree."""

from __future__ import annotations

import importlib
from pathlib import Path
from xml.etree import ElementTree

from paraview.modules.vtkRemotingServerManager import vtkSMSettings

from .._core.library import PACKAGE
from . import curvature_colors, raycast_defaults, superpixel_display
from .algorithm import algorithm_class

#: The build copies the project's folder XML here.
_XML = Path(__file__).with_name("XML")

#: The plugin's classes by name. ParaView looks them up as members of this module.
_classes: dict[str, type] = {}


def __getattr__(name: str) -> type:
    if name not in _classes:
        raise AttributeError(name)
    return _classes[name]


def _adapt(proxy: ElementTree.Element) -> None:
    """Points a descriptor at its Python class, and drops the hints that need compiled code."""
    proxy.set("class", f"{__name__}.{proxy.get('class')}")
    proxy.set("si_class", "vtkSIPythonSourceProxy")
    for hints in proxy.findall("Hints"):
        for helper in hints.findall("InitializationHelper"):
            hints.remove(helper)
        for entry in hints.findall("ShowInMenu"):
            entry.attrib.pop("icon", None)


def load() -> dict[str, type]:
    """Returns the classes, each with its descriptor where ParaView's loader looks for one."""
    for path in sorted(PACKAGE.glob("_*/datasets.py")):
        kind = importlib.import_module(f"{PACKAGE.name}.{path.parent.name}.datasets").FILTER
        descriptor = ElementTree.parse(
            _XML / f"{kind.class_name.removeprefix('vtk')}.xml"
        ).getroot()
        (proxy,) = descriptor.iter("SourceProxy")
        _adapt(proxy)
        algorithm = _classes[kind.class_name] = algorithm_class(kind, proxy)
        setattr(algorithm, "_pvsm_proxy_xml", ElementTree.tostring(descriptor, "unicode"))  # noqa: B010
    lowest_priority = 0  # so that a user's own settings win
    vtkSMSettings.GetInstance().AddCollectionFromString(
        (_XML / "DefaultSettings.json").read_text(), lowest_priority
    )
    curvature_colors.watch()
    superpixel_display.watch()
    raycast_defaults.watch()
    return _classes
