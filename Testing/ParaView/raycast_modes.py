"""Above, the six blend modes. Below, the four presets, and Bone with cubic sampling or jitter."""

import numpy as np
from harness import DATA, output_of, pixels_of
from paraview import simple

LEAST_PSNR = 40

BLENDS = ("Composite", "MaximumIntensity", "MinimumIntensity", "AverageIntensity", "Additive")
BELOW = [{"Preset": preset} for preset in ("Auto", "Bone", "Skin", "X-ray")] + [
    {"Preset": "Bone", "Sampling": "Cubic", "PreIntegration": True},
    {"Preset": "Bone", "Jitter": True, "SampleDistance": 2},
]


def panel(volume, settings):
    simple.SetActiveSource(volume)  # from which ParaView 6.0 takes any filter's default array
    raycast = simple.CUDAVolumeRaycast(Input=volume, ImageSize=[160, 160], Azimuth=25, **settings)
    return pixels_of(output_of(raycast), "RGBA")[..., :3]


def test(scratch):
    wavelet = simple.Wavelet()
    shell = simple.OpenDataFile(str(DATA / "radiolarian.vti"))
    above = [panel(wavelet, {"BlendMode": mode}) for mode in BLENDS]
    above.append(panel(wavelet, {"BlendMode": "IsoSurface", "IsoValues": [200]}))
    below = [panel(shell, {"Zoom": 1.5, **settings}) for settings in BELOW]
    return np.vstack([np.hstack(below), np.hstack(above)])
