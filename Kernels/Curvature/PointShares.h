// Each point's share of a surface's area and of its total curvature. They add up exactly.
#pragma once

#include "Curvature/Discrete.h"

namespace cudafilters::curvature
{

struct PointShare
{
  double area = 0;
  double angleDefect = 0;
};

/// The angle at a corner. A triangle's three add up to π even if its sides have no length.
CF_HOST_DEVICE inline double AngleAt(const CornerSides& sides)
{
  const bool hasA = Dot(sides.a, sides.a) > 0;
  const bool hasB = Dot(sides.b, sides.b) > 0;
  if (hasA && hasB)
  {
    return std::atan2(sides.twiceArea, Dot(sides.a, sides.b));
  }
  return hasA || hasB ? Pi / 2 : Pi / 3;
}

/// How many triangles have an edge, which leaves or reaches `point`.
CF_HOST_DEVICE inline int TrianglesAtEdge(const SurfaceView& surface, Index point, int edge)
{
  if (surface.twins[edge] != NonManifoldEdge)
  {
    return surface.twins[edge] >= 0 ? 2 : 1;
  }
  const int far = surface.pointOf[surface.pointOf[edge] == point ? Next(edge) : edge];
  int count = 0;
  for (const int corner : surface.cornersAt[point])
  {
    count += surface.pointOf[Next(corner)] == far || surface.pointOf[Previous(corner)] == far;
  }
  return count;
}

/// The mixed Voronoi area, and the angle defect 2π − π · edges + Σ (π − angle). That is 2π − Σ
/// angles inside and π − Σ angles on a rim, and over any mesh it adds up to 2π (V − E + F).
CF_HOST_DEVICE inline PointShare ShareOf(const SurfaceView& surface, Index point)
{
  PointShare share;
  double halfTurns = surface.cornersAt[point].Empty() ? 0 : 2;
  for (const int corner : surface.cornersAt[point])
  {
    const CornerSides sides(surface, corner);
    share.area += sides.MixedArea();
    share.angleDefect -= AngleAt(sides);
    halfTurns += 1 - 1.0 / TrianglesAtEdge(surface, point, corner) -
      1.0 / TrianglesAtEdge(surface, point, Previous(corner));
  }
  share.angleDefect += Pi * halfTurns;
  return share;
}

/// The shares of a surface that has not been cut along its creases.
template <class Exec>
Buffer<PointShare> SharesOfSurface(Exec& executor, SurfaceView surface)
{
  Buffer<PointShare> buffer = executor.template Allocate<PointShare>(surface.positions.Size());
  const Span<PointShare> shares = buffer.View();
  ParallelFor(executor, "Areas and angle defects", shares.Size(),
    [=] CF_KERNEL(Index point) { shares[point] = ShareOf(surface, point); });
  return buffer;
}

/// The shares of a point cloud. It has no angles, so the defect is the Gaussian curvature times the
/// area.
template <class Exec>
Buffer<PointShare> SharesOfCloud(
  Exec& executor, Span<const float> areas, double unitLength, Span<const Estimate> estimates)
{
  Buffer<PointShare> buffer = executor.template Allocate<PointShare>(areas.Size());
  const Span<PointShare> shares = buffer.View();
  ParallelFor(executor, "Areas and angle defects", shares.Size(),
    [=] CF_KERNEL(Index point)
    {
      const double area = unitLength * unitLength * areas[point];
      shares[point] = { area, area * estimates[point].gaussian };
    });
  return buffer;
}

} // namespace cudafilters::curvature
