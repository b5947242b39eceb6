// Coarsens a graph evenly, so that a fit of a few dozen points can span any radius.
#pragma once

#include "Core/Atomic.h"
#include "Core/Hash.h"
#include "Core/Selection.h"
#include "Curvature/Graph.h"

namespace cudafilters::curvature
{

struct Clusters
{
  Graph graph;           ///< a node for each cluster, at its centroid
  Buffer<int> clusterOf; ///< the cluster of each node of the fine graph
  Groups members;        ///< the nodes of the fine graph in each cluster
  Buffer<int> seeds;     ///< for each cluster, the member that it grew from
};

/// A node's priority among seeds, from pseudo-random bits. It is never 0, and its low 32 bits are
/// the node.
CF_HOST_DEVICE inline std::uint64_t Priority(std::uint64_t random, Index node)
{
  return (random | (std::uint64_t{ 1 } << 63U)) >> 32U << 32U | static_cast<std::uint64_t>(node);
}

/// For each node, the seed node of its cluster, by Luby's algorithm. Clusters are connected. Those
/// of two neighbours merge while `areTooClose(node, neighbour, seed, otherSeed)` is true, and the
/// seed with the higher `priorityOf` stays.
template <class Exec, class PriorityOf, class AreTooClose>
Buffer<int> AssignSeeds(
  Exec& executor, GroupsView neighbors, PriorityOf priorityOf, AreTooClose areTooClose)
{
  const Index count = neighbors.starts.Size() - 1;
  Buffer<int> buffer = Iota(executor, count);
  const Span<int> seeds = buffer.View();
  while (true)
  {
    // Each seed finds its merge target: of the neighbouring seeds that are too close and have a
    // higher priority, the highest.
    const Buffer<std::uint64_t> targetBuffer =
      executor.template AllocateZeroed<std::uint64_t>(count);
    const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
    const Span<std::uint64_t> targets = targetBuffer.View();
    const Span<int> unsettled = flag.View();
    ParallelFor(executor, "Find merge targets", count,
      [=] CF_KERNEL(Index node)
      {
        const int own = seeds[node];
        for (const int neighbour : neighbors[node])
        {
          const int other = seeds[neighbour];
          if (areTooClose(static_cast<int>(node), neighbour, own, other) &&
            priorityOf(other) > priorityOf(own))
          {
            AtomicMax(targets[own], priorityOf(other));
            AtomicSetFlag(unsettled[0]);
          }
        }
      });
    if (ReadValue(executor, unsettled) == 0)
    {
      return buffer;
    }
    // Each cluster joins its merge target, unless the target is merging into another itself.
    ParallelFor(executor, "Merge clusters", count,
      [=] CF_KERNEL(Index node)
      {
        const std::uint64_t priority = targets[seeds[node]];
        const auto target = static_cast<int>(static_cast<std::uint32_t>(priority));
        if (priority != 0 && targets[target] == 0)
        {
          seeds[node] = target;
        }
      });
    executor.Progress().Poll();
  }
}

/// A functor for BuildAdjacencyLists, which lists the clusters that touch a cluster.
struct ClusterNeighbors
{
  GroupsView members;
  GroupsView neighbors;
  Span<const int> clusterOf;

  CF_HOST_DEVICE NeighborList operator()(Index cluster) const
  {
    NeighborList ring;
    for (const int member : members[cluster])
    {
      for (const int neighbour : neighbors[member])
      {
        const int other = clusterOf[neighbour];
        bool isNew = other != cluster && ring.count < MaxNeighbors;
        for (int k = 0; isNew && k < ring.count; ++k)
        {
          isNew = ring.ids[k] != other;
        }
        if (isNew)
        {
          ring.ids[ring.count++] = other;
        }
      }
    }
    return ring;
  }
};

/// Makes a node of each cluster that AssignSeeds has found.
template <class Exec>
Clusters Contract(Exec& executor, const Graph& fine, Buffer<int> clusterOf)
{
  const GraphView view = fine.View();
  Buffer<int> seedBuffer = NumberSets(executor, clusterOf.View());
  const Span<const int> seeds = seedBuffer.View();
  const Index count = seeds.Size();
  Groups groups = GroupByKey(executor, clusterOf.View(), static_cast<int>(count));
  const GroupsView members = groups.View();
  Graph graph{ executor.template Allocate<Double3>(count),
    executor.template Allocate<Float3>(count), executor.template Allocate<float>(count),
    BuildAdjacencyLists(
      executor, count, ClusterNeighbors{ members, view.neighbors, clusterOf.View() }),
    executor.template Allocate<std::uint8_t>(count), executor.template Allocate<Float3>(count),
    fine.unitLength };

  const Span<const float> fineAreas = fine.areas.View();
  const Span<Double3> positions = graph.positions.View();
  const Span<Float3> normals = graph.normals.View();
  const Span<float> areas = graph.areas.View();
  const Span<std::uint8_t> boundaryDistances = graph.boundaryDistances.View();
  const Span<Float3> boundaryTangents = graph.boundaryTangents.View();
  ParallelFor(executor, "Average clusters", count,
    [=] CF_KERNEL(Index cluster)
    {
      const Double3 origin = view.positions[seeds[cluster]];
      double area = 0;
      Double3 shift;
      Double3 normal;
      std::uint8_t boundaryDistance = 0;
      for (const int member : members[cluster])
      {
        const double share = fineAreas[member];
        area += share;
        boundaryDistance = Max(boundaryDistance, view.boundaryDistances[member]);
        shift = shift + share * (view.positions[member] - origin);
        normal = normal + share * view.normals[member].As<double>();
      }
      positions[cluster] = origin + (area > 0 ? 1 / area : 0) * shift;
      normals[cluster] = Normalized(normal).As<float>();
      areas[cluster] = static_cast<float>(area);
      boundaryDistances[cluster] = boundaryDistance;
      boundaryTangents[cluster] = view.boundaryTangents[seeds[cluster]];
    });
  return { std::move(graph), std::move(clusterOf), std::move(groups), std::move(seedBuffer) };
}

/// Groups a graph's nodes into clusters whose seeds lie at least `spacing` apart. No grid is
/// involved, so turning or moving the mesh changes nothing.
template <class Exec>
Clusters CoarsenToSpacing(Exec& executor, const Graph& fine, double spacing)
{
  const Span<const Double3> positions = fine.positions.View();
  return Contract(executor, fine,
    AssignSeeds(
      executor, fine.neighbors.View(),
      [] CF_KERNEL(int node) -> std::uint64_t
      { return Priority(MixBits(static_cast<std::uint64_t>(node) + 1), node); },
      [=] CF_KERNEL(int, int, int seed, int otherSeed) -> bool
      { return Length(positions[otherSeed] - positions[seed]) < spacing; }));
}

/// Groups each node of a maximal independent set with some of its neighbours, which about doubles
/// the spacing of the nodes, whatever it is. `priorities` are values of Priority.
template <class Exec>
Clusters CoarsenByOneRing(Exec& executor, const Graph& fine, Span<const std::uint64_t> priorities)
{
  return Contract(executor, fine,
    AssignSeeds(
      executor, fine.neighbors.View(),
      [=] CF_KERNEL(int node) -> std::uint64_t { return priorities[node]; },
      [] CF_KERNEL(int node, int neighbour, int seed, int otherSeed) -> bool
      { return node == seed && neighbour == otherSeed; }));
}

} // namespace cudafilters::curvature
