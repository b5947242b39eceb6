"""The curvature of vertices and faces, and of points alone."""

import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from samples import torus

from cudafilters import Curvature, Error, curvature

VERTICES, FACES, GAUSSIAN = torus()


class Meshes(unittest.TestCase):
    def test_a_torus(self):
        result = curvature((VERTICES, FACES))
        self.assertIsInstance(result, Curvature)
        for measured, expected in (
            (result.gaussian, GAUSSIAN),
            (result.mean, (1 + GAUSSIAN) / 2),
            (result.maximum, 1),
            (result.minimum, GAUSSIAN),
            (result.minimum_direction[:, 2], 0),
            (np.linalg.norm(result.maximum_direction, axis=1), 1),
            (result.flags, 0),
        ):
            assert_allclose(measured, expected, atol=0.01)
        self.assertIsNone(result.shape_index)

    def test_what_each_method_gives(self):
        discrete = curvature((VERTICES, FACES), method="discrete", compute_descriptors=True)
        self.assertIsNone(discrete.maximum_direction)
        assert_allclose(discrete.curvedness, np.sqrt((1 + GAUSSIAN**2) / 2), atol=0.02)
        triangles = np.vstack([FACES[:, :3], FACES[:, [0, 2, 3]]])
        assert_allclose(
            curvature((VERTICES, triangles), method="vtk").gaussian, GAUSSIAN, atol=0.02
        )

    def test_lists_with_faces_of_mixed_sizes(self):
        first, *others = FACES.tolist()
        mixed = [first[:3], [first[0], *first[2:]], *others]
        assert_allclose(curvature([VERTICES.tolist(), mixed]).gaussian, GAUSSIAN, atol=0.01)

    def test_no_vertices_or_no_faces(self):
        self.assertEqual(curvature((np.zeros((0, 3)), FACES[:0])).mean.shape, (0,))
        with self.assertWarnsRegex(RuntimeWarning, "No point .* Turn merge_points on"):
            assert_array_equal(curvature((VERTICES, FACES[:0]), method="discrete").flags, 8)

    def test_a_cloud_with_and_without_normals(self):
        result = curvature(VERTICES, compute_descriptors=True)
        self.assertIsInstance(result, Curvature)
        assert_allclose(result.gaussian, GAUSSIAN, atol=0.01)
        assert_allclose(result.normals[:, 2], VERTICES[:, 2], atol=1e-3)
        assert_allclose(curvature(VERTICES, normals=-result.normals).mean, -result.mean, atol=1e-3)
        self.assertIsNone(curvature((VERTICES, FACES)).normals)
        with self.assertRaisesRegex(Error, "normals have 15 numbers for 4608 points"):
            curvature(VERTICES, normals=result.normals[:5])
        with self.assertRaisesRegex(ValueError, "^points has the shape"):
            curvature(VERTICES[:, :2])
        with self.assertRaisesRegex(TypeError, "^normals is for an array of points"):
            curvature((VERTICES, FACES), normals=result.normals)

    def test_auto_orient_and_numbers_for_a_paper(self):
        result = curvature((VERTICES, FACES[:, ::-1]), auto_orient=True, compute_descriptors=True)
        assert_allclose(result.maximum, 1, atol=0.01)
        assert_allclose(result.angle_defect, GAUSSIAN * result.point_area, atol=1e-4)
        self.assertEqual(set(result.surface_type[GAUSSIAN < -0.45]), {3})

    def test_crest_lines(self):
        self.assertIsNone(curvature((VERTICES, FACES)).crest_lines)
        self.assertEqual(
            curvature((VERTICES, FACES), compute_crest_lines=True).crest_lines.lines, []
        )
        crests = curvature((VERTICES * [1, 1, 0.5], FACES), compute_crest_lines=True).crest_lines
        with self.assertWarnsRegex(RuntimeWarning, 'Only the method "fit"'):
            curvature((VERTICES, FACES), method="discrete", compute_crest_lines=True)
        with self.assertWarnsRegex(RuntimeWarning, "turn compute_crest_lines off"):
            curvature(VERTICES, compute_crest_lines=True)
        # The flattened ring's inner and outer edges.
        assert_array_equal(crests.is_ridge, [True, True])
        self.assertEqual([line[0] == line[-1] for line in crests.lines], [True, True])
        assert_allclose(crests.points[:, 2], 0, atol=0.01)
