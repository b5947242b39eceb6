"""The example's picture of the six kernels."""

import runpy

from harness import ROOT, read_png

# Backends round a few values differently.
LEAST_PSNR = 60


def test(scratch):
    example = runpy.run_path(str(ROOT / "Examples" / "resample_kernels.py"))
    example["main"](str(scratch / "kernels.png"))
    return read_png(scratch / "kernels.png")
