"""Curvature on meshes as files hold them: with repeats, rounded seams, stray parts and defects."""

import unittest
import warnings

import numpy as np
from datasets import (
    array_of,
    faces_of,
    grid_of,
    leaves_of,
    mesh_of,
    multiblock,
    partitioned,
    points_of,
    sphere,
    through,
    values,
    wavelet,
)
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkFiltersCore import vtkAppendFilter

from cudafilters import Error, curvature

METHODS = ("fit", "discrete")
CUBE = np.array([[x, y, z] for z in (0.0, 1) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))])


def mean_curvature(mesh, **settings):
    return values(curvature(mesh, **settings), "Mean_Curvature")


def quads_of(rows, columns):
    ids = np.arange(rows * columns).reshape(rows, columns)
    return np.stack([ids[:-1, :-1], ids[:-1, 1:], ids[1:, 1:], ids[1:, :-1]], -1).reshape(-1, 4)


def globe(rows, columns, dtype):
    """The unit sphere as a longitude-latitude grid, in which the seam and the poles repeat."""
    latitude, longitude = np.meshgrid(
        np.radians(np.linspace(-90, 90, rows, dtype=dtype)),
        np.radians(np.linspace(0, 360, columns, dtype=dtype)),
        indexing="ij",
    )
    across = np.cos(latitude)
    points = [across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)]
    return np.stack(points, -1).reshape(-1, 3), quads_of(rows, columns)


def compacted(points, faces):
    used, renumbered = np.unique(faces, return_inverse=True)
    return used, points[used], renumbered.reshape(faces.shape)


class Repeats(unittest.TestCase):
    def test_faces_that_are_listed_again_change_nothing(self):
        clean = sphere(2)
        for points, faces in ((points_of(clean), faces_of(clean)), globe(31, 61, float)):
            for name, again in {
                "the same way round": faces,
                "reversed": faces[:, ::-1],
                "from another corner": np.roll(faces, 1, axis=1),
                "some": faces[::7],
                "twice more": np.vstack([faces[::-1, ::-1], faces]),
            }.items():
                for method in METHODS:
                    with self.subTest(name, method=method, corners=faces.shape[1]):
                        assert_allclose(
                            mean_curvature(mesh_of(points, [*faces, *again]), method=method),
                            mean_curvature(mesh_of(points, faces), method=method),
                            atol=1e-6,
                        )

    def test_the_sphere_keeps_its_curvature(self):
        points, faces = points_of(sphere(2)), faces_of(sphere(2))
        doubled = np.repeat(faces, 2, axis=0)
        assert_allclose(mean_curvature(mesh_of(points, doubled)), 1 / 2, rtol=0.01)
        loose = mesh_of(points[doubled.ravel()], np.arange(doubled.size).reshape(-1, 3))
        assert_allclose(mean_curvature(loose), 1 / 2, rtol=0.01)

    def test_two_copies_of_an_open_sheet(self):
        points, faces = points_of(sphere(2)), faces_of(sphere(2))
        _, points, faces = compacted(points, faces[points[faces].mean(1)[:, 0] > 0.5])
        twice = mesh_of([*points, *points], [*faces, *faces + len(points)])
        assert_allclose(mean_curvature(twice), 1 / 2, rtol=0.02)


class Seams(unittest.TestCase):
    def test_a_globe_from_float32_angles(self):
        points, faces = globe(19, 361, np.float32)
        self.assertTrue(0 < np.abs(points[9 * 361] - points[10 * 361 - 1]).max() < 3e-7)
        for radius in (1, 6371):
            for method in METHODS:
                with self.subTest(radius=radius, method=method):
                    measured = mean_curvature(mesh_of(radius * points, faces), method=method)
                    assert_allclose(radius * measured, 1, atol=0.1)

    def test_a_gap_of_a_hundredth_of_an_edge_stays_open(self):
        y, x = np.mgrid[:10, :10].reshape(2, -1).astype(float)
        floor, wall = np.stack([x, y, 0 * x], -1), np.stack([0 * x - 0.01, y, x], -1)
        faces = quads_of(10, 10)
        assert_allclose(
            mean_curvature(mesh_of([*floor, *wall], [*faces, *faces + 100])), 0, 0, 1e-9
        )


