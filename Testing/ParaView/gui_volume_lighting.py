"""CUDA Volume's panel offers path tracing, which the window refines by itself and then stops."""

import json

import gui
from gui import DISPLAY, WINDOW
from harness import DATA

LEAST_PSNR = 33


def test(scratch):
    events = gui.is_shown("Lighting", False, DISPLAY) + gui.represent_as("CUDA Volume")
    events += gui.choose("Preset", "Bone", panel=DISPLAY)
    for lighting in ("Local", "Shadows", "PathTraced"):
        events += gui.choose("Lighting", lighting, panel=DISPLAY)
        events += gui.is_shown("SkyIntensity", lighting != "Local", DISPLAY)
        events += gui.is_shown("NumberOfSamples", lighting == "PathTraced", DISPLAY)

    def frames_after(statement):
        """Counts the frames that follow a statement unasked."""
        events = gui.python(f"{statement}; frames.clear()") + gui.event(WINDOW, "pause", 1500)
        return events + gui.python("counts.append(len(frames))")

    events += gui.python("frames, counts = [], []")
    events += gui.python("view.SMProxy.AddObserver('EndEvent', lambda *_: frames.append(1))")
    events += frames_after("display.NumberOfSamples = 60000; Render()")
    events += frames_after("display.NumberOfSamples = 1; Render()")
    events += gui.python(f"open({str(scratch / 'counts.txt')!r}, 'w').write(str(counts))")
    events += gui.type_in("NumberOfSamples/LineEdit0", 8, DISPLAY)
    (scratch / "counts.txt").unlink(missing_ok=True)
    picture = gui.play(scratch, f"OpenDataFile({str(DATA / 'radiolarian.vti')!r})", events)
    while_refining, when_done = json.loads((scratch / "counts.txt").read_text())
    assert while_refining >= 1 and when_done <= 1, (while_refining, when_done)
    return picture
