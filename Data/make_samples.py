"""Writes the sample files beside this script: ./run python Data/make_samples.py"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkImageData, vtkPolyData
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter, vtkXMLPolyDataWriter

Floats = NDArray[np.float64]


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def dot(a: Floats, b: Floats) -> Floats:
    return np.asarray((a * b).sum(axis=-1))


def image_of(values: NDArray[np.uint8], name: str) -> Any:
    """The axes of `values` are z, y, x and the components."""
    image = vtkImageData()
    image.SetDimensions(values.shape[2::-1])
    array = numpy_to_vtk(values.reshape(-1, values.shape[3]), deep=True)
    array.SetName(name)
    image.GetPointData().SetScalars(array)
    return image


def knot(along: int = 480, around: int = 48) -> Any:
    """A trefoil knot of twisted rope, which has ridges, grooves and saddles of many sizes."""
    t = np.linspace(0, 2 * np.pi, along, endpoint=False)[:, None, None]
    v = np.linspace(0, 2 * np.pi, around, endpoint=False)[None, :, None]

    def curve(t: Floats) -> Floats:
        xyz = np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -1.3 * np.sin(3 * t)
        return np.concatenate(xyz, axis=-1)

    tangent = unit(curve(t + 1e-4) - curve(t - 1e-4))
    side = unit(np.cross(tangent, [0.0, 0.0, 1.0]))
    up = np.cross(tangent, side)
    radius = (0.5 + 0.08 * np.cos(3 * t)) * (1 + 0.13 * np.cos(3 * v + 21 * t))
    positions = curve(t) + radius * (np.cos(v) * side + np.sin(v) * up)

    a = np.arange(along * around, dtype=np.int32).reshape(along, around)
    b, d = np.roll(a, -1, axis=1), np.roll(a, -1, axis=0)
    c = np.roll(b, -1, axis=0)
    corners = np.stack([a, b, d, b, c, d], axis=-1).ravel()

    points = vtkPoints()
    points.SetData(numpy_to_vtk(positions.reshape(-1, 3).astype(np.float32), deep=True))
    triangles = vtkCellArray()
    triangles.SetData(3, numpy_to_vtk(corners, deep=True))
    mesh = vtkPolyData()
    mesh.SetPoints(points)
    mesh.SetPolys(triangles)
    return mesh


def radiolarian(size: int = 128) -> Any:
    """A scan of a made-up plankton: a pierced, spiny skeleton and its core, in a soft body."""
    axis = np.linspace(-1, 1, size)
    position = np.stack(np.meshgrid(axis, axis, axis, indexing="ij"), axis=-1)
    radius = np.linalg.norm(position, axis=-1)

    def distance_from_rays(count: int) -> Floats:
        """From the nearest of so many evenly spread rays that leave the centre."""
        k = np.arange(count) + 0.5
        z, turn = 1 - 2 * k / count, np.pi * (1 + 5**0.5) * k
        rays = np.stack([np.sqrt(1 - z * z) * np.cos(turn), z, np.sqrt(1 - z * z) * np.sin(turn)])
        along = np.array([(layer @ rays).max(axis=-1) for layer in position])
        return np.asarray(np.sqrt(np.maximum(radius**2 - along**2, 0)))

    def inside(distance: Floats) -> Floats:
        """A material's share of a voxel, blurred as a scanner would."""
        return np.asarray(0.5 - 0.5 * np.tanh(distance * size / 2.4))

    from_spine = distance_from_rays(14)
    shell = np.maximum(np.abs(radius - 0.56) - 0.035, 0.108 - distance_from_rays(54))
    spines = np.maximum(from_spine - 0.075 * (1.2 - radius), radius - 0.95)
    skeleton = np.minimum(np.minimum(shell, spines), radius - 0.24)
    body = radius - 0.7 - 0.17 * np.exp(-((from_spine / 0.14) ** 2))
    density = np.maximum(80 * inside(body), 240 * inside(skeleton))
    return image_of(np.rint(density).astype(np.uint8)[..., None], "Density")


# The centre, radius and colour of each.
MARBLES = [
    ((0.0, 1.0, 0.3), 1.0, (0.85, 0.12, 0.10)),
    ((-1.9, 0.7, 1.0), 0.7, (0.10, 0.35, 0.85)),
    ((1.75, 0.6, 1.3), 0.6, (0.95, 0.70, 0.10)),
    ((0.45, 0.35, 2.4), 0.35, (0.15, 0.65, 0.30)),
    ((-0.8, 0.28, 2.6), 0.28, (0.90, 0.90, 0.92)),
    ((2.6, 1.1, -2.2), 1.1, (0.55, 0.25, 0.70)),
]


