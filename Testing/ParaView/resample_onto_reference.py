"""A mask comes onto a second image's grid, under a transform, and a state file keeps all that."""

import numpy as np
from harness import output_of
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy


def mask_of(proxy):
    return vtk_to_numpy(output_of(proxy).GetPointData().GetArray("Mask")).copy()


def test(scratch):
    mask = simple.Calculator(Input=simple.Wavelet(), ResultArrayName="Mask")
    mask.Function = "10 * (coordsX > 2.5)"
    fine = simple.CUDAResample(Input=mask, ResizeMethod="OutputSpacing", OutputSpacing=[0.25, 2, 2])
    assert list(fine.LabelArrays) == []
    assert len(np.unique(mask_of(fine))) > 2

    moved = simple.CUDAResample(registrationName="moved", Input=mask, Reference=fine)
    moved.ResizeMethod = "Reference"
    moved.LabelArrays = ["Mask"]
    moved.Transform.Translate = [1, 0, 0]
    x = np.tile(np.linspace(-10, 10, 81), 11 * 11) + 1
    expected = np.where((x >= 2.5) & (x <= 10.5), 10, 0)
    assert np.array_equal(mask_of(moved), expected)

    simple.SaveState(str(scratch / "state.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(scratch / "state.pvsm"))
    assert np.array_equal(mask_of(simple.FindSource("moved")), expected)
