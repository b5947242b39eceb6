"""Colours a noisy mesh by Discrete, by Fit, and by Fit with a Radius, side by side.

./run python Examples/curvature_methods.py PICTURE.png
"""

import sys
from pathlib import Path

from paraview import simple

KNOT = Path(__file__).resolve().parent.parent / "Data" / "knot.vtp"
SETTINGS: list[dict[str, str | float]] = [
    {"Method": "Discrete"},
    {"Method": "Fit"},
    {"Method": "Fit", "Radius": 0.7},
]


def main(picture: str) -> None:
    # Shifts each point by up to about a twentieth of an edge, as a scanner might.
    noisy = simple.Calculator(Input=simple.OpenDataFile(str(KNOT)), CoordinateResults=True)
    noisy.Function = (
        "coords + 0.003 * (iHat * sin(9001 * coordsY) + jHat * sin(7919 * coordsZ)"
        " + kHat * sin(8191 * coordsX))"
    )

    view = simple.CreateRenderView(ViewSize=[1080, 360], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground = False
    view.Background = [0.09, 0.10, 0.13]
    for column, settings in enumerate(SETTINGS):
        placed = simple.Transform(Input=simple.CUDACurvature(Input=noisy, **settings))
        placed.Transform.Translate = [7.2 * (column - 1), 0.4, 0]
        simple.Show(placed, view).Ambient = 0.2
    simple.GetColorTransferFunction("Clamped_Curvature").RescaleTransferFunction(-2.5, 2.5)
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = True, 3.6
    view.CameraFocalPoint, view.CameraPosition = [0, 0, 0], [0, 0, 20]
    simple.SaveScreenshot(picture, view)
    simple.Delete(view)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "curvature-methods.png")
