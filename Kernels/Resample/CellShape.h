// The shape functions and the faces of linear cells, in parametric coordinates.
//
// Every cell is a hexahedron with some corners left out. Corner k has the parametric coordinates
// (r, s, t) = (bit 0, bit 1, bit 2) of k. A triangle or a quadrilateral is a thin wedge or
// hexahedron. The shape functions are VTK's, though a pyramid's r and s shrink towards its apex,
// where VTK's are singular.
#pragma once

#include "Core/Vector.h"

namespace cudafilters::resample
{

inline constexpr int CellCorners = 8;

enum class CellShape
{
  Hexahedron,
  Wedge,
  Tetrahedron,
  Pyramid
};

/// What is left of a pyramid's term rs / (1 − t) without its linear part, (2r + 2s + t − 1) / 4. It
/// vanishes on the axis, from the middle of the base to the apex, and so does its gradient.
struct PyramidTerm
{
  double value;
  Double3 gradient; ///< along r, s and t

  /// `u` is from the middle of the base.
  CF_HOST_DEVICE explicit PyramidTerm(Double3 u)
  {
    const double height = Max(1 - u.z, 1e-12);
    // These run from −0.5 to 0.5 across the pyramid, at every height.
    const double r = Clamp((u.x + u.z / 2) / height, -1.0, 1.0);
    const double s = Clamp((u.y + u.z / 2) / height, -1.0, 1.0);
    value = r * s * height;
    gradient = { s, r, (r + s) / 2 + r * s };
  }
};

/// The weight of each corner at the parametric coordinates `at`.
CF_HOST_DEVICE inline void CornerWeights(
  CellShape shape, Double3 at, double (&weights)[CellCorners])
{
  const bool isBox = shape == CellShape::Hexahedron;
  const bool isPrism = isBox || shape == CellShape::Wedge;
  const auto [r, s, t] = at;
  const double rs = shape == CellShape::Pyramid
    ? PyramidTerm({ r - 0.5, s - 0.5, t }).value + (2 * r + 2 * s + t - 1) / 4
    : (isBox ? r * s : 0);
  const double top = isPrism ? t : 0;
  const double base[4] = { 1 - r - s + rs - (t - top), r - rs, s - rs, rs };
  CF_UNROLL
  for (int k = 0; k < 4; ++k)
  {
    weights[k] = base[k] * (1 - top);
    weights[k + 4] = base[k] * top;
  }
  weights[4] += t - top;
}

/// For each of six planes, which include all the cell's faces: how far `at` lies inside it. With
/// `one` = 0, `at` is a velocity, and the results are the rates at which those distances grow.
struct FaceDistances
{
  double to[6];

  CF_HOST_DEVICE FaceDistances(CellShape shape, Double3 at, double one)
  {
    const auto [r, s, t] = at;
    const double across = shape == CellShape::Wedge || shape == CellShape::Tetrahedron ? 1 : 0;
    const double up = shape == CellShape::Pyramid || shape == CellShape::Tetrahedron ? t : 0;
    to[0] = r;
    to[1] = s;
    to[2] = t;
    to[3] = one - r - across * s - up;
    to[4] = one - s - (1 - across) * up;
    to[5] = one - t;
  }

  CF_HOST_DEVICE double Least() const
  {
    return Min(Min(Min(to[0], to[1]), Min(to[2], to[3])), Min(to[4], to[5]));
  }
};

} // namespace cudafilters::resample
