// A surface as a graph of points with normals, which is all that a fit needs.
#pragma once

#include "Core/ParallelFor.h"
#include "Curvature/Surface.h"

#include <array>

namespace cudafilters::curvature
{

/// The most neighbours that a node keeps. A surface point with more keeps an even sample of them.
inline constexpr int MaxNeighbors = 16;

struct NeighborList
{
  std::array<int, MaxNeighbors> ids;
  int count = 0;
};

/// The boundary distance of a node that is two or more edges away from any boundary.
inline constexpr std::uint8_t InteriorDistance = 2;

struct GraphView
{
  Span<const Double3> positions;
  Span<const Float3> normals; ///< of unit length, or zero where the point has no area
  GroupsView neighbors;
  Span<const std::uint8_t> boundaryDistances; ///< in edges, and at most InteriorDistance
  Span<const Float3> boundaryTangents;        ///< of unit length on a boundary, and zero elsewhere

  /// 1 / Graph::unitLength. Offsets are taken in double and then scaled by this, so that float
  /// holds them and their powers at any scale and position.
  double inverseUnitLength;

  CF_HOST_DEVICE Float3 Offset(Double3 from, int to) const
  {
    return (inverseUnitLength * (positions[to] - from)).As<float>();
  }
};

struct Graph
{
  Buffer<Double3> positions;
  Buffer<Float3> normals;
  Buffer<float> areas; ///< the surface area that belongs to each node, in unitLength²
  Groups neighbors;
  Buffer<std::uint8_t> boundaryDistances;
  Buffer<Float3> boundaryTangents;
  double unitLength = 1; ///< a typical edge's length, in which the fits measure distances

  GraphView View() const
  {
    return { positions.View(), normals.View(), neighbors.View(), boundaryDistances.View(),
      boundaryTangents.View(), 1 / unitLength };
  }
};

/// Stores the NeighborList that `find(node)` returns for each node, in compressed sparse rows.
template <class Exec, class Find>
Groups BuildAdjacencyLists(Exec& executor, Index nodes, Find find)
{
  Groups groups{ executor.template AllocateZeroed<int>(nodes + 1), {} };
  const Span<int> starts = groups.starts.View();
  ParallelFor(executor, "Count neighbours", nodes,
    [=] CF_KERNEL(Index node) { starts[node] = find(node).count; });
  ExclusiveScan(executor, starts);
  groups.items = executor.template Allocate<int>(ReadValue(executor, starts, nodes));
  const Span<int> items = groups.items.View();
  ParallelFor(executor, "Write neighbours", nodes,
    [=] CF_KERNEL(Index node)
    {
      const NeighborList neighbors = find(node);
      for (int k = 0; k < neighbors.count; ++k)
      {
        items[starts[node] + k] = neighbors.ids[k];
      }
    });
  return groups;
}

/// A functor for BuildAdjacencyLists, which lists the neighbours of a point that has a single fan.
struct OneRing
{
  SurfaceView surface;

  CF_HOST_DEVICE NeighborList operator()(Index point) const
  {
    const Span<const int> corners = surface.cornersAt[point];
    NeighborList neighbors;
    int openEdge = -1;
    constexpr int batch = 8;
    surface.ForEachCornerAt<batch>(
      point, [&](int corner) { return surface.twins[Previous(corner)]; },
      [&](int corner, int twin) { openEdge = twin < 0 ? Previous(corner) : openEdge; });
    if (openEdge >= 0) // an open fan has one neighbour more than corners
    {
      neighbors.ids[neighbors.count++] = surface.pointOf[openEdge];
    }
    const auto taken = Min<Index>(corners.Size(), MaxNeighbors - neighbors.count);
    for (Index k = 0; k < taken; ++k)
    {
      const Index pick = taken < corners.Size() ? k * corners.Size() / taken : k;
      neighbors.ids[neighbors.count++] = surface.pointOf[Next(corners[pick])];
    }
    return neighbors;
  }
};

/// Builds the graph of a surface. The graph takes over the memory of the surface's positions, which
/// the surface may use as long as the graph lives.
template <class Exec>
Graph BuildGraph(Exec& executor, Surface& surface, double unitLength)
{
  const SurfaceView view = surface.View();
  const Index count = view.positions.Size();
  Graph graph{ std::move(surface.positions), executor.template Allocate<Float3>(count),
    executor.template Allocate<float>(count), BuildAdjacencyLists(executor, count, OneRing{ view }),
    executor.template Allocate<std::uint8_t>(count), executor.template Allocate<Float3>(count),
    unitLength };
  const Span<Float3> normals = graph.normals.View();
  const Span<float> areas = graph.areas.View();
  const Span<std::uint8_t> boundaryDistances = graph.boundaryDistances.View();
  const Span<Float3> boundaryTangents = graph.boundaryTangents.View();
  const GroupsView neighbors = graph.neighbors.View();
  const double inverseUnitArea = 1 / unitLength / unitLength;
  ParallelFor(executor, "Normals", count,
    [=] CF_KERNEL(Index point)
    {
      Double3 sum;
      int openEdge = -1;
      struct Corner
      {
        Double3 next;
        Double3 previous;
        int twin;
      };
      constexpr int batch = 6;
      const Double3 centre = view.positions[point];
      view.ForEachCornerAt<batch>(
        point,
        [&](int corner)
        {
          return Corner{ view.PositionOf(Next(corner)), view.PositionOf(Previous(corner)),
            view.twins[corner] };
        },
        [&](int corner, const Corner& loaded)
        {
          sum = sum +
            inverseUnitArea * CrossOfSides(loaded.next - centre, loaded.previous - loaded.next);
          openEdge = loaded.twin < 0 ? corner : openEdge;
        });
      normals[point] = Normalized(sum).As<float>();
      areas[point] = static_cast<float>(Length(sum) / 6);
      boundaryTangents[point] =
        openEdge < 0 ? Float3{} : Normalized(view.Edge(openEdge)).As<float>();
    });
  ParallelFor(executor, "Boundary distances", count,
    [=] CF_KERNEL(Index point)
    {
      const auto isOnBoundary = [&](Index node)
      { return Dot(boundaryTangents[node], boundaryTangents[node]) > 0; };
      std::uint8_t boundaryDistance = InteriorDistance;
      for (const int other : neighbors[point])
      {
        boundaryDistance = isOnBoundary(other) ? 1 : boundaryDistance;
      }
      boundaryDistances[point] = isOnBoundary(point) ? 0 : boundaryDistance;
    });
  surface.positions = Buffer<Double3>(graph.positions.View());
  return graph;
}

template <class T>
CF_HOST_DEVICE T MeanWithNeighbors(GroupsView neighbors, Span<const T> values, Index node)
{
  T sum = values[node];
  for (const int other : neighbors[node])
  {
    sum = sum + values[other];
  }
  return 1 / static_cast<float>(neighbors[node].Size() + 1) * sum;
}

/// Laplacian smoothing: each pass replaces each value by the mean of itself and its neighbours.
template <class Exec, class T>
void LaplacianSmooth(Exec& executor, GroupsView neighbors, Buffer<T>& values, int passes)
{
  Buffer<T> spare = executor.template Allocate<T>(values.Size());
  for (int pass = 0; pass < passes; ++pass)
  {
    const Span<const T> from = values.View();
    const Span<T> to = spare.View();
    ParallelFor(executor, "Smooth", to.Size(),
      [=] CF_KERNEL(Index node) { to[node] = MeanWithNeighbors(neighbors, from, node); });
    std::swap(values, spare);
  }
}

} // namespace cudafilters::curvature
