"""Meshes to images, against linear fields, which are exact, and against VTK's probe."""

import itertools
import unittest

import numpy as np
from datasets import (
    array_of,
    grid_of,
    image_of,
    leaves_of,
    mesh_of,
    multiblock,
    partitioned,
    points_of,
    samples_of,
    sphere,
    through,
    values,
    with_points,
)
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkCommonTransforms import vtkTransform
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkProbeFilter, vtkResampleToImage
from vtkmodules.vtkFiltersSources import vtkCellTypeSource
from vtkmodules.vtkImagingGeneral import vtkImageGaussianSmooth

from cudafilters import Error, resample, vtkCudaResample

MASK = "vtkValidPointMask"
GHOSTS = model.vtkDataSetAttributes.GhostArrayName()
RANDOM = np.random.default_rng(1)
SOLIDS = (model.VTK_TETRA, model.VTK_HEXAHEDRON, model.VTK_WEDGE, model.VTK_PYRAMID)


def ramp(points):
    return points @ [1, -2, 3] + 4


def with_fields(mesh):
    """Adds a linear field, noise, and each cell's number."""
    points = points_of(mesh)
    mesh.GetPointData().Initialize()
    mesh.GetPointData().SetScalars(array_of(ramp(points), "Ramp"))
    mesh.GetPointData().AddArray(array_of(RANDOM.random(len(points)), "Noise"))
    mesh.GetCellData().AddArray(array_of(np.arange(mesh.GetNumberOfCells()), "Cell"))
    return mesh


def cells(kind, size=(4, 3, 2), move=None):
    """Unit cubes or squares, cut into cells of one type."""
    source = vtkCellTypeSource()
    source.SetCellType(kind)
    source.SetBlocksDimensions(size)
    source.SetOutputPrecision(source.DOUBLE_PRECISION)
    mesh = through(source)
    return with_fields(with_points(mesh, move(points_of(mesh))) if move else mesh)


def bent(points):
    return points + 0.12 * np.sin(1.7 * points[:, [1, 2, 0]] * (1 + points[:, [2, 0, 1]]))


def turned(points):
    return points @ np.linalg.qr([[1.0, 2, 3], [2, -1, 1], [0, 1, -4]])[0]


def rectilinear(*axes):
    grid = model.vtkRectilinearGrid()
    grid.SetDimensions([len(axis) for axis in axes])
    for name, axis in zip("XYZ", axes, strict=True):
        getattr(grid, f"Set{name}Coordinates")(array_of(np.array(axis, float)))
    return with_fields(grid)


def curvilinear(size, move):
    grid = model.vtkStructuredGrid()
    grid.SetDimensions(size)
    lattice = np.indices(size[::-1]).reshape(3, -1)[::-1].T.astype(float)
    return with_fields(with_points(grid, move(lattice)))


def probed(mesh, image):
    probe = vtkProbeFilter()
    probe.SetSourceData(mesh)
    bare = model.vtkImageData()
    bare.CopyStructure(image)
    return through(probe, bare)


def assert_exact(image, least_share=1.0):
    valid = values(image, MASK) == 1
    assert valid.mean() >= least_share, valid.mean()
    assert_allclose(values(image, "Ramp")[valid], ramp(points_of(image))[valid], atol=1e-8)
    assert not values(image, "Ramp")[~valid].any()


def by_class(data, **settings):
    algorithm = vtkCudaResample()
    for name, value in settings.items():
        getattr(algorithm, f"Set{name}")(value)
    return through(algorithm, data)


