"""The first Apply, saved as Save Data does."""

from harness import DATA, output_of, read_png
from paraview import simple

LEAST_PSNR = 42


def test(scratch):
    volume = simple.OpenDataFile(str(DATA / "radiolarian.vti"))
    raycast = simple.CUDAVolumeRaycast(Input=volume, ImageSize=[320, 300], Zoom=1.6)
    output_of(raycast)
    simple.SaveData(str(scratch / "saved.png"), raycast)
    return read_png(scratch / "saved.png")
