"""What the tests on several ranks share. Every rank runs the same script."""

import os

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkDoubleArray
from vtkmodules.vtkImagingCore import vtkRTAnalyticSource
from vtkmodules.vtkParallelCore import vtkMultiProcessController

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()


def piece_of(proxy, port=0):
    """This rank's. A filter that has worked here must have done so on the test's backend."""
    proxy[port].UpdatePipeline()
    algorithm = proxy.GetClientSideObject()
    if hasattr(algorithm, "GetRunReport"):
        assert algorithm.GetRunReport().GetBackend() in ("", os.environ["CUDAFILTERS_BACKEND"])
    return algorithm.GetOutputDataObject(port)


def joined(values):
    """All ranks' numbers, end to end."""
    own, everyone = vtkDoubleArray(), vtkDoubleArray()
    own.SetNumberOfValues(np.size(values))
    if np.size(values):
        vtk_to_numpy(own)[:] = np.ravel(values)
    CONTROLLER.AllGatherV(own, everyone)
    return vtk_to_numpy(everyone).copy()


def serial(algorithm, data=None, **settings):
    """The output of a VTK class on this rank alone."""
    if data is not None:
        algorithm.SetInputDataObject(data)
    for name, value in settings.items():
        getattr(algorithm, f"Set{name}")(value)
    algorithm.Update()
    return algorithm.GetOutputDataObject(0)


def wavelet(extent):
    source = vtkRTAnalyticSource()
    source.SetWholeExtent(*extent)
    return serial(source)


def block_of(image, name):
    """A point array by z, y, x and component."""
    values = vtk_to_numpy(image.GetPointData().GetArray(name))
    return values.reshape(*image.GetDimensions()[::-1], -1)


def window(piece, whole):
    """Where a piece lies in the block of the whole."""
    inner, outer = np.reshape(piece.GetExtent(), (3, 2)), np.reshape(whole.GetExtent(), (3, 2))
    return tuple(slice(a, b + 1) for a, b in (inner - outer[:, :1])[::-1])
