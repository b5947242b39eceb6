// The two methods that read curvature off a point's own triangles: Discrete and VTK.
//
// Both work in double. On a fine mesh the angle defect is the small difference between 2π and a
// sum close to it, of which float would keep one digit.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Curvature/Estimate.h"
#include "Curvature/Surface.h"

namespace cudafilters::curvature
{

/// The passes that extrapolate estimates from the interior to the boundary. The second reaches a
/// boundary's corners, which have no interior neighbour; the third, the tip of a thin spur.
inline constexpr int BoundaryPasses = 3;

/// The two sides of a triangle that meet in a corner.
struct CornerSides
{
  Double3 a;
  Double3 b;
  double twiceArea;

  CF_HOST_DEVICE CornerSides(const SurfaceView& surface, int corner)
    : a(surface.Edge(corner))
    , b(-1.0 * surface.Edge(Previous(corner)))
    , twiceArea(Length(CrossOfSides(a, b)))
  {
  }

  /// The corner's share of its triangle (Meyer, Desbrun, Schröder and Barr 2003): its Voronoi
  /// cell, or a half or a quarter where the triangle is obtuse.
  CF_HOST_DEVICE double MixedArea() const
  {
    // Each dot product is its angle's cotangent times twiceArea.
    const double here = Dot(a, b);
    const double atA = Dot(a, a) - here;
    const double atB = Dot(b, b) - here;
    if (here < 0)
    {
      return twiceArea / 4;
    }
    if (atA <= 0 || atB <= 0 || twiceArea == 0)
    {
      return twiceArea / 8;
    }
    return (Dot(a, a) * atB + Dot(b, b) * atA) / (8 * twiceArea);
  }
};

/// Adds angles by multiplying complex numbers, which takes one arc tangent for all of them.
class AngleSum
{
public:
  /// Adds an angle from 0 to π, given as any positive multiple of its cosine and sine.
  CF_HOST_DEVICE void Add(double cosine, double sine)
  {
    const double x = x_ * cosine - y_ * sine;
    const double y = x_ * sine + y_ * cosine;
    const double size = std::abs(x) + std::abs(y);
    if (size > 0)
    {
      const bool passesHalfTurn = y < 0 || (y == 0 && x < 0);
      const double scale = (passesHalfTurn ? -1 : 1) / size;
      x_ = scale * x;
      y_ = std::abs(scale * y);
      halfTurns_ += passesHalfTurn ? 1 : 0;
    }
  }

