"""The first Apply, in a render view, with the colour map that the plugin gives the array."""

from harness import DATA, output_of, read_png
from paraview import simple

# OpenGL drivers differ along the silhouette.
LEAST_PSNR = 35


def test(scratch):
    curvature = simple.CUDACurvature(Input=simple.OpenDataFile(str(DATA / "knot.vtp")))
    output_of(curvature)
    view = simple.CreateRenderView(ViewSize=[320, 300], OrientationAxesVisibility=False)
    view.UseFXAA = False
    view.UseColorPaletteForBackground = False
    view.Background = [0, 0, 0]
    display = simple.Show(curvature, view)
    assert list(display.ColorArrayName) == ["POINTS", "Clamped_Curvature"]
    display.LookupTable.RescaleTransferFunction(-2.5, 2.5)
    simple.Render(view)
    view.CameraFocalPoint, view.CameraPosition = [0, -0.4, 0], [0, -0.4, 14]
    simple.SaveScreenshot(str(scratch / "view.png"), view)
    simple.Delete(view)
    return read_png(scratch / "view.png")
