"""The five kernels side by side, where several edges meet."""

import numpy as np
from harness import DATA, output_of, pixels_of
from paraview import simple

# Backends round a few values differently.
LEAST_PSNR = 60


def test(scratch):
    picture = simple.PNGSeriesReader(FileNames=[str(DATA / "marbles.png")])
    detail = simple.ExtractSubset(Input=picture, VOI=[176, 191, 112, 135, 0, 0])
    resample = simple.CUDAResample(Input=detail, ResizeMethod="MagnificationFactors")
    resample.MagnificationFactors = [8, 8, 8]
    panels = []
    for mode in ("Nearest", "Linear", "Cubic", "BSpline", "Lagrange"):
        resample.InterpolationMode = mode
        panels.append(pixels_of(output_of(resample)))
    return np.hstack(panels)
