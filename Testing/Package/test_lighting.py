"""raycast() with shadows and path tracing."""

import unittest
import warnings

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from cudafilters import Error, raycast

CUBE = np.ones((11, 11, 11), np.float32)
WALL = {"preset": "xray", "cmap": ["white"], "opacity": 1, "projection": "parallel", "zoom": 8}
MODES = ("shadows", "path_traced")


def mean_color(**look):
    return raycast(CUBE, (8, 8), **WALL | look)[..., :3].mean((0, 1))


class Lighting(unittest.TestCase):
    def test_a_wall_takes_the_cosine_of_the_key_light_and_all_of_the_sky(self):
        light = {"key_light_intensity": 0.8, "key_light_azimuth": 60, "key_light_elevation": 0}
        for lighting in MODES:
            color = mean_color(lighting=lighting, sky_intensity=0.2, key_light_size=0, **light)
            assert_allclose(color, 255 * (0.8 / 2 + 0.2), atol=3)

    def test_the_key_light_is_at_the_viewers_upper_left(self):
        ball = (np.linalg.norm(np.mgrid[-9:10, -9:10, -9:10], axis=0) < 8) * 1
        for lighting in MODES:
            for picture in raycast(
                None,
                (32, 32),
                labels=ball,
                lighting=lighting,
                number_of_samples=8,
                azimuth=(0, 130),
            ):
                quarters = picture[..., :3].reshape(2, 16, 2, 16, 3).mean((1, 3, 4)).ravel()
                self.assertEqual((quarters.argmax(), quarters.argmin()), (0, 3))

    def test_an_environments_top_row_is_up(self):
        sky = np.array([[[255, 0, 0]], [[0, 0, 128]]], np.uint8)
        look = {"lighting": "path_traced", "key_light_intensity": 0, "sky_intensity": 0.6}
        for picture in (sky, sky / 255, sky.astype(">u2") * 257):
            for up in ("y", "-z"):
                from_above = mean_color(environment=picture, up=up, elevation=89, **look)
                assert_allclose(from_above, [153, 0, 0], atol=4)
        assert_allclose(mean_color(environment=sky, elevation=-89, **look), [0, 0, 77], atol=4)

    def test_local_lighting_ignores_the_lights(self):
        ramp = np.indices(CUBE.shape).sum(0)
        assert_array_equal(
            raycast(ramp, (9, 9), sky_intensity=-1, number_of_samples=0), raycast(ramp, (9, 9))
        )

    def test_a_projection_says_that_it_has_no_shadows(self):
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            raycast(CUBE, (4, 4), lighting="shadows", blend_mode="mip", azimuth=(0, 1))
        self.assertEqual([str(each.message).count("Composite") for each in said], [1])

    def test_bad_settings_name_their_keyword(self):
        for keyword, value in {
            "number_of_samples": 0,
            "maximum_bounces": -1,
            "key_light_size": 200,
            "sky_intensity": np.nan,
            "scattering_anisotropy": 1.5,
            "environment": [[-1.0]],
        }.items():
            with self.subTest(keyword), self.assertRaisesRegex(Error, keyword):
                mean_color(lighting="path_traced", **{keyword: value})
        with self.assertRaisesRegex(TypeError, "path_traced"):
            mean_color(lighting="shadows", environment=[[1.0]])
        with self.assertRaisesRegex(ValueError, "rows, columns and RGB"):
            mean_color(lighting="path_traced", environment="sky.hdr")
