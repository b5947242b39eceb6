"""CUDA Curvature from the menu, coloured by its result at the first Apply."""

import gui
from harness import DATA

LEAST_PSNR = 30


def test(scratch):
    events = gui.add_filter("CudaCurvature") + gui.is_shown("Degree", False)
    events += gui.choose("Method", "Discrete") + gui.is_shown("Radius", False)
    events += gui.choose("Method", "Fit") + gui.is_shown("Radius", True)
    events += gui.choose("CurvatureType", "Minimum") + gui.apply()
    events += gui.monitor_shows(0, "CUDACurvature1")
    return gui.play(scratch, f"OpenDataFile({str(DATA / 'knot.vtp')!r})", events)
