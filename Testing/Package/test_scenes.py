"""Pictures of labels, channels, several volumes and cut volumes, against analytic pixels."""

import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from cudafilters import Error, raycast

#: A cube that is 10 units deep.
SLAB = np.ones((11, 11, 11), np.float32)
Z, Y, X = np.mgrid[:11, :11, :11]


def through(length, opacity=0.1):
    return 255 * (1 - (1 - opacity) ** length)


def centre(volume=SLAB, **look):
    return raycast(volume, (5, 5), projection="parallel", **look)[2, 2, :3]


def flat(color):
    """A look without lighting, whose unit distance is one voxel."""
    return {"preset": "xray", "cmap": [color], "opacity": 0.1}


class Labels(unittest.TestCase):
    def test_they_show_at_their_own_opacity_where_the_scan_is_clear(self):
        look = {"label_colors": {3: "blue"}, "label_opacity": 0.1}
        for dtype in ("uint8", "int16", "int64", "float32", ">u2"):
            labels = np.full(SLAB.shape, 3, dtype)
            assert_allclose(centre(labels=labels, opacity=0, **look), [0, 0, through(10)], atol=1)
        assert_allclose(centre(None, labels=labels, **look), [0, 0, through(10)], atol=1)
        half = through(20) / 2
        assert_allclose(centre(labels=labels, **flat("red"), **look), [half, 0, half], atol=1)

    def test_label_0_is_clear_and_a_mask_is_label_1(self):
        scan = raycast(Z * X, (20, 20))
        # With two layers, a GPU samples a step that a face cuts short in the whole step's middle.
        assert_allclose(raycast(Z * X, (20, 20), labels=0 * Z), scan, atol=3)
        assert_array_equal(
            raycast(None, (20, 20), labels=X > 4), raycast(None, (20, 20), labels=(X > 4) * 1)
        )

    def test_no_label_shows_between_two_others(self):
        labels = np.where(X + Y + Z < 15, 1, 9)
        labels[5, 5, 0] = 0
        colors = dict.fromkeys(range(2, 9), "lime") | {1: "red", 9: "blue"}
        picture = raycast(
            None, (80, 80), labels=labels, label_colors=colors, label_opacity=0.1, azimuth=30
        ).astype(int)
        self.assertGreater(min(picture[..., 0].max(), picture[..., 2].max()), 100)
        self.assertLess(picture[..., 1].max(), 20)  # a highlight is white

    def test_a_ball_is_round_and_lit_as_a_ball(self):
        radius = 12
        labels = (np.linalg.norm(np.mgrid[-15:16, -15:16, -15:16], axis=0) <= radius) * 7
        view = {"projection": "parallel", "azimuth": 20, "elevation": 10, "sample_distance": 0.1}
        picture = raycast(
            None, (208, 208), labels=labels, label_colors={7: "red"}, label_opacity=1, **view
        )
        distance = np.hypot(*np.mgrid[-103.5:104, -103.5:104]) * 30 * 3**0.5 / 208
        self.assertTrue(picture[distance < radius - 0.5, 0].all())
        self.assertFalse(picture[distance > radius + 0.4, 0].any())
        # Away from the highlight, the ambient share is 0.25 and the diffuse one 0.75.
        ring = (distance > 0.4 * radius) & (distance < 0.9 * radius)
        eye = 15 * 3**0.5 / np.sin(np.radians(15))
        height = np.sqrt(radius**2 - distance[ring] ** 2)
        cosine = (height * eye - radius**2) / radius / np.hypot(distance[ring], eye - height)
        self.assertLess(np.abs(picture[ring, 0] - 255 * (0.25 + 0.75 * cosine)).mean(), 7)

    def test_smoothing_removes_nothing_thin(self):
        for shape in ((X == 5) & (Y == 5) & (Z == 5), (Y == 5) & (Z == 5), Z == 5):
            picture = raycast(
                None, (61, 61), labels=shape, label_opacity=1, background_alpha=0, jitter=True
            )
            self.assertEqual(picture[30, 30, 3], 255)

    def test_they_lie_over_a_slice_and_over_a_projection(self):
        look = {"labels": 2 * (SLAB > 0), "label_colors": {2: "blue"}, "cmap": ["red"]}
        assert_allclose(centre(blend_mode="slice", **look), [127.5, 0, 127.5], atol=1)
        assert_allclose(
            centre(blend_mode="mip", label_opacity={2: 0.1}, **look),
            [255 - through(10), 0, through(10)],
            atol=1,
        )

    def test_bad_labels_are_refused(self):
        noise = np.random.default_rng(0).random((70, 70, 70))
        for kind, words, volume, look in (
            (ValueError, "another grid", SLAB, {"labels": Z[1:]}),
            (TypeError, "label_colors is for labels", SLAB, {"label_colors": {1: "red"}}),
            (TypeError, "must be a dict", SLAB, {"labels": Z, "label_colors": ["red"]}),
            (Error, "^label_opacity is 2", SLAB, {"labels": Z, "label_opacity": 2}),
            (Error, "^label_opacity holds 2", SLAB, {"labels": Z, "label_opacity": {1: 2}}),
            (Error, "different values", noise, {"labels": noise}),
        ):
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                raycast(volume, (4, 4), **look)


