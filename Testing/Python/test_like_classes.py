"""A function reaches the library without the VTK classes, and must give what they give.

A composite of one block goes through the class, so each case is run both ways.
"""

import itertools
import unittest

import numpy as np
from datasets import array_of, grid_of, multiblock, sphere, through, values, wavelet
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkBitArray, vtkIdList
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkStripper
from vtkmodules.vtkFiltersSources import vtkCellTypeSource
from vtkmodules.vtkRenderingCore import vtkCamera, vtkColorTransferFunction, vtkVolumeProperty

import cudafilters
from cudafilters import Error, curvature, raycast, resample, superpixels

RANDOM = np.random.default_rng(1)


def described(data):
    """All that a caller can see of a data set or a table."""
    seen = {"type": data.GetClassName()}
    if data.IsA("vtkDataSet"):
        seen.update(bounds=np.round(data.GetBounds(), 9), cells=data.GetNumberOfCells())
    if data.IsA("vtkImageData"):
        seen.update(extent=data.GetExtent(), spacing=data.GetSpacing())
    for side in (data.POINT, data.CELL, data.ROW, data.FIELD):
        arrays = data.GetAttributesAsFieldData(side)
        for index in range(arrays.GetNumberOfArrays() if arrays else 0):
            array = arrays.GetArray(index)
            role = arrays.IsArrayAnAttribute(index) if side != data.FIELD else None
            seen[side, index] = str(
                (array.GetName(), array.GetDataType(), array.GetComponentName(0), role)
            )
            if not array.IsA("vtkBitArray"):
                seen[side, index, "values"] = vtk_to_numpy(array)
    return seen


def tilted(*extent):
    """An image with several kinds of arrays, whose extent does not start at 0."""
    image = wavelet(*extent)
    image.SetOrigin(1, 2, 3)
    image.SetSpacing(1, 0.5, 2)
    image.SetDirectionMatrix(0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1)
    points, cells = image.GetNumberOfPoints(), image.GetNumberOfCells()
    for name, components in (("Pairs", 2), ("Colors", 4)):
        array = numpy_to_vtk(RANDOM.integers(0, 255, (points, components), np.uint8), deep=True)
        array.SetName(name)
        array.SetComponentName(0, "first")
        image.GetPointData().AddArray(array)
    bits = vtkBitArray()
    bits.DeepCopy(array_of((values(image) > 150).astype(np.uint8)))
    bits.SetName("Bits")
    image.GetPointData().AddArray(bits)
    image.GetPointData().SetGlobalIds(array_of(np.arange(points), "Global"))
    image.GetCellData().SetPedigreeIds(array_of(np.arange(cells), "Pedigree"))
    image.GetCellData().AddArray(array_of(RANDOM.random(cells), "Density"))
    image.GetFieldData().AddArray(array_of([7.0], "Note"))
    return image


def blanked_images():
    for extent, blanking in itertools.product(
        ((2, 13, -4, 6, 0, 8), (0, 20, 3, 3, 0, 17)), ("", "points", "cells", "cells valid")
    ):
        image = tilted(*extent)
        points, cells = np.arange(image.GetNumberOfPoints()), np.arange(image.GetNumberOfCells())
        if "points" in blanking:
            image.GetPointData().AddArray(
                array_of(np.uint8(np.where(points < 90, 3, 0)), "vtkGhostType")
            )
        if "cells" in blanking:
            image.GetCellData().AddArray(
                array_of(np.uint8(np.where(cells < 150, 8, 0)), "vtkGhostType")
            )
        if "valid" in blanking:
            image.GetPointData().AddArray(array_of(np.int8(points % 50 > 3), "vtkValidPointMask"))
        yield image


def look(components=1):
    result = vtkVolumeProperty()
    for index in range(components):
        colors, opacity = vtkColorTransferFunction(), model.vtkPiecewiseFunction()
        colors.SetColorSpaceToDiverging()
        colors.AddRGBPoint(50, index, 0, 1, 0.3, 0.5)
        colors.AddRGBPoint(250, 1, 0.5, 0)
        opacity.AddPoint(80, 0, 0.7, 0.2)
        opacity.AddPoint(220, 0.4)
        result.SetColor(index, colors)
        result.SetScalarOpacity(index, opacity)
        result.SetComponentWeight(index, 1 / (1 + index))
    return result


