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

/// A pyramid's term rs / (1 − t), then its derivatives along r, s and t.
struct PyramidTerm
{
  double value;
  Double3 gradient;

  CF_HOST_DEVICE explicit PyramidTerm(Double3 at)
  {
    const double height = Max(1 - at.z, 1e-12);
    const double r = Clamp(at.x / height, -1.0, 2.0);
    const double s = Clamp(at.y / height, -1.0, 2.0);
    value = r * s * height;
    gradient = { s, r, r * s };
  }
};

/// The weight of each corner at the parametric coordinates `at`.
CF_HOST_DEVICE inline void CornerWeights(
  CellShape shape, Double3 at, double (&weights)[CellCorners])
{
  const bool isBox = shape == CellShape::Hexahedron;
  const bool isPrism = isBox || shape == CellShape::Wedge;
  const auto [r, s, t] = at;
  const double rs = shape == CellShape::Pyramid ? PyramidTerm(at).value : (isBox ? r * s : 0);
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
