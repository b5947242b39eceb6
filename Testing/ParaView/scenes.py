"""Cubes of 10 units in a small view that looks down z, so that pixels have analytic values."""

import numpy as np
from harness import read_png
from paraview import simple


def through(length, opacity=0.1):
    return 255 * (1 - (1 - opacity) ** length)


def cube(cells=10, **arrays):
    """A source with a point array for each of Calculator's formulas."""
    source = simple.ResampleToImage(
        Input=simple.Wavelet(WholeExtent=[0, 10] * 3),
        UseInputBounds=False,
        SamplingBounds=[0, 10] * 3,
        SamplingDimensions=[cells + 1] * 3,
    )
    for name, function in arrays.items():
        source = simple.Calculator(Input=source, ResultArrayName=name, Function=function)
    return source


def source_of(data):
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    source.UpdatePipeline()
    return source


def small_view():
    view = simple.CreateRenderView(ViewSize=[40, 40], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground, view.Background, view.UseFXAA = False, [0] * 3, False
    simple.Render(view)
    return view


def show_slab(source, name, color, view, kind=None):
    """In one colour, with an opacity of 0.1 for each unit."""
    display = simple.Show(source, view, kind)
    simple.ColorBy(display, ("POINTS", name))
    display.SetRepresentationType("CUDA Volume")
    colors = simple.GetColorTransferFunction(name)
    colors.AutomaticRescaleRangeMode, colors.ColorSpace = "Never", "RGB"
    colors.RGBPoints = [-1e3, *color, 1e3, *color]
    simple.GetOpacityTransferFunction(name).Points = [-1e3, 0.1, 0.5, 0, 1e3, 0.1, 0.5, 0]
    display.ScalarOpacityUnitDistance = 1
    return display


def expect_centre(view, scratch, expected, rank=0):
    """The middle pixel has this colour. Only rank 0 has the picture."""
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = True, 4
    view.CameraPosition, view.CameraFocalPoint = [4.2, 4.3, 40], [4.2, 4.3, 0]
    view.CameraViewUp = [0, 1, 0]
    simple.SaveScreenshot(str(scratch / "centre.png"), view, ImageResolution=[40, 40])
    if rank == 0:
        pixel = read_png(scratch / "centre.png")[20, 20, :3]
        assert np.allclose(pixel, expected, atol=1.5), (pixel, expected)
