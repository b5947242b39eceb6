// Uploads a mesh to the backend and triangulates its cells there.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Error.h"
#include "Core/ParallelFor.h"
#include "Core/ScratchArray.h"
#include "Curvature/Curvature.h"
#include "Curvature/Polygon.h"

#include <array>

namespace cudafilters::curvature
{

/// Uploads points as T, and widens them to doubles.
template <class T, class Exec>
Buffer<Double3> LoadPositionsAs(Exec& executor, const ArrayView& points)
{
  Buffer<Double3> buffer = executor.template Allocate<Double3>(points.Size() / 3);
  const Buffer<const T> staged = ToBackend<T>(executor, points);
  const Span<const T> xyz = staged.View();
  const Span<Double3> positions = buffer.View();
  ParallelFor(executor, "Widen points", positions.Size(),
    [=] CF_KERNEL(Index i) {
      positions[i] = Vector3<T>{ xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2] }.template As<double>();
    });
  return buffer;
}

/// Loads the points as doubles. Floats are uploaded as they are, which takes half the time.
template <class Exec>
Buffer<Double3> LoadPositions(Exec& executor, const ArrayView& points)
{
  return points.Holds<float>() ? LoadPositionsAs<float>(executor, points)
                               : LoadPositionsAs<double>(executor, points);
}

/// Narrows an id to 32 bits. One that does not fit becomes negative, so it stays out of range.
struct NarrowId
{
  template <class T>
  CF_HOST_DEVICE int operator()(T wide) const
  {
    const auto id = static_cast<std::uint64_t>(wide); // NOLINT(*-signed-char-*)
    // Testing the high half as 32 bits lets a loop over ids use plain SSE2.
    return static_cast<std::uint32_t>(id >> 32U) == 0 ? static_cast<int>(id) : -1;
  }
};

/// A copy of point ids or offsets, in 32 bits.
template <class Exec>
Buffer<int> LoadIds(Exec& executor, const ArrayView& ids)
{
  Buffer<int> buffer = executor.template Allocate<int>(ids.Size());
  std::visit(
    [&](auto* first)
    {
      using Id = Pointee<decltype(first)>;
      if constexpr (std::is_integral_v<Id>)
      {
        ConvertToBackend<Id>(executor, buffer.View(), ids, ArrayWindow(ids), NarrowId());
      }
      else
      {
        throw Error("The mesh's cells are not stored as integers. Repair the file or the filter "
                    "that made it.");
      }
    },
    ids.data);
  return buffer;
}

template <class Exec>
Buffer<int> LoadOffsets(Exec& executor, const Cells& cells)
{
  if (cells.pointsPerCell == 0)
  {
    return LoadIds(executor, cells.offsets);
  }
  Buffer<int> buffer = executor.template Allocate<int>(cells.Count() + 1);
  const Span<int> offsets = buffer.View();
  const int step = cells.pointsPerCell;
  ParallelFor(executor, "Write offsets", offsets.Size(),
    [=] CF_KERNEL(Index cell) { offsets[cell] = static_cast<int>(cell) * step; });
  return buffer;
}

struct CellsView
{
  Span<const int> offsets;
  Span<int> connectivity;

  CF_HOST_DEVICE Index Count() const { return Max<Index>(offsets.Size() - 1, 0); }

  CF_HOST_DEVICE Span<int> operator[](Index cell) const
  {
    return connectivity.Slice(offsets[cell], offsets[cell + 1] - offsets[cell]);
  }

  /// Whether a cell's offsets and point ids are all in range.
  CF_HOST_DEVICE bool IsValid(Index cell, Index pointCount) const
  {
    if (offsets[cell] < 0 || offsets[cell + 1] < offsets[cell] ||
      offsets[cell + 1] > connectivity.Size())
    {
      return false;
    }
    bool valid = true;
    for (const int id : (*this)[cell])
    {
      valid = valid && id >= 0 && id < pointCount;
    }
    return valid;
  }
};

CF_HOST_DEVICE inline void TriangulateStrip(Span<const int> ids, int* corners)
{
  for (int k = 0; k + 2 < ids.Size(); ++k)
  {
    // Every other triangle of a strip is listed against its winding.
    *corners++ = ids[k + k % 2];
    *corners++ = ids[k + 1 - k % 2];
    *corners++ = ids[k + 2];
  }
}

/// A mesh's triangles: n − 2 for a cell of n points. The polygons come first, and then the strips.
struct Triangles
{
  Buffer<int> pointOf;             ///< the point at each corner
  Buffer<int> firstTriangleOfCell; ///< for each cell, and then the number of triangles
  bool hasCutPolygons;             ///< whether any polygon has more than three points
};

