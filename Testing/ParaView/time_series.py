"""Each filter follows its input through time, though its place changes too."""

import numpy as np
from harness import output_of
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

RADII = [4, 7, 5]


def write_ball(path, radius):
    side = 21
    image = vtkImageData()
    image.SetDimensions(side, side, side)
    image.SetSpacing(1, 1, 2)
    image.SetOrigin(radius, 0, 0)
    z, y, x = np.indices((side,) * 3) - side // 2
    depth = numpy_to_vtk(np.ravel(radius - np.sqrt(x**2 + y**2 + (2 * z) ** 2)), deep=True)
    depth.SetName("Depth")
    image.GetPointData().SetScalars(depth)
    writer = vtkXMLImageDataWriter()
    writer.SetDataModeToBinary()
    writer.SetFileName(str(path))
    writer.SetInputData(image)
    writer.Write()


def test(scratch):
    paths = [scratch / f"ball_{step}.vti" for step in range(len(RADII))]
    for path, radius in zip(paths, RADII, strict=True):
        write_ball(path, radius)
    series = simple.XMLImageDataReader(FileName=[str(path) for path in paths])
    resample = simple.CUDAResample(Input=series)
    curvature = simple.CUDACurvature(
        Input=simple.Contour(Input=resample, ContourBy=["POINTS", "Depth"], Isosurfaces=[0])
    )
    turbopix = simple.CUDATurbopix(Input=series, BackgroundThreshold=0, NumberOfSuperpixels=5)
    raycast = simple.CUDAVolumeRaycast(Input=series, ImageSize=[60, 60], BlendMode="IsoSurface")
    raycast.IsoValues = [0]

    def at(time, proxy, name):
        return vtk_to_numpy(output_of(proxy, time).GetPointData().GetArray(name))

    covered = []
    for time, radius in [*enumerate(RADII), (0, RADII[0])]:
        assert at(time, resample, "Depth").max() == radius
        assert output_of(resample, time).GetBounds() == output_of(series, time).GetBounds()
        assert abs(np.median(at(time, curvature, "Mean_Curvature")) * radius - 1) < 0.05
        inside = at(time, turbopix, "Depth") > 0
        assert np.array_equal(at(time, turbopix, "Superpixel_Id") >= 0, inside)
        covered.append(np.isfinite(at(time, raycast, "Depth")).sum() / radius**2)
    assert max(covered) < 1.2 * min(covered)
