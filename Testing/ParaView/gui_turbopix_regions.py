"""Merged regions in distinct colours. A click selects one and its row, for Extract Selection."""

from pathlib import Path

import gui
from harness import DATA

LEAST_PSNR = 25

VIEW = f"{gui.WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget"
VIEW += "/MultiViewWidget1/Container/Frame.0/CentralWidgetFrame/Viewport"


def click(x, y, modifiers=0):
    """At fractions of the view's size."""
    return [
        each
        for action, buttons in (("mousePress", 1), ("mouseRelease", 0))
        for each in gui.event(VIEW, action, f"({x},{y},1,{buttons},{modifiers})")
    ]


def selected(port):
    """Runs in the window's Python shell, as do the two functions below."""
    turbopix = gui.simple.FindSource("CUDATurbopix1").SMProxy
    extracted = turbopix.GetSelectionOutput(port)
    extracted.UpdatePipeline()
    return extracted.GetDataInformation()


def record_selection(path):
    image, table = selected(0), selected(2)
    rows = table.GetRowDataInformation()
    sizes = rows.GetArrayInformation("Region_Size")
    least, most = sizes.GetComponentRange(0) if sizes else (0, 0)
    with Path(path).open("a") as file:
        print(image.GetNumberOfPoints(), table.GetNumberOfRows(), least, most, file=file)


def record_extraction(path):
    with Path(path).open("a") as file:
        print(gui.simple.GetActiveSource().GetDataInformation().GetNumberOfPoints(), file=file)


def test(scratch):
    log = scratch / "selected.txt"
    log.unlink(missing_ok=True)
    record = gui.python(f"own.record_selection({str(log)!r})")
    events = gui.python("import gui_turbopix_regions as own") + gui.add_filter("CudaTurbopix")
    events += gui.apply() + gui.type_in("NumberOfRegions/IntRangeWidget/LineEdit", 12)
    events += gui.tick("ComputeColors/CheckBox") + gui.apply() + gui.event(gui.WINDOW, "pause", 300)
    events += click(0.5, 0.5) + record + click(0.35, 0.65, modifiers=0x04000000) + record
    events += click(0.01, 0.01) + record
    picture = gui.play(
        scratch, f"PNGSeriesReader(FileNames=[{str(DATA / 'marbles.png')!r}])", events
    )
    one, two, none = (
        [float(word) for word in line.split()] for line in log.read_text().splitlines()
    )
    assert one[1] == 1 and one[0] == one[2] > 0, one
    assert two[1] == 2 and two[0] == two[2] + two[3], two
    assert none[:2] == [0, 0], none

    log.unlink()
    events = gui.open_shell() + gui.python("import gui_turbopix_regions as own; Show(Wavelet())")
    events += gui.python("Render(); ResetCamera()") + gui.add_filter("CudaTurbopix")
    events += gui.event(f"{gui.PANEL}/SearchBox/AdvancedButton", "set_boolean", "true")
    events += gui.check(f"{gui.FILTER}/BackgroundThreshold/CheckBox", "checked", "false")
    events += gui.tick("BackgroundThreshold/CheckBox") + gui.type_in(
        "BackgroundThreshold/LineEdit", 90
    )
    events += gui.type_in("NumberOfRegions/IntRangeWidget/LineEdit", 12) + gui.apply()
    events += gui.event(gui.WINDOW, "pause", 300) + click(0.5, 0.5) + record
    events += gui.python(
        f"print(GetActiveSource().BackgroundThreshold, file=open({str(log)!r}, 'a'), flush=True)"
    )
    events += (
        gui.event(f"{gui.WINDOW}/menubar", "activate", "menuFilters")
        + gui.event(
            f"{gui.WINDOW}/menubar/menuFilters/Alphabetical",
            "activate",
            "ExtractSelection",
        )
        + gui.apply()
    )
    gui.play_events(scratch, events + gui.python(f"own.record_extraction({str(log)!r})"))
    one, threshold, extracted = log.read_text().splitlines()
    assert (
        float(threshold) == 90
        and int(extracted) == int(one.split()[0]) == float(one.split()[2]) > 0
    )
    return picture