template <class Exec>
Triangles Triangulate(Exec& executor, const Mesh& mesh, Span<const Double3> positions)
{
  const Buffer<int> polygonOffsets = LoadOffsets(executor, mesh.polygons);
  const Buffer<int> polygonIds = LoadIds(executor, mesh.polygons.connectivity);
  const Buffer<int> stripOffsets = LoadOffsets(executor, mesh.strips);
  const Buffer<int> stripIds = LoadIds(executor, mesh.strips.connectivity);
  const CellsView polygons{ polygonOffsets.View(), polygonIds.View() };
  const CellsView strips{ stripOffsets.View(), stripIds.View() };
  const Index cellCount = polygons.Count() + strips.Count();

  // After the cells' entries come the total and two findings, so one read gets all three.
  Buffer<int> tally = executor.template AllocateZeroed<int>(cellCount + 3);
  const Span<int> firstTriangle = tally.View().Slice(0, cellCount + 1);
  const Span<int> broken = tally.View().Slice(cellCount + 1, 1);
  const Span<int> anyCut = tally.View().Slice(cellCount + 2, 1);
  ParallelFor(executor, "Count triangles", cellCount,
    [=] CF_KERNEL(Index cell)
    {
      const CellsView cells = cell < polygons.Count() ? polygons : strips;
      const Index local = cell < polygons.Count() ? cell : cell - polygons.Count();
      if (cells.IsValid(local, positions.Size()))
      {
        firstTriangle[cell] = Max(static_cast<int>(cells[local].Size()) - 2, 0);
        if (cell < polygons.Count() && firstTriangle[cell] > 1)
        {
          AtomicSetFlag(anyCut[0]);
        }
      }
      else
      {
        AtomicAdd(broken[0], 1);
      }
    });
  ExclusiveScan(executor, firstTriangle);
  std::array<int, 3> totals{};
  CopyToHost(executor, { Download(tally.View().Slice(cellCount, 3), { totals.data(), 3 }) });
  const auto [triangleCount, brokenCount, hasCutPolygons] = totals;
  Require(brokenCount == 0, "The mesh has ", brokenCount, brokenCount == 1 ? " cell" : " cells",
    " with point ids outside 0 to ", positions.Size() - 1,
    ", or with broken offsets. Repair the file or the filter that made it.");

  Buffer<int> buffer = executor.template Allocate<int>(3 * Index{ triangleCount });
  const Span<int> pointOf = buffer.View();
  ParallelFor(executor, "Write triangles", cellCount,
    [=] CF_KERNEL(Index cell)
    {
      int* corners = pointOf.Data() + 3 * Index{ firstTriangle[cell] };
      if (cell < polygons.Count())
      {
        TriangulatePolygon(positions, polygons[cell], corners);
      }
      else
      {
        TriangulateStrip(strips[cell - polygons.Count()], corners);
      }
    });
  return { std::move(buffer), std::move(tally), hasCutPolygons != 0 };
}

/// Removes the triangles that have a point twice, or one that is not finite.
template <class Exec>
void DropDegenerateTriangles(Exec& executor, Span<const Double3> positions, Buffer<int>& corners)
{
  const Span<const int> from = corners.View();
  const Index count = from.Size() / 3;
  const Buffer<int> tally = executor.template AllocateZeroed<int>(count + 1);
  const Span<int> keptBefore = tally.View();
  ParallelFor(executor, "Find degenerate triangles", count,
    [=] CF_KERNEL(Index triangle)
    {
      const int a = from[3 * triangle];
      const int b = from[3 * triangle + 1];
      const int c = from[3 * triangle + 2];
      keptBefore[triangle] =
        a != b && b != c && c != a && IsFinite(positions[a] + positions[b] + positions[c]);
    });
  ExclusiveScan(executor, keptBefore);
  const Index kept = ReadValue(executor, keptBefore, count);
  if (kept == count)
  {
    return;
  }
  Buffer<int> fewer = executor.template Allocate<int>(3 * kept);
  const Span<int> to = fewer.View();
  ParallelFor(executor, "Drop degenerate triangles", from.Size(),
    [=] CF_KERNEL(Index corner)
    {
      if (keptBefore[corner / 3] < keptBefore[corner / 3 + 1])
      {
        to[3 * Index{ keptBefore[corner / 3] } + corner % 3] = from[corner];
      }
    });
  corners = std::move(fewer);
}

} // namespace cudafilters::curvature
