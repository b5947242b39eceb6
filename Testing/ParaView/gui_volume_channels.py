"""CUDA Volume's panel draws a mesh's components as channels, and lays labels over them."""

import gui
from gui import DISPLAY
from paraview import simple

LEAST_PSNR = 30

MESH = """Tetrahedralize(Calculator(
    Calculator(Wavelet(), ResultArrayName='Part', Function='min(coordsX, coordsY) > 4'),
    ResultArrayName='Dyes', Function='RTData * iHat + coordsX^2 / 1000 * jHat'))"""


def test(scratch):
    events = gui.python("ColorBy(display, ('POINTS', 'Dyes'))") + gui.represent_as("CUDA Volume")
    for axis in range(3):
        events += gui.type_in(f"MeshResolution/LineEdit{axis}", 32, DISPLAY)
    events += gui.is_shown("cuda_channels/High0", False, DISPLAY)
    events += gui.tick("cuda_channels/Switch", DISPLAY)
    events += gui.is_shown("cuda_channels/High2", True, DISPLAY)
    events += gui.is_shown("cuda_channels/High3", False, DISPLAY)
    events += gui.type_in("cuda_channels/Low0", 150, DISPLAY)
    events += gui.choose("BlendMode", "MaximumIntensity", panel=DISPLAY)
    events += gui.choose("LabelArrayName", "Part", panel=DISPLAY)
    picture = gui.play(scratch, " ".join(MESH.split()), events)
    low, high = simple.GetRepresentation().ChannelWindows[:2]
    assert (low, round(high)) == (150, 277)
    return picture
