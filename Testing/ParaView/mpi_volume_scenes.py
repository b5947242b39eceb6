"""Projections, labels, meshes and several volumes on several ranks give the picture of one."""

import numpy as np
from harness import psnr
from paraview import simple
from ranks import RANK, RANKS, block_of, piece_of, serial, wavelet
from scenes import cube, expect_centre, show_slab, small_view, through
from vtkmodules.vtkFiltersCore import vtkAppendFilter

import cudafilters

EXTENT, OTHER = [-12, 12, -9, 9, -7, 7], [0, 20, -3, 16, -9, 2]


def expect_serial(proxy, inputs, **settings):
    twin = cudafilters.vtkCudaVolumeRaycast()
    for data in inputs:
        twin.AddInputDataObject(data)
    for name, value in settings.items():
        setattr(proxy, name, value)
    for azimuth in (20, 215):
        proxy.Azimuth = azimuth
        picture = piece_of(proxy)
        if RANK == 0:
            expected = serial(twin, ImageSize=[90, 70], Elevation=20, Azimuth=azimuth, **settings)
            colors = [block_of(each, "RGBA") for each in (picture, expected)]
            assert colors[1][..., :3].max() > 50
            assert psnr(*colors) > 45, (settings, psnr(*colors))
            error = np.abs(block_of(picture, "Depth") - block_of(expected, "Depth"))
            assert np.isnan(error).all() or np.nanmedian(error) < 0.01
        else:
            assert picture.GetNumberOfPoints() == 0


def the_filters_shadows(source):
    """On several ranks they give way to Local, with one warning."""
    view = {"ImageSize": [30, 20], "Zoom": 2}
    proxy = simple.CUDAVolumeRaycast(Input=source, Lighting="Shadows", **view)
    warnings = []
    proxy.GetClientSideObject().AddObserver("WarningEvent", lambda *_: warnings.append(1))
    picture = piece_of(proxy)
    assert len(warnings) == (RANK == 0 and RANKS > 1)
    if RANK == 0:
        twin = cudafilters.vtkCudaVolumeRaycast()
        expected = serial(twin, wavelet(EXTENT), Lighting=int(RANKS == 1), **view)
        assert psnr(block_of(picture, "RGBA"), block_of(expected, "RGBA")) > 45


def the_filter(source):
    view = {"ImageSize": [90, 70], "Elevation": 20}
    proxy = simple.CUDAVolumeRaycast(Input=source, **view)
    for mode in range(7):
        expect_serial(proxy, [wavelet(EXTENT)], BlendMode=mode)
    the_filters_shadows(source)
    proxy = simple.CUDAVolumeRaycast(
        Input=source, FurtherInputs=[simple.Wavelet(WholeExtent=OTHER)], **view
    )
    for mode in (0, 1):
        expect_serial(proxy, [wavelet(EXTENT), wavelet(OTHER)], BlendMode=mode, Preset=3)
    proxy = simple.CUDAVolumeRaycast(Input=simple.AppendDatasets(Input=source), **view)
    expect_serial(proxy, [serial(vtkAppendFilter(), wavelet(EXTENT))], MeshResolution=[25, 19, 15])


def the_view(scratch):
    view = small_view()
    source = simple.Calculator(
        Input=simple.Wavelet(WholeExtent=[0, 10, 0, 10, 0, 20]),
        ResultArrayName="Z",
        Function="coordsZ",
    )
    display = show_slab(source, "Z", (1, 0, 0), view)
    display.SampleDistance = 0.02
    display.ScalarOpacityFunction.Points = [0, 0.2, 0.5, 0, 20, 0.6, 0.5, 0]
    mean = 255 * (0.2 / 2 + 0.4 / 3)  # of the intensity times the opacity
    for mode, expected in (
        ("MaximumIntensity", [0.6 * 255, 0, 0]),
        ("MinimumIntensity", [0.2 * 255, 0, 0]),
        ("AverageIntensity", [mean] * 3),
    ):
        display.BlendMode = mode
        expect_centre(view, scratch, expected, RANK)
    display.BlendMode, display.ScalarOpacityUnitDistance = "Additive", 10
    expect_centre(view, scratch, [2 * mean] * 3, RANK)

    # The light from the eye crosses all ranks' boxes, and returns from 20 units of the cloud.
    display.BlendMode, display.ScalarOpacityUnitDistance, view.UseLight = "Composite", 1, False
    display.ScalarOpacityFunction.Points = [0, 0.1, 0.5, 0, 20, 0.1, 0.5, 0]
    display.SampleDistance, display.Lighting, display.MaximumBounces = 0, "PathTraced", 1
    display.KeyLightAzimuth = display.KeyLightElevation = display.KeyLightSize = 0
    display.KeyLightIntensity, display.SkyIntensity = 1, 0
    expect_centre(view, scratch, [through(40) / 8, 0, 0], RANK)
    display.Visibility = False

    mesh = simple.Tetrahedralize(Input=cube(4, A="1", Organ="3"))
    display = show_slab(mesh, "A", (1, 0, 0), view)
    display.MeshResolution = [6, 6, 21]
    expect_centre(view, scratch, [through(10), 0, 0], RANK)
    display.LabelArrayName, display.LabelOpacity, display.LabelColors = "Organ", 0.1, [3, 0, 0, 1]
    expect_centre(view, scratch, [112, 0, 112], RANK)
    display.LabelArrayName = ""
    show_slab(cube(8, B="1"), "B", (0, 0, 1), view)
    expect_centre(view, scratch, [112, 0, 112], RANK)
    simple.Delete(view)


def test(scratch):
    the_filter(simple.Wavelet(WholeExtent=EXTENT))
    the_view(scratch)
