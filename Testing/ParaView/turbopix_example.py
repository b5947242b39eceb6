"""The manual's example keeps exactly the red regions, and saves ids that read back."""

import runpy
import sys

import numpy as np
from harness import ROOT, output_of, read_png
from vtkmodules.util.numpy_support import vtk_to_numpy


def test(scratch):
    sys.argv = ["superpixel_regions.py", str(scratch)]
    example = runpy.run_path(str(ROOT / "Examples" / "superpixel_regions.py"))
    rows = example["regions"].GetClientSideObject().GetTable().GetRowData()
    sizes = vtk_to_numpy(rows.GetArray("Superpixel_Size"))
    red, green, _ = np.floor(vtk_to_numpy(rows.GetArray("Superpixel_Mean")) + 0.5).T
    assert 0 < output_of(example["red"]).GetNumberOfCells() == sizes[red - green >= 60].sum()
    assert np.array_equal(np.bincount(read_png(scratch / "ids.png").ravel()), sizes)
    assert len((scratch / "regions.csv").read_text().splitlines()) == len(sizes) + 1
