"""Blocks of pictures, which Slice cannot draw, show under their outlines."""

import gui

LEAST_PSNR = 25


def test(scratch):
    events = gui.add_filter("CudaTurbopix")
    events += gui.type_in("NumberOfSuperpixels/IntRangeWidget/LineEdit", 12) + gui.apply()
    events += gui.event(gui.WINDOW, "pause", 300)
    blocks = "[Wavelet(WholeExtent=[x, x + 60, -30, 30, 0, 0]) for x in (-60, 5)]"
    return gui.play(scratch, f"GroupDatasets(Input={blocks})", events)
