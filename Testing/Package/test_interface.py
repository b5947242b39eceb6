"""What every function promises: its help, its errors, its progress, and a light import."""

import contextlib
import doctest
import importlib
import inspect
import io
import re
import subprocess
import sys
import threading
import unittest
import warnings

import numpy as np
from samples import NOISE, ball, needs, torus

import cudafilters
from cudafilters import Error, curvature, raycast, resample, superpixels

MESH = torus()[:2]
PLANE = NOISE[0]
CALLS = ((curvature, MESH), (resample, NOISE), (raycast, ball()), (superpixels, ball()))
HAS_CLASSES = "vtkCudaResample" in cudafilters.__all__

#: The starts of the keywords that change a result's type, and so are not among the Options.
ADD_RESULTS = ("return_", "compute_valid_point_mask", "compute_crest_lines")


class Help(unittest.TestCase):
    def test_each_example_is_right(self):
        for function, _ in CALLS:
            names = {"numpy": np, function.__name__: function}
            (example,) = doctest.DocTestFinder().find(function, globs=names)
            with contextlib.redirect_stdout(io.StringIO()) as report:  # pvpython's own is no file
                failed, tried = doctest.DocTestRunner(verbose=False).run(example)
            self.assertTrue(tried > 0 and failed == 0, report.getvalue())

    def test_each_keyword_is_documented_and_typed(self):
        for function, _ in CALLS:
            parameters = inspect.signature(function).parameters
            self.assertEqual(
                re.findall(r"^ {4}(\w+): ", inspect.getdoc(function), re.M)[: len(parameters)],
                list(parameters),
            )
            keywords = {
                name: parameter.annotation
                for name, parameter in parameters.items()
                if parameter.kind is parameter.KEYWORD_ONLY and not name.startswith(ADD_RESULTS)
            }
            options = importlib.import_module(function.__module__).Options.__annotations__
            self.assertEqual(
                {name: hint.__forward_arg__ for name, hint in options.items()}, keywords
            )

    def test_the_version(self):
        self.assertRegex(cudafilters.__version__, r"^\d+\.\d+\.\d+$")


class Errors(unittest.TestCase):
    def test_they_name_the_argument(self):
        for kind, words, call in (
            (Error, "^radius is -1", lambda: curvature(MESH, radius=-1)),
            (
                Error,
                "^number_of_neighbors is 2.* set radius",
                lambda: curvature(MESH, number_of_neighbors=2),
            ),
            (Error, "^factor holds -2", lambda: resample(PLANE, -2)),
            (Error, "^spacing holds 0", lambda: resample(PLANE, spacing=0)),
            (Error, "^shape holds 0", lambda: resample(PLANE, shape=(0, 3))),
            (Error, "^cubic_a is 1", lambda: resample(PLANE, cubic_a=1)),
            (Error, "^shape is 0 x 5", lambda: raycast(NOISE, (0, 5))),
            (Error, "^zoom is 0", lambda: raycast(NOISE, (4, 4), zoom=[1, 0])),
            (Error, "^background_alpha is 2", lambda: raycast(NOISE, background_alpha=2)),
            (Error, "^count is 0", lambda: superpixels(PLANE, 0)),
            (Error, "^convert2lab needs RGB", lambda: superpixels(PLANE, convert2lab=True)),
            (Error, "^channel_weights has 2", lambda: superpixels(PLANE, channel_weights=[1, 2])),
            (Error, "^input_spacing is", lambda: resample(PLANE, input_spacing=(0, 1))),
            (Error, "^input_spacing is", lambda: resample(NOISE, input_spacing=0)),
            (Error, "ids outside 0 to 4607", lambda: curvature((MESH[0], [[0, 1, 99999]]))),
            (ValueError, "^vertices has the shape", lambda: curvature((MESH[0].T, MESH[1]))),
            (ValueError, "^faces has the shape", lambda: curvature((MESH[0], MESH[1].ravel()))),
            (
                ValueError,
                "^Each row of faces",
                lambda: curvature((MESH[0], np.insert(MESH[1], 0, 4, 1))),
            ),
            (TypeError, "^faces holds float64", lambda: curvature((MESH[0], MESH[1] / 1))),
            (ValueError, "^axes holds 3", lambda: resample(NOISE, axes=(1, 3))),
            (ValueError, "^axes is .* once", lambda: resample(NOISE, axes=(2, -1))),
            (ValueError, "^channel_axis holds 5", lambda: resample(NOISE, channel_axis=5)),
            (ValueError, "^affine has the shape", lambda: resample(NOISE, affine=np.eye(3))),
            (
                ValueError,
                "^affine is singular",
                lambda: resample(NOISE, affine=np.diag([1, 0, 1, 1])),
            ),
            (ValueError, "^matrix must be finite", lambda: resample(PLANE, matrix=np.ones((3, 3)))),
            (TypeError, "matrix and factor", lambda: resample(PLANE, 2, matrix=np.eye(3))),
            (
                TypeError,
                "affine and input_spacing",
                lambda: resample(NOISE, affine=np.eye(4), input_spacing=2),
            ),
            (ValueError, "^cmap is 'plaid'", lambda: raycast(NOISE, cmap="plaid")),
            (ValueError, "^clim is", lambda: raycast(NOISE, clim=(2, 1))),
            (ValueError, "^opacity is", lambda: raycast(NOISE, opacity=[(0, 0), (1, 80)])),
            (ValueError, "^opacity is", lambda: raycast(NOISE, opacity=[0, 0.5, 1])),
            (ValueError, "^up is 'north'", lambda: raycast(NOISE, up="north")),
            (ValueError, "^background is 'plaid'", lambda: raycast(NOISE, background="plaid")),
            (ValueError, "one for each picture", lambda: raycast(NOISE, azimuth=[])),
            (TypeError, "^progress is 3", lambda: resample(PLANE, progress=3)),
        ):
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()

    def test_a_doubtful_channel_axis_warns_each_time(self):
        for function in (resample, resample, superpixels):
            for shape in ((17, 21, 3), (2, 3, 8, 9)):
                with self.assertWarnsRegex(RuntimeWarning, "channel_axis=-1") as caught:
                    function(np.zeros(shape), 2)
                self.assertEqual(caught.filename, __file__)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            resample(np.zeros((17, 21, 3), np.uint8), 2)
            resample(np.zeros((17, 21, 3)), 2, channel_axis=-1)
            resample(np.zeros((17, 21, 3)), 2, axes=(0, 1))

    def test_an_argument_that_has_changed_is_read_again(self):
        factor = [1, 2]
        self.assertEqual(resample(PLANE, factor).shape, (10, 22))
        factor[0] = 3
        self.assertEqual(resample(PLANE, factor).shape, (30, 22))


