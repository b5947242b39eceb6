// Finds which triangles meet at each point and along each edge.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Curvature/Curvature.h"
#include "Curvature/Surface.h"

namespace cudafilters::curvature
{

/// The same edge in the neighbouring triangle, or BoundaryEdge or NonManifoldEdge.
CF_HOST_DEVICE inline int FindTwin(const SurfaceView& surface, int edge)
{
  // Searching from the end with fewer triangles stays cheap beside a point of very high valence.
  const int tail = surface.pointOf[edge];
  const int head = surface.pointOf[Next(edge)];
  const bool fromTail = surface.cornersAt[tail].Size() <= surface.cornersAt[head].Size();
  const int far = fromTail ? head : tail;

  int twin = BoundaryEdge;
  for (const int corner : surface.cornersAt[fromTail ? tail : head])
  {
    const bool leaves = surface.pointOf[Next(corner)] == far;
    if (corner / 3 != edge / 3 && (leaves || surface.pointOf[Previous(corner)] == far))
    {
      if (twin != BoundaryEdge)
      {
        return NonManifoldEdge;
      }
      twin = leaves ? corner : Previous(corner);
    }
  }
  return twin;
}

/// Counts the triangles of a fan, walking round the point of corner `start` across `firstEdge`
/// until the fan closes or ends. The triangles may be wound either way.
CF_HOST_DEVICE inline Index FanSize(const SurfaceView& surface, int start, int firstEdge)
{
  const int point = surface.pointOf[start];
  Index size = 1;
  for (int twin = surface.twins[firstEdge]; twin >= 0 && twin / 3 != start / 3; ++size)
  {
    const int before = surface.twins[Previous(twin)]; // both are read, so that no load waits
    const int after = surface.twins[Next(twin)];
    twin = surface.pointOf[twin] == point ? before : after;
  }
  return size;
}

CF_HOST_DEVICE inline std::uint8_t ClassifyPoint(const SurfaceView& surface, Index point)
{
  const Span<const int> corners = surface.cornersAt[point];
  if (corners.Empty())
  {
    return NoEstimate;
  }
  unsigned flags = 0;
  int start = corners[0];
  int firstEdge = start;
  constexpr int batch = 8;
  const auto twinsAt = [&](int corner) {
    return std::array{ surface.twins[corner], surface.twins[Previous(corner)] };
  };
  const auto classify = [&](int corner, std::array<int, 2> twins)
  {
    const auto [leaving, arriving] = twins;
    if (leaving == NonManifoldEdge || arriving == NonManifoldEdge)
    {
      flags |= NonManifold;
    }
    if (leaving == BoundaryEdge || arriving == BoundaryEdge)
    {
      flags |= Boundary;
      start = corner;
      firstEdge = leaving == BoundaryEdge ? Previous(corner) : corner;
    }
  };
  surface.ForEachCornerAt<batch>(point, twinsAt, classify);
  // Two sheets that touch in one point have a fan each.
  if (FanSize(surface, start, firstEdge) != corners.Size())
  {
    flags |= NonManifold;
  }
  return static_cast<std::uint8_t>(flags);
}

/// Which defects occur anywhere on a surface, each as 0 or 1, so that needless repairs are skipped.
struct Defects
{
  int boundary = 0;
  int nonManifold = 0;
  int misWound = 0;
  int twoTriangleFan = 0; ///< a fan closes after two triangles: the sign of a duplicate face
};

/// Builds a surface's cornersAt, twins and flags from its positions and triangles.
template <class Exec>
Defects BuildAdjacency(Exec& executor, Surface& surface)
{
  const Index pointCount = surface.positions.Size();
  surface.cornersAt = {}; // freed first, to lower the peak memory
  surface.twins = {};
  surface.cornersAt = GroupByKey(executor, surface.pointOf.View(), static_cast<int>(pointCount));
  surface.twins = executor.template Allocate<int>(surface.pointOf.Size());
  surface.flags = executor.template Allocate<std::uint8_t>(pointCount);

  const SurfaceView view = surface.View();
  const Span<int> twins = surface.twins.View();
  const Span<std::uint8_t> flags = surface.flags.View();
  const Buffer<Defects> found = executor.template AllocateZeroed<Defects>(1);
  const Span<Defects> defects = found.View();
  ParallelFor(executor, "Pair edges", twins.Size(),
    [=] CF_KERNEL(Index edge)
    {
      twins[edge] = FindTwin(view, static_cast<int>(edge));
      if (view.IsMisWound(static_cast<int>(edge)))
      {
        AtomicSetFlag(defects[0].misWound);
      }
    });
  ParallelFor(executor, "Classify points", pointCount,
    [=] CF_KERNEL(Index point)
    {
      flags[point] = ClassifyPoint(view, point);
      if (flags[point] & Boundary)
      {
        AtomicSetFlag(defects[0].boundary);
      }
      if (flags[point] & NonManifold)
      {
        AtomicSetFlag(defects[0].nonManifold);
      }
      if (flags[point] == 0 && view.cornersAt[point].Size() == 2)
      {
        AtomicSetFlag(defects[0].twoTriangleFan);
      }
    });
  return ReadValue(executor, defects);
}

} // namespace cudafilters::curvature
