"""From superpixels to objects: the adjacency, merging, markers, measurements and batches."""

import collections
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from cudafilters import Error, superpixels

RANDOM = np.random.default_rng(1)
ROWS, COLUMNS = np.indices((70, 90))
OBJECTS = 1 * (np.hypot(ROWS - 25, COLUMNS - 25) < 17) + 2 * (
    np.hypot(ROWS - 45, COLUMNS - 66) < 15
)
IMAGE = OBJECTS + RANDOM.normal(0, 0.03, OBJECTS.shape)


def shared_faces(ids):
    pairs = collections.Counter()
    for one, other in ((ids[1:], ids[:-1]), (ids[:, 1:], ids[:, :-1])):
        differ = one != other
        pairs.update(zip(np.minimum(one, other)[differ], np.maximum(one, other)[differ]))
    return [[*pair, count] for pair, count in sorted(pairs.items())]


class Objects(unittest.TestCase):
    def test_the_adjacency_is_that_of_the_ids(self):
        for options in ({}, {"regions": 7}, {"start_label": 1}):
            ids, borders = superpixels(IMAGE, 60, return_adjacency=True, **options)
            self.assertEqual(
                list(borders), ["First_Id", "Second_Id", "Border_Size", "Border_Contrast"]
            )
            assert_array_equal(np.transpose(list(borders.values())[:3]), shared_faces(ids))

    def test_regions_take_the_place_of_the_superpixels(self):
        ids, table, borders = superpixels(
            IMAGE, 60, regions=3, return_table=True, return_adjacency=True
        )
        assert_array_equal(ids, OBJECTS)
        assert_array_equal(table["Region_Size"], np.bincount(OBJECTS.ravel()))
        assert_allclose(borders["Border_Contrast"], [48, 96], rtol=0.1)
        assert_array_equal(superpixels(IMAGE, 60, regions=3, start_label=1), OBJECTS + 1)
        assert_array_equal(superpixels(IMAGE, 60, regions=0), superpixels(IMAGE, 60))
        with self.assertRaisesRegex(Error, "^regions is -2"):
            superpixels(IMAGE, regions=-2)

    def test_markers(self):
        markers = np.zeros(IMAGE.shape, np.uint8)
        markers[2, 2:40], markers[25, 20:30], markers[45, 66] = 9, 4, 200
        assert_array_equal(superpixels(IMAGE, 60, markers=markers), np.choose(OBJECTS, [9, 4, 200]))
        markers[3, 2:40] = 5  # in the same superpixels as another stroke
        ids = superpixels(IMAGE, 60, markers=markers)
        assert_array_equal(ids[markers > 0], markers[markers > 0])
        with self.assertWarnsRegex(RuntimeWarning, "cut off from all markers"):
            ids = superpixels(IMAGE, 60, markers=markers, mask=COLUMNS != 85)
        assert_array_equal(ids[:, 85:], np.tile([-1, 0, 0, 0, 0], (70, 1)))
        with self.assertRaisesRegex(ValueError, "^markers has the shape"):
            superpixels(IMAGE, markers=markers.T)
        with self.assertRaisesRegex(Error, "negative"):
            superpixels(IMAGE, markers=-1 * markers.astype(int))

    def test_measurements(self):
        more = {
            "noise": RANDOM.random(IMAGE.shape, np.float32),
            "place": np.dstack([ROWS, COLUMNS]),
        }
        for prefix, regions in (("Superpixel", None), ("Region", 5)):
            ids, table = superpixels(
                IMAGE, 30, regions=regions, measure=more, input_spacing=(2, 3), return_table=True
            )
            members = [ids == each for each in table[f"{prefix}_Id"]]
            for name, reduce in {
                "Mean": np.mean,
                "StandardDeviation": np.std,
                "Minimum": np.min,
                "Maximum": np.max,
            }.items():
                for column, values in {
                    f"{prefix}_{name}": IMAGE,
                    f"noise_{name}": more["noise"].astype(float),
                    f"place_{name}-1": COLUMNS,
                }.items():
                    assert_allclose(
                        table[column], [reduce(values[own]) for own in members], atol=1e-9
                    )
            assert_allclose(table[f"{prefix}_Bounds-0"], 2 * (table["place_Minimum-0"] - 0.5))
            assert_allclose(table[f"{prefix}_Bounds-3"], 3 * (table["place_Maximum-1"] + 0.5))
        with self.assertRaisesRegex(TypeError, "^measure is for return_table=True"):
            superpixels(IMAGE, measure=more)

    def test_colors_tell_neighbours_apart(self):
        ids, table = superpixels(IMAGE, 200, colors=True, return_table=True)
        first, second, _ = np.transpose(shared_faces(ids))
        self.assertTrue(
            (table["Superpixel_Color"][first] != table["Superpixel_Color"][second]).all()
        )

    def test_a_batch_gives_what_a_loop_does(self):
        scales = RANDOM.uniform(1, 100, (11, 1, 1, 3))
        batch = (scales * (IMAGE[..., None] + RANDOM.random((11, 70, 90, 3)) / 3)).astype(np.uint8)
        masks = np.array([3 * index < ROWS for index in range(11)])
        alone = [
            superpixels(one, 40, mask=mask, return_table=True) for one, mask in zip(batch, masks)
        ]
        for images, axes in (
            (batch, {"axes": (1, 2)}),
            (np.moveaxis(batch, 3, 1).copy(), {"axes": (-2, -1), "channel_axis": 1}),
        ):
            ids, table = superpixels(images, 40, mask=masks, return_table=True, **axes)
            assert_array_equal(ids, [own for own, _ in alone])
            for name, column in alone[7][1].items():
                assert_array_equal(table[name][table["Image_Index"] == 7], column)
        with self.assertWarnsRegex(RuntimeWarning, "no axis is taken for channels"):
            superpixels(np.moveaxis(batch[:2], 3, 1), 9, axes=(2, 3))

    def test_one_bad_image_fails_its_batch_with_one_error(self):
        markers = np.ones((20, *IMAGE.shape))
        markers[13, 5, 5] = 0.5
        with self.assertRaisesRegex(Error, "^A marker is"):
            superpixels(np.array([IMAGE] * 20), 9, markers=markers, axes=(1, 2))