class Progress(unittest.TestCase):
    def test_it_rises_to_one(self):
        for function, data in CALLS:
            fractions = []
            function(data, progress=fractions.append)
            self.assertEqual(fractions, sorted(fractions))
            self.assertTrue(0 <= fractions[0] < 1 and fractions[-1] == 1, function)

    def test_what_it_raises_stops_the_call(self):
        for function, data in CALLS:
            with self.assertRaises(ZeroDivisionError):
                function(data, progress=lambda _: 1 / 0)

    def test_other_threads_run_meanwhile(self):
        # Python is told to switch threads only when one lets go of the GIL.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        started, ran = threading.Event(), []
        thread = threading.Thread(target=lambda: ran.append(started.wait()))
        thread.start()

        def stop_once_it_has_run(_):
            started.set()
            if ran:
                raise InterruptedError

        with self.assertRaises(InterruptedError):
            raycast(
                NOISE,
                (2000, 2000),
                blend_mode="mip",
                sample_distance=1e-3,
                progress=stop_once_it_has_run,
            )
        thread.join()


@unittest.skipIf(HAS_CLASSES, "this package was built with the VTK classes")
class WithoutTheClasses(unittest.TestCase):
    def test_it_says_how_to_get_them(self):
        with self.assertRaisesRegex(ImportError, "no vtkCudaResample.*CMake"):
            from cudafilters import vtkCudaResample  # noqa: F401
        with self.assertRaisesRegex(AttributeError, "no vtkCudaResample.*CMake"):
            cudafilters.vtkCudaResample()

    def test_it_imports_no_other_library(self):
        code = (
            "import sys, numpy; before = set(sys.modules); import cudafilters as c;"
            "v = numpy.ones((5, 5, 5));"
            "c.resample(v); c.superpixels(v);"
            "c.raycast(v, (4, 4), cmap='magma', background='white');"
            "print(*(m.__name__ for m in map(sys.modules.get, set(sys.modules) - before)"
            " if 'site-packages' in getattr(m, '__file__', '')))"
        )
        imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
        self.assertLessEqual(
            {name.partition(".")[0] for name in imported}, {"cudafilters", "numpy"}
        )

    @needs("pyvista")
    def test_pyvistas_data_needs_none(self):
        import pyvista

        grid = pyvista.Sphere(radius=2).cast_to_unstructured_grid()
        self.assertAlmostEqual(curvature(grid)["Mean_Curvature"].mean(), 0.5, 2)
        image = pyvista.wrap(ball())
        self.assertEqual(resample(image, 2).dimensions, (47, 47, 47))
        self.assertEqual(raycast(image, (8, 6), azimuth=[0, 9]).dimensions, (8, 6, 2))
        self.assertEqual(
            superpixels(image, 8, return_table=True)[1]["Superpixel_Size"].sum(), 24**3
        )
        with self.assertRaisesRegex(Error, "Composite data needs .*CMake"):
            resample(pyvista.MultiBlock([image]))