class Partitions(unittest.TestCase):
    def test_a_far_triangle_changes_nothing(self):
        points, faces = points_of(sphere(1)), faces_of(sphere(1))
        points *= 1 + 0.1 * np.sin(5 * points[:, :1])
        for far in (1e7, 1e30):
            stray = far * np.array([[1, 1, 1], [1.001, 1, 1], [1, 1.001, 1]])
            all_points, all_faces = np.vstack([points, stray]), [*faces, len(points) + np.arange(3)]
            pieces = [compacted(all_points, part) for part in np.array_split(all_faces, 5)]
            for method in METHODS:
                with self.subTest(far=far, method=method):
                    whole = mean_curvature(mesh_of(all_points, all_faces), method=method)
                    clean = mean_curvature(mesh_of(points, faces), method=method)
                    assert_allclose(whole[:-3], clean, atol=1e-3)
                    meshes = partitioned(*(mesh_of(*piece[1:]) for piece in pieces))
                    outputs = leaves_of(curvature(meshes, method=method))
                    for (ids, *_), output in zip(pieces, outputs, strict=True):
                        assert_allclose(values(output, "Mean_Curvature"), whole[ids], atol=1e-4)

    def test_a_far_cell_leaves_no_faces_where_a_volume_was_cut(self):
        halves = [through(vtkAppendFilter(), wavelet(x, x + 4, 0, 4, 0, 4)) for x in (0, 4)]
        for far in (1e7, 1e30):
            stray = grid_of(far * (1 + CUBE / 100), model.VTK_HEXAHEDRON, [range(8)])
            surfaces = leaves_of(curvature(partitioned(*halves, stray)))
            self.assertEqual([surface.GetNumberOfCells() for surface in surfaces], [80, 80, 6])


class Storage(unittest.TestCase):
    def test_cells_of_any_integer_type(self):
        mesh = sphere(2)
        faces = faces_of(mesh)
        for dtype in (np.int16, np.uint16, np.int32, np.uint32, np.uint64):
            polygons = vtkCellArray()
            polygons.AddObserver("ErrorEvent", lambda *_: None)  # older VTKs refuse most types
            offsets = array_of(np.arange(0, faces.size + 1, 3, dtype))
            if not polygons.SetData(offsets, array_of(faces.astype(dtype))):
                continue
            stored = vtkPolyData()
            stored.SetPoints(mesh.GetPoints())
            stored.SetPolys(polygons)
            grid = model.vtkUnstructuredGrid()
            grid.SetPoints(mesh.GetPoints())
            grid.SetCells(model.VTK_TRIANGLE, polygons)
            with self.subTest(dtype.__name__):
                assert_array_equal(mean_curvature(stored), mean_curvature(mesh))
                assert_allclose(mean_curvature(grid), 1 / 2, rtol=0.01)
                for piece in leaves_of(curvature(partitioned(stored, sphere(2.001)))):
                    assert_allclose(values(piece, "Mean_Curvature"), 1 / 2, rtol=0.01)


class Defects(unittest.TestCase):
    def test_a_cell_with_the_wrong_number_of_points(self):
        for cell_type, count in (
            (model.VTK_HEXAHEDRON, 4),
            (model.VTK_VOXEL, 7),
            (model.VTK_TETRA, 3),
            (model.VTK_TETRA, 0),
            (model.VTK_WEDGE, 5),
            (model.VTK_PYRAMID, 4),
            (model.VTK_QUAD, 2),
            (model.VTK_QUADRATIC_TETRA, 4),
            (model.VTK_QUADRATIC_HEXAHEDRON, 8),
            (model.VTK_LAGRANGE_HEXAHEDRON, 5),
        ):
            grid = grid_of(CUBE, cell_type, [range(count)])
            for data in (grid, partitioned(grid, grid)):
                with (
                    self.subTest(cell_type),
                    self.assertRaisesRegex(Error, f"lists {count} points"),
                ):
                    curvature(data)

    def test_an_array_that_is_too_short(self):
        for side in ("GetPointData", "GetCellData"):
            grid = through(vtkAppendFilter(), wavelet(0, 4, 0, 4, 0, 4))
            getattr(grid, side)().AddArray(array_of(np.arange(5.0), "Short"))
            with self.subTest(side), self.assertRaisesRegex(Error, '"Short" has 5 tuples'):
                curvature(grid)

    def test_no_estimate_gives_one_warning(self):
        points, faces = points_of(sphere(1)), faces_of(sphere(1))
        loose = mesh_of(points[faces.ravel()], np.arange(faces.size).reshape(-1, 3))
        cloud = vtkPolyData()
        cloud.SetPoints(loose.GetPoints())
        in_line = grid_of(points * [1, 0, 0], model.VTK_LINE, faces[:, :2])
        for name, mesh, settings in (
            ("points by Discrete", cloud, {"method": "discrete"}),
            ("points by VTK's method", cloud, {"method": "vtk"}),
            ("points in a line", in_line, {}),
            ("separate triangles", loose, {"merge_points": False}),
            ("two blocks", multiblock(in_line, sphere(1), in_line), {}),
        ):
            with self.subTest(name), warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                curvature(mesh, **settings)
                self.assertEqual([str(one.message)[:8] for one in caught], ["No point"])
