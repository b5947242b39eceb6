"""A client that cannot use a GPU works with a pvserver on this machine."""

import os

from cuda_volume import shot
from harness import psnr
from paraview import simple
from servers import start_server


def test(scratch):
    with start_server() as port:
        # Any filter that ran in this process would now fail.
        os.environ.update(CUDAFILTERS_BACKEND="cuda", CUDAFILTERS_DEVICE="999")
        simple.Connect("127.0.0.1", port)
        use_the_filters(scratch)


def use_the_filters(scratch):
    wavelet = simple.Wavelet()
    for proxy, name in (
        (simple.CUDACurvature(Input=simple.Sphere()), "Mean_Curvature"),
        (simple.CUDAResample(Input=wavelet), "RTData"),
        (simple.CUDATurbopix(Input=wavelet), "Superpixel_Id"),
        (simple.CUDAVolumeRaycast(Input=wavelet, ImageSize=[40, 30]), "RGBA"),
    ):
        proxy.UpdatePipeline()
        assert proxy.PointData[name].GetRange()[1] > 1

    view = simple.CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=False)
    display = simple.Show(wavelet, view)
    simple.Render(view)
    pictures = {}
    for name in ("Outline", "CUDA Volume", "Volume"):
        display.SetRepresentationType(name)
        pictures[name] = shot(view, scratch / f"{name}.png")
    assert psnr(pictures["CUDA Volume"], pictures["Volume"]) > 30
    assert psnr(pictures["CUDA Volume"], pictures["Outline"]) < 25
    simple.Delete(view)
