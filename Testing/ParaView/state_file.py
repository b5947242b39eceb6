"""A saved pipeline comes back with its settings, and gives the same results."""

import numpy as np
from harness import output_of
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

NAMES = ("curvature", "raycast", "turbopix")


def results():
    outputs = [output_of(simple.FindSource(name)) for name in NAMES]
    return [vtk_to_numpy(output.GetPointData().GetScalars()).copy() for output in outputs]


def test(scratch):
    simple.CUDACurvature(
        registrationName="curvature", Input=simple.Sphere(), CurvatureType="Minimum"
    )
    resample = simple.CUDAResample(Input=simple.Wavelet(), ResizeMethod="MagnificationFactors")
    resample.MagnificationFactors = [2, 3, 1]
    raycast = simple.CUDAVolumeRaycast(
        registrationName="raycast", Input=resample, ImageSize=[64, 48]
    )
    raycast.Camera = "Custom Camera"
    raycast.Camera.Position = [40, 30, 50]
    simple.CUDATurbopix(registrationName="turbopix", Input=raycast, NumberOfSuperpixels=12)
    before = results()

    simple.SaveState(str(scratch / "state.pvsm"))
    simple.ResetSession()
    assert not simple.GetSources()
    simple.LoadState(str(scratch / "state.pvsm"))
    for old, new in zip(before, results(), strict=True):
        assert old.std() > 0
        assert np.array_equal(old, new)