def first_hit(origin: Floats, ray: Floats) -> tuple[Floats, NDArray[np.int64]]:
    """The distance to what each ray meets, and which marble that is; the floor comes last."""
    distances = []
    for centre, radius, _ in MARBLES:
        offset = origin - np.array(centre)
        half = dot(offset, ray)
        gap = half**2 - dot(offset, offset) + radius**2
        distances.append(np.where(gap > 0, -half - np.sqrt(np.abs(gap)), np.inf))
    distances.append(np.where(ray[:, 1] < 0, origin[:, 1] / np.maximum(-ray[:, 1], 1e-9), np.inf))
    table = np.array(distances)
    table[table < 1e-6] = np.inf
    return table.min(axis=0), table.argmin(axis=0)


def trace(origin: Floats, ray: Floats, bounces: int) -> Floats:
    """The linear colour that each ray sees."""
    sun = unit(np.array([-0.5, 0.9, 0.55]))
    distance, which = first_hit(origin, ray)
    point = origin + np.minimum(distance, 1e3)[:, None] * ray
    squares = (
        np.floor(0.5 * (point[:, 0] + point[:, 2])) + np.floor(0.5 * (point[:, 0] - point[:, 2]))
    ) % 2
    color = np.where(squares[:, None] > 0, [0.80, 0.72, 0.58], [0.36, 0.27, 0.20])
    normal = np.tile([0.0, 1.0, 0.0], (len(ray), 1))
    for index, (centre, _, paint) in enumerate(MARBLES):
        normal[which == index] = unit(point[which == index] - np.array(centre))
        color[which == index] = paint

    lit = np.isinf(first_hit(point, np.tile(sun, (len(ray), 1)))[0])
    mirrored = ray - 2 * dot(ray, normal)[:, None] * normal
    color *= (0.25 + 0.75 * lit * np.maximum(dot(normal, sun), 0))[:, None]
    color += (lit * np.maximum(dot(mirrored, sun), 0) ** 80)[:, None]
    if bounces > 0:
        color = 0.88 * color + 0.12 * trace(point, mirrored, bounces - 1)
    sky = np.array([0.75, 0.82, 0.92]) - np.maximum(ray[:, 1:2], 0) * [0.9, 0.7, 0.2]
    haze = 1 - np.exp(-((np.minimum(distance, 1e3)[:, None] / 30) ** 2))
    return np.asarray(color + haze * (sky - color))


def marbles(width: int = 512, height: int = 384, oversampling: int = 2) -> Any:
    """A ray-traced still life, with sharp edges, soft gradients and reflections."""
    rows, columns = np.mgrid[: height * oversampling, : width * oversampling] / oversampling
    eye = np.array([0.0, 2.3, 7.0])
    forward = unit(np.array([0.1, 0.65, 0.8]) - eye)
    right = unit(np.cross(forward, [0.0, 1.0, 0.0]))
    x, y = (columns.reshape(-1, 1) - width / 2), (rows.reshape(-1, 1) - height / 2)
    rays = unit(1.45 * height * forward + x * right + y * np.cross(right, forward))
    linear = trace(np.tile(eye, (len(rays), 1)), rays, bounces=1)
    linear = linear.reshape(height, oversampling, width, oversampling, 3).mean(axis=(1, 3))
    return image_of(np.rint(255 * np.clip(linear, 0, 1) ** (1 / 2.2)).astype(np.uint8)[None], "RGB")


def write(writer: Any, data: Any, name: str) -> None:
    if writer.IsA("vtkXMLWriter"):
        # Debian's ParaView 5.11 cannot read the default, appended form.
        writer.SetDataModeToBinary()
        writer.SetCompressionLevel(9)
    writer.SetFileName(str(Path(__file__).with_name(name)))
    writer.SetInputData(data)
    if writer.Write() == 0:
        raise OSError(f"could not write {name}")


if __name__ == "__main__":
    write(vtkXMLPolyDataWriter(), knot(), "knot.vtp")
    write(vtkXMLImageDataWriter(), radiolarian(), "radiolarian.vti")
    write(vtkPNGWriter(), marbles(), "marbles.png")