  CF_HOST_DEVICE double Defect() const { return (2 - halfTurns_) * Pi - std::atan2(y_, x_); }

private:
  double x_ = 1; // (x_, y_) is the direction of the sum, less its whole half turns
  double y_ = 0;
  int halfTurns_ = 0;
};

/// An edge's term in the mean curvature: its length |e| times its dihedral angle β, which is
/// positive over a ridge. The VTK method divides that by a third of the two triangles' area.
CF_HOST_DEVICE inline double MeanCurvatureTerm(
  const SurfaceView& surface, int edge, int twin, Method method)
{
  const Double3 along = surface.Edge(edge);
  const double length = Length(along);
  const Double3 normal = surface.AreaNormal(edge);
  const Double3 other = surface.AreaNormal(twin);
  const double sine = Dot(Cross(normal, other), along);
  const double cosine = Dot(normal, other) * length;
  if (sine == 0 && cosine == 0)
  {
    return 0;
  }
  const double term = length * std::atan2(sine, cosine);
  return method == Method::Vtk ? 3 * term / ((Length(normal) + Length(other)) / 2) : term;
}

/// The Discrete method: K = (2π − Σ angles)/A and H = ¼ Σ |e| β / A, with A the mixed Voronoi area.
/// A point gets no estimate if its fan is open or has a sliver, whose angles rounding decides.
CF_HOST_DEVICE inline Estimate DiscreteEstimate(
  const SurfaceView& surface, Span<const double> edgeTerms, Index point)
{
  AngleSum angles;
  double area = 0;
  double term = 0;
  for (const int corner : surface.cornersAt[point])
  {
    const CornerSides sides(surface, corner);
    if (surface.twins[corner] < 0 || IsSliver(sides.a, sides.b))
    {
      return {};
    }
    angles.Add(Dot(sides.a, sides.b), sides.twiceArea);
    area += sides.MixedArea();
    term += (edgeTerms[corner] + edgeTerms[Previous(corner)]) / 2; // two corners share each edge
  }
  return FiniteEstimate(angles.Defect() / area, term / (4 * area));
}

/// The VTK method: K = (2π − Σ angles)/(area/3), and H is half the mean of MeanCurvatureTerm over
/// the point's edges that have two triangles.
CF_HOST_DEVICE inline Estimate VtkEstimate(
  const SurfaceView& surface, Span<const double> edgeTerms, Index point)
{
  double defect = 2 * Pi;
  double area = 0;
  double term = 0;
  int edges = 0;
  for (const int corner : surface.cornersAt[point])
  {
    const CornerSides sides(surface, corner);
    // The angle is π minus the turn between the sides, as in vtkCurvatures. That differs from the
    // direct angle at a side of no length.
    defect -= Pi - std::atan2(sides.twiceArea, Dot(surface.Edge(Previous(corner)), sides.a));
    area += sides.twiceArea / 2;
    for (const int edge : { corner, Previous(corner) })
    {
      term += edgeTerms[edge];
      edges += surface.twins[edge] >= 0 ? 1 : 0;
    }
  }
  return FiniteEstimate(area > 0 ? 3 * defect / area : 0, edges > 0 ? term / edges / 2 : 0);
}

/// The mean of the known estimates around a point.
CF_HOST_DEVICE inline Estimate MeanOfNeighbors(
  const SurfaceView& surface, Span<const Estimate> estimates, Index point)
{
  double gaussian = 0;
  double mean = 0;
  int count = 0;
  for (const int corner : surface.cornersAt[point])
  {
    for (const int other : { Next(corner), Previous(corner) })
    {
      const Estimate neighbour = estimates[surface.pointOf[other]];
      gaussian += neighbour.gaussian;
      mean += neighbour.mean;
      count += neighbour.known ? 1 : 0;
    }
  }
  return count > 0 ? FiniteEstimate(gaussian / count, mean / count) : Estimate{};
}

template <class Exec>
void ExtrapolateToBoundaries(
  Exec& executor, const SurfaceView& surface, Buffer<Estimate>& estimates)
{
  Buffer<Estimate> spare = executor.template Allocate<Estimate>(estimates.Size());
  for (int pass = 0; pass < BoundaryPasses; ++pass)
  {
    const Span<const Estimate> from = estimates.View();
    const Span<Estimate> to = spare.View();
    ParallelFor(executor, "Fill boundaries", to.Size(),
      [=] CF_KERNEL(Index point)
      { to[point] = from[point].known ? from[point] : MeanOfNeighbors(surface, from, point); });
    std::swap(estimates, spare);
  }
}

template <class Exec>
Buffer<Estimate> EstimateFromOneRing(Exec& executor, const SurfaceView& surface, Method method)
{
  Buffer<Estimate> buffer = executor.template Allocate<Estimate>(surface.positions.Size());
  const Buffer<double> termBuffer = executor.template Allocate<double>(surface.twins.Size());
  const Span<Estimate> estimates = buffer.View();
  const Span<double> edgeTerms = termBuffer.View();
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<int> hasUnknown = flag.View();

  ParallelFor(executor, "Dihedral angles", edgeTerms.Size(),
    [=] CF_KERNEL(Index edge)
    {
      const int twin = surface.twins[edge];
      if (twin < 0)
      {
        edgeTerms[edge] = 0;
      }
      else if (edge < twin)
      {
        edgeTerms[edge] = edgeTerms[twin] =
          MeanCurvatureTerm(surface, static_cast<int>(edge), twin, method);
      }
    });
  ParallelFor(executor, "One-ring curvature", estimates.Size(),
    [=] CF_KERNEL(Index point)
    {
      estimates[point] = method == Method::Vtk ? VtkEstimate(surface, edgeTerms, point)
                                               : DiscreteEstimate(surface, edgeTerms, point);
      if (!estimates[point].known)
      {
        AtomicSetFlag(hasUnknown[0]);
      }
    });
  if (method == Method::Discrete && ReadValue(executor, hasUnknown) != 0)
  {
    ExtrapolateToBoundaries(executor, surface, buffer);
  }
  return buffer;
}

} // namespace cudafilters::curvature
