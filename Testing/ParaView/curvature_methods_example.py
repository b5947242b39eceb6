"""The example shows what it is meant to: each panel is calmer than the one before."""

import runpy

import numpy as np
from harness import ROOT, read_png


def test(scratch):
    example = runpy.run_path(str(ROOT / "Examples" / "curvature_methods.py"))
    example["main"](str(scratch / "methods.png"))
    picture = read_png(scratch / "methods.png").astype(float)
    redness = picture[..., 0] - picture[..., 2]
    discrete, fit, wide = (np.abs(np.diff(panel)).mean() for panel in np.hsplit(redness, 3))
    assert discrete > 2 * fit > 2 * wide > 0
