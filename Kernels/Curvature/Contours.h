// Recognises the meshes that marching cubes makes, however they have been turned or scaled.
//
// Each point of a contour lies on an edge of the image's grid, where two of the grid's planes meet.
// Two of the point's edges run in each of those planes, and nearby edges run in parallel planes.
#pragma once

#include "Curvature/Graph.h"

namespace cudafilters::curvature
{

/// Only points with at most this many neighbours are tested, which most points of a contour are.
inline constexpr int MaxTestedValence = 6;

/// A length or a cosine below this is zero, but for the rounding of float32 coordinates.
inline constexpr float ContourRounding = 1e-3F;

/// A length or a sine above this is clearly not zero.
inline constexpr float ClearOfRounding = 0.02F;

/// The unit normals of two perpendicular planes through a point; zero if there are none.
struct GridPlanes
{
  Float3 first;
  Float3 second;
};

/// Finds two perpendicular planes that each hold two of a point's edges. `edges` is padded with
/// zeros. It passes over those whose edges make equal steps, as on a height field, and over those
/// close to the tangent plane, which any gentle surface's edges lie in.
CF_HOST_DEVICE inline GridPlanes FindGridPlanes(
  const std::array<Float3, MaxTestedValence>& edges, Float3 surfaceNormal)
{
  constexpr float cosineOfTangent = 0.9F;
  constexpr int count = MaxTestedValence;
  GridPlanes planes;
  // A binary mask has several exact pairs. The first stays, so that rounding does not choose.
  constexpr float tie = 1e-5F;
  float best = ContourRounding;
  const auto planeOf = [&](int i, int j)
  {
    const Float3 normal = Cross(edges[i], edges[j]);
    const float length = Length(normal);
    const bool isClear =
      length > ClearOfRounding && std::abs(Dot(normal, surfaceNormal)) < cosineOfTangent * length;
    return (isClear ? 1 / length : std::nanf("")) * normal;
  };
  CF_UNROLL
  for (int pair = 0; pair < count * count; ++pair)
  {
    CF_UNROLL
    for (int otherPair = 0; otherPair < count * count; ++otherPair)
    {
      const int a = pair / count;
      const int b = pair % count;
      const int c = otherPair / count;
      const int d = otherPair % count;
      if (a < b && c < d && a < c && b != c && b != d)
      {
        const Float3 first = planeOf(a, b);
        const Float3 second = planeOf(c, d);
        const float cosine = std::abs(Dot(first, second));
        const Float3 sum = edges[a] + edges[b];
        const Float3 otherSum = edges[c] + edges[d];
        if (cosine < best &&
          Max(std::abs(Dot(sum, second)), std::abs(Dot(otherSum, first))) > ClearOfRounding)
        {
          best = cosine - tie;
          planes = { first, second };
        }
      }
    }
  }
  return planes;
}

/// Whether one of a point's edges is the opposite of another, or the sum of two others. A binary
/// mask's contour repeats a few edges, so that this holds nearly everywhere; a smooth field's does
/// not. `edges` is padded with zeros.
CF_HOST_DEVICE inline bool RepeatsEdges(const std::array<Float3, MaxTestedValence>& edges)
{
  const auto isZero = [](Float3 a) { return Dot(a, a) < ContourRounding * ContourRounding; };
  bool repeats = false;
  CF_UNROLL
  for (int pair = 0; pair < MaxTestedValence * MaxTestedValence; ++pair)
  {
    const int a = pair / MaxTestedValence;
    const int b = pair % MaxTestedValence;
    CF_UNROLL
    for (int c = 0; c < MaxTestedValence; ++c)
    {
      // Where c is a or b, it stands for no edge.
      const Float3 third = c == a || c == b ? Float3{} : edges[c];
      repeats = repeats ||
        (a < b && !isZero(edges[a]) && !isZero(edges[b]) && isZero(edges[a] + edges[b] - third));
    }
  }
  return repeats;
}

/// What the mesh around a node shows of a grid.
struct GridEvidence
{
  float step = 0;        ///< the grid's longest; 0 if the mesh shows no planes
  bool isBinary = false; ///< see RepeatsEdges
};

/// About a tenth of a mask's contour shows a grid, and hardly any point of a scan.
CF_HOST_DEVICE inline GridEvidence FindGridAt(const GraphView& graph, Index node)
{
  const Span<const int> ring = graph.neighbors[node];
  if (ring.Size() > MaxTestedValence)
  {
    return {};
  }
  const Double3 centre = graph.positions[node];
  std::array<Float3, MaxTestedValence> edges{};
  float squares = 0;
  CF_UNROLL
  for (int k = 0; k < MaxTestedValence; ++k)
  {
    edges[k] = k < ring.Size() ? graph.Offset(centre, ring[k]) : Float3{};
    squares += Dot(edges[k], edges[k]);
  }
  const float scale = std::sqrt(static_cast<float>(ring.Size()) / squares);
  CF_UNROLL
  for (int k = 0; k < MaxTestedValence; ++k)
  {
    edges[k] = scale * edges[k];
  }
  const GridPlanes planes = FindGridPlanes(edges, graph.normals[node]);
  if (Dot(planes.first, planes.first) == 0)
  {
    return {};
  }
  // Counts the edges that run in a plane parallel to one of the two, and not along the grid.
  int inFirst = 0;
  int inSecond = 0;
  float step = 0;
  const Float3 along = Cross(planes.first, planes.second);
  for (const int neighbour : ring)
  {
    const Float3 start = scale * graph.Offset(centre, neighbour);
    for (const int other : graph.neighbors[neighbour])
    {
      const Float3 edge = scale * graph.Offset(centre, other) - start;
      const auto runsBeside = [&](Float3 normal)
      {
        return std::abs(Dot(edge, normal)) < 2 * ContourRounding &&
          std::abs(Dot(start, normal)) > ClearOfRounding &&
          std::abs(Dot(edge, along)) > ClearOfRounding;
      };
      inFirst += runsBeside(planes.first) ? 1 : 0;
      inSecond += runsBeside(planes.second) ? 1 : 0;
      for (const Float3 axis : { planes.first, planes.second, along })
      {
        step = Max(step, std::abs(Dot(edge, axis)));
      }
    }
  }
  if (inFirst < 2 || inSecond < 2)
  {
    return {};
  }
  return { step / scale, RepeatsEdges(edges) };
}

} // namespace cudafilters::curvature
