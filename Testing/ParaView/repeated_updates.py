"""ParaView copies a filter's input anew for each update, which is no change of the data."""

import numpy as np
from harness import output_of, pixels_of
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy


def keeps_the_volume(wavelet):
    raycast = simple.CUDAVolumeRaycast(Input=wavelet, ImageSize=[40, 30])
    first = pixels_of(output_of(raycast))
    # Values that change without Modified() show whether they are read again.
    array = output_of(wavelet).GetPointData().GetScalars()
    vtk_to_numpy(array)[::2] = 0
    raycast.Azimuth = 360
    assert np.abs(pixels_of(output_of(raycast)).astype(int) - first).max() <= 2
    array.Modified()
    raycast.Azimuth = 0
    assert np.abs(pixels_of(output_of(raycast)).astype(int) - first).max() > 50


def fails_once(wavelet):
    regions = simple.CUDATurbopix(Input=wavelet, Method="LevelSet")
    errors = []
    regions.GetClientSideObject().AddObserver("ErrorEvent", lambda *_: errors.append(1))
    for port in (0, 1):
        simple.Show(simple.OutputPort(regions, port))
        simple.Render()
    assert len(errors) == 1
    wavelet.Maximum = 100
    simple.Render()
    assert len(errors) == 2


def test(scratch):
    for check in (keeps_the_volume, fails_once):
        wavelet = simple.Wavelet()
        wavelet.UpdatePipeline()
        check(wavelet)
