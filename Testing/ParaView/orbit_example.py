"""The example needs no display, and its frames go round the volume."""

import os
import runpy

from harness import DATA, ROOT, psnr, read_png


def test(scratch):
    os.environ.pop("DISPLAY", None)
    example = runpy.run_path(str(ROOT / "Examples" / "orbit.py"))
    example["main"](str(scratch), str(DATA / "radiolarian.vti"), "3")
    first, second, third = (read_png(scratch / f"frame000{i}.png") for i in range(3))
    assert first.shape == (480, 640, 4)
    assert max(psnr(first, second), psnr(second, third), psnr(third, first)) < 25
