"""CUDA Volume draws labels, channels, several volumes and meshes, and clips them."""

import numpy as np
from harness import output_of
from paraview import simple
from scenes import cube, expect_centre, show_slab, small_view, source_of, through
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkRectilinearGrid
from vtkmodules.vtkFiltersAMR import vtkImageToAMR

RED, BLUE = (1, 0, 0), (0, 0, 1)


def two_volumes_mix_and_are_clipped(view, scratch):
    red = show_slab(cube(A="1"), "A", RED, view)
    blue = show_slab(cube(3, B="1"), "B", BLUE, view)
    expect_centre(view, scratch, [112, 0, 112])
    blue.Visibility = False
    red.NumberOfClippingPlanes = 2
    assert list(red.ClippingOrigin1) == [5, 5, 5]
    red.ClippingOrigin1, red.ClippingNormal1 = [0, 0, 2], [0, 0, -1]
    red.ClippingOrigin2, red.ClippingNormal2 = [0, 0, 8], [0, 0, 1]
    red.CutAway = True
    expect_centre(view, scratch, [through(4), 0, 0])

    simple.SaveState(str(scratch / "cut.pvsm"))
    red.NumberOfClippingPlanes = 1
    expect_centre(view, scratch, [through(2), 0, 0])


def labels_have_their_own_colours(view, scratch):
    display = show_slab(cube(C="1", Organ="3"), "C", RED, view)
    display.LabelArrayName, display.LabelOpacity, display.LabelColors = "Organ", 0.1, [3, *BLUE]
    expect_centre(view, scratch, [112, 0, 112])
    display.LabelArrayName, display.LabelColors = "", []
    simple.ColorBy(display, ("POINTS", "Organ"))
    colors = simple.GetColorTransferFunction("Organ")
    colors.InterpretValuesAsCategories = True
    colors.Annotations = ["2", "lung", "3", "heart"]
    colors.IndexedColors, colors.IndexedOpacities = [*RED, 0, 1, 0], [1, 0.1]
    expect_centre(view, scratch, [0, through(10), 0])


def channels_have_their_own_windows(view, scratch):
    source = cube(Dyes="coordsZ * (1000 * iHat + 0.01 * jHat)")
    display = show_slab(source, "Dyes", RED, view)
    display.BlendMode, display.SampleDistance = "MaximumIntensity", 0.02
    display.ChannelColors = [*RED, *BLUE, 0, 1, 0]
    expect_centre(view, scratch, [255, 0, 255])
    display.ChannelWindows = [0, 40000, 0, 0, 0, 0]
    expect_centre(view, scratch, [63.75, 0, 255])


def other_grids_are_sampled(view, scratch):
    image = cube(4, D="1")
    mesh = simple.Tetrahedralize(Input=image)
    curvilinear = simple.Transform(Input=image)
    curvilinear.Transform.Rotate = [0, 0, 5]
    grid = vtkRectilinearGrid()
    grid.SetDimensions(5, 5, 5)
    for axis in "XYZ":
        getattr(grid, f"Set{axis}Coordinates")(numpy_to_vtk(np.array([0.0, 1, 2, 6, 10]), True))
    grid.GetPointData().AddArray(output_of(image).GetPointData().GetArray("D"))
    hierarchy = vtkImageToAMR()
    hierarchy.SetInputData(output_of(cube(8, D="1")))
    hierarchy.Update()
    blocks = simple.GroupDatasets(Input=[mesh, image, simple.Sphere()])
    for source in (mesh, curvilinear, source_of(grid), source_of(hierarchy.GetOutput()), blocks):
        display = show_slab(source, "D", RED, view)
        display.MeshResolution = [12, 12, 12]
        expect_centre(view, scratch, [through(10), 0, 0])
        # Under a white sky alone, a red cloud loses none of its red.
        view.UseLight, display.Lighting, display.MaximumBounces = False, "PathTraced", 1000
        display.KeyLightIntensity, display.SkyIntensity = 0, 1
        is_amr = display.GetXMLName() == "AMRRepresentation"
        setattr(display, "SamplesPerPixel" if is_amr else "NumberOfSamples", 2)
        expect_centre(view, scratch, [through(10), 0, 0])
        display.Visibility = False
        raycast = simple.CUDAVolumeRaycast(
            Input=source, Scalars=["POINTS", "D"], ImageSize=[4, 3], MeshResolution=[6, 6, 6]
        )
        if source is not blocks:  # whose sphere is left out with a warning
            assert output_of(raycast).GetDimensions() == (4, 3, 1)
    assert (
        "CUDA Volume"
        not in simple.Show(simple.Sphere(), view).GetProperty("Representation").Available
    )


def test(scratch):
    for check in (
        two_volumes_mix_and_are_clipped,
        labels_have_their_own_colours,
        channels_have_their_own_windows,
        other_grids_are_sampled,
    ):
        view = small_view()
        check(view, scratch)
        simple.Delete(view)
    simple.ResetSession()
    simple.LoadState(str(scratch / "cut.pvsm"))
    (view,) = simple.GetRenderViews()
    expect_centre(view, scratch, [through(4), 0, 0])
    simple.Delete(view)
