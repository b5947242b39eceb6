// Turns a point cloud into the graph that the fits work on.
#pragma once

#include "Core/Batches.h"
#include "Curvature/Merge.h"
#include "Curvature/OrientCloud.h"
#include "Curvature/SpatialOrder.h"
#include "Curvature/TangentCell.h"

namespace cudafilters::curvature
{

/// Keeps one of each set of coincident finite points, in Morton order. Returns a typical distance
/// between neighbours.
template <class Exec>
double SortCloud(Exec& executor, Surface& surface)
{
  const SurfaceView view = surface.View();
  Buffer<int> ids = Select(executor, "Find finite points", view.positions.Size(),
    [=] CF_KERNEL(Index point) -> bool {
      return IsFinite(view.positions[point]);
    }).indices;
  // Two digits, since scans may lie millions of times as far apart as their points.
  SortAlongMortonCurve(executor, view.positions, ids, 2);
  const Span<const int> order = ids.View();
  // A run of n² points along the curve spans about n spacings, even if many are duplicates.
  constexpr int spacings = 8;
  const auto run = static_cast<int>(Min(Index{ spacings } * spacings, order.Size() / 2));
  const double spacing = TypicalLength(executor, order.Size() - run,
    [=] CF_KERNEL(int k) -> double
    { return Length(view.positions[order[k + run]] - view.positions[order[k]]) / spacings; });
  const double coordinates = TypicalLength(executor, order.Size(),
    [=] CF_KERNEL(int k) -> double { return Length(view.positions[order[k]]); });

  surface.mergedInto =
    MatchPoints(executor, { view, false }, MergeTolerance(spacing, coordinates)).firstOf;
  const Span<const int> firstOf = surface.mergedInto.View();
  const Selection firsts = Select(executor, "Find first points", order.Size(),
    [=] CF_KERNEL(Index k) -> bool { return firstOf[order[k]] == order[k]; });
  KeepPoints(executor, surface, Gather(executor, order, firsts.indices.View()).View());
  return spacing;
}

/// What FindTangentCell writes for each point.
struct CellSpans
{
  Span<Float3> normals; ///< one that is not zero beforehand is kept
  Span<float> areas;
  Span<float> flatness;
  Span<std::uint8_t> flags;
  Span<NeighborList> lists; ///< the points that border the cell, and the one across a wall
};

/// Finds a point's cell from its nearest among every `stride`-th point. It writes nothing if those
/// lie along a line.
CF_HOST_DEVICE inline void FindTangentCell(const GraphView& graph, int point, int stride,
  ThreadScratch<int> nearest, NearestOffsets offsets, const CellSpans& cells)
{
  float maxSquared = 0;
  CF_UNROLL_ON_GPU
  for (int k = 0; k < NearestCount; ++k)
  {
    offsets[k] = graph.Offset(graph.positions[point], nearest[k] < 0 ? point : nearest[k]);
    maxSquared = Max(maxSquared, Dot(offsets[k], offsets[k]));
  }
  const float scale = 1 / std::sqrt(maxSquared);
  CF_UNROLL_ON_GPU
  for (int k = 0; k < NearestCount; ++k)
  {
    offsets[k] = scale * offsets[k];
  }
  const Float3 estimated = EstimateNormal(offsets);
  if (Dot(estimated, estimated) == 0)
  {
    return;
  }
  Float3& normal = cells.normals[point];
  normal = Dot(normal, normal) > 0 ? normal : estimated;
  const TangentCell cell = CellOf(offsets, normal);
  // Between two of the thinned points on its line, a point takes half of their distance.
  cells.areas[point] =
    cell.area * maxSquared * (point % stride == 0 ? 1.0F : 2.0F) / static_cast<float>(stride);
  cells.flatness[point] = cell.flatness;
  cells.flags[point] = cell.isOpen ? Boundary : 0;
  int count = 0;
  for (int k = 0; k < NearestCount && count < MaxNeighbors; ++k)
  {
    if (((cell.sides | cell.opposite) >> static_cast<unsigned>(k) & 1U) != 0)
    {
      cells.lists[point].ids[count++] = nearest[k];
    }
  }
  cells.lists[point].count = count;
}

/// Fills `cells`, which must start as zeros, for each point of the cloud but the last: see
/// KeepPoints.
template <class Exec>
void FindTangentCells(Exec& executor, GraphView graph, CellSpans cells)
{
  const Span<const Double3> positions = graph.positions.Slice(0, graph.positions.Size() - 1);
  const Buffer<Box> boxes = BuildBoxes(executor, positions);
  const PointTree tree{ positions, boxes.View(), graph.inverseUnitLength };
  constexpr double readsPerPoint = 1e4;
  const ArraysOfThreads<int> nearestArrays(
    executor, Min(positions.Size(), BatchSize(executor, readsPerPoint)), NearestCount);
  const auto nearestIds = nearestArrays.View();
  // A scanner's lines may lie far apart. Among fewer points, the nearest span several.
  constexpr int thinning = 8;
  for (int stride = 1; stride <= thinning * thinning; stride *= thinning)
  {
    const Selection pending = Select(executor, "Find points without cells", positions.Size(),
      [=] CF_KERNEL(Index point) -> bool { return cells.flatness[point] == 0; });
    const Span<const int> points = pending.indices.View();
    InBatches(executor, points.Size(), readsPerPoint,
      [&](Index first, Index size)
      {
        executor.Progress().Report(static_cast<double>(first) / static_cast<double>(points.Size()));
        ParallelForWithScratch<std::uint64_t, NearestCount>(executor, "Find nearest points", size,
          [=] CF_KERNEL(Index i, ThreadScratch<std::uint64_t> heap)
          {
            NearestPoints nearest(heap);
            tree.FindNearest(points[first + i], stride, nearest);
            for (int k = 0; k < NearestCount; ++k)
            {
              nearestIds[i][k] = nearest[k];
            }
          });
        ParallelForWithScratch<Float3, NearestCount>(executor, "Find tangent cells", size,
          [=] CF_KERNEL(Index i, NearestOffsets offsets)
          { FindTangentCell(graph, points[first + i], stride, nearestIds[i], offsets, cells); });
      });
  }
}

/// A functor for BuildAdjacencyLists, which lists those of a cell's neighbours that have cells too.
struct CellNeighbors
{
  GraphView graph;
  Span<const NeighborList> lists;
  bool crossesWalls; ///< without this, the normals must be oriented

