"""CUDA Volume has Volume's further controls, and writes presets into the colour map editor."""

import numpy as np
from cuda_volume import shot
from harness import DATA, output_of, pixels_of, psnr
from paraview import simple
from scenes import source_of
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData


def expect_like_volume(display, view, scratch, least):
    pictures = []
    for name in ("Outline", "Volume", "CUDA Volume"):
        display.SetRepresentationType(name)
        pictures.append(shot(view, scratch / f"{name}.png"))
    assert psnr(*pictures[1:]) > least > psnr(*pictures[:2]) + 5, psnr(*pictures[1:])


def range_of(points):
    return [points[0], points[-4]]


def rescale_takes_each_maps_own_component(view):
    image = vtkImageData()
    image.DeepCopy(output_of(simple.Wavelet()))
    values = vtk_to_numpy(image.GetPointData().GetScalars())
    both = numpy_to_vtk(np.column_stack([values, values / 1000]), True)
    both.SetName("Pair")
    image.GetPointData().SetScalars(both)
    pair = source_of(image)
    display = simple.Show(pair, view)
    display.SetRepresentationType("CUDA Volume")
    display.MultiComponentsMapping = True
    for extends in (False, True):
        display.RescaleTransferFunctionToDataRange(extends, True)
        assert np.allclose(range_of(display.LookupTable.RGBPoints), [37.353104, 276.828827])
        assert np.allclose(range_of(display.ScalarOpacityFunction.Points), [0.0373531, 0.2768288])
    simple.Delete(pair)  # a state file cannot hold its data


def second_arrays_act_as_under_volume(view, scratch):
    source = simple.Calculator(
        Input=simple.Wavelet(WholeExtent=[-30, 30] * 3),
        ResultArrayName="Height",
        Function="coordsY",
    )
    display = simple.Show(source, view)
    simple.ColorBy(display, ("POINTS", "RTData"))
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint = [75, 60, 165], [0, 0, 0]
    display.ScalarOpacityUnitDistance = 1  # Volume takes 1 for any value, with an opacity array
    display.OpacityArrayName, display.UseSeparateOpacityArray = ["POINTS", "Height"], True
    display.ScalarOpacityFunction.Points = [0, 0, 0.5, 0, 30, 0.3, 0.5, 0]
    expect_like_volume(display, view, scratch, 30)

    display.UseSeparateOpacityArray = False
    function = display.TransferFunction2D = simple.GetTransferFunction2D("RTData")
    function.Range = [20, 280, 0, 1]
    function.Boxes = [130, 0, 90, 1, 1, 0.5, 0, 1]
    display.UseTransfer2D = True
    expect_like_volume(display, view, scratch, 27)
    simple.Hide(source, view)


def a_preset_shows_what_the_filters_does(view, scratch):
    scan = simple.OpenDataFile(str(DATA / "radiolarian.vti"))
    display = simple.Show(scan, view)
    display.SetRepresentationType("CUDA Volume")
    assert display.Preset == "None"
    display.Preset = "Bone"
    assert display.Shade and display.ScalarOpacityFunction.Points[1] == 0
    view.UseLight, view.Background = False, [0] * 3
    simple.AddLight(view).Coords = "Headlight"
    display.Ambient, display.Diffuse, display.Specular, display.SpecularPower = 0.25, 0.75, 0.2, 20
    view.ResetCamera(False)
    picture = shot(view, scratch / "preset.png")
    raycast = simple.CUDAVolumeRaycast(Input=scan, Preset="Bone", ImageSize=[300, 240])
    raycast.Camera = "Custom Camera"
    camera = raycast.Camera
    camera.Position, camera.FocalPoint = view.CameraPosition, view.CameraFocalPoint
    camera.ViewUp = view.CameraViewUp
    assert psnr(picture[..., :3], pixels_of(output_of(raycast))[..., :3]) > 30

    display.ScalarOpacityFunction.Points[1] = 0.25  # a state file keeps the user's own edit
    simple.SaveState(str(scratch / "preset.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(scratch / "preset.pvsm"))
    (view,) = simple.GetRenderViews()
    (display,) = (each for each in view.Representations if getattr(each, "Preset", "") == "Bone")
    assert display.ScalarOpacityFunction.Points[1] == 0.25
    return view


def test(scratch):
    view = simple.CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground, view.Background, view.UseFXAA = False, [0.1] * 3, False
    rescale_takes_each_maps_own_component(view)
    second_arrays_act_as_under_volume(view, scratch)
    simple.Delete(a_preset_shows_what_the_filters_does(view, scratch))
