"""CUDA Volume Raycast takes the view's camera at a click, and leaves a user's camera alone."""

import json
from pathlib import Path

import gui
from paraview import simple

EYE = [40, 30, 50]


def describe(path):
    """Runs in the window's Python shell."""
    raycast = simple.FindSource("CUDAVolumeRaycast1")
    views = [
        {
            "eye": list(view.CameraPosition),
            "shown": [each.GetXMLName() for each in view.Representations if each.Visibility],
        }
        for view in simple.GetRenderViews()
    ]
    Path(path).write_text(json.dumps([list(raycast.Camera.Position), *views]))


def test(scratch):
    path = scratch / "seen.json"
    path.unlink(missing_ok=True)
    events = gui.open_shell() + gui.python("Show(Wavelet()); view = Render()")
    events += gui.python(f"view.CameraPosition = {EYE}; Render()")
    events += gui.add_filter("CudaVolumeRaycast")
    events += gui.type_in("ImageSize/LineEdit0", 40) + gui.type_in("ImageSize/LineEdit1", 30)
    events += gui.event(f"{gui.FILTER}/UseViewCamera/Button", "activate") + gui.apply()
    events += gui.python(f"import gui_raycast_camera as test; test.describe({str(path)!r})")
    gui.play_events(scratch, events)

    eye, first, second = json.loads(path.read_text())
    assert eye == first["eye"] == EYE
    assert first["shown"] == ["UniformGridRepresentation"]  # the volume
    assert second["shown"] == ["CudaPictureRepresentation"]  # and no legend
