"""CUDA Volume shows no seams."""

from harness import read_png
from paraview import simple
from ranks import RANK

# The baseline is one rank's picture. Pieces that are composited in 8 bits round a little more.
LEAST_PSNR = 44
EXTENT = [-20, 20, -16, 16, -12, 12]


def test(scratch):
    source = simple.Wavelet(WholeExtent=EXTENT)
    view = simple.CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground, view.Background, view.UseFXAA = False, [0.1] * 3, False
    display = simple.Show(source, view)
    display.ColorArrayName = ["POINTS", "RTData"]
    colors = display.LookupTable = simple.GetColorTransferFunction("RTData")
    opacity = display.ScalarOpacityFunction = simple.GetOpacityTransferFunction("RTData")
    display.Representation = "CUDA Volume"
    colors.ColorSpace, colors.AutomaticRescaleRangeMode = "RGB", "Never"
    colors.RGBPoints = [100, 0, 0.3, 1, 170, 1, 1, 1, 230, 1, 0.2, 0]
    opacity.Points = [120, 0, 0.5, 0, 170, 0.15, 0.5, 0, 230, 0.9, 0.5, 0]
    display.Shade, display.ScalarOpacityUnitDistance, display.Traversal = True, 1, "Rays"
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint = [40, 30, 75], [0, 0, 0]
    simple.SaveScreenshot(str(scratch / "view.png"), view, ImageResolution=[300, 240])
    simple.Delete(view)
    return read_png(scratch / "view.png") if RANK == 0 else None
