// Flags the estimates that the spacing of the points cannot support, and calms the wild ones.
#pragma once

#include "Curvature/Estimate.h"
#include "Curvature/Graph.h"

namespace cudafilters::curvature
{

/// The `retries` of CheckSupport for the Discrete method. Fit has chosen its scale already.
inline constexpr int DiscreteRetries = 2;

/// Checks estimates against the mesh around them.
struct SupportTest
{
  /// A surface can be seen to turn by at most this many radians along an edge.
  static constexpr float MaxTurn = 2.5F;

  GraphView graph;
  Span<const float> areas;
  Span<const float> longestEdges; ///< at each node

  struct Verdict
  {
    Estimate estimate; ///< flagged if need be, and limited to what the mesh can show

    /// Whether the surface does bend that much, over narrow triangles, as a CAD part's fillet does.
    bool isFillet;
  };

  CF_HOST_DEVICE Verdict operator()(Index node, Estimate estimate) const
  {
    constexpr float gentleCosine = 0.65F;
    constexpr float evenCosine = 0.85F;
    constexpr float maxRatioOfAreas = 2.5F;
    constexpr int edgesAroundSpeck = 16; // those of an octahedron, which is one voxel's contour
    constexpr int edgesAroundCutSpeck = 12;
    float length = longestEdges[node];
    float area = areas[node];
    float minCosine = 1;
    Index edgesAround = 0;
    for (const int other : graph.neighbors[node])
    {
      length = Max(length, longestEdges[other]);
      area = Max(area, areas[other]);
      minCosine = Min(minCosine, Dot(graph.normals[node], graph.normals[other]));
      edgesAround += graph.neighbors[other].Size();
    }
    const bool isGentle = minCosine > gentleCosine;
    const float width = 2 * (isGentle ? areas[node] / longestEdges[node] : area / length);
    const auto curvature = static_cast<float>(
      (std::abs(estimate.mean) + estimate.HalfDifference()) / graph.inverseUnitLength);
    const bool isFillet = isGentle && 2 * longestEdges[node] > length &&
      curvature * width <= MaxTurn * std::sqrt(2 - 2 * minCosine);
    // An even fillet is sampled well, however long its triangles are.
    const bool isEvenFillet =
      isFillet && minCosine > evenCosine && area < maxRatioOfAreas * areas[node];
    // A speck has no longer edges to measure it by. Where an image's border cuts it, it is gentle.
    const bool isSpeck = isGentle ? edgesAround <= edgesAroundCutSpeck && 2 * length < 1
                                  : edgesAround <= edgesAroundSpeck;
    estimate.isUndersampled =
      estimate.known && (isSpeck || (curvature * length > MaxTurn && !isEvenFillet));
    if (estimate.isUndersampled && curvature * width > MaxTurn)
    {
      const double limit = MaxTurn / width * graph.inverseUnitLength;
      const double maximum = Clamp(estimate.Get(Quantity::Maximum), -limit, limit);
      const double minimum = Clamp(estimate.Get(Quantity::Minimum), -limit, limit);
      estimate.gaussian = maximum * minimum;
      estimate.mean = (maximum + minimum) / 2;
    }
    return { estimate, isFillet };
  }
};

/// The mean of the estimates at a node and its neighbours, by area.
CF_HOST_DEVICE inline Estimate MeanOverOneRing(
  const SupportTest& test, Span<const Estimate> estimates, Index node)
{
  double area = test.areas[node];
  double gaussian = area * estimates[node].gaussian;
  double mean = area * estimates[node].mean;
  for (const int other : test.graph.neighbors[node])
  {
    const double share = estimates[other].known ? test.areas[other] : 0;
    area += share;
    gaussian += share * estimates[other].gaussian;
    mean += share * estimates[other].mean;
  }
  return FiniteEstimate(gaussian / area, mean / area);
}

/// Applies the SupportTest at each node. An estimate that fails is first averaged with its
/// neighbours', up to `retries` times. For the Discrete method, that is the same estimate over more
/// area.
template <class Exec>
void CheckSupport(Exec& executor, const Graph& graph, Buffer<Estimate>& estimates, int retries)
{
  const GraphView view = graph.View();
  const Buffer<float> edgeBuffer = executor.template Allocate<float>(estimates.Size());
  const Span<float> longestEdges = edgeBuffer.View();
  ParallelFor(executor, "Longest edges", estimates.Size(),
    [=] CF_KERNEL(Index node)
    {
      float maxSquared = 0;
      for (const int other : view.neighbors[node])
      {
        const Float3 edge = view.Offset(view.positions[node], other);
        maxSquared = Max(maxSquared, Dot(edge, edge));
      }
      longestEdges[node] = std::sqrt(maxSquared);
    });
  const SupportTest test{ view, graph.areas.View(), longestEdges };
  for (int pass = 0; pass < Max(retries, 1); ++pass)
  {
    Buffer<Estimate> buffer = executor.template Allocate<Estimate>(estimates.Size());
    const Span<const Estimate> raw = estimates.View();
    const Span<Estimate> checked = buffer.View();
    ParallelFor(executor, "Check support", raw.Size(),
      [=] CF_KERNEL(Index node)
      {
        const auto [own, isFillet] = test(node, raw[node]);
        const Estimate wider = own.isUndersampled && retries > 0 && !isFillet
          ? test(node, MeanOverOneRing(test, raw, node)).estimate
          : Estimate{};
        checked[node] = wider.known && !wider.isUndersampled ? wider : own;
      });
    estimates = std::move(buffer);
  }
}

} // namespace cudafilters::curvature
