"""CUDA Turbopix from the menu, with its outlines over the image."""

import gui
from harness import DATA

LEAST_PSNR = 25


def test(scratch):
    events = gui.add_filter("CudaTurbopix") + gui.is_shown("Alpha", False)
    events += gui.type_in("NumberOfSuperpixels/IntRangeWidget/LineEdit", 60) + gui.apply()
    events += gui.monitor_shows(0, "CUDATurbopix1")
    return gui.play(scratch, f"PNGSeriesReader(FileNames=[{str(DATA / 'marbles.png')!r}])", events)
