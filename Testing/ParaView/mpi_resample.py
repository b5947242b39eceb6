"""Each rank's piece has the serial result's bits, and the pieces cover it."""

import numpy as np
from paraview import simple
from ranks import RANKS, block_of, joined, piece_of, serial, wavelet, window

import cudafilters

EXTENT = [-10, 20, 0, 24, 3, 30]


def compare(proxy, whole, name="RTData"):
    piece = piece_of(proxy)
    assert np.array_equal(block_of(piece, name), block_of(whole, name)[window(piece, whole)])
    assert (piece.GetOrigin(), piece.GetSpacing()) == (whole.GetOrigin(), whole.GetSpacing())
    cells = joined(piece.GetNumberOfCells())
    assert cells.sum() == whole.GetNumberOfCells() and cells.max() < 1.6 * cells.sum() / RANKS


def test(scratch):
    source, image = simple.Wavelet(WholeExtent=EXTENT), wavelet(EXTENT)
    for mode, kernel in enumerate(["Nearest", "Linear", "Cubic", "BSpline", "Lagrange", "Lanczos"]):
        settings = {"MagnificationFactors": [1.7, 0.4, 2], "BorderMode": mode % 3}
        proxy = simple.CUDAResample(Input=source, ResizeMethod="MagnificationFactors", **settings)
        proxy.InterpolationMode = kernel
        twin = cudafilters.vtkCudaResample()
        twin.SetResizeMethodToMagnificationFactors()
        whole = serial(twin, image, InterpolationMode=mode, **settings)
        compare(proxy, whole)

    # Ghost cells that a later filter asks for make its result the serial one too.
    gradient = piece_of(simple.Gradient(Input=proxy, ScalarArray=["POINTS", "RTData"]))
    along_x = np.gradient(block_of(whole, "RTData"), whole.GetSpacing()[0], axis=2)
    ours = block_of(gradient, "Gradient")[..., :1]
    assert np.allclose(ours[:, :, 1:-1], along_x[window(gradient, whole)][:, :, 1:-1], atol=1e-2)

    # This source announces no spacing, and deals out its pieces in its own way.
    ramp = simple.Calculator(Input=source, Function="coordsX + 2 * coordsZ", ResultArrayName="Ramp")
    coarse = simple.ResampleToImage(Input=ramp, SamplingDimensions=[31, 13, 10])
    piece = piece_of(simple.CUDAResample(Input=coarse, InterpolationMode="Linear"))
    assert np.allclose(piece.GetSpacing(), 1, atol=1e-4)
    points = np.array([piece.GetPoint(i) for i in range(piece.GetNumberOfPoints())])
    assert np.allclose(block_of(piece, "Ramp").ravel(), points @ [1, 0, 2], atol=1e-3)

    reference = simple.Wavelet(WholeExtent=[0, 9, 0, 9, 5, 14])
    onto = simple.CUDAResample(Input=source, Reference=reference, ResizeMethod="Reference")
    piece = piece_of(onto)
    assert np.array_equal(
        block_of(piece, "RTData"), block_of(image, "RTData")[window(piece, image)]
    )
    assert joined(piece.GetNumberOfCells()).sum() == 9**3
