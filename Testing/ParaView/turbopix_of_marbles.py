"""The superpixels' means, which show whether they follow the objects."""

from harness import DATA, output_of, pixels_of
from paraview import simple

# Backends may give a few border pixels to different neighbours.
LEAST_PSNR = 38


def test(scratch):
    picture = simple.PNGSeriesReader(FileNames=[str(DATA / "marbles.png")])
    return pixels_of(output_of(simple.CUDATurbopix(Input=picture)))