class Channels(unittest.TestCase):
    STACK = np.stack([1000 * Z, 3 + 0.01 * Z]).astype(np.float32)

    def test_the_top_of_each_range_projects_to_the_full_colour(self):
        look = {"channel_axis": 0, "colors": ["red", "lime"], "sample_distance": 0.01}
        assert_allclose(centre(self.STACK, blend_mode="mip", **look), [255, 255, 0], atol=1)
        assert_allclose(
            centre(self.STACK, blend_mode="average_intensity", **look), [127.5, 127.5, 0], atol=1
        )
        red, green, blue = centre(self.STACK, **look)
        self.assertEqual((red, blue), (green, 0))
        self.assertGreater(green, 240)

    def test_clim_sets_one_window_or_each(self):
        look = {"channel_axis": 0, "colors": ["red", "lime"], "blend_mode": "mip"}
        for clim, expected in (
            ((0, 20000), [127.5, 0, 0]),
            ([(0, 40000), None], [63.75, 255, 0]),
            (np.array([(5000, 15000), (3, 3.5)]), [127.5, 51, 0]),
        ):
            assert_allclose(
                centre(self.STACK, clim=clim, sample_distance=0.01, **look), expected, atol=1
            )

    def test_each_of_eight_shows_in_its_own_place(self):
        stack = np.zeros((8, 4, 4, 17), np.uint16)
        colors = np.random.default_rng(3).uniform(0.2, 1, (8, 3))
        for channel in range(8):
            stack[channel, ..., 2 * channel + 1] = 3**channel
        for channel, color in enumerate(colors):
            plane = {"slice_origin": (2 * channel + 1, 0, 0), "slice_normal": (1, 0, 0)}
            pixel = centre(
                stack, channel_axis=0, colors=colors, blend_mode="slice", azimuth=90, **plane
            )
            assert_allclose(pixel, 255 * color, atol=1)

    def test_colours_and_windows_must_fit(self):
        for kind, words, stack, look in (
            (Error, "colors holds 1", self.STACK, {"colors": ["red"]}),
            (Error, "clim holds 3", self.STACK, {"clim": [(0, 1)] * 3}),
            (Error, "at most 8", np.stack([Z] * 9), {"colors": ["red"] * 9}),
            (ValueError, "clim holds", self.STACK, {"clim": [(0, 1), (1, 1)]}),
            (TypeError, "list with a colour", self.STACK, {"colors": "red"}),
            (TypeError, "not for channels", self.STACK, {"colors": ["red"] * 2, "cmap": "gray"}),
        ):
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                raycast(stack, (4, 4), channel_axis=0, **look)


