"""Each descriptor has its class's properties, defaults and enumerations."""

import re
from xml.etree import ElementTree

from harness import ROOT
from paraview import servermanager, simple

import cudafilters


def compare(proxy, algorithm, own=()):
    """`own` names the properties that are not the class's."""
    for element in proxy.findall("*[@default_values]"):
        if element.get("command") == "SetInputArrayToProcess" or element.get("name") in own:
            continue
        if element.tag == "StringVectorProperty":
            assert element.get("default_values") == ""
            assert getattr(algorithm, "Get" + element.get("name"))() is None
            continue
        name = element.get("name")
        get = getattr(algorithm, f"Get{name}")
        default = tuple(map(float, element.get("default_values").replace("none", "0").split()))
        assert element.get("command") == f"Set{name}"
        assert get() == (default if len(default) > 1 else default[0]), name
        choices = [method for method in dir(algorithm) if method.startswith(f"Set{name}To")]
        assert len(choices) == len(list(element.iter("Entry"))), name
        for entry in element.iter("Entry"):
            getattr(algorithm, f"Set{name}To{entry.get('text').replace('X-ray', 'XRay')}")()
            assert get() == int(entry.get("value")), name


def test(scratch):
    descriptors = [ElementTree.parse(path) for path in sorted((ROOT / "XML").glob("*.xml"))]
    filters = [proxy for xml in descriptors for proxy in xml.iter("SourceProxy")]
    assert len(filters) >= 4
    for proxy in filters:
        assert hasattr(simple, proxy.get("label").replace(" ", ""))
        assert servermanager.ProxyManager().NewProxy("filters", proxy.get("name"))
        kind = getattr(cudafilters, proxy.get("class"))
        compare(proxy, kind())
        setters = {
            name
            for name in vars(kind)
            if re.fullmatch(r"Set(?!\w+To[A-Z]|Reference|Controller)\w+", name)
        }
        commands = {
            f"Set{element.get('name')}" if element.get("clean_command") else element.get("command")
            for element in proxy.findall("*[@command]")
        }
        assert setters and setters <= commands, setters - commands
    volume = next(
        proxy for xml in descriptors for proxy in xml.iter("CudaVolumeRepresentationProxy")
    )
    planes = [f"Clipping{part}{number}" for part in ("Origin", "Normal") for number in (1, 2, 3)]
    compare(
        volume, cudafilters.vtkCudaVolumeMapper(), ["Preset", "NumberOfClippingPlanes", *planes]
    )
