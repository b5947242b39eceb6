"""CUDA Monitor describes the server, on all its ranks, and not the client."""

import os

import gui
from servers import start_server

from cudafilters import vtkCudaDeviceInfo


def test(scratch):
    device = vtkCudaDeviceInfo()
    has_gpu = device.QueryAuto()
    expected = "The CPU is in use: CUDAFILTERS_BACKEND is cpu; unset it to use the GPU."
    expected = device.GetDeviceName() if has_gpu else expected
    mpiexec = os.environ["CUDAFILTERS_MPIEXEC"]

    events = gui.open_shell() + gui.python("display = Show(Sphere())")
    events += gui.add_filter("CudaCurvature") + gui.monitor_shows(0, "CUDACurvature1", "no run")
    events += gui.apply() + gui.monitor_shows(0, "CUDACurvature1")
    events += gui.check(f"{gui.MONITOR}/Devices/Memory", "visible", str(has_gpu).lower())
    expected = f"2 of 2 ranks: {expected}" if mpiexec else expected
    events += gui.check(f"{gui.MONITOR}/Devices/Description", "text", expected)
    events += gui.event(f"{gui.PANEL}/Delete", "activate")
    events += gui.add_filter("CudaCurvature") + gui.monitor_shows(0, "CUDACurvature1", "no run")

    with start_server(*([mpiexec, "-n", "2"] if mpiexec else [])) as port:
        os.environ.update(CUDAFILTERS_BACKEND="cuda", CUDAFILTERS_DEVICE="999")
        gui.play_events(scratch, events, f"--url=cs://127.0.0.1:{port}")
