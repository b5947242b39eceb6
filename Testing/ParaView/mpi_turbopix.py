"""The pieces make one image of connected, gapless ids."""

import numpy as np
from paraview import simple
from ranks import block_of, joined, piece_of, wavelet, window
from vtkmodules.util.numpy_support import vtk_to_numpy

EXTENT = [0, 39, 0, 29, 0, 19]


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
        if np.array_equal(before, least):
            return len(np.unique(least))


def test(scratch):
    whole = wavelet(EXTENT)
    indices = np.arange(whole.GetNumberOfPoints()).reshape(whole.GetDimensions()[::-1])
    source = simple.Wavelet(WholeExtent=EXTENT)
    for upstream in (source, simple.CUDAResample(Input=source)):
        proxy = simple.CUDATurbopix(Input=upstream, NumberOfSuperpixels=90)
        rows = piece_of(proxy, 2).GetRowData()
        piece = piece_of(proxy)
        places = joined(indices[window(piece, whole)]).astype(int)
        found = joined(block_of(piece, "Superpixel_Id")).astype(int)
        ids = np.full(indices.size, -1)
        ids[places] = found
        assert np.array_equal(ids[places], found), "ranks disagree on a point that they share"
        count = proxy.GetClientSideObject().GetNumberOfOutputSuperpixels()
        assert abs(count - 90) <= 9 and count_pieces(ids.reshape(indices.shape)) == count
        assert np.array_equal(
            joined(vtk_to_numpy(rows.GetArray("Superpixel_Id"))), np.arange(count)
        )
        sizes = joined(vtk_to_numpy(rows.GetArray("Superpixel_Size")))
        assert np.array_equal(sizes, np.bincount(ids))

    proxy.IdsAsCellData = True
    cells = piece_of(proxy)
    assert not cells.HasAnyGhostCells() and joined(cells.GetNumberOfCells()).sum() == indices.size
    found = joined(vtk_to_numpy(cells.GetCellData().GetArray("Superpixel_Id"))).astype(int)
    assert np.array_equal(np.bincount(found), sizes)
