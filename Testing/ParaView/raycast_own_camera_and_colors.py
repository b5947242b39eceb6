"""The camera and the colour maps come from ParaView, and a change to either is followed."""

from harness import output_of, pixels_of, psnr
from paraview import simple

LEAST_PSNR = 42


def test(scratch):
    raycast = simple.CUDAVolumeRaycast(Input=simple.Wavelet(), ImageSize=[320, 240])
    raycast.Background = [1, 1, 1]
    raycast.Camera = "Custom Camera"
    raycast.VolumeProperty = "Custom Property"
    colors = simple.GetColorTransferFunction("RTData")
    opacity = simple.GetOpacityTransferFunction("RTData")
    raycast.VolumeProperty.ScalarOpacityUnitDistance = 1
    raycast.VolumeProperty.Color = colors
    raycast.VolumeProperty.ScalarOpacity = opacity
    colors.ColorSpace = "RGB"
    colors.RGBPoints = [100, 0, 0.3, 1, 170, 0.2, 0.9, 0.3, 230, 1, 0.2, 0]
    opacity.Points = [100, 0, 0.5, 0, 170, 0.08, 0.5, 0, 200, 0.08, 0.5, 0, 210, 1, 0.5, 0]
    first = pixels_of(output_of(raycast), "RGBA")

    raycast.Camera.Position = [35, 25, 45]
    picture = pixels_of(output_of(raycast), "RGBA")
    assert psnr(picture, first) < 25

    opacity.Points = [100, 0, 0.5, 0, 210, 0, 0.5, 0]
    assert (pixels_of(output_of(raycast), "RGBA") == 255).all()
    return picture
