"""The picture shows in its own colours, and a custom camera and property start out fitted."""

import numpy as np
from harness import output_of, pixels_of
from paraview import simple


def test(scratch):
    raycast = simple.CUDAVolumeRaycast(Input=simple.Wavelet(Center=[50, 0, 0]), ImageSize=[60, 40])
    raycast.Camera = "Custom Camera"
    raycast.VolumeProperty = "Custom Property"
    raycast.BackgroundAlpha = 0
    alpha = pixels_of(output_of(raycast), "RGBA")[..., 3]
    assert alpha[20, 30] > 200
    assert not np.any(alpha[:, 0])

    display = simple.Show(raycast, simple.CreateRenderView())
    assert display.ColorArrayName[1] == "RGBA"
    assert not display.MapScalars
    assert simple.Show(raycast.Input).MapScalars

    scaled = simple.Calculator(
        Input=raycast.Input, ResultArrayName="Small", Function="RTData / 1000"
    )
    other = simple.CUDAVolumeRaycast(Input=scaled, VolumeProperty="Custom Property")
    assert np.isclose(
        other.VolumeProperty.Color.RGBPoints[-4], scaled.PointData["Small"].GetRange()[1]
    )
    other.Scalars = ["POINTS", "RTData"]
    assert np.isclose(
        other.VolumeProperty.Color.RGBPoints[-4], scaled.PointData["RTData"].GetRange()[1]
    )
