"""CUDA Volume follows the vector mode, draws blocks on one grid, and says what it cannot draw."""

from cuda_volume import shot
from harness import psnr
from paraview import simple
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow


def test(scratch):
    view = simple.CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=False)
    flow = simple.Calculator(Input=simple.Wavelet(), ResultArrayName="Flow")
    flow.Function = "RTData * iHat + 20 * abs(coordsX) * jHat"
    display = simple.Show(flow, view)
    display.SetRepresentationType("CUDA Volume")
    simple.Render(view)
    pictures = []
    for part in ("Magnitude", "Y"):
        simple.ColorBy(display, ("POINTS", "Flow", part))
        for name in ("Volume", "CUDA Volume"):
            display.SetRepresentationType(name)
            pictures.append(shot(view, scratch / f"{part}-{name}.png"))
        assert psnr(*pictures[-2:]) > 30
    assert psnr(pictures[1], pictures[3]) < 25
    simple.Hide(flow, view)
    empty = shot(view, scratch / "empty.png")

    halves = [simple.Wavelet(WholeExtent=[x, x + 10, -10, 10, -10, 10]) for x in (-10, 0)]
    pictures = []
    for source in (simple.GroupDatasets(Input=halves), simple.Wavelet()):
        ramp = simple.Calculator(Input=source, Function="coordsX * coordsY", ResultArrayName="Ramp")
        display = simple.Show(ramp, view, "UniformGridRepresentation")
        simple.ColorBy(display, ("POINTS", "Ramp"))
        display.SetRepresentationType("CUDA Volume")
        display.ScalarOpacityUnitDistance = 2
        pictures.append(shot(view, scratch / f"blocks-{len(pictures)}.png"))
        simple.Hide(ramp, view)
    assert psnr(*pictures) > 50 > 25 > psnr(pictures[0], empty)

    log = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(log)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    skin = simple.AppendDatasets(Input=simple.ExtractSurface(Input=simple.Wavelet()))
    simple.Show(skin, view).SetRepresentationType("CUDA Volume")
    simple.Render(view)
    assert psnr(shot(view, scratch / "skin.png"), empty) > 50
    assert log.GetOutput().count("ERROR") == 1, log.GetOutput()
    assert "no 3D cells" in log.GetOutput()
    simple.Delete(view)
