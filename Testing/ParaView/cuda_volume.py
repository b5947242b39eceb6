"""CUDA Volume picks its array, draws what Volume does, and comes back from a state file."""

from harness import psnr, read_png
from paraview import simple

# The geometry is drawn by whatever OpenGL there is.
LEAST_PSNR = 33


def shot(view, path):
    simple.SaveScreenshot(str(path), view, ImageResolution=[300, 240])
    return read_png(path)


def test(scratch):
    view = simple.CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground, view.Background, view.UseFXAA = (
        False,
        [0.1, 0.1, 0.15],
        False,
    )
    display = simple.Show(simple.Wavelet(registrationName="wavelet"), view)
    display.SetRepresentationType("CUDA Volume")
    assert display.ColorArrayName[1] == "RTData"
    simple.Show(simple.Cone(Center=[6, 0, 6], Radius=4, Height=22), view).DiffuseColor = [0, 1, 0]
    glass = simple.Show(simple.Sphere(Center=[-6, 3, 6], Radius=7), view)
    glass.Opacity = 0.4
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint = [25, 20, 55], [0, 0, 0]
    first = shot(view, scratch / "first.png")

    colors = simple.GetColorTransferFunction("RTData")
    colors.ColorSpace = "RGB"
    colors.RGBPoints = [100, 0, 0.3, 1, 170, 1, 1, 1, 230, 1, 0.2, 0]
    opacity = simple.GetOpacityTransferFunction("RTData")
    opacity.Points = [100, 0, 0.5, 0, 170, 0.1, 0.5, 0, 230, 0.6, 0.5, 0]
    display.Shade, display.SampleDistance = True, 0.1
    picture = shot(view, scratch / "ours.png")
    assert psnr(picture, first) < 25

    simple.SaveState(str(scratch / "state.pvsm"))
    display.SetRepresentationType("Volume")
    # Volume's own step is coarse, and it cannot be set.
    assert psnr(shot(view, scratch / "stock.png"), picture) > 30

    glass.Visibility = False  # Volume draws its slice in front of all that is translucent
    display.BlendMode, display.Shade = "Slice", False
    display.SliceFunction.Origin, display.SliceFunction.Normal = [1, 0, 2], [0.3, 0.2, 1]
    sliced = shot(view, scratch / "stock-slice.png")
    display.SetRepresentationType("CUDA Volume")
    assert psnr(sliced, picture) < 30
    assert psnr(shot(view, scratch / "slice.png"), sliced) > 35

    simple.ResetSession()
    simple.LoadState(str(scratch / "state.pvsm"))
    view = simple.GetRenderViews()[0]
    view.UseFXAA = False  # a setting, which a state file does not hold
    display = simple.GetDisplayProperties(simple.FindSource("wavelet"), view)
    assert (display.Representation, display.SampleDistance) == ("CUDA Volume", 0.1)
    assert psnr(shot(view, scratch / "loaded.png"), picture) > 50
    simple.Delete(view)
    return picture
