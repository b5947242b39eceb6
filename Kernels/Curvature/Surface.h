// A triangle mesh with its adjacency, as kernels see it.
#pragma once

#include "Core/Algorithms.h"
#include "Core/OverlappedLoads.h"
#include "Core/Vector.h"

#include <cstdint>

namespace cudafilters::curvature
{

// The mesh is a corner table. Triangle t has the corners 3t, 3t + 1 and 3t + 2. A corner's number
// also names the half-edge that leaves it for the next corner. A fan is a set of triangles around a
// point that are connected across edges.

CF_HOST_DEVICE inline int Next(int corner)
{
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

CF_HOST_DEVICE inline int Previous(int corner)
{
  return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/// The value in `twins` for an edge that only one triangle has.
inline constexpr int BoundaryEdge = -1;

/// The value in `twins` for an edge that three or more triangles share.
inline constexpr int NonManifoldEdge = -2;

/// The value in `twins` for an edge that is sharper than the feature angle.
inline constexpr int CreaseEdge = -3;

/// The cross product of two sides of a triangle, exactly zero if the third side has no length. A
/// fused multiply-add, as on a GPU, would leave a rounding error there that points anywhere.
CF_HOST_DEVICE inline Double3 CrossOfSides(Double3 a, Double3 b)
{
  const bool same = a.x == b.x && a.y == b.y && a.z == b.z;
  const bool opposite = a.x == -b.x && a.y == -b.y && a.z == -b.z;
  return same || opposite ? Double3{} : Cross(a, b);
}

/// Whether the triangle with two sides `a` and `b` is so thin that rounding decides its normal.
CF_HOST_DEVICE inline bool IsSliver(Double3 a, Double3 b)
{
  constexpr double minRatioOfHeightToLength = 1e-6;
  return Length(Cross(a, b)) <= minRatioOfHeightToLength * (Dot(a, a) + Dot(b, b));
}

struct SurfaceView
{
  Span<const Double3> positions;  ///< by point
  Span<const int> pointOf;        ///< by corner
  GroupsView cornersAt;           ///< by point
  Span<const int> twins;          ///< by edge: the same edge in the other triangle
  Span<const std::uint8_t> flags; ///< by point

  CF_HOST_DEVICE Double3 PositionOf(int corner) const { return positions[pointOf[corner]]; }

  CF_HOST_DEVICE Double3 Edge(int corner) const
  {
    return PositionOf(Next(corner)) - PositionOf(corner);
  }

  /// Whether an edge runs the same way as its twin, so that their triangles are wound oppositely.
  CF_HOST_DEVICE bool IsMisWound(int edge) const
  {
    return twins[edge] >= 0 && pointOf[twins[edge]] == pointOf[edge];
  }

  /// Calls `use(corner, load(corner))` for each corner at a point: see ForEachLoaded.
  template <int Batch, class Load, class Use>
  CF_HOST_DEVICE void ForEachCornerAt(Index point, Load load, Use use) const
  {
    const Span<const int> corners = cornersAt[point];
    ForEachLoaded<Batch>(
      0, static_cast<int>(corners.Size()), [&](int k) { return load(corners[k]); },
      [&](int k, const auto& loaded) { use(corners[k], loaded); });
  }

  /// The normal of a corner's triangle, as long as twice its area.
  CF_HOST_DEVICE Double3 AreaNormal(int corner) const
  {
    return CrossOfSides(Edge(corner), Edge(Next(corner)));
  }
};

struct Surface
{
  Buffer<Double3> positions;
  Buffer<int> pointOf;
  Groups cornersAt;
  Buffer<int> twins;
  Buffer<std::uint8_t> flags;

  bool hasCutPolygons = false; ///< whether the input has polygons of more than three points

  /// For each of the input's points, the one that stands for it; empty if that is its own id.
  Buffer<int> mergedInto;

  /// For each point, the first of the input's points that it stands for; empty if that is its id.
  Buffer<int> firstInput;

  /// Locates the copies of the points that were split; empty if SplitPoints has not run. A point
  /// keeps its id for its largest fan. With n points before the split, its other fans get the ids
  /// from n + firstCopy[point] up to n + firstCopy[point + 1].
  Buffer<int> firstCopy;

  SurfaceView View() const
  {
    return { positions.View(), pointOf.View(), cornersAt.View(), twins.View(), flags.View() };
  }
};

} // namespace cudafilters::curvature
