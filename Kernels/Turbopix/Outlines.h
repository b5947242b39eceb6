// The borders between ids, each once: the pixels' own edges in a plane, their faces in a volume.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Error.h"
#include "Core/Staging.h"
#include "Core/Sum.h"
#include "Turbopix/Runs.h"
#include "Turbopix/Turbopix.h"

#include <limits>

namespace cudafilters::turbopix
{

/// The faces between the regions of a label image. Each becomes one output cell: a line in 2D, a
/// quadrilateral in 3D.
struct Faces
{
  Lattice lattice;
  Span<const int> ids;
  Span<const std::uint8_t> foreign; ///< not 0 at the pixels of other patches; may be empty

  /// The size of the grid of pixel corners. Corner (i, j, k) lies half a pixel before pixel (i, j,
  /// k) along each axis.
  CF_HOST_DEVICE Int3 CornerGridSize() const
  {
    return lattice.size + Int3{ 1, 1, lattice.IsVolume() ? 1 : 0 };
  }

  CF_HOST_DEVICE int CornersPerCell() const { return lattice.IsVolume() ? 4 : 2; }

  /// Calls `visit(at, axis)` for each pixel whose id differs from the one before it along the axis.
  /// Of several patches, the one that owns the pixel does so, or if that is masked, the owner of
  /// the other.
  template <class Visit>
  CF_HOST_DEVICE void ForEachIn(PixelRun chunk, Visit visit) const
  {
    for (Index pixel = chunk.first; pixel < chunk.End(); ++pixel)
    {
      CF_UNROLL
      for (int axis = 0; axis < 3; ++axis)
      {
        const Index before = pixel - lattice.Stride(axis);
        if (chunk.CoordinatesOf(pixel)[axis] > 0 && ids[before] != ids[pixel] &&
          (foreign.Empty() || !foreign[ids[pixel] == Masked ? before : pixel]))
        {
          visit(chunk.CoordinatesOf(pixel), axis);
        }
      }
    }
  }

  /// The index of corner `k`, in winding order, of the face between pixel `at` and the one before
  /// it on `axis`.
  CF_HOST_DEVICE Index CornerOf(Int3 at, int axis, int k) const
  {
    const int u = k == 1 || k == 2 ? 1 : 0;
    const int v = k / 2;
    const Int3 acrossY = lattice.IsVolume() ? Int3{ v, 0, u } : Int3{ u, 0, 0 };
    return Offset(CornerGridSize(),
      at + (axis == 0 ? Int3{ 0, u, v } : (axis == 1 ? acrossY : Int3{ u, v, 0 })));
  }
};

/// The index of each row chunk's first output cell, followed by the total number of cells. Sets
/// `isUsed` to 1 at the cells' corners.
template <class Exec>
Buffer<int> ScanCellCounts(Exec& executor, Faces faces, Span<int> isUsed)
{
  const RowChunks chunks(faces.lattice);
  Buffer<int> buffer = executor.template AllocateZeroed<int>(chunks.Size() + 1);
  const Span<int> counts = buffer.View();
  ParallelFor(executor, "Count borders", chunks.Size(),
    [=] CF_KERNEL(Index chunk)
    {
      int count = 0;
      faces.ForEachIn(chunks[chunk],
        [&](Int3 at, int axis)
        {
          ++count;
          for (int k = 0; k < faces.CornersPerCell(); ++k)
          {
            AtomicStore(isUsed[faces.CornerOf(at, axis, k)], 1);
          }
        });
      counts[chunk] = count;
    });
  const int maxCells = std::numeric_limits<int>::max() / faces.CornersPerCell();
  if (faces.lattice.Dimensionality() * faces.lattice.Pixels() > maxCells)
  {
    const double cells = Sum<1>(executor, "Sum borders", chunks.Size(),
      [=] CF_KERNEL(Index chunk) -> Sums<1> { return { static_cast<double>(counts[chunk]) }; })[0];
    Require(cells <= maxCells, "The outlines would have ", cells, " cells, but the limit is ",
      maxCells, ". Turn ComputeOutlines off, or ask for fewer superpixels.");
  }
  ExclusiveScan(executor, counts);
  return buffer;
}

template <class Exec>
void TraceOutlines(
  Exec& executor, Faces faces, const Image& image, IdFormat format, const MakeOutlines& make)
{
  const Buffer<int> pointBuffer =
    executor.template AllocateZeroed<int>(Count(faces.CornerGridSize()) + 1);
  const Buffer<int> cellBuffer = ScanCellCounts(executor, faces, pointBuffer.View());
  ExclusiveScan(executor, pointBuffer.View());
  const Span<const int> cellNumbers = cellBuffer.View();
  const Span<const int> pointNumbers = pointBuffer.View();
  const int perCell = faces.CornersPerCell();
  const Index pointCount = ReadValue(executor, pointNumbers, pointNumbers.Size() - 1);
  const Index cellCount = ReadValue(executor, cellNumbers, cellNumbers.Size() - 1);
  const Outlines arrays = make(pointCount, cellCount, perCell);
  Outputs outputs(executor);
  const Span<Double3> points = outputs.Add<double, Double3>(arrays.points, pointCount);
  const Span<int> offsets = outputs.Add<int>(arrays.offsets, cellCount + 1);
  const Span<int> connectivity = outputs.Add<int>(arrays.connectivity, cellCount * perCell);
  const Span<int> firstIds = outputs.Add<int>(arrays.firstIds, cellCount);
  const Span<int> secondIds = outputs.Add<int>(arrays.secondIds, cellCount);

  const Matrix3<double> axes = image.axes;
  const Double3 first = image.origin - axes * Double3{ 0.5, 0.5, perCell == 4 ? 0.5 : 0 };
  ParallelFor(executor, "Write points", faces.CornerGridSize(),
    [=] CF_KERNEL(Int3 corner)
    {
      const Index i = Offset(faces.CornerGridSize(), corner);
      if (pointNumbers[i + 1] > pointNumbers[i])
      {
        points[pointNumbers[i]] = first + axes * corner.As<double>();
      }
    });
  const RowChunks chunks(faces.lattice);
  ParallelFor(executor, "Write cells", chunks.Size(),
    [=] CF_KERNEL(Index chunk)
    {
      int cell = cellNumbers[chunk];
      faces.ForEachIn(chunks[chunk],
        [&](Int3 at, int axis)
        {
          for (int k = 0; k < perCell; ++k)
          {
            connectivity[cell * perCell + k] = pointNumbers[faces.CornerOf(at, axis, k)];
          }
          const int own = faces.ids[faces.lattice(at)];
          const int other = faces.ids[faces.lattice(at) - faces.lattice.Stride(axis)];
          firstIds[cell] = format.IdOf(Min(own, other));
          secondIds[cell++] = format.IdOf(Max(own, other));
        });
    });
  ParallelFor(executor, "Write offsets", offsets.Size(),
    [=] CF_KERNEL(Index cell) { offsets[cell] = static_cast<int>(cell) * perCell; });
  outputs.Deliver();
}

} // namespace cudafilters::turbopix
