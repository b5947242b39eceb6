"""File > Open may read a PNG as cell data; the results are then cell data too."""

import numpy as np
from harness import DATA, output_of
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy


def test(scratch):
    source = simple.OpenDataFile(str(DATA / "marbles.png"))
    image = output_of(source)
    where = image.POINT if image.GetPointData().GetNumberOfArrays() else image.CELL
    original = image.GetAttributes(where).GetArray(0)

    turbopix = simple.CUDATurbopix(Input=source)
    ids = vtk_to_numpy(output_of(turbopix).GetAttributes(where).GetArray("Superpixel_Id"))
    assert ids.size == 512 * 384
    assert np.array_equal(np.unique(ids), np.arange(ids.max() + 1)) and 450 <= ids.max() < 550

    resample = simple.CUDAResample(Input=source, ResizeMethod="MagnificationFactors")
    resample.MagnificationFactors = [2, 2, 2]
    enlarged = output_of(resample)
    colors = vtk_to_numpy(enlarged.GetAttributes(where).GetArray(original.GetName()))
    assert len(colors) == (1024 * 768 if where == image.CELL else 1023 * 767)
    assert np.allclose(colors.mean(axis=0), vtk_to_numpy(original).mean(axis=0), atol=0.5)
    assert np.allclose(enlarged.GetBounds(), image.GetBounds())