class Cells(unittest.TestCase):
    def test_bent_meshes_are_interpolated_as_in_vtk(self):
        meshes = [cells(kind, move=bent) for kind in SOLIDS] + [curvilinear((5, 4, 3), bent)]
        meshes += [rectilinear([0, 0.1, 1, 4], [5, 3, 2.5], [0, 1, 1.2])]
        meshes += [with_fields(through(vtkAppendFilter(), meshes[-1]))]
        for mesh in meshes:
            with self.subTest(mesh.GetClassName(), kind=mesh.GetCellType(0)):
                image = resample(mesh, shape=(23, 19, 18))
                assert_exact(image, 0.6)
                stock = probed(mesh, image)
                # VTK's tolerance is wider, so a few samples go to a neighbour or to no cell.
                agrees = (values(stock, "Cell") == values(image, "Cell")) & (
                    values(stock, MASK) == values(image, MASK)
                )
                self.assertGreater(agrees.mean(), 0.98)
                noise = [values(each, "Noise")[agrees] for each in (image, stock)]
                assert_allclose(*noise, atol=1e-4)

    def test_every_type_fills_its_block(self):
        names = ["HEXAHEDRON", "WEDGE", "TRIANGLE"]
        kinds = [f"{order}_{name}" for order in ("QUADRATIC", "LAGRANGE") for name in names]
        kinds += ["QUADRATIC_PYRAMID", "QUADRATIC_QUAD", "LAGRANGE_QUADRILATERAL"]
        kinds += [*names, "TETRA", "PYRAMID", "QUAD", "BEZIER_HEXAHEDRON"]
        kinds += ["QUADRATIC_TETRA", "LAGRANGE_TETRAHEDRON"]
        for kind in kinds:
            with self.subTest(kind):
                # Many samples lie on the faces, edges and points that cells share.
                assert_exact(resample(cells(getattr(model, f"VTK_{kind}")), spacing=0.25))

    def test_the_cells_that_vtk_cannot_triangulate_are_filled(self):
        for name in (
            "TriQuadraticHexahedron",
            "BiQuadraticQuadraticHexahedron",
            "QuadraticLinearWedge",
            "BiQuadraticQuadraticWedge",
        ):
            cell = getattr(model, f"vtk{name}")()
            corners = np.reshape(cell.GetParametricCoords(), (-1, 3))
            mesh = with_fields(grid_of(corners, cell.GetCellType(), [range(len(corners))]))
            image = resample(mesh, shape=(13, 12, 11))
            reach = points_of(image)[:, :2].sum(axis=1) if "Wedge" in name else 0
            assert_array_equal(values(image, MASK) == 1, reach < 1 + 1e-9)
            assert_exact(image, 0.5)

    def test_a_concave_polyhedron_keeps_its_notch(self):
        outline = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)]
        mesh = grid_of(np.array([(*xy, z) for z in (0.0, 1) for xy in outline]), 0, [])
        faces = [range(5, -1, -1), range(6, 12)]
        faces += [(i, (i + 1) % 6, (i + 1) % 6 + 6, i + 6) for i in range(6)]
        stream = vtkIdList()
        for number in [len(faces), *(n for face in faces for n in (len(face), *face))]:
            stream.InsertNextId(number)
        mesh.InsertNextCell(model.VTK_POLYHEDRON, stream)
        image = resample(with_fields(mesh), spacing=0.125)
        assert_exact(image, 0.7)
        assert_array_equal(values(image, MASK), points_of(image)[:, :2].min(axis=1) <= 1)

    def test_collapsed_and_concave_cells_hold_all_their_samples(self):
        outline = [(0, 0), (1, 0), (1, 1), (0, 1), (0.25, 0.25)]
        corners = np.array([(*xy, z) for z in (0.0, 1) for xy in outline])
        x, y, z = np.indices((21, 21, 21)).reshape(3, -1)[::-1]
        for kind, points, is_inside in (
            (model.VTK_HEXAHEDRON, (0, 1, 3, 3, 5, 5, 5, 5), x + y + z <= 20),
            (model.VTK_HEXAHEDRON, (0, 1, 2, 3, 5, 5, 5, 5), np.maximum(x, y) + z <= 20),
            (model.VTK_HEXAHEDRON, (0, 1, 3, 3, 5, 6, 8, 8), x + y <= 20),
            (model.VTK_WEDGE, (0, 1, 3, 5, 5, 5), x + y + z <= 20),
            *(
                (model.VTK_PYRAMID, (*np.roll((0, 1, 3, 3), turn).tolist(), 5), x + y + z <= 20)
                for turn in range(4)
            ),
            (
                model.VTK_HEXAHEDRON,
                (0, 1, 4, 3, 5, 6, 9, 8),
                np.minimum(x + 3 * y, y + 3 * x) <= 20,
            ),
        ):
            with self.subTest(points):
                image = resample(with_fields(grid_of(corners, kind, [points])), shape=21)
                self.assertTrue(values(image, MASK)[is_inside].all())
                # A concave cell's map overhangs its notch.
                if 4 not in points:
                    assert_array_equal(values(image, MASK), is_inside)
                assert_exact(image, 0.15)

    def test_a_twisted_pyramid_is_the_same_from_each_of_its_corners(self):
        corners = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0.8), (0, 1, 0), (0.15, 0.15, 0.5)])
        masks = []
        for turn in range(4):
            points = (*np.roll(range(4), turn).tolist(), 4)
            mesh = with_fields(grid_of(corners, model.VTK_PYRAMID, [points]))
            image = resample(mesh, shape=41)
            assert_exact(image, 0.22)
            masks.append(values(image, MASK))
            assert_array_equal(masks[-1], masks[0])

    def test_a_cell_may_be_twisted_by_far_more_than_its_thickness(self):
        base = np.array([(0, 0, 0), (1, 0, 0), (1.1, 1.1, 0.01), (0, 1, 0)])
        up = np.array([0, 0, 1e-6])
        mesh = with_fields(grid_of(np.r_[base, base + up], model.VTK_HEXAHEDRON, [range(8)]))
        for r, s in np.random.default_rng(0).uniform(0.05, 0.95, (50, 2)):
            inside = [(1 - r) * (1 - s), r * (1 - s), r * s, (1 - r) * s] @ base + up / 2
            assert_exact(
                resample(mesh, shape=2, sampling_bounds=np.c_[inside, inside + 1e-7].ravel())
            )

    def test_the_axis_of_a_sector_in_float_has_samples(self):
        def sector(lattice):
            radius, angle, height = (lattice * [0.25, 0.087, 0.5] - [0, 0.0435, 0]).T
            points = np.c_[radius * np.cos(angle), radius * np.sin(angle), height]
            return (points + np.array([0.1, 0.3, 0])).astype(np.float32)

        bounds = (0.1, 1, 0.3, 0.3, 0, 1)
        image = resample(curvilinear((5, 2, 3), sector), shape=9, sampling_bounds=bounds)
        self.assertTrue(values(image, MASK).all())
        assert_allclose(values(image, "Ramp"), ramp(points_of(image)), atol=1e-6)

    def test_a_tangled_mesh_leaves_no_hole(self):
        def shaken(points):
            is_free = (points > 0) & (points < 10)
            return points + is_free * np.random.default_rng(2).uniform(-0.45, 0.45, points.shape)

        for kind in SOLIDS:
            assert_exact(resample(cells(kind, (10, 10, 10), shaken), shape=48))

    def test_a_shared_face_belongs_to_the_cell_above(self):
        for mesh in (cells(model.VTK_HEXAHEDRON), rectilinear(range(5), range(4), range(3))):
            image = resample(mesh, spacing=0.5)
            x, y, z = np.minimum(points_of(image), [3, 2, 1]).astype(int).T
            assert_array_equal(values(image, "Cell"), x + 4 * y + 12 * z)

    def test_the_order_of_overlapping_cells_is_of_no_consequence(self):
        corners = RANDOM.random((400, 3))
        lists = np.arange(400).reshape(-1, 4)
        images = []
        for order in (slice(None), slice(None, None, -1)):
            mesh = grid_of(corners, model.VTK_TETRA, lists[order])
            mesh.GetCellData().AddArray(array_of(np.arange(1, 101)[order], "Cell"))
            images.append(values(resample(mesh, shape=30), "Cell"))
        assert_array_equal(*images)
        self.assertGreater(len(set(images[0])), 30)

    def test_a_boundary_layer_and_huge_cells_leave_no_hole(self):
        def graded(points):
            return turned(points * [1, 1, 0] + [0, 0, 1e-6] * (10 ** points[:, 2:] - 1))

        for kind in SOLIDS[:3]:
            image = resample(cells(kind, (2, 2, 6), graded), shape=48)
            inside = points_of(image) @ turned(np.eye(3)).T
            is_inside = ((inside > 0) & (inside < [2, 2, 0.999999])).all(axis=1)
            self.assertTrue(values(image, MASK)[is_inside].all())
            self.assertLess(values(image, MASK).sum(), 1.005 * is_inside.sum())
            assert_exact(image, 0.1)

    def test_a_flat_mesh_gives_a_flat_image(self):
        for move, size in (
            (None, (9, 7, 1)),
            (lambda points: points[:, [0, 2, 1]] + 5, (9, 1, 7)),
            (lambda points: points[:, [2, 0, 1]], (1, 9, 7)),
        ):
            image = resample(cells(model.VTK_TRIANGLE, move=move), spacing=0.5)
            self.assertEqual(image.GetDimensions(), size)
            assert_exact(image)
        tilted = resample(cells(model.VTK_QUAD, move=turned), shape=30)
        self.assertEqual(tilted.GetDimensions(), (30, 30, 1))
        assert_exact(tilted, 0.4)
        assert_exact(resample(rectilinear([0, 1, 3], [7], [1, 2]), shape=5))
        square = mesh_of([(0.0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [(0, 1, 2), (0, 2, 3)])
        assert_exact(resample(with_fields(square), shape=5))


class Arrays(unittest.TestCase):
    def test_the_mask_and_the_flags_are_those_of_resample_to_image(self):
        mesh = cells(model.VTK_HEXAHEDRON, move=turned)
        stock = vtkResampleToImage()
        stock.SetSamplingDimensions(12, 11, 10)
        expected, image = through(stock, mesh), resample(mesh, shape=(12, 11, 10))
        assert_allclose(image.GetBounds(), expected.GetBounds(), atol=1e-4)
        for side, name in ((0, MASK), (0, GHOSTS), (1, GHOSTS)):
            arrays = [each.GetAttributes(side).GetArray(name) for each in (image, expected)]
            self.assertEqual(*(array.GetDataType() for array in arrays))
            assert_array_equal(*map(vtk_to_numpy, arrays))
        self.assertEqual(image.GetPointData().GetScalars().GetName(), "Ramp")

    def test_an_image_filter_downstream_knows_the_type_of_cell_scalars(self):
        mesh = cells(model.VTK_HEXAHEDRON)
        mesh.GetPointData().Initialize()
        mesh.GetCellData().SetScalars(array_of(np.full(24, 3, np.float32), "Density"))
        algorithm, smooth = vtkCudaResample(), vtkImageGaussianSmooth()
        algorithm.SetInputData(mesh)
        smooth.SetInputConnection(algorithm.GetOutputPort())
        assert_allclose(values(through(smooth)), 3, rtol=1e-6)

    def test_hidden_and_ghost_cells_hold_no_sample(self):
        for side, place, flag, lost in ((1, 5, 32, [5]), (1, 5, 1, [5]), (0, 1, 2, [0, 1])):
            mesh = rectilinear(range(5), range(4), range(3))
            flags = np.zeros(mesh.GetNumberOfElements(side), np.uint8)
            flags[place] = flag
            mesh.GetAttributes(side).AddArray(array_of(flags, GHOSTS))
            for image in (
                resample(mesh, spacing=1, alignment="faces"),
                by_class(mesh, Alignment=1),
            ):
                assert_array_equal(np.flatnonzero(values(image, MASK) == 0), lost)

    def test_labels_are_never_blended_and_have_their_own_fill(self):
        mesh = cells(model.VTK_TETRA, move=bent)
        mesh.GetPointData().AddArray(array_of(np.where(values(mesh) > 5, 2**60 + 1, 3), "Label"))
        image = resample(mesh, shape=20, labels="Label", fill_value=-9, label_fill_value=1)
        self.assertEqual(set(values(image, "Label").tolist()), {1, 3, 2**60 + 1})
        self.assertEqual(set(values(image, "Noise")[values(image, MASK) == 0]), {-9})
        nearest = resample(mesh, shape=20, interpolation_mode="nearest")
        self.assertLessEqual(set(values(nearest, "Noise")), {0, *values(mesh, "Noise")})

    def test_vectors_turn_with_the_transform(self):
        mesh = cells(model.VTK_WEDGE, move=lambda points: points - 1)
        mesh.GetPointData().SetVectors(numpy_to_vtk(points_of(mesh), deep=True))
        mesh.GetPointData().GetVectors().SetName("Position")
        turn = vtkTransform()
        turn.RotateZ(30)
        image = resample(mesh, shape=9, transform=turn, transform_vectors=True)
        valid = values(image, MASK) == 1
        self.assertGreater(valid.sum(), 200)
        assert_allclose(values(image, "Position")[valid], points_of(image)[valid], atol=1e-12)


class Grids(unittest.TestCase):
    def test_isotropic_takes_the_typical_cell_within_the_budget(self):
        for kind in SOLIDS[:3]:
            image = resample(cells(kind, (8, 6, 4), lambda points: 0.5 * points))
            self.assertLessEqual(np.ptp(image.GetSpacing()), 1e-15)
            self.assertTrue(0.35 < image.GetSpacing()[0] <= 0.5)
        self.assertEqual(resample(cells(model.VTK_HEXAHEDRON), 2).GetDimensions(), (9, 7, 5))
        fine = rectilinear(*[[*np.linspace(0, 1e-4, 9), 1]] * 3)
        algorithm = vtkCudaResample()
        algorithm.SetInputData(fine)
        algorithm.UpdateInformation()
        announced = algorithm.GetOutputInformation(0).Get(algorithm.GetExecutive().WHOLE_EXTENT())
        self.assertEqual(announced, (0, 255) * 3)

    def test_a_reference_and_sampling_bounds_place_the_grid(self):
        mesh = cells(model.VTK_PYRAMID)
        like = model.vtkImageData()
        like.SetExtent(2, 6, -1, 3, 0, 4)
        like.SetOrigin(1, 1, 0.2)
        like.SetSpacing(0.2, 0.1, 0.3)
        like.SetDirectionMatrix(0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1)
        image = resample(mesh, like=like)
        self.assertEqual(image.GetExtent(), like.GetExtent())
        assert_exact(image)
        image = resample(mesh, shape=7, sampling_bounds=(1, 2, 0.5, 2, 1, 1))
        assert_allclose(image.GetBounds(), (1, 2, 0.5, 2, 1, 1))
        assert_exact(image)
        with self.assertWarnsRegex(RuntimeWarning, "does not overlap"):
            resample(mesh, shape=3, sampling_bounds=(7, 8) * 3)

    def test_streamed_pieces_are_parts_of_the_whole(self):
        algorithm = vtkCudaResample()
        algorithm.SetInputData(cells(model.VTK_TETRA, move=bent))
        algorithm.SetResizeMethodToOutputDimensions()
        algorithm.SetOutputDimensions(14, 13, 12)
        whole = samples_of(through(algorithm), "Noise").copy()
        for piece in range(3):
            algorithm.Modified()
            algorithm.UpdatePiece(piece, 3, 0)
            (x, y, z) = (
                slice(a, b + 1) for a, b in np.reshape(algorithm.GetOutput().GetExtent(), (3, 2))
            )
            assert_array_equal(samples_of(algorithm.GetOutput(), "Noise"), whole[z, y, x])


class Blocks(unittest.TestCase):
    def test_merged_blocks_make_one_image(self):
        blocks = [
            cells(model.VTK_TETRA),
            rectilinear([4, 5, 6], [0, 3], [0, 2]),
            cells(model.VTK_QUAD, move=lambda points: points - 9),  # a boundary patch
        ]
        for composite in (multiblock(*blocks), partitioned(*blocks)):
            image = resample(composite, spacing=0.5, merge_blocks=True)
            self.assertEqual(image.GetBounds(), (0, 6, 0, 3, 0, 2))
            assert_exact(image)
        for image in leaves_of(resample(multiblock(*blocks), spacing=0.5)):
            assert_exact(image)
        blocks[1].GetPointData().RemoveArray("Noise")
        with self.assertWarnsRegex(RuntimeWarning, 'left out.*"Noise"'):
            resample(multiblock(*blocks), merge_blocks=True)

    def test_the_last_block_wins(self):
        pair = [image_of(np.full((3, 3, 3), 1.0 + i), origin=(i, 0, 0)) for i in range(2)]
        image = resample(multiblock(*pair), spacing=0.5, merge_blocks=True)
        assert_array_equal(samples_of(image)[2, 2], [1, 1, 2, 2, 2, 2, 2])

    def test_the_finest_level_of_amr_wins(self):
        amr = model.vtkNonOverlappingAMR()
        amr.Initialize([1, 1]) if hasattr(model, "vtkAMRMetaData") else amr.Initialize(2, [1, 1])
        # The fine level comes first, so that it does not win by its place.
        for level, (origin, spacing, side) in enumerate(((1, 0.5, 3), (0, 1, 5))):
            block = model.vtkUniformGrid()
            block.SetDimensions(side, side, side)
            block.SetOrigin([origin] * 3)
            block.SetSpacing([spacing] * 3)
            block.GetCellData().AddArray(array_of(np.full((side - 1) ** 3, spacing, float), "Size"))
            amr.SetDataSet(level, 0, block)
        image = resample(amr, spacing=0.5, alignment="faces", merge_blocks=True)
        expected = np.ones((8, 8, 8))
        expected[2:4, 2:4, 2:4] = 0.5
        assert_array_equal(samples_of(image, "Size"), expected)


class TimeSteps(unittest.TestCase):
    def test_each_change_is_seen_by_a_filter_that_remembers_the_mesh(self):
        def copy(mesh):
            fresh = mesh.NewInstance()
            fresh.DeepCopy(mesh)
            return fresh

        def hide(mesh):
            flags = np.arange(mesh.GetNumberOfCells()) % 2 * 32
            mesh.GetCellData().AddArray(array_of(flags.astype(np.uint8), GHOSTS))

        changes = (
            lambda mesh: values(mesh, "Noise").__imul__(2),
            lambda mesh: vtk_to_numpy(mesh.GetPoints().GetData())[7].__iadd__(0.2),
            lambda mesh: vtk_to_numpy(mesh.GetCells().GetConnectivityArray())[:4].fill(0),
            hide,
        )
        settings = {"ResizeMethod": 3, "OutputSpacing": (0.2, 0.2, 0.2)}
        mesh, algorithm = cells(model.VTK_TETRA, move=bent), vtkCudaResample()
        algorithm.SetResizeMethodToOutputSpacing()
        algorithm.SetOutputSpacing(settings["OutputSpacing"])
        last = values(through(algorithm, mesh), "Noise").copy()
        for change, is_in_place in zip(changes, itertools.cycle((False, True))):
            mesh = mesh if is_in_place else copy(mesh)
            change(mesh)
            mesh.Modified()
            now = values(through(algorithm, mesh), "Noise").copy()
            assert_array_equal(now, values(by_class(mesh, **settings), "Noise"))
            self.assertFalse(np.array_equal(now, last))
            last = now


class BadInput(unittest.TestCase):
    def test_each_fault_has_its_error_with_and_without_the_class(self):
        corners = RANDOM.random((8, 3))
        for words, mesh, options in (
            ("lists 4 points", grid_of(corners, model.VTK_HEXAHEDRON, [range(4)]), {}),
            ("not among the mesh's 8", grid_of(corners, model.VTK_TETRA, [(0, 1, 2, 8)]), {}),
            ("not among the mesh's 8", grid_of(corners, model.VTK_TETRA, [(0, 1, 2, -1)]), {}),
            ("only lines or points", grid_of(corners, model.VTK_LINE, [(0, 1)]), {}),
            ("not finite", grid_of(corners * np.nan, model.VTK_TETRA, [range(4)]), {}),
            ("curved surface", sphere(1), {}),
            ("curved surface", cells(model.VTK_QUAD, move=lambda points: bent(points) + 5e6), {}),
            ("singular", cells(model.VTK_TETRA), {"transform": np.diag([1, 1, 0, 1])}),
            ("lower bound first", cells(model.VTK_TETRA), {"sampling_bounds": (1, 0) * 3}),
            ("memory", cells(model.VTK_TETRA), {"shape": 100000}),
        ):
            for data in (mesh, multiblock(mesh)):
                with self.subTest(words), self.assertRaisesRegex(Error, words):
                    resample(data, merge_blocks=True, **options)

    def test_cells_without_volume_or_with_lost_points_are_skipped(self):
        mesh = cells(model.VTK_HEXAHEDRON)
        mesh.InsertNextCell(model.VTK_TETRA, 4, [0, 1, 2, 3])
        mesh.GetCellData().Initialize()
        vtk_to_numpy(mesh.GetPoints().GetData())[-1] = np.nan
        image = resample(mesh, alignment="faces")
        assert_array_equal(np.flatnonzero(values(image, MASK) == 0), [23])
        assert_exact(image, 0.9)
