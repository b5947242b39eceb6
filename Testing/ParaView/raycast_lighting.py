"""The filter's key light and environment, on a cube's face."""

import numpy as np
from harness import output_of, pixels_of, write_png
from paraview import simple


def test(scratch):
    source = simple.Wavelet(WholeExtent=[0, 10] * 3)
    raycast = simple.CUDAVolumeRaycast(Input=source, ImageSize=[8, 8], Zoom=8)
    raycast.VolumeProperty, raycast.Projection = "Custom Property", "Parallel"
    look = raycast.VolumeProperty
    look.Color, look.Shade = simple.GetColorTransferFunction("White"), False
    look.ScalarOpacity = simple.GetOpacityTransferFunction("White")
    look.Color.RGBPoints = [0, 1, 1, 1, 1e3, 1, 1, 1]
    look.ScalarOpacity.Points = [0, 1, 0.5, 0, 1e3, 1, 0.5, 0]

    def expect(color):
        mean = pixels_of(output_of(raycast))[..., :3].mean((0, 1))
        assert np.allclose(mean, color, atol=3), (mean, color)

    raycast.KeyLightAzimuth, raycast.KeyLightElevation, raycast.KeyLightSize = 0, 60, 0
    raycast.KeyLightIntensity, raycast.SkyIntensity = 0.6, 0.2
    for raycast.Lighting in ("Shadows", "PathTraced"):
        expect(255 * (0.6 / 2 + 0.2))

    # The face sees the picture's right half.
    sky = np.zeros((4, 8, 3), np.uint8)
    sky[:, :4, 0], sky[:, 4:, 2] = 255, 200
    write_png(sky, scratch / "sky.png")
    raycast.EnvironmentTexture = simple.CreateTexture(str(scratch / "sky.png"))
    raycast.KeyLightIntensity, raycast.SkyIntensity = 0, 0.5
    expect([0, 0, 100])
