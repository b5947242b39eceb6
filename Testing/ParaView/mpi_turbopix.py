"""The pieces make one image, with superpixels that cross the cuts, and tables of the whole."""

import numpy as np
from paraview import simple
from ranks import block_of, joined, piece_of, wavelet, window
from vtkmodules.util.numpy_support import vtk_to_numpy

EXTENT = [0, 79, 0, 59, 0, 49]
WHOLE = wavelet(EXTENT)
INDICES = np.arange(WHOLE.GetNumberOfPoints()).reshape(WHOLE.GetDimensions()[::-1])


def count_pieces(ids):
    """Face-connected ones, by spreading the least index through each."""
    least = np.arange(ids.size).reshape(ids.shape)
    while True:
        before = least.copy()
        for axis in range(ids.ndim):
            labels, spread = np.moveaxis(ids, axis, 0), np.moveaxis(least, axis, 0)
            lower = np.minimum(spread[1:], spread[:-1])
            for side in (spread[1:], spread[:-1]):
                np.minimum(side, lower, out=side, where=labels[1:] == labels[:-1])
        least = least.ravel()[least]
        if np.array_equal(before, least):
            return len(np.unique(least))


def assembled(proxy, name):
    piece = piece_of(proxy)
    places = joined(INDICES[window(piece, WHOLE)]).astype(int)
    found = joined(block_of(piece, name))
    values = np.full(INDICES.size, -1.0)
    values[places] = found
    assert np.array_equal(values[places], found), "ranks disagree on a point that they share"
    return values.reshape(INDICES.shape)


def column(proxy, port, name):
    output = piece_of(proxy, port)
    arrays = output.GetRowData() if output.IsA("vtkTable") else output.GetCellData()
    return joined(vtk_to_numpy(arrays.GetArray(name)))


def check_ports(proxy, prefix):
    """Returns the ids, which the outlines and the tables must match."""
    ids = assembled(proxy, f"{prefix}_Id").astype(int)
    names, sizes = np.unique(ids, return_counts=True)
    assert np.array_equal(column(proxy, 2, f"{prefix}_Id"), names)
    assert np.array_equal(column(proxy, 2, f"{prefix}_Size"), sizes)
    sums = np.bincount(ids.ravel(), assembled(proxy, "RTData").ravel())[names]
    assert np.allclose(column(proxy, 2, f"{prefix}_Mean"), sums / sizes)
    sides = [
        (ids.take(range(1, n), axis), ids.take(range(n - 1), axis))
        for axis, n in enumerate(ids.shape)
    ]
    keys = [(np.minimum(a, b) * ids.size + np.maximum(a, b))[a != b] for a, b in sides]
    pairs, faces = np.unique(np.concatenate(keys), return_counts=True)
    outlined, listed = (
        column(proxy, port, "First_Id") * ids.size + column(proxy, port, "Second_Id")
        for port in (1, 3)
    )
    assert np.array_equal(listed, pairs) and np.array_equal(column(proxy, 3, "Border_Size"), faces)
    assert np.array_equal(np.sort(outlined), np.repeat(pairs, faces))
    return ids


def check_cuts(proxy, ids):
    """Borders are about as dense on each cut as on the other planes along it."""
    for starts in joined(piece_of(proxy).GetExtent()[4::-2]).reshape(-1, 3).astype(int):
        for axis in np.flatnonzero(starts):
            borders = np.diff(ids, axis=axis) != 0
            on_cut = borders.take(starts[axis] - 1, axis).mean()
            assert on_cut <= 1.2 * borders.mean(), (on_cut, borders.mean())


def test(scratch):
    source = simple.Wavelet(WholeExtent=EXTENT)
    for upstream in (simple.CUDAResample(Input=source), source):
        proxy = simple.CUDATurbopix(Input=upstream, NumberOfSuperpixels=1000)
        ids = check_ports(proxy, "Superpixel")
        count = proxy.GetClientSideObject().GetNumberOfOutputSuperpixels()
        assert abs(count - 1000) <= 100 and count_pieces(ids) == count == ids.max() + 1
    sizes = np.bincount(ids.ravel())
    assert np.array_equal(assembled(proxy, "Superpixel_Size"), sizes[ids])

    # Wavelet's own edges lie on planes, so the cuts are checked on a blank image.
    blank = simple.Calculator(Input=source, ResultArrayName="Blank", Function="1")
    tiled = simple.CUDATurbopix(Input=blank, Scalars=["POINTS", "Blank"], NumberOfSuperpixels=2000)
    check_cuts(tiled, assembled(tiled, "Superpixel_Id"))

    proxy.NumberOfRegions = 6
    assert count_pieces(check_ports(proxy, "Region")) == 6

    # The markers lie on neighbouring planes, which the ranks cut.
    marked = simple.Calculator(Input=source, ResultArrayName="Markers")
    marked.Function = "3 * (coordsZ == 20) * (coordsY == 9) + 8 * (coordsZ == 21) * (coordsY == 9)"
    named = simple.CUDATurbopix(
        Input=marked, Scalars=["POINTS", "RTData"], MarkerArrayName="Markers"
    )
    regions, markers = check_ports(named, "Region"), assembled(named, "Markers")
    assert np.array_equal(regions[markers > 0], markers[markers > 0]) and regions.min() == 3

    proxy.IdsAsCellData = True
    cells = piece_of(proxy)
    assert not cells.HasAnyGhostCells() and joined(cells.GetNumberOfCells()).sum() == INDICES.size
    found = joined(vtk_to_numpy(cells.GetCellData().GetArray("Superpixel_Id"))).astype(int)
    assert np.array_equal(np.bincount(found), sizes)
