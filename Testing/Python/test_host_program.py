"""What a program does around the filters: it forks, is interrupted, and reuses their arrays."""

import multiprocessing
import os
import signal
import subprocess
import unittest
from unittest import mock

import numpy as np
from datasets import multiblock, sphere, through, values, wavelet
from numpy.testing import assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy

import cudafilters

VOLUME = np.random.default_rng(1).random((60, 70, 80), np.float32)


def call_every_function(_=None):
    """Each has enough work for several threads."""
    return (
        values(cudafilters.curvature(sphere(2))).copy(),
        cudafilters.resample(VOLUME, 1.5),
        cudafilters.raycast(VOLUME, (90, 120), blend_mode="maximum_intensity"),
        cudafilters.superpixels(VOLUME[0], 30),
    )


def backend_and_problem():
    device = cudafilters.vtkCudaDeviceInfo()
    device.QueryAuto()
    return device.GetBackend(), device.GetProblem()


class Forks(unittest.TestCase):
    PATIENCE = 300  # seconds, after which a worker is taken to hang

    def test_workers_give_their_parents_results(self):
        call_every_function()
        with mock.patch.dict(os.environ, CUDAFILTERS_BACKEND="cpu"):
            expected = call_every_function()
        # A worker left to choose avoids the GPU only if its parent has started CUDA.
        started_cuda = os.environ["CUDAFILTERS_BACKEND"] == "CUDA"
        with (
            mock.patch.dict(os.environ, CUDAFILTERS_BACKEND="" if started_cuda else "cpu"),
            multiprocessing.get_context("fork").Pool(2) as pool,
        ):
            for results in pool.map_async(call_every_function, range(4)).get(self.PATIENCE):
                for result, wanted in zip(results, expected, strict=True):
                    assert_array_equal(result, wanted)
            backend, problem = pool.apply_async(backend_and_problem).get(self.PATIENCE)
        if started_cuda:
            self.assertEqual(backend, "CPU")
            self.assertRegex(problem, "forked after its parent had started CUDA.*spawn")


class Interrupts(unittest.TestCase):
    def setUp(self):
        # pvpython leaves Ctrl-C to end the process.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous or signal.SIG_DFL)

    def test_ctrl_c_ends_a_call_that_would_take_hours(self):
        with (
            subprocess.Popen(["sh", "-c", 'sleep 1; kill -INT "$PPID"']),
            self.assertRaises(KeyboardInterrupt),
        ):
            cudafilters.raycast(
                VOLUME,
                (8000, 8000),
                blend_mode="average_intensity",
                sampling="cubic",
                sample_distance=2e-4,
            )
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)
        self.assertEqual(cudafilters.resample(VOLUME, 0.5).shape, (30, 35, 40))

    def test_ctrl_c_in_a_call_that_fails_leaves_the_interpreter_running(self):
        class Interrupted(cudafilters.vtkCudaResample):
            def __init__(self):
                self.AddObserver("StartEvent", lambda *_: signal.raise_signal(signal.SIGINT))

        with (
            mock.patch.dict("cudafilters._core.classes.CLASSES", vtkCudaResample=Interrupted),
            self.assertRaises(KeyboardInterrupt),
        ):
            cudafilters.resample(multiblock(wavelet(0, 9, 0, 9, 0, 9)), 1e4)


class OutputArrays(unittest.TestCase):
    """They can be emptied, grown and filled again, as any of VTK's arrays can."""

    def arrays(self):
        for factor in (1, 6):  # the second is large enough for huge pages
            larger = cudafilters.vtkCudaResample()
            larger.SetResizeMethodToMagnificationFactors()
            larger.SetMagnificationFactors(factor, factor, factor)
            yield through(larger, wavelet(0, 19, 0, 19, 0, 19)).GetPointData().GetScalars()
        yield cudafilters.curvature(sphere(1)).GetPointData().GetScalars()

    def test_refilling(self):
        for name, empty in {
            "Initialize": lambda array: array.Initialize(),
            "Allocate": lambda array: array.Allocate(2 * array.GetSize()),
            "Resize": lambda array: array.Resize(0),
            "Squeeze": lambda array: (array.Reset(), array.Squeeze()),
        }.items():
            for array in self.arrays():
                with self.subTest(name):
                    empty(array)
                    for value in range(1000):
                        array.InsertNextValue(value)
                    assert_array_equal(vtk_to_numpy(array), np.arange(1000))
                    array.Initialize()

    def test_growing_keeps_the_values(self):
        for array in self.arrays():
            before = vtk_to_numpy(array).copy()
            for _ in range(2):
                array.Resize(2 * array.GetSize())
            array.InsertNextValue(7)
            assert_array_equal(vtk_to_numpy(array), np.append(before, 7))

    def test_a_table_takes_new_rows(self):
        regions = cudafilters.vtkCudaTurbopix()
        through(regions, wavelet(0, 59, 0, 39, 0, 0))
        table = regions.GetTable()
        table.RemoveAllRows()
        for _ in range(1000):
            table.InsertNextBlankRow(3)
        self.assertEqual(table.GetNumberOfRows(), 1000)
        self.assertEqual(table.GetValue(999, 0).ToInt(), 3)
        table.RemoveAllRows()
