"""Shows the six kernels side by side: enlarging a few pixels, and shrinking fine rings.

./run python Examples/resample_kernels.py PICTURE.png
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOImage import vtkPNGWriter

from cudafilters import vtkCudaResample

KERNELS = ("Nearest", "Linear", "Cubic", "BSpline", "Lagrange", "Lanczos")
PANEL = 160
GAP = 4


def image_of(pixels: NDArray[Any]) -> Any:
    image = vtkImageData()
    image.SetDimensions(pixels.shape[1], pixels.shape[0], 1)
    image.GetPointData().SetScalars(numpy_to_vtk(pixels.astype(np.uint8).ravel(), deep=True))
    return image


def panel(pixels: NDArray[Any], kernel: str) -> NDArray[Any]:
    resample = vtkCudaResample()
    resample.SetInputData(image_of(pixels))
    resample.SetResizeMethodToOutputDimensions()
    resample.SetOutputDimensions(PANEL, PANEL, 1)
    resample.SetAlignmentToFaces()
    getattr(resample, f"SetInterpolationModeTo{kernel}")()
    resample.Update()
    values = vtk_to_numpy(resample.GetOutput().GetPointData().GetScalars())
    return np.pad(values.reshape(PANEL, PANEL), GAP, constant_values=255)


def main(picture: str) -> None:
    shapes = np.full((10, 10), 70)
    shapes[1:5, 5:9] = shapes[7, 2] = 200
    y, x = np.mgrid[: 4 * PANEL, : 4 * PANEL]
    rings = 128 + 100 * np.cos(np.pi * (x * x + y * y) / (16 * PANEL))

    rows = [np.hstack([panel(pixels, kernel) for kernel in KERNELS]) for pixels in (rings, shapes)]
    writer = vtkPNGWriter()
    writer.SetFileName(picture)
    writer.SetInputData(image_of(np.vstack(rows)))
    writer.Write()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "resample-kernels.png")
