"""Each descriptor has its class's properties, defaults and enumerations."""

from xml.etree import ElementTree

from harness import ROOT
from paraview import servermanager, simple

import cudafilters


def test(scratch):
    descriptors = sorted((ROOT / "XML").glob("*.xml"))
    assert len(descriptors) == 4
    for descriptor in descriptors:
        proxy = ElementTree.parse(descriptor).find("*/SourceProxy")
        assert hasattr(simple, proxy.get("label").replace(" ", ""))
        assert servermanager.ProxyManager().NewProxy("filters", proxy.get("name"))
        algorithm = getattr(cudafilters, proxy.get("class"))()
        for element in proxy.findall("*[@default_values]"):
            name = element.get("name")
            get = getattr(algorithm, f"Get{name}")
            default = tuple(map(float, element.get("default_values").split()))
            assert element.get("command") == f"Set{name}"
            assert get() == (default if len(default) > 1 else default[0]), name
            for entry in element.iter("Entry"):
                getattr(algorithm, f"Set{name}To{entry.get('text')}")()
                assert get() == int(entry.get("value")), name