class SeveralVolumes(unittest.TestCase):
    def test_two_slabs_in_one_place_give_112_each(self):
        pixel = centre(**flat("red"), overlays=[{"volume": SLAB, **flat("blue")}])
        assert_array_equal(pixel, [112, 0, 112])

    def test_the_order_does_not_matter(self):
        turned = [[0, 0.9, -0.9, 3], [0, 0.9, 0.9, -2], [1.4, 0, 0, 1], [0, 0, 0, 1]]
        first = {"volume": np.sin(X) * Y * Z, "affine": np.eye(4), "cmap": "viridis"}
        second = {"volume": np.hypot(X - 4, Z - 5), "affine": turned, "preset": "xray"}
        one, other, alone = (
            raycast(**a, shape=(60, 60), overlays=rest, azimuth=25).astype(int)
            for a, rest in ((first, [second]), (second, [first]), (first, []))
        )
        self.assertLessEqual(np.abs(one - other).max(), 1)
        self.assertGreater(np.abs(one - alone).max(), 50)

    def test_slices_share_the_first_volumes_plane_and_mix_by_their_opacities(self):
        scan = {"blend_mode": "slice", "cmap": ["blue"]}
        pet = {"volume": SLAB[:8], "cmap": ["red"]}
        for look, share in (
            ({"opacity": 0.5}, 1 / 3),
            ({"clim": (0, 4)}, 1 / 5),
            ({"clim": (2, 4)}, 0),
        ):
            pixel = centre(**scan, overlays=[pet | look])
            assert_allclose(pixel, [255 * share, 0, 255 * (1 - share)], atol=1)

    def test_a_volume_of_zeros_is_clear(self):
        assert_allclose(centre(**flat("red"), overlays=[0 * SLAB]), [through(10), 0, 0], atol=1)

    def test_the_border_to_blank_samples_is_lit(self):
        # The preset's ambient and diffuse shares add up to 1.
        pixel = centre(np.where(Z > 7, np.nan, SLAB), cmap=["red"], opacity=1)
        self.assertEqual(pixel[0], 255)

    def test_an_overlay_takes_only_its_own_keywords(self):
        with self.assertRaisesRegex(TypeError, "has zoom, but takes only"):
            raycast(SLAB, overlays=[{"volume": SLAB, "zoom": 2}])


class Controls(unittest.TestCase):
    def test_clipping_cutting_away_and_cropping(self):
        planes = [((0, 0, 2), (0, 0, 1)), ((5, 5, 8), (1, 0, -1))]
        opposite = [(point, np.negative(normal)) for point, normal in planes]
        for length, cut in (
            (6, {"clipping_planes": planes}),
            (4, {"clipping_planes": opposite, "cut_away": True}),
            (2.5, {"crop": (0, 9, 0, 9, 7.5, 20)}),
            (0.5, {"crop": (0, 9, 0, 9, 7.5, 20), "clipping_planes": planes}),
        ):
            assert_allclose(centre(**flat("white"), **cut), through(length), atol=1)

    def test_gradient_opacity_reads_the_change_over_one_voxel(self):
        ramp = {"gradient_opacity": [(0, 0), (8, 1)], "sample_distance": 0.01}
        assert_allclose(centre(2.0 * X, **flat("white"), **ramp), through(10 / 4), atol=1)

    def test_fit_to_holds_the_look_of_another_step(self):
        look = {"blend_mode": "mip", "colors": ["red"], "sample_distance": 0.01}
        assert_allclose(centre(Z, fit_to=2 * Z, **look), [127.5, 0, 0], atol=1)
        ball = np.maximum(5 - np.linalg.norm([X - 5, Y - 5, Z - 5], axis=0), 0)
        self.assertTrue(centre(ball / 100, preset="bone").any())
        self.assertFalse(centre(ball / 100, preset="bone", fit_to=ball).any())
