"""CUDA Volume from the list of representations."""

import gui

LEAST_PSNR = 30


def test(scratch):
    events = gui.represent_as("CUDA Volume") + gui.monitor_shows(0, "Wavelet1 as CUDA Volume")
    return gui.play(scratch, "Wavelet()", events)
