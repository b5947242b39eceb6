"""Plays a list of events in ParaView's window, as Tools > Play Test would.

The window records a Python trace meanwhile. That is run here afterwards, and must draw the same.
"""

import os
import runpy
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from harness import psnr, read_png
from paraview import simple, smtrace

import cudafilters

WINDOW = "pqClientMainWindow"
PANEL = f"{WINDOW}/propertiesDock/propertiesPanel"
PROPERTIES = f"{PANEL}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents"
FILTER = f"{PROPERTIES}/PropertiesFrame/ProxyPanel"
DISPLAY = f"{PROPERTIES}/DisplayFrame/ProxyPanel"
MONITOR = f"{WINDOW}/pqCudaMonitor/Content"


def event(widget, command, arguments=""):
    return [("pqevent", {"object": widget, "command": command, "arguments": str(arguments)})]


def check(widget, name, value):
    return [("pqcheck", {"object": widget, "property": name, "arguments": str(value)})]


def menu(*path):
    """The object names of a menu, its submenus and an action."""
    events = []
    for depth, name in enumerate(path):
        events += event("/".join([f"{WINDOW}/menubar", *path[:depth]]), "activate", name)
    return events


def add_filter(name):
    return menu("menuFilters", "CUDA", name)


def choose(name, text, box="ComboBox", panel=FILTER):
    return event(f"{panel}/{name}/{box}", "activated", text)


def type_in(widget, text, panel=FILTER):
    return event(f"{panel}/{widget}", "set_string", text)


def tick(widget, panel=FILTER):
    return event(f"{panel}/{widget}", "set_boolean", "true")


def is_shown(name, shown, panel=FILTER):
    return check(f"{panel}/{name}", "visible", str(shown).lower())


def apply():
    return event(f"{PANEL}/Accept", "activate")


def represent_as(name):
    return event(
        f"{WINDOW}/representationToolbar/displayRepresentation/comboBox", "activated", name
    )


def open_shell():
    return menu("menu_View", "Python Shell") + python("from paraview.simple import *")


def python(statement):
    return event(f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget", "executeCommand", statement)


def monitor_shows(row, name, backend=None):
    """By default, on the test's backend."""
    if "vtkCudaRunReport" not in cudafilters.__all__:
        return []  # the Python plugin has no monitor
    events = event(WINDOW, "pause", 1500)  # longer than the monitor's period
    for column, text in enumerate((name, backend or os.environ["CUDAFILTERS_BACKEND"])):
        events += check(f"{MONITOR}/Runs/Table", "modelItemData", f"{row}.{column},{text}")
    return events


def take_picture(path):
    """Of the active view, in the colours and at the size that all versions of ParaView share."""
    view = simple.GetActiveView()
    view.OrientationAxesVisibility = view.UseColorPaletteForBackground = False
    view.Background = (0.1, 0.1, 0.15)
    for shown in view.Representations:
        if shown.GetXMLName() == "ScalarBarWidgetRepresentation":
            shown.Visibility = False
        colors = shown.GetProperty("LookupTable") and shown.LookupTable
        if colors and not colors.InterpretValuesAsCategories:
            colors.ApplyPreset("Cool to Warm", True)
    view.ViewSize = (320, 240)
    simple.Render(view)
    simple.SaveScreenshot(str(path), view, ImageResolution=(320, 240))


def finish(scratch):
    """Runs in the window's Python shell."""
    Path(scratch, "traced.py").write_text(smtrace.stop_trace())
    take_picture(Path(scratch, "window.png"))


def play_events(scratch, events, *options):
    recording = ElementTree.Element("pqevents")
    for tag, attributes in events:
        ElementTree.SubElement(recording, tag, attributes)
    ElementTree.indent(recording)
    ElementTree.ElementTree(recording).write(scratch / "events.xml")
    # A display of its own, where no other window takes the focus.
    display = ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24 -noreset"]
    environment = {**os.environ, "XDG_RUNTIME_DIR": str(scratch)}
    environment.pop("VTK_DEFAULT_OPENGL_WINDOW", None)
    environment["PYTHONPATH"] += os.pathsep + str(Path(__file__).parent)
    if simple.GetParaViewVersion().major >= 6:
        # Qt 6 warns about ParaView's colour map editor while it holds a lock. Printing that in the
        # Python shell now and then needs the same lock, and the window hangs.
        environment["QT_LOGGING_RULES"] = "default.warning=false"
    scratch.chmod(0o700)  # as Qt wants it
    command = [os.environ["CUDAFILTERS_WINDOW"], "--dr", *options]
    command += [f"--test-script={scratch / 'events.xml'}", "--exit"]
    subprocess.run(
        [*display * bool(shutil.which("xvfb-run")), *command], env=environment, check=True
    )


def play(scratch, opening, events):
    """`opening` is a call of paraview.simple that makes the input. Returns the view's picture."""
    for old in ("traced.py", "window.png"):
        (scratch / old).unlink(missing_ok=True)
    start = open_shell() + python("import gui; gui.smtrace.start_trace()")
    start += python(f"display = Show({opening}); view = Render(); ResetCamera()")
    play_events(scratch, [*start, *events, *python(f"gui.finish({str(scratch)!r})")])

    runpy.run_path(str(scratch / "traced.py"))
    take_picture(scratch / "traced.png")
    picture = read_png(scratch / "window.png")
    assert psnr(picture, read_png(scratch / "traced.png")) > 35, "the trace draws something else"
    return picture
