"""vtkCudaDeviceInfo tells what a filter would get."""

import os
import unittest
from unittest import mock

from cudafilters import vtkCudaDeviceInfo


def query_auto(**environment):
    device = vtkCudaDeviceInfo()
    with mock.patch.dict(os.environ, environment):
        return device.QueryAuto(), device


class Device(unittest.TestCase):
    def test_the_backend_of_the_environment(self):
        has_gpu, device = query_auto()
        self.assertEqual(device.GetBackend(), os.environ["CUDAFILTERS_BACKEND"])
        self.assertEqual(has_gpu, device.GetBackend() == "CUDA")
        if has_gpu:
            self.assertTrue(device.GetDeviceName() and not device.GetProblem())
            self.assertTrue(0 < device.GetFreeMemory() < device.GetTotalMemory())
        else:
            self.assertIn("CUDAFILTERS_BACKEND is cpu; unset it", device.GetProblem())
            self.assertEqual((device.GetDeviceName(), device.GetTotalMemory()), ("", 0))

    def test_auto_without_a_gpu_takes_the_cpu(self):
        has_gpu, device = query_auto(CUDAFILTERS_BACKEND="", CUDAFILTERS_DEVICE="999")
        self.assertEqual((has_gpu, device.GetBackend()), (False, "CPU"))
        self.assertRegex(device.GetProblem(), "GPU|CUDA")
        self.assertNotIn("CUDAFILTERS_BACKEND", device.GetProblem())

    def test_no_backend_where_a_filter_would_fail(self):
        for word in ("cuda", "gpu"):
            has_gpu, device = query_auto(CUDAFILTERS_BACKEND=word, CUDAFILTERS_DEVICE="999")
            self.assertEqual((has_gpu, device.GetBackend()), (False, ""))
            self.assertIn("CUDAFILTERS_BACKEND", device.GetProblem())
