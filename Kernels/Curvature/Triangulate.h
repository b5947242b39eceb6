// Brings a mesh to the backend and cuts its cells into triangles there.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Error.h"
#include "Core/ParallelFor.h"
#include "Curvature/Curvature.h"

#include <array>

namespace cudafilters::curvature
{

template <class Exec, class T>
Buffer<Double3> UploadPositions(Exec& executor, Span<const T> host)
{
  Buffer<Double3> buffer = executor.template Allocate<Double3>(host.Size() / 3);
  const Buffer<const T> uploaded = executor.Upload(host);
  const Span<const T> xyz = uploaded.View();
  const Span<Double3> positions = buffer.View();
  ParallelFor(executor, "Widen points", positions.Size(),
    [=] CF_KERNEL(Index i) {
      positions[i] = Vector3<T>{ xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2] }.template As<double>();
    });
  return buffer;
}

/// Ids cross the bus as 32 bits. One that does not fit becomes negative, so stays out of range.
inline Buffer<int> UploadIds(Executor& executor, const Ids& ids)
{
  return std::visit(
    [&](auto host)
    {
      Buffer<int> buffer = executor.Allocate<int>(host.Size());
      executor.UploadGenerated(buffer.View(),
        [host](Span<int> piece, Index first)
        {
          for (Index i = 0; i < piece.Size(); ++i)
          {
            const auto id = static_cast<std::uint64_t>(host[first + i]);
            // Testing the high half as 32 bits lets the loop use plain SSE2.
            piece[i] = static_cast<std::uint32_t>(id >> 32U) == 0 ? static_cast<int>(id) : -1;
          }
        });
      return buffer;
    },
    ids);
}

struct CellsView
{
  Span<const int> offsets;
  Span<const int> connectivity;

  CF_HOST_DEVICE Index Count() const { return Max<Index>(offsets.Size() - 1, 0); }
};

/// The polygons, and after them the strips.
struct CellList
{
  Span<const Double3> positions;
  CellsView polygons;
  CellsView strips;

  CF_HOST_DEVICE Index Count() const { return polygons.Count() + strips.Count(); }

  /// Calls `visit(a, b, c)` for each triangle of a cell that has three different, finite points.
  /// Returns false, without any call, if the cell refers to something that does not exist.
  template <class Visit>
  CF_HOST_DEVICE bool ForEachTriangle(Index cell, Visit visit) const
  {
    const bool isStrip = cell >= polygons.Count();
    const CellsView cells = isStrip ? strips : polygons;
    const Index local = isStrip ? cell - polygons.Count() : cell;
    const int first = cells.offsets[local];
    const int end = cells.offsets[local + 1];
    if (first < 0 || end < first || end > cells.connectivity.Size())
    {
      return false;
    }
    const Span<const int> ids = cells.connectivity.Slice(first, end - first);
    for (const int id : ids)
    {
      if (id < 0 || id >= positions.Size())
      {
        return false;
      }
    }
    for (int k = 0; k + 2 < ids.Size(); ++k)
    {
      // Every other triangle of a strip is listed against its winding.
      const int a = isStrip ? ids[k + k % 2] : ids[0];
      const int b = isStrip ? ids[k + 1 - k % 2] : ids[k + 1];
      const int c = ids[k + 2];
      if (a != b && b != c && c != a && IsFinite(positions[a]) && IsFinite(positions[b]) &&
        IsFinite(positions[c]))
      {
        visit(a, b, c);
      }
    }
    return true;
  }
};

/// The point at each corner of each triangle.
template <class Exec>
Buffer<int> Triangulate(Exec& executor, const Mesh& mesh, Span<const Double3> positions)
{
  const Buffer<int> polygonOffsets = UploadIds(executor, mesh.polygons.offsets);
  const Buffer<int> polygonIds = UploadIds(executor, mesh.polygons.connectivity);
  const Buffer<int> stripOffsets = UploadIds(executor, mesh.strips.offsets);
  const Buffer<int> stripIds = UploadIds(executor, mesh.strips.connectivity);
  const CellList cells{ positions, { polygonOffsets.View(), polygonIds.View() },
    { stripOffsets.View(), stripIds.View() } };

  // After the cells' entries come the total and the number of broken cells, so one read gets both.
  const Buffer<int> tally = executor.template AllocateZeroed<int>(cells.Count() + 2);
  const Span<int> firstTriangle = tally.View().Slice(0, cells.Count() + 1);
  const Span<int> broken = tally.View().Slice(cells.Count() + 1, 1);
  ParallelFor(executor, "Count triangles", cells.Count(),
    [=] CF_KERNEL(Index cell)
    {
      int count = 0;
      if (!cells.ForEachTriangle(cell, [&](int, int, int) { ++count; }))
      {
        AtomicAdd(broken[0], 1);
      }
      firstTriangle[cell] = count;
    });
  ExclusiveScan(executor, firstTriangle);
  std::array<int, 2> totals{};
  executor.Download({ Copy(tally.View().Slice(cells.Count(), 2), { totals.data(), 2 }) });
  const auto [triangleCount, brokenCount] = totals;
  Require(brokenCount == 0, "The mesh has ", brokenCount, brokenCount == 1 ? " cell" : " cells",
    " with point ids outside 0 to ", positions.Size() - 1,
    ". Repair the file or the filter that made it.");

  Buffer<int> buffer = executor.template Allocate<int>(3 * Index{ triangleCount });
  const Span<int> pointOf = buffer.View();
  ParallelFor(executor, "Write triangles", cells.Count(),
    [=] CF_KERNEL(Index cell)
    {
      Index corner = 3 * Index{ firstTriangle[cell] };
      cells.ForEachTriangle(cell,
        [&](int a, int b, int c)
        {
          pointOf[corner++] = a;
          pointOf[corner++] = b;
          pointOf[corner++] = c;
        });
    });
  return buffer;
}

} // namespace cudafilters::curvature
