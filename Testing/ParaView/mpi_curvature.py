"""No seams, whether or not the source gives ghost cells."""

import numpy as np
from paraview import simple
from ranks import joined, piece_of, serial, wavelet
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkContourFilter
from vtkmodules.vtkFiltersSources import vtkSphereSource

import cudafilters

METHODS = {"Fit": 0, "Discrete": 1, "VTK": 2}


def values_of(mesh, name):
    return vtk_to_numpy(mesh.GetPointData().GetArray(name))


def compare(source, mesh, method, tolerance, **settings):
    piece = piece_of(simple.CUDACurvature(Input=source, Method=method, **settings))
    whole = serial(cudafilters.vtkCudaCurvature(), mesh, Method=METHODS[method], **settings)
    assert joined(piece.GetNumberOfCells()).sum() == whole.GetNumberOfCells()
    ids = [whole.FindPoint(piece.GetPoint(i)) for i in range(piece.GetNumberOfPoints())]
    for k in range(whole.GetPointData().GetNumberOfArrays()):
        name = whole.GetPointData().GetArrayName(k)
        if name.endswith(("_Curvature", "_Flags", "_Radius")):
            expected = values_of(whole, name)[ids]
            # A radius magnifies the rounding of a curvature near 0.
            share = max(tolerance, 1e-4) if name.endswith("_Radius") else tolerance
            close = np.isclose(values_of(piece, name), expected, rtol=share, atol=tolerance)
            assert close.mean() >= (0.99 if method == "Fit" else 1), (method, name, close.mean())


def torus_errors(piece):
    """Of both principal curvatures, in % of the greatest, on a torus of radii 1 and 0.4."""
    if piece.GetNumberOfPoints() == 0:
        return []
    points = vtk_to_numpy(piece.GetPoints().GetData())
    radius = np.hypot(points[:, 0], points[:, 1])
    around = (radius - 1) / 0.4 / radius
    errors = [
        values_of(piece, "Maximum_Curvature") - 2.5,
        values_of(piece, "Minimum_Curvature") - around,
    ]
    return 100 / 2.5 * np.abs(errors).max(axis=0)


def test(scratch):
    # Contour passes a request for ghosts on, and Sphere ignores it.
    extent = [-12, 12, -12, 12, -12, 12]
    contour = simple.Contour(
        Input=simple.Wavelet(WholeExtent=extent), ContourBy=["POINTS", "RTData"], Isosurfaces=[160]
    )
    stock = vtkContourFilter()
    stock.SetValue(0, 160)
    isosurface = serial(stock, wavelet(extent))
    sphere = simple.Sphere(ThetaResolution=60, PhiResolution=40)
    ball = serial(vtkSphereSource(), ThetaResolution=60, PhiResolution=40)
    for source, mesh, tolerance in ((contour, isosurface, 1e-6), (sphere, ball, 1e-3)):
        compare(source, mesh, "VTK", tolerance)
        compare(source, mesh, "Discrete", tolerance, ComputeDescriptors=True)
    compare(sphere, ball, "Fit", 1e-3)
    wide = piece_of(simple.CUDACurvature(Input=sphere, Radius=0.2))
    assert np.allclose(values_of(wide, "Mean_Curvature"), 2, rtol=0.05)

    # One far polygon does not keep the seams from being found.
    for far in (1e7, 1e30):
        stray = simple.Plane(Origin=[far, 0, 0], Point1=[2 * far, 0, 0], Point2=[far, far, 0])
        piece = piece_of(simple.CUDACurvature(Input=simple.AppendGeometry(Input=[sphere, stray])))
        is_near = vtk_to_numpy(piece.GetPoints().GetData())[:, 0] < 1
        assert np.allclose(values_of(piece, "Mean_Curvature")[is_near], 2, rtol=0.01)
        assert not values_of(piece, "Curvature_Flags")[is_near].any()

    # The cuts through a volume are no part of its surface.
    box = simple.AppendDatasets(Input=simple.Wavelet(WholeExtent=[0, 9, 0, 9, 0, 9]))
    piece = piece_of(simple.CUDACurvature(Input=box, Method="Discrete"))
    assert joined(piece.GetNumberOfCells()).sum() == 6 * 9 * 9
    corners = np.isin(vtk_to_numpy(piece.GetPoints().GetData()), [0, 9]).all(axis=1)
    assert np.array_equal(values_of(piece, "Gauss_Curvature") > 1e-9, corners)

    # Marching cubes of a torus on 96³, and of a binary ball, against Fit's serial targets.
    grid = simple.Wavelet(WholeExtent=[0, 95, 0, 95, 0, 95])
    x, y, z = (f"(coords{axis} * 3 / 95 - 1.5)" for axis in "XYZ")
    depth = simple.Calculator(Input=grid, Function=f"-sqrt((sqrt({x}^2 + {y}^2) - 1)^2 + {z}^2)")
    torus = simple.Contour(Input=depth, ContourBy=["POINTS", "Result"], Isosurfaces=[-0.4])
    torus = simple.Transform(Input=torus)
    torus.Transform.Scale, torus.Transform.Translate = [3 / 95] * 3, [-1.5] * 3
    fitted = simple.CUDACurvature(Input=torus, NumberOfDirectionLines=60)
    assert np.percentile(joined(torus_errors(piece_of(fitted))), 95) < 3.5
    assert abs(joined(piece_of(fitted, 1).GetNumberOfCells()).sum() - 120) <= 4

    inside = simple.Calculator(
        Input=simple.Wavelet(WholeExtent=extent), Function="mag(coords) < 10"
    )
    steps = simple.Contour(Input=inside, ContourBy=["POINTS", "Result"], Isosurfaces=[0.5])
    piece = piece_of(simple.CUDACurvature(Input=steps, ComputeDescriptors=True))
    assert np.percentile(np.abs(joined(values_of(piece, "Mean_Curvature")) / 0.1 - 1), 95) < 0.05
    assert np.isclose(joined(values_of(piece, "Angle_Defect")).sum(), 4 * np.pi, rtol=1e-9)

    # What needs the whole surface: a closed piece's inside, a cloud's neighbours, and crest lines.
    inwards = simple.Transform(Input=sphere)
    inwards.Transform.Scale = [-3, 2, 1]
    crested = simple.CUDACurvature(Input=inwards, AutoOrient=True, ComputeCrestLines=True)
    assert joined(values_of(piece_of(crested), "Mean_Curvature")).min() > 0
    assert joined(piece_of(crested, 2).GetNumberOfLines()).sum() == 1
    cloud = piece_of(simple.CUDACurvature(Input=simple.ConvertToPointCloud(Input=sphere)))
    assert np.allclose(values_of(cloud, "Mean_Curvature"), 2, rtol=0.01)
    assert np.allclose(
        values_of(cloud, "Normals"), 2 * vtk_to_numpy(cloud.GetPoints().GetData()), atol=1e-3
    )
