"""CUDA Volume warns once of each setting that it ignores."""

from paraview import simple
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow


def test(scratch):
    view = simple.CreateRenderView(ViewSize=[100, 80])
    display = simple.Show(simple.Wavelet(), view)
    display.SetRepresentationType("CUDA Volume")
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)

    def messages_after(**settings):
        log = vtkStringOutputWindow()
        vtkOutputWindow.SetInstance(log)
        for name, value in settings.items():
            setattr(display, name, value)
        for _ in range(3):
            view.GetActiveCamera().Azimuth(10)
            simple.Render(view)
        return log.GetOutput()

    assert messages_after() == ""
    for name, ignored, words in (
        ("VolumetricScatteringBlending", 1.0, "no scattering"),
        ("GlobalIlluminationReach", 0.5, "no scattering"),
        ("ColorArrayName", ["POINTS", ""], "Solid Color"),
    ):
        usual = ["POINTS", "RTData"] if name == "ColorArrayName" else 0
        for _ in range(2):
            said = messages_after(**{name: ignored})
            assert said.count("Warning:") == 1 and words in said and "ERROR" not in said, said
            assert messages_after(**{name: usual}) == ""
    simple.Delete(view)
