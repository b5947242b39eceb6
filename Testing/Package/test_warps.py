"""Warps of arrays and medical images, against SciPy, SimpleITK and the unwarped path."""

import itertools
import tempfile
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from samples import NOISE, needs

from cudafilters import resample

RANDOM = np.random.default_rng(2)
KERNELS = ("nearest", "linear", "cubic", "bspline", "lagrange", "lanczos")
BORDERS = {"clamp": "nearest", "mirror": "mirror", "repeat": "grid-wrap"}


def places(shape, count):
    """Indices all over an array, up to half a sample beyond its edges."""
    return np.stack([RANDOM.uniform(-0.5, length - 0.5, count) for length in shape])


class Warps(unittest.TestCase):
    def test_a_shift_gives_what_a_matrix_does(self):
        shift = np.array([0.3, -1.25, 2.4])
        matrix = np.c_[np.eye(3), shift]
        field = np.broadcast_to(shift[:, None, None, None], (3, *NOISE.shape))
        for kernel, border in itertools.product((*KERNELS, KERNELS[:3], KERNELS[3:]), BORDERS):
            for image, options in (
                (NOISE, {}),
                (NOISE.astype(np.float32), {"clamp_overshoot": True}),
                ((NOISE * 4).astype(np.int8), {"labels": True}),
            ):
                options |= {"interpolation_mode": kernel, "border_mode": border, "fill_value": -1}
                with self.subTest(options):
                    expected = resample(image, matrix=matrix, **options)
                    warped = resample(image, displacement=field, **options)
                    assert_allclose(warped, expected, atol=1e-5)
                    self.assertEqual(warped.dtype, image.dtype)

    @needs("scipy")
    def test_coordinates_are_scipys(self):
        from scipy.ndimage import map_coordinates

        for image, count in itertools.product(
            (NOISE, NOISE[0], NOISE[0, 0], NOISE[:2, :3, :2]), ((50,), (5, 6), (2, 3, 4, 5))
        ):
            at = places(image.shape, count)
            for (kernel, order), (border, mode) in itertools.product(
                (("nearest", 0), ("linear", 1), ("bspline", 3)), BORDERS.items()
            ):
                with self.subTest(shape=image.shape, count=count, kernel=kernel, border=border):
                    assert_allclose(
                        resample(
                            image, coordinates=at, interpolation_mode=kernel, border_mode=border
                        ),
                        map_coordinates(image, at, order=order, mode=mode),
                        atol=1e-6,
                    )

    def test_floats_give_what_doubles_do(self):
        """Floats have kernels of their own, for one component at indices or at a displacement."""
        for kernel, border, image in itertools.product(
            KERNELS, BORDERS, (NOISE, NOISE[:2, :3, :2], NOISE.T, NOISE[::-1, 0])
        ):
            floats = image.astype(np.float32)
            at = places(image.shape, image.shape).astype(np.float32)
            at[..., 0] = np.round(2 * at[..., 0]) / 2  # samples, ties and the very edges
            moves = (at - np.indices(image.shape)).astype(np.float32)
            options = {"interpolation_mode": kernel, "border_mode": border}
            for name, field in (("coordinates", at), ("displacement", moves)):
                with self.subTest(name, shape=image.shape, **options):
                    assert_allclose(
                        resample(floats, **{name: field}, **options),
                        resample(image, **{name: field.astype(float)}, **options),
                        atol=2e-6,
                    )

    def test_a_field_of_the_samples_own_indices_changes_no_bit(self):
        image = np.exp(20 * NOISE).astype(np.float32)
        for kernel, dtype in itertools.product(("linear", "cubic", "lanczos"), (np.float32, float)):
            at = np.indices(image.shape, dtype)
            assert_array_equal(resample(image, coordinates=at, interpolation_mode=kernel), image)

    def test_values_may_lie_more_than_2_to_the_31_apart(self):
        image = NOISE[:3].astype(np.float32)
        at = places(image.shape, (20,)).astype(np.float32)
        with tempfile.TemporaryFile() as sparse:
            spread = np.memmap(sparse, np.float32, shape=(3, 2**30 + 1))[:, : image[0].size]
            spread[:] = image.reshape(3, -1)
            result = resample(spread.reshape(image.shape), coordinates=at)
        assert_allclose(result, resample(image, coordinates=at), atol=1e-6)

    def test_strided_coordinates_may_have_more_axes_than_the_image(self):
        at = places(NOISE[0].shape, (4, 5, 6))
        for image, view in (
            (NOISE[0], np.asfortranarray(at)),
            (NOISE[0], at[:, :, 1:, 1:]),
            (NOISE[0, 0], at[1, 0].T[None]),
        ):
            expected = resample(image, coordinates=np.ascontiguousarray(view))
            assert_array_equal(resample(image, coordinates=view), expected)

    def test_displacement_is_in_the_units_of_the_spacing(self):
        field = RANDOM.normal(size=(3, *NOISE.shape))
        spacing = np.array([3, 2, 0.5])
        at = np.indices(NOISE.shape) + field / spacing[:, None, None, None]
        warped = resample(NOISE, displacement=field, input_spacing=spacing)
        assert_allclose(warped, resample(NOISE, coordinates=at), atol=1e-12)

    def test_channels_and_batches_share_the_warp(self):
        at = places(NOISE.shape[1:], (7,))
        each = np.stack([resample(image, coordinates=at) for image in NOISE])
        assert_allclose(resample(NOISE, coordinates=at, axes=(1, 2)), each)
        last = np.ascontiguousarray(np.moveaxis(NOISE, 0, -1))
        assert_allclose(resample(last, coordinates=at, channel_axis=-1), each.T)
        winners = resample(NOISE, coordinates=at, channel_axis=0, reduce="argmax")
        assert_array_equal(winners, each.argmax(0))

    def test_a_class_that_is_nan_nearby_still_wins_on_a_sample(self):
        classes = np.array([[0, 0, 0], [1, np.nan, 1], [0, 2, 0]], np.float32)
        options = {"channel_axis": 0, "reduce": "argmax", "interpolation_mode": "linear"}
        winners = resample(classes, coordinates=[[0, 0.25, 2, 5]], label_fill_value=7, **options)
        assert_array_equal(winners, [1, 2, 1, 7])

    def test_what_is_outside_or_nan_is_filled_and_nan_does_not_spread(self):
        image = np.array([1, 2, np.nan, 4], np.float32)
        for dtype in (np.float32, np.float64):
            at = np.array([[-0.6, np.nan, np.inf, np.finfo(dtype).max, 1, 1.5, 3]], dtype)
            for given in (image, image[None, None]):
                indices = np.r_[np.zeros((given.ndim - 1, 7), dtype), at]
                result, mask = resample(
                    given,
                    coordinates=indices,
                    channel_axis=None,
                    fill_value=9,
                    compute_valid_point_mask=True,
                )
                assert_array_equal(result, [9, 9, 9, 9, 2, np.nan, 4])
                assert_array_equal(mask, [False] * 4 + [True] * 3)

    @needs("SimpleITK")
    def test_a_displacement_field_is_simpleitks(self):
        import SimpleITK

        image = SimpleITK.GetImageFromArray(NOISE)
        image.SetSpacing((1, 2, 1.5))
        image.SetDirection((0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1))
        field = SimpleITK.GetImageFromArray(RANDOM.normal(size=(5, 6, 7, 3)), isVector=True)
        field.SetOrigin((-3, 4, 2))
        transform = SimpleITK.DisplacementFieldTransform(SimpleITK.Image(field))
        expected = SimpleITK.Resample(image, field, transform, SimpleITK.sitkLinear, -1)
        for displacement in (field, transform):
            result = resample(
                image, displacement=displacement, interpolation_mode="linear", fill_value=-1
            )
            self.assertEqual(result.GetOrigin(), field.GetOrigin())
            assert_allclose(*map(SimpleITK.GetArrayFromImage, (result, expected)), atol=1e-9)

    def test_a_field_that_does_not_fit_is_named(self):
        for options in (
            {"coordinates": np.zeros((2, 5))},
            {"displacement": np.zeros((3, 5))},
            {"displacement": np.zeros((3, *NOISE.shape)), "factor": 2},
            {"coordinates": np.zeros((3, 5)), "factor": 2},
            {"coordinates": "x"},
        ):
            with self.assertRaisesRegex((TypeError, ValueError), next(iter(options))):
                resample(NOISE, **options)
