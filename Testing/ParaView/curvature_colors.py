"""White means flat, and the legend names the curvature, until the user says otherwise."""

import numpy as np
from paraview import simple


def range_of(colors):
    return colors.RGBPoints[0], colors.RGBPoints[-4]


def test(scratch):
    view = simple.CreateRenderView(ViewSize=[100, 100])
    curvature = simple.CUDACurvature(Input=simple.Sphere(ThetaResolution=40, PhiResolution=40))
    display = simple.Show(curvature, view)
    display.SetScalarBarVisibility(view, True)
    colors = display.LookupTable
    legend = simple.GetScalarBar(colors, view)
    assert np.allclose(range_of(colors), [-2, 2], atol=0.02), range_of(colors)
    simple.Render(view)
    assert legend.Title == "Mean Curvature", legend.Title

    curvature.CurvatureType = "Gaussian"
    curvature.UpdatePipeline()
    simple.Render(view)
    assert np.allclose(range_of(colors), [-4, 4], atol=0.1), range_of(colors)
    assert legend.Title == "Gaussian Curvature"

    display.RescaleTransferFunctionToDataRange(False, True)
    simple.Render(view)
    assert np.allclose(range_of(colors), [-4, 4], atol=0.1), range_of(colors)

    # One legend for two curvatures names neither.
    other = simple.CUDACurvature(Input=curvature.Input, CurvatureType="Minimum")
    clip = simple.Clip(Input=other)
    simple.ColorBy(simple.Show(clip, view), ("POINTS", "Clamped_Curvature"))
    simple.Render(view)
    assert legend.Title == "Clamped_Curvature"
    simple.Hide(curvature, view)
    simple.Render(view)
    assert legend.Title == "Minimum Curvature"
    assert np.allclose(range_of(colors), [-2, 2], atol=0.05), range_of(colors)

    # A state file keeps all this going.
    simple.SaveState(str(scratch / "state.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(scratch / "state.pvsm"))
    view = simple.GetRenderViews()[0]
    colors = simple.GetColorTransferFunction("Clamped_Curvature")
    legend = simple.GetScalarBar(colors, view)
    simple.FindSource("Clip1").Input.CurvatureType = "Maximum"
    simple.Render(view)
    assert legend.Title == "Maximum Curvature"

    legend.Title = "1/mm"
    colors.RescaleTransferFunction(1, 3)
    simple.Render(view)
    assert (legend.Title, range_of(colors)) == ("1/mm", (1, 3))
    simple.Delete(view)
