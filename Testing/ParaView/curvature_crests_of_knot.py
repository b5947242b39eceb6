"""The third output, thresholded by Strength: the crests of a rope's strands and of its grooves."""

from harness import DATA, output_of, read_png
from paraview import simple

# OpenGL drivers differ along the silhouettes.
LEAST_PSNR = 28


def test(scratch):
    knot = simple.OpenDataFile(str(DATA / "knot.vtp"))
    curvature = simple.CUDACurvature(Input=knot, ComputeCrestLines=True)
    output_of(curvature)
    strong = simple.Threshold(Input=curvature[2], Scalars=["CELLS", "Strength"])
    strong.LowerThreshold, strong.UpperThreshold = 2, 1e9
    tubes = simple.Tube(Input=simple.ExtractSurface(Input=strong), Radius=0.025)
    view = simple.CreateRenderView(ViewSize=[480, 450], OrientationAxesVisibility=False)
    view.UseFXAA = False
    view.UseColorPaletteForBackground = False
    view.Background = [1, 1, 1]
    simple.Show(knot, view).ColorArrayName = ["POINTS", ""]
    lines = simple.Show(tubes, view)
    simple.ColorBy(lines, ("CELLS", "Is_Ridge"))
    lines.LookupTable.RGBPoints = [0, 0.1, 0.3, 0.9, 1, 0.85, 0.1, 0.1]
    simple.Render(view)
    view.CameraFocalPoint, view.CameraPosition = [0, -0.4, 0], [0, -0.4, 14]
    simple.SaveScreenshot(str(scratch / "view.png"), view)
    simple.Delete(view)
    return read_png(scratch / "view.png")
