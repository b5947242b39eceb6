"""A picture of cells shows under its outlines too."""

import gui
from harness import DATA

LEAST_PSNR = 25


def test(scratch):
    events = gui.add_filter("CudaTurbopix") + gui.tick("IdsAsCellData/CheckBox")
    events += gui.type_in("NumberOfSuperpixels/IntRangeWidget/LineEdit", 60) + gui.apply()
    events += gui.event(gui.WINDOW, "pause", 300)
    return gui.play(scratch, f"PNGSeriesReader(FileNames=[{str(DATA / 'marbles.png')!r}])", events)
