"""CUDA Resample from the menu: no dialog asks for a reference, and the panel follows the method."""

import gui

LEAST_PSNR = 30


def test(scratch):
    events = gui.add_filter("CudaResample") + gui.is_shown("OutputDimensions", False)
    events += gui.choose("ResizeMethod", "OutputDimensions")
    events += gui.type_in("OutputDimensions/LineEdit0", 9)
    events += gui.choose("InterpolationMode", "Nearest") + gui.apply()
    events += gui.monitor_shows(0, "CUDAResample1")
    return gui.play(scratch, "Wavelet(WholeExtent=[-10, 10, -8, 8, 0, 0])", events)
