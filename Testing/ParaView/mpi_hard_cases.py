"""Empty ranks, composite data, and a failure on one rank: nothing hangs, and the next run works."""

import os

import numpy as np
from harness import DATA
from paraview import simple
from ranks import RANK, RANKS, joined, piece_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow

VTK_MULTIBLOCK_DATA_SET, VTK_PARTITIONED_DATA_SET_COLLECTION = 13, 38


def total(data, kind="Points"):
    return joined(getattr(data, f"GetNumberOf{kind}")()).sum()


def leaves_of(data):
    nodes = data.NewIterator()
    nodes.InitTraversal()
    while not nodes.IsDoneWithTraversal():
        if nodes.GetCurrentDataObject().GetNumberOfPoints():
            yield nodes.GetCurrentDataObject()
        nodes.GoToNextItem()


def values_of(data, name):
    arrays = [vtk_to_numpy(leaf.GetPointData().GetArray(name)) for leaf in leaves_of(data)]
    return joined(np.concatenate(arrays) if arrays else [])


def empty_ranks():
    """One file of polygons is read by rank 0 alone, and one cell cannot be shared out."""
    knot = simple.XMLPolyDataReader(FileName=[str(DATA / "knot.vtp")])
    curvature = simple.CUDACurvature(Input=knot, NumberOfDirectionLines=10)
    assert total(piece_of(curvature)) == total(piece_of(knot)) > 0
    assert total(piece_of(curvature, 1), "Cells") == 20

    cube = simple.Wavelet(WholeExtent=[0, 1, 0, 1, 0, 1])
    turbopix = simple.CUDATurbopix(Input=cube)
    assert total(piece_of(turbopix, 2), "Rows") == total(piece_of(turbopix)) == 8
    assert total(piece_of(simple.CUDAVolumeRaycast(Input=cube, ImageSize=[8, 6]))) == 48
    resample = simple.CUDAResample(Input=cube, ResizeMethod="OutputDimensions")
    for side in (9, 2):
        resample.OutputDimensions = [side] * 3
        assert total(piece_of(resample), "Cells") == (side - 1) ** 3

    nothing = simple.Contour(Input=cube, ContourBy=["POINTS", "RTData"], Isosurfaces=[-1])
    assert total(piece_of(simple.CUDACurvature(Input=nothing))) == 0


def composite_data():
    spheres = [simple.Sphere(Radius=r, ThetaResolution=30, PhiResolution=30) for r in (0.5, 0.25)]
    images = [simple.Wavelet(), simple.Wavelet(WholeExtent=[0, 9, 0, 9, 0, 9])]
    for kind in (VTK_MULTIBLOCK_DATA_SET, VTK_PARTITIONED_DATA_SET_COLLECTION):
        group = simple.GroupDatasets(Input=spheres, OutputType=kind)
        output = piece_of(simple.CUDACurvature(Input=group))
        means = values_of(output, "Mean_Curvature")
        assert np.all((abs(means - 2) < 0.03) | (abs(means - 4) < 0.06))
        assert not values_of(output, "Curvature_Flags").any()

        group = simple.GroupDatasets(Input=images, OutputType=kind)
        ids = values_of(
            piece_of(simple.CUDATurbopix(Input=group, NumberOfSuperpixels=12)), "Superpixel_Id"
        )
        assert np.array_equal(np.unique(ids), np.arange(ids.max() + 1)) and 21 <= ids.max() < 26
        assert total(piece_of(simple.CUDAVolumeRaycast(Input=group, ImageSize=[8, 6]))) == 2 * 48
        resample = simple.CUDAResample(Input=group, ResizeMethod="MagnificationFactors")
        resample.MagnificationFactors = [2, 2, 2]
        assert total(piece_of(resample), "Cells") == 8 * (20**3 + 9**3)
        resample.MagnificationFactors = [0.5, 0.5, 0.5]
        assert total(piece_of(resample), "Cells") == 10**3 + 4**3


def failure():
    log = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(log)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    image = simple.Wavelet()
    proxies = [
        (simple.CUDACurvature(Input=simple.Sphere()), RANKS - 1),
        (simple.CUDAResample(Input=image), RANKS - 1),
        (simple.CUDATurbopix(Input=image), RANKS - 1),
        (simple.CUDAVolumeRaycast(Input=image, ImageSize=[8, 6]), 0),
    ]
    backend = os.environ["CUDAFILTERS_BACKEND"]
    for errors, (proxy, failing) in enumerate(proxies, 1):
        os.environ["CUDAFILTERS_BACKEND"] = "neither" if failing == RANK else backend
        assert total(piece_of(proxy)) == 0
        assert joined(log.GetOutput().count("CUDAFILTERS_BACKEND")).sum() == errors
        os.environ["CUDAFILTERS_BACKEND"] = backend
        proxy.Backend = backend
        assert total(piece_of(proxy)) > 0

    assert total(piece_of(simple.CUDATurbopix(Input=image, Method="LevelSet"))) == 0
    assert joined(log.GetOutput().count("ERROR")).sum() == len(proxies) + 1


def test(scratch):
    empty_ranks()
    composite_data()
    failure()