class LikeClasses(unittest.TestCase):
    def assert_same(self, data, expected):
        seen, wanted = described(data), described(expected)
        self.assertEqual(list(seen), list(wanted))
        for key, value in wanted.items():
            assert_array_equal(seen[key], value, str(key))

    def check(self, function, data, **options):
        with self.subTest(**{name: str(value)[:30] for name, value in options.items()}):
            self.assert_same(
                function(data, **options), function(multiblock(data), **options).GetBlock(0)
            )

    def test_resample(self):
        reference = tilted(3, 9, -2, 4, 1, 5)
        for image in blanked_images():
            for settings, options in (
                ({"ResizeMethod": 1, "MagnificationFactors": (1.5,) * 3}, {"factor": 1.5}),
                (
                    {"AxisAligned": True, "OutputScalarType": 10},
                    {"axis_aligned": True, "output_scalar_type": "float"},
                ),
                (
                    {"ResizeMethod": 4, "ReferenceData": reference, "FillValue": 9},
                    {"like": reference, "fill_value": 9},
                ),
            ):
                algorithm = cudafilters.vtkCudaResample()
                algorithm.AddLabelArray("Pairs")
                for name, value in settings.items():
                    getattr(algorithm, f"Set{name}")(value)
                with self.subTest(list(options)):
                    self.assert_same(
                        resample(image, labels="Pairs", **options), through(algorithm, image)
                    )

    def test_superpixels(self):
        for image in blanked_images():
            for options in (
                {"mask": "Bits", "start_label": 1, "id_type": "uint16"},
                {"scalars": "Density"},
                {"scalars": "Colors", "ids_as_cell_data": True, "convert2lab": False},
                {"scalars": "Pairs", "channel_weights": [1, 2], "colors": True},
                {"scalars": "Density", "regions": 6, "colors": True, "id_type": "uint16"},
            ):
                self.check(superpixels, image, count=9, **options)
                tables = [
                    superpixels(data, 9, return_table=True, **options)[1]
                    for data in (image, multiblock(image))
                ]
                self.assert_same(tables[0], tables[1].GetBlock(0))

    def test_raycast(self):
        camera = vtkCamera()
        camera.SetPosition(30, 20, 60)
        camera.SetFocalPoint(7, 6, 11)
        camera.SetWindowCenter(0.1, -0.2)
        camera.UseHorizontalViewAngleOn()
        dependent, shaded, second = look(), look(), look()
        dependent.IndependentComponentsOff()
        shaded.ShadeOn()
        shaded.SetInterpolationTypeToLinear()
        shaded.GetGradientOpacity().AddPoint(20, 0.3)
        shaded.GetIsoSurfaceValues().SetValue(0, 170)
        shaded.SetSliceFunction(model.vtkPlane())
        shaded.GetSliceFunction().SetOrigin(7, 6, 10)
        second.GetRGBTransferFunction().SetVectorComponent(1)
        categorical = look()
        categorical.GetRGBTransferFunction().IndexedLookupOn()
        categorical.GetRGBTransferFunction().SetAnnotation(1, "dense")
        planes = [((5, 5, 9), (1, 0, 0)), ((5, 5, 9), (0, 1, -1))]
        for image in itertools.islice(blanked_images(), 4):
            for options in (
                {"up": "-z", "projection": "parallel", "scalars": "Density"},
                {"camera": camera, "volume_property": shaded},
                {"volume_property": shaded, "blend_mode": "iso_surface"},
                {"volume_property": shaded, "blend_mode": "slice"},
                {"blend_mode": "slice", "slice_origin": (7, 6, 11), "slice_normal": (0, 1, 2)},
                {"volume_property": vtkVolumeProperty()},
                {"scalars": "Pairs"},
                *(
                    {"scalars": "Pairs", "volume_property": each}
                    for each in (look(2), dependent, second)
                ),
                {"scalars": "Colors", "volume_property": dependent},
                {"scalars": "Pairs", "colors": ["red", "blue"], "clim": [(9, 200), None]},
                {"labels": "Bits", "label_colors": {1: "blue"}, "label_opacity": 0.2},
                {"volume_property": categorical, "scalars": "Bits"},
                {"clipping_planes": planes, "cut_away": True, "crop": (0, 9, 0, 9, 0, 15)},
                {"gradient_opacity": [(0, 0.1), (30, 1)]},
            ):
                self.check(raycast, image, shape=(24, 16), **options)
        mesh = through(vtkAppendFilter(), wavelet(0, 6, 0, 5, 0, 4))
        self.check(raycast, mesh, shape=(24, 16), mesh_resolution=(9, 10, 11))
        pictures = [
            values(raycast(data, (24, 16), mesh_resolution=(9, 10, 11), merge_blocks=True))
            for data in (mesh, multiblock(mesh))
        ]
        assert_array_equal(*pictures)

    def test_curvature(self):
        meshes = [
            sphere(2),
            through(vtkStripper(), sphere(2)),
            through(vtkAppendFilter(), sphere(2)),
        ]
        for cell_type in (
            model.VTK_WEDGE,
            model.VTK_QUADRATIC_TETRA,
            model.VTK_LAGRANGE_HEXAHEDRON,
        ):
            source = vtkCellTypeSource()
            source.SetCellType(cell_type)
            source.SetBlocksDimensions(2, 2, 2)
            meshes.append(through(source))
        for mesh, method, kind in itertools.product(
            meshes, ("fit", "discrete", "vtk"), ("mean", "minimum")
        ):
            self.check(
                curvature, mesh, method=method, curvature_type=kind, compute_descriptors=True
            )

    def test_curvature_of_a_cloud_and_crest_lines(self):
        cloud = model.vtkPolyData()
        cloud.SetPoints(sphere(2).GetPoints())
        self.check(curvature, cloud, compute_descriptors=True)
        cloud.GetPointData().SetNormals(sphere(2).GetPointData().GetNormals())
        self.check(curvature, cloud, invert_mean_curvature=True)

        ellipsoid = sphere(2)
        vtk_to_numpy(ellipsoid.GetPoints().GetData())[:] *= [3, 2, 1]
        options = {"compute_crest_lines": True, "auto_orient": True, "tolerance": 1e-3}
        own, of_class = curvature(ellipsoid, **options), curvature(multiblock(ellipsoid), **options)
        self.assertGreater(own[1].GetNumberOfLines(), 0)
        for ours, theirs in zip(own, of_class, strict=True):
            self.assert_same(ours, theirs.GetBlock(0))

    def test_polyhedra(self):
        corners = np.array([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
        faces = [4, 3, 0, 1, 2, 3, 0, 3, 1, 3, 0, 2, 3, 3, 1, 3, 2]
        grid = grid_of(corners, model.VTK_POLYHEDRON, [])
        stream = vtkIdList()
        for number in faces:
            stream.InsertNextId(number)
        grid.InsertNextCell(model.VTK_POLYHEDRON, stream)
        assert_allclose(
            values(curvature(grid, method="discrete"), "Gauss_Curvature"), np.pi / 12**0.5
        )
        with self.assertRaisesRegex(Error, "has the point 7"):
            curvature(grid_of(corners, model.VTK_TETRA, [[0, 1, 2, 7]]))