  CF_HOST_DEVICE NeighborList operator()(Index point) const
  {
    constexpr float cosineAcrossWalls = -0.5F;
    const Float3 normal = graph.normals[point];
    NeighborList kept;
    for (int k = 0; k < lists[point].count; ++k)
    {
      const int other = lists[point].ids[k];
      if (lists[other].count > 0 &&
        (crossesWalls ||
          (Dot(normal, graph.normals[other]) > cosineAcrossWalls &&
            std::abs(Dot(normal, Normalized(graph.Offset(graph.positions[point], other)))) <=
              MaxEdgeSine)))
      {
        kept.ids[kept.count++] = other;
      }
    }
    return kept;
  }
};

/// The caller's normals at the cloud's points, of unit length, or zero where there is none to use.
/// The buffer is empty if that is so everywhere, as in a file whose normals were never computed.
template <class Exec>
Buffer<Float3> LoadNormals(Exec& executor, const ArrayView& given, Span<const int> firstInput)
{
  if (given.Empty())
  {
    return {};
  }
  const Buffer<const float> staged = ToBackend<float>(executor, given);
  const Span<const float> xyz = staged.View();
  Buffer<Float3> buffer = executor.template Allocate<Float3>(firstInput.Size());
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<Float3> normals = buffer.View();
  const Span<int> hasAny = flag.View();
  ParallelFor(executor, "Load normals", normals.Size(),
    [=] CF_KERNEL(Index point)
    {
      const Index at = 3 * Index{ firstInput[point] };
      const Double3 normal = at < 0 ? Double3{} : Double3{ xyz[at], xyz[at + 1], xyz[at + 2] };
      const bool isUsable = IsFinite(normal) && Dot(normal, normal) > 0;
      normals[point] = isUsable ? Normalized(normal).As<float>() : Float3{};
      if (isUsable)
      {
        AtomicSetFlag(hasAny[0]);
      }
    });
  return ReadValue(executor, hasAny) != 0 ? std::move(buffer) : Buffer<Float3>{};
}

/// Flips the estimated normals of each part to agree with most of the given ones in it, and puts
/// those in their places.
template <class Exec>
void FollowGivenNormals(
  Exec& executor, const Graph& graph, Span<const Float3> given, Span<const float> flatness)
{
  const Span<Float3> normals = graph.normals.View();
  const auto isMissing = [=] CF_KERNEL(Index point) -> bool
  { return Dot(given[point], given[point]) == 0 && Dot(normals[point], normals[point]) > 0; };
  if (Select(executor, "Find missing normals", normals.Size(), isMissing).indices.Size() == 0)
  {
    return;
  }
  const Parts parts = MakeNormalsAgree(executor, graph.View(), normals, flatness);
  const Span<const int> partOf = parts.partOf.View();
  const Buffer<Sums<1>> buffer = SumByPart<1>(executor, "Compare normals", parts,
    [=] CF_KERNEL(int point) { return Sums<1>{ Dot(given[point], normals[point]) }; });
  const Span<const Sums<1>> agreements = buffer.View();
  ParallelFor(executor, "Follow normals", normals.Size(),
    [=] CF_KERNEL(Index point)
    {
      const float sign = agreements[partOf[point]][0] < 0 ? -1 : 1;
      normals[point] = isMissing(point) ? sign * normals[point] : given[point];
    });
}

/// Builds the graph of a cloud, whose Surface has only positions. Like BuildGraph, it takes over
/// their memory.
template <class Exec>
Graph BuildCloudGraph(Exec& executor, Surface& surface, const ArrayView& normals)
{
  const double spacing = SortCloud(executor, surface);
  const Index count = surface.positions.Size();
  Graph graph{ std::move(surface.positions), executor.template AllocateZeroed<Float3>(count),
    executor.template AllocateZeroed<float>(count), {},
    executor.template Allocate<std::uint8_t>(count),
    executor.template AllocateZeroed<Float3>(count), spacing };
  surface.positions = Buffer<Double3>(graph.positions.View());
  const Buffer<Float3> given = LoadNormals(executor, normals, surface.firstInput.View());
  const Span<const Float3> givenNormals = given.View();
  const Span<Float3> ownNormals = graph.normals.View();
  const Span<std::uint8_t> boundaryDistances = graph.boundaryDistances.View();
  ParallelFor(executor, "Start the cloud", count,
    [=] CF_KERNEL(Index point)
    {
      ownNormals[point] = givenNormals.Empty() ? Float3{} : givenNormals[point];
      boundaryDistances[point] = InteriorDistance; // a cloud has no rows to count across a strip
    });

  const Buffer<float> flatness = executor.template AllocateZeroed<float>(count);
  const Buffer<NeighborList> lists = executor.template AllocateZeroed<NeighborList>(count);
  FindTangentCells(executor, graph.View(),
    { ownNormals, graph.areas.View(), flatness.View(), surface.flags.View(), lists.View() });
  const auto connect = [&](bool crossesWalls)
  {
    graph.neighbors = BuildAdjacencyLists(
      executor, count, CellNeighbors{ graph.View(), lists.View(), crossesWalls });
  };
  connect(true);
  if (givenNormals.Empty())
  {
    OrientCloud(executor, graph, flatness.View());
  }
  else
  {
    FollowGivenNormals(executor, graph, givenNormals, flatness.View());
  }
  connect(false);
  return graph;
}

/// Flagged points are left out, since a stray's open cell may be larger than the whole surface.
template <class Exec>
SurfaceMoments MomentsOfCloud(Exec& executor, const Graph& graph, Span<const std::uint8_t> flags)
{
  const Span<const Double3> positions = graph.positions.View();
  const Span<const float> areas = graph.areas.View();
  const double unitArea = graph.unitLength * graph.unitLength;
  // Strays lie at the ends of the Morton order.
  const Double3 origin = ReadValue(executor, positions, (positions.Size() - 1) / 2);
  const auto termsOfPoint = [=] CF_KERNEL(Index point) -> Sums<5>
  {
    const bool counts = flags[point] == 0;
    return MomentTerms(
      counts ? unitArea * areas[point] : 0, counts ? positions[point] - origin : Double3{});
  };
  return MomentsFrom(Sum<5>(executor, "Measure", areas.Size(), termsOfPoint), origin);
}

} // namespace cudafilters::curvature
