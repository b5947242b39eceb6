"""CUDA Volume's panel: one click for bone, a slice, and a wedge that two planes cut away."""

import gui
from gui import DISPLAY
from harness import DATA

LEAST_PSNR = 30


def test(scratch):
    events = gui.is_shown("Preset", False, DISPLAY) + gui.represent_as("CUDA Volume")
    events += gui.choose("Preset", "Bone", panel=DISPLAY)
    events += gui.check(f"{DISPLAY}/Shade/CheckBox", "checked", "true")
    for mode in ("Slice", "Composite"):
        events += gui.choose("BlendMode", mode, panel=DISPLAY)
        events += gui.is_shown("SliceFunction", mode == "Slice", DISPLAY)
    events += gui.is_shown("CutAway", False, DISPLAY)
    events += gui.type_in("NumberOfClippingPlanes/IntRangeWidget/LineEdit", 2, DISPLAY)
    events += gui.is_shown("CutAway", True, DISPLAY) + gui.tick("CutAway/CheckBox", DISPLAY)
    # ParaView numbers the planes' widgets in no fixed order, so all get the same.
    for plane in ("InteractivePlane", "InteractivePlane1", "InteractivePlane2"):
        events += gui.type_in(f"{plane}/normalZ", -0.5, DISPLAY)
        events += gui.event(f"{DISPLAY}/{plane}/show3DWidget", "set_boolean", "false")
    return gui.play(scratch, f"OpenDataFile({str(DATA / 'radiolarian.vti')!r})", events)
