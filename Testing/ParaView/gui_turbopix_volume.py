"""The first Apply on a volume shows a slice, and no block of outlines."""

import gui

LEAST_PSNR = 25


def test(scratch):
    events = gui.add_filter("CudaTurbopix") + gui.apply() + gui.event(gui.WINDOW, "pause", 300)
    return gui.play(scratch, "Wavelet(WholeExtent=[-30, 30] * 3)", events)
