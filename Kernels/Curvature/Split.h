// Cuts a surface open wherever it is not smooth.
//
// Creases, non-manifold edges and the seam of a non-orientable piece all become boundaries, and a
// point on them gets a copy for each of its fans. The methods then need to handle boundaries alone.
#pragma once

#include "Core/Error.h"
#include "Core/ParallelFor.h"
#include "Curvature/Curvature.h"
#include "Curvature/Surface.h"

#include <limits>

namespace cudafilters::curvature
{

/// An edge's twin after cutting: unchanged where the surface is smooth, and otherwise BoundaryEdge,
/// NonManifoldEdge or CreaseEdge. `minCosine` is the cosine of the feature angle.
CF_HOST_DEVICE inline int TwinAfterCutting(const SurfaceView& surface, int edge, double minCosine)
{
  const int twin = surface.twins[edge];
  if (twin < 0 || surface.IsMisWound(edge))
  {
    return Min(twin, BoundaryEdge);
  }
  if (minCosine <= -1)
  {
    return twin;
  }
  // Both sides must come to the same answer, so both compute it in the same order.
  const int first = Min(edge, twin);
  const int second = Max(edge, twin);
  for (const int side : { first, second })
  {
    // Slivers are cut out, since neighbourhoods could cross a crease through one that lies along
    // it.
    if (IsSliver(surface.Edge(side), surface.Edge(Next(side))))
    {
      return BoundaryEdge;
    }
  }
  const double cosine =
    Dot(Normalized(surface.AreaNormal(first)), Normalized(surface.AreaNormal(second)));
  return cosine < minCosine ? CreaseEdge : twin;
}

/// Writes to `fanOf` which of a point's fans each of its corners is in, with the largest fan as 0.
/// Returns the number of fans.
CF_HOST_DEVICE inline int LabelFans(const SurfaceView& surface, Index point, Span<int> fanOf)
{
  constexpr int unnumbered = -1;
  const Span<const int> corners = surface.cornersAt[point];
  for (const int corner : corners)
  {
    fanOf[corner] = unnumbered;
  }
  int fans = 0;
  int largest = 0;
  int largestSize = 0;
  // Open fans are walked from their first corner. Whatever is left then is closed.
  for (const bool openOnly : { true, false })
  {
    for (const int start : corners)
    {
      if (fanOf[start] != unnumbered || (openOnly && surface.twins[start] >= 0))
      {
        continue;
      }
      int size = 0;
      for (int corner = start; corner >= 0 && fanOf[corner] == unnumbered;
           corner = surface.twins[Previous(corner)])
      {
        fanOf[corner] = fans;
        ++size;
      }
      largest = size > largestSize ? fans : largest;
      largestSize = Max(size, largestSize);
      ++fans;
    }
  }
  for (const int corner : corners)
  {
    const int fan = fanOf[corner];
    fanOf[corner] = fan == largest ? 0 : (fan == 0 ? largest : fan);
  }
  return fans;
}

template <class Exec>
void CutEdges(Exec& executor, Surface& surface, double featureAngle)
{
  // The margin keeps an edge of exactly the feature angle smooth, however it is rounded.
  constexpr double margin = 1e-4;
  const double minCosine =
    featureAngle + margin < NoFeatureAngle ? std::cos((featureAngle + margin) * Pi / 180) : -1;
  const SurfaceView view = surface.View();
  const Span<int> twins = surface.twins.View();
  ParallelFor(executor, "Cut edges", twins.Size(),
    [=] CF_KERNEL(Index edge)
    { twins[edge] = TwinAfterCutting(view, static_cast<int>(edge), minCosine); });
}

/// Gives each further fan of a point its own copy of the point: see Surface::firstCopy.
template <class Exec>
void SplitPoints(Exec& executor, Surface& surface)
{
  const SurfaceView view = surface.View();
  const Index count = view.positions.Size();
  Buffer<int> fanBuffer = executor.template Allocate<int>(view.pointOf.Size());
  surface.firstCopy = executor.template AllocateZeroed<int>(count + 1);
  const Span<int> fanOf = fanBuffer.View();
  const Span<int> firstCopy = surface.firstCopy.View();
  ParallelFor(executor, "Number fans", count,
    [=] CF_KERNEL(Index point) { firstCopy[point] = Max(LabelFans(view, point, fanOf) - 1, 0); });
  ExclusiveScan(executor, firstCopy);
  const Index total = count + ReadValue(executor, firstCopy, count);
  Require(total < std::numeric_limits<int>::max(), "Cutting the mesh along its creases gives ",
    total, " points, which is too many. Split or decimate the mesh.");

  Buffer<Double3> positionBuffer = executor.template Allocate<Double3>(total);
  Buffer<std::uint8_t> flagBuffer = executor.template Allocate<std::uint8_t>(total);
  const Span<Double3> positions = positionBuffer.View();
  const Span<std::uint8_t> flags = flagBuffer.View();
  const Span<int> pointOf = surface.pointOf.View();
  ParallelFor(executor, "Copy points", count,
    [=] CF_KERNEL(Index point)
    {
      positions[point] = view.positions[point];
      flags[point] = view.flags[point];
      for (const int corner : view.cornersAt[point])
      {
        flags[point] |=
          view.twins[corner] == CreaseEdge || view.twins[Previous(corner)] == CreaseEdge ? Crease
                                                                                         : 0;
        if (fanOf[corner] > 0)
        {
          const Index copy = count + firstCopy[point] + fanOf[corner] - 1;
          pointOf[corner] = static_cast<int>(copy);
          positions[copy] = view.positions[point];
          flags[copy] = Boundary;
        }
      }
    });
  surface.positions = std::move(positionBuffer);
  surface.flags = std::move(flagBuffer);
  fanBuffer = {};
  surface.cornersAt = {};
  surface.cornersAt = GroupByKey(executor, pointOf, static_cast<int>(total));
}

} // namespace cudafilters::curvature
