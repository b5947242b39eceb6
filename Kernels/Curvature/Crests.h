// Finds where ridges and valleys cross a mesh's edges (Ohtake, Belyaev and Seidel 2004).
//
// On a ridge, the maximum curvature is the larger of the two in magnitude, and peaks along its own
// direction. A valley is a ridge of the surface turned inside out.
#pragma once

#include "Curvature/CrestLines.h"
#include "Curvature/WideFits.h"

namespace cudafilters::curvature
{

/// The passes of smoothing over the shapes, whose first and second derivatives are taken.
inline constexpr int CrestSmoothingPasses = 2;

/// The maximum curvature k at a node, and how it changes along its direction.
struct Bend
{
  Float3 direction; ///< of either sign
  float curvature = 0;
  float dominance = 0; ///< k less the magnitude of the minimum curvature
  float slope = 0;     ///< dk/ds
  float peak = 0;      ///< −d²k/ds²
};

/// The derivative along a tangent of `valueAt(node)`, by least squares over a node's neighbours.
template <class ValueAt>
CF_HOST_DEVICE float DerivativeAlong(
  const GraphView& graph, Index node, Float3 tangent, Float3 normal, ValueAt valueAt)
{
  const Float3 across = Cross(normal, tangent);
  Float3 moments; // xx, xy and yy
  float alongX = 0;
  float alongY = 0;
  for (const int other : graph.neighbors[node])
  {
    const Float3 offset = graph.Offset(graph.positions[node], other);
    const float x = Dot(offset, tangent);
    const float y = Dot(offset, across);
    const float rise = valueAt(other) - valueAt(node);
    moments = moments + Float3{ x * x, x * y, y * y };
    alongX += x * rise;
    alongY += y * rise;
  }
  const float derivative =
    (alongX * moments.z - alongY * moments.y) / (moments.x * moments.z - moments.y * moments.y);
  return std::isfinite(derivative) ? derivative : 0;
}

/// The Bend at each node, of the shapes times `sign`.
template <class Exec>
Buffer<Bend> FindBends(Exec& executor, GraphView graph, Span<const LocalShape> shapes, float sign)
{
  Buffer<Bend> buffer = executor.template Allocate<Bend>(shapes.Size());
  const Span<Bend> bends = buffer.View();
  ParallelFor(executor, "Bends", bends.Size(),
    [=] CF_KERNEL(Index node)
    {
      Estimate estimate;
      Directions directions;
      FindPrincipalCurvatures(
        { sign * shapes[node].tensor, shapes[node].normal }, 1, estimate, directions);
      const double maximum = estimate.Get(Quantity::Maximum);
      bends[node] = { directions.maximum, static_cast<float>(maximum),
        static_cast<float>(maximum - std::abs(estimate.Get(Quantity::Minimum))) };
    });
  // The slope times its direction has no arbitrary sign, so it can be smoothed.
  Buffer<Float3> ascentBuffer = executor.template Allocate<Float3>(bends.Size());
  const Span<Float3> roughAscents = ascentBuffer.View();
  ParallelFor(executor, "Slopes", bends.Size(),
    [=] CF_KERNEL(Index node)
    {
      roughAscents[node] =
        DerivativeAlong(graph, node, bends[node].direction, Normalized(shapes[node].normal),
          [&](Index other) { return bends[other].curvature; }) *
        bends[node].direction;
    });
  LaplacianSmooth(executor, graph.neighbors, ascentBuffer, 1);
  const Span<const Float3> ascents = ascentBuffer.View();
  ParallelFor(executor, "Peaks", bends.Size(),
    [=] CF_KERNEL(Index node)
    {
      const Float3 direction = bends[node].direction;
      bends[node].slope = Dot(ascents[node], direction);
      bends[node].peak = -DerivativeAlong(graph, node, direction, Normalized(shapes[node].normal),
        [&](Index other) { return Dot(ascents[other], direction); });
    });
  return buffer;
}

/// The Crossing on an edge, without its links. Its sharpness is 0 if there is none.
CF_HOST_DEVICE inline Crossing CrossingOn(
  const SurfaceView& surface, Span<const Bend> bends, double inverseUnitLength, int edge)
{
  // −k″/k³ is the share by which the curvature falls, twice over, as the surface turns by a radian.
  // It is 0 on a cylinder, and 3 (1 − b²/a²) at the tip of an ellipse.
  constexpr float minPeakedness = 0.1F;
  const Bend& a = bends[surface.pointOf[edge]];
  const Bend& b = bends[surface.pointOf[Next(edge)]];
  const bool areOpposed = Dot(a.direction, b.direction) < 0;
  if (((a.slope > 0) != (b.slope > 0)) == areOpposed)
  {
    return {};
  }
  const float t = std::abs(a.slope) / (std::abs(a.slope) + std::abs(b.slope));
  const auto mix = [&](float atA, float atB) { return atA + t * (atB - atA); };
  const float curvature = mix(a.curvature, b.curvature);
  const float peakedness = mix(a.peak, b.peak) / (curvature * curvature * curvature);
  if (!(mix(a.dominance, b.dominance) > 0 && peakedness > minPeakedness))
  {
    return {};
  }
  return { surface.PositionOf(edge) + double{ t } * surface.Edge(edge),
    inverseUnitLength * curvature, inverseUnitLength * curvature * Min(peakedness, 1.0F) };
}

template <class Exec>
std::vector<Crossing> FindCrossings(
  Exec& executor, SurfaceView surface, Span<const Bend> bends, double inverseUnitLength)
{
  // Of two twins, the one with the higher number stands for both.
  const Selection crossed = Select(executor, "Find crossed edges", surface.twins.Size(),
    [=] CF_KERNEL(Index edge) -> bool
    {
      return surface.twins[edge] < edge &&
        CrossingOn(surface, bends, inverseUnitLength, static_cast<int>(edge)).sharpness > 0;
    });
  const Span<const int> edges = crossed.indices.View();
  const Span<const int> ranks = crossed.ranks.View();
  const Buffer<Crossing> buffer = executor.template Allocate<Crossing>(edges.Size());
  const Span<Crossing> crossings = buffer.View();
  ParallelFor(executor, "Link crossings", edges.Size(),
    [=] CF_KERNEL(Index k)
    {
      const auto crossingAt = [&](int edge)
      {
        const int chosen = Max(edge, surface.twins[edge]);
        return ranks[chosen] < ranks[chosen + 1] ? ranks[chosen] : -1;
      };
      // Lines end in a triangle that all three enter, which happens where directions have no order.
      const auto nextBeyond = [&](int edge)
      {
        const int first = edge < 0 ? -1 : crossingAt(Next(edge));
        const int second = edge < 0 ? -1 : crossingAt(Previous(edge));
        return Min(first, second) < 0 ? Max(first, second) : -1;
      };
      Crossing crossing = CrossingOn(surface, bends, inverseUnitLength, edges[k]);
      crossing.next = { nextBeyond(edges[k]), nextBeyond(surface.twins[edges[k]]) };
      crossings[k] = crossing;
    });
  return ReadAll(executor, crossings);
}

/// Traces the crest lines of a surface from the shapes at its points.
template <class Exec>
CrestLines TraceCrestLines(Exec& executor, SurfaceView surface, const Graph& graph,
  Buffer<LocalShape> shapes, bool insideOut)
{
  const GraphView view = graph.View();
  const Span<const float> areas = graph.areas.View();
  for (int pass = 0; pass < CrestSmoothingPasses; ++pass)
  {
    Buffer<LocalShape> smoothed = executor.template Allocate<LocalShape>(shapes.Size());
    const Span<const LocalShape> from = shapes.View();
    const Span<LocalShape> to = smoothed.View();
    ParallelFor(executor, "Smooth shapes", to.Size(),
      [=] CF_KERNEL(Index node)
      {
        to[node] = MeanAround(
          view.neighbors, areas, node, from[node], [&](Index other) { return from[other]; });
      });
    shapes = std::move(smoothed);
  }
  CrestLines lines;
  for (const bool isRidge : { true, false })
  {
    const Buffer<Bend> bends =
      FindBends(executor, view, shapes.View(), isRidge == insideOut ? -1.0F : 1.0F);
    AppendLines(
      FindCrossings(executor, surface, bends.View(), view.inverseUnitLength), isRidge, lines);
    executor.Progress().Poll();
  }
  return lines;
}

} // namespace cudafilters::curvature
