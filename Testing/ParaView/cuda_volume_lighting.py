"""CUDA Volume's shadows and path tracing: the light kit, the key light, and Volume's sliders."""

import numpy as np
from harness import DATA, read_png
from paraview import simple
from scenes import cube, expect_centre, show_slab, small_view

LEAST_PSNR = 33


def scattered(g):
    """What the cube scatters back once, of a light of intensity 1 at the eye."""
    return 255 * (1 - g) / (1 + g) ** 2 / 4 * (1 - 0.9**20) / 2


def the_sliders(scratch):
    view = small_view()
    view.UseLight = False
    display = show_slab(cube(A="1"), "A", (1, 0, 0), view)
    display.Lighting, display.MaximumBounces, display.NumberOfSamples = "PathTraced", 1, 128
    display.KeyLightAzimuth = display.KeyLightElevation = display.KeyLightSize = 0
    display.KeyLightIntensity, display.SkyIntensity = 1, 0
    for g in (0, -0.4):
        display.VolumeAnisotropy = g
        expect_centre(view, scratch, [scattered(g), 0, 0])
    display.VolumeAnisotropy, display.GlobalIlluminationReach = 0, 1e-6
    expect_centre(view, scratch, [255 / 4 * (1 - 0.9**10), 0, 0])
    simple.Delete(view)


def test(scratch):
    the_sliders(scratch)
    view = simple.CreateRenderView(ViewSize=[160, 160], OrientationAxesVisibility=False)
    view.UseColorPaletteForBackground, view.Background = False, [0.1, 0.1, 0.15]
    display = simple.Show(simple.OpenDataFile(str(DATA / "radiolarian.vti")), view)
    display.SetRepresentationType("CUDA Volume")
    display.Preset, display.NumberOfSamples = "Bone", 16
    simple.Show(simple.Sphere(Center=[100, 40, 110], Radius=12), view).DiffuseColor = [1, 0, 0]
    simple.Render(view)
    simple.ResetCamera(view)
    view.GetActiveCamera().Zoom(1.7)
    pictures = []
    for lighting, has_kit in (("Local", 1), ("Shadows", 1), ("Shadows", 0), ("PathTraced", 1)):
        display.Lighting, view.UseLight = lighting, has_kit
        simple.SaveScreenshot(str(scratch / "part.png"), view, ImageResolution=[160, 160])
        pictures.append(read_png(scratch / "part.png"))
    simple.Delete(view)
    return np.hstack(pictures)
