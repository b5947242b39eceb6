"""Every block of a group comes through, whether or not the group was up to date."""

from paraview import simple


def points_of(proxy):
    proxy.UpdatePipeline()
    return proxy.GetDataInformation().GetNumberOfPoints()


def test(scratch):
    def group(depth):
        extent = [0, 20, 0, 20, 0, depth - 1]
        return simple.GroupDatasets(Input=[simple.Wavelet(WholeExtent=extent) for _ in range(2)])

    resample = simple.CUDAResample(Input=group(21), ResizeMethod="MagnificationFactors")
    resample.MagnificationFactors = [2, 1, 1]
    raycast = simple.CUDAVolumeRaycast(Input=group(21), ImageSize=[30, 20])
    turbopix = simple.CUDATurbopix(Input=group(1), NumberOfSuperpixels=4)
    for proxy, points in ((resample, 41 * 21 * 21), (raycast, 30 * 20), (turbopix, 21 * 21)):
        assert points_of(proxy) == 2 * points
        proxy.Input.Input[0].Maximum = 100
        assert points_of(proxy) == 2 * points

    spheres = simple.GroupDatasets(Input=[simple.Sphere(), simple.Sphere(Radius=0.25)])
    curvature = simple.CUDACurvature(Input=spheres, NumberOfDirectionLines=5)
    curvature.UpdatePipeline()
    low, high = curvature.PointData["Mean_Curvature"].GetRange()
    assert abs(low - 2) < 0.05 and abs(high - 4) < 0.1
    assert curvature[1].GetDataInformation().GetNumberOfCells() == 20
