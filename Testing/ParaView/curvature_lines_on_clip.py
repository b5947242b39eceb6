"""A Clip, which is an unstructured grid, with the direction lines of the second output."""

from harness import DATA, output_of, read_png
from paraview import simple

# OpenGL drivers draw thin lines differently.
LEAST_PSNR = 25


def test(scratch):
    clip = simple.Clip(Input=simple.OpenDataFile(str(DATA / "knot.vtp")))
    clip.ClipType.Origin, clip.ClipType.Normal = [0, -1.4, 0], [0, 1, 0]
    curvature = simple.CUDACurvature(Input=clip, NumberOfDirectionLines=500)
    output_of(curvature)
    view = simple.CreateRenderView(ViewSize=[480, 360], OrientationAxesVisibility=False)
    view.UseFXAA = False
    view.UseColorPaletteForBackground = False
    view.Background = [1, 1, 1]
    simple.Show(curvature[0], view).LookupTable.RescaleTransferFunction(-4, 4)
    lines = simple.Show(curvature[1], view)
    lines.ColorArrayName = ["CELLS", ""]
    lines.AmbientColor = lines.DiffuseColor = [0, 0, 0]
    simple.Render(view)
    view.CameraFocalPoint, view.CameraPosition = [0, -2.5, 0], [0, -2.5, 6.5]
    simple.SaveScreenshot(str(scratch / "view.png"), view)
    simple.Delete(view)
    return read_png(scratch / "view.png")
