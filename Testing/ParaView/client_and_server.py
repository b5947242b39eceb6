"""A client that cannot use a GPU works with a pvserver on this machine."""

import os
import socket
import subprocess

from cuda_volume import shot
from harness import psnr
from paraview import simple

# Keeps the pipe open that the server writes to.
SERVERS = []


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test(scratch):
    port = free_port()
    command = [os.environ["CUDAFILTERS_PVSERVER"], "--dr", "--force-offscreen-rendering"]
    # The server ends by itself when this process does.
    server = subprocess.Popen([*command, f"--server-port={port}"], stdout=subprocess.PIPE)
    SERVERS.append(server)
    try:
        # Any filter that ran in this process would now fail.
        os.environ.update(CUDAFILTERS_BACKEND="cuda", CUDAFILTERS_DEVICE="999")
        assert any(b"Accepting connection" in line for line in server.stdout)
        simple.Connect("127.0.0.1", port)
        use_the_filters(scratch)
    except BaseException:
        server.kill()
        raise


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
