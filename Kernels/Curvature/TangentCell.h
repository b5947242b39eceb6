// What a point of a cloud learns from its nearest neighbours: its tangent plane, and its Voronoi
// cell in that plane. The cell's sides name about six neighbours all around, as a mesh's edges do.
#pragma once

#include "Curvature/NearestNeighbors.h"
#include "Curvature/Shape.h"

#include <array>

namespace cudafilters::curvature
{

/// The offsets of a point's nearest neighbours, scaled so that the longest is 1, and padded with
/// zeros.
using NearestOffsets = ThreadScratch<Float3>;

/// The eigenvector of a covariance's least eigenvalue, or zero if the points lie along a line.
CF_HOST_DEVICE inline Float3 LeastAxis(const SymmetricTensor& covariance)
{
  const auto traceOf = [](const SymmetricTensor& t)
  { return t.diagonal.x + t.diagonal.y + t.diagonal.z; };
  const SymmetricTensor unit = 1 / traceOf(covariance) * covariance;
  const Float3 d = unit.diagonal;
  const Float3 o = unit.offDiagonal;
  // The adjugate has that vector for its largest eigenvalue, and its powers tend to the vector's
  // outer product.
  SymmetricTensor power{ { d.y * d.z - o.x * o.x, d.z * d.x - o.y * o.y, d.x * d.y - o.z * o.z },
    { o.y * o.z - d.x * o.x, o.z * o.x - d.y * o.y, o.x * o.y - d.z * o.z } };
  constexpr float minRatioOfVariances = 0.04F;
  constexpr int squarings = 5;
  if (!(traceOf(power) > minRatioOfVariances))
  {
    return {};
  }
  Matrix3<float> matrix;
  for (int i = 0; i <= squarings; ++i)
  {
    power = 1 / traceOf(power) * power;
    matrix = { power * Float3{ 1, 0, 0 }, power * Float3{ 0, 1, 0 }, power * Float3{ 0, 0, 1 } };
    power = { { Dot(matrix.x, matrix.x), Dot(matrix.y, matrix.y), Dot(matrix.z, matrix.z) },
      { Dot(matrix.y, matrix.z), Dot(matrix.z, matrix.x), Dot(matrix.x, matrix.y) } };
  }
  const Float3 lengths = power.diagonal;
  return Normalized(lengths.x >= Max(lengths.y, lengths.z)
      ? matrix.x
      : (lengths.y >= lengths.z ? matrix.y : matrix.z));
}

/// A normal of either sign, by principal components. Each further pass gives less weight to points
/// that lie off the plane, such as those on the other side of a thin fold. It is zero if the
/// points lie along a line.
CF_HOST_DEVICE inline Float3 EstimateNormal(NearestOffsets offsets)
{
  constexpr int passes = 3;
  constexpr float heightOfOutliers = 0.2F;
  Float3 normal;
  CF_NO_UNROLL
  for (int pass = 0; pass < passes; ++pass)
  {
    SymmetricTensor squares;
    Float3 sum;
    float total = 1; // the point itself
    for (int k = 0; k < NearestCount; ++k)
    {
      const Float3 offset = offsets[k];
      const float height = Dot(offset, normal) / heightOfOutliers;
      const float root = Dot(offset, offset) > 0 ? 1 / (1 + height * height) : 0;
      const float weight = root * root; // Geman and McClure's
      squares = squares + weight * SymmetricTensor::Outer(offset, offset);
      sum = sum + weight * offset;
      total += weight;
    }
    const Float3 axis = LeastAxis(squares + -1 / total * SymmetricTensor::Outer(sum, sum));
    normal = Dot(axis, axis) > 0 ? axis : normal;
  }
  return normal;
}

/// An offset that leaves the tangent plane at more than this sine crosses a wall, not the surface.
inline constexpr float MaxEdgeSine = 0.9F;

struct TangentCell
{
  std::uint32_t sides = 0; ///< a bit for each of the offsets whose point borders the cell
  float area = 0;
  bool isOpen = false; ///< as on a rim

  /// The bit of the offset that leads straight across a thin wall; 0 if none does.
  std::uint32_t opposite = 0;

  /// From 1 if the bordering points lie in the plane, towards 0 as they leave it.
  float flatness = 1;
};

/// A quotient whose denominator is not negative. Comparing two takes no division.
struct Fraction
{
  float numerator;
  float denominator;

  CF_HOST_DEVICE Fraction Least(Fraction other) const
  {
    return other.numerator * denominator < numerator * other.denominator ? other : *this;
  }
};

/// Cuts the point's Voronoi cell in space with its tangent plane. A point across a thin wall then
/// borders the cell only if the wall is thinner than the points' spacing.
CF_HOST_DEVICE inline TangentCell CellOf(NearestOffsets offsets, Float3 normal)
{
  // Neighbour k allows the x with x · (us[k], vs[k]) ≤ 1.
  const TangentFrame frame = TangentFrame::Of(normal);
  const auto bisectorOf = [&](int k)
  {
    const float squared = Dot(offsets[k], offsets[k]);
    const float scale = squared > 0 ? 2 / squared : 0;
    return std::array{ scale * Dot(offsets[k], frame.first),
      scale * Dot(offsets[k], frame.second) };
  };
  std::array<float, NearestCount> us;
  std::array<float, NearestCount> vs;
  CF_UNROLL_ON_GPU
  for (int k = 0; k < NearestCount; ++k)
  {
    const auto [u, v] = bisectorOf(k);
    us[k] = u;
    vs[k] = v;
  }
  // Points that are not among the nearest would most likely cut the cell beyond this radius.
  constexpr float knownRadius = 0.6F;
  constexpr float minSideToDistance = 1e-3F; // on a square grid, diagonal neighbours touch
  constexpr float minWallThickness = 0.3F;
  constexpr float sineOfRoughCell = 0.07F;
  float steepest = MaxEdgeSine;
  float squaredSines = 0;
  float sides = 0;
  TangentCell cell;
  CF_NO_UNROLL
  for (int k = 0; k < NearestCount; ++k)
  {
    // The side is (u − t v, v + t u) / squared, for t from `low` to `high`.
    const auto [u, v] = bisectorOf(k);
    const float squared = u * u + v * v;
    const float halfChord = std::sqrt(Max(squared - 1, 0.0F)); // t on the unit circle
    Fraction forward{ halfChord, 1 };
    Fraction backward{ halfChord, 1 };
    CF_UNROLL
    for (int other = 0; other < NearestCount; ++other)
    {
      const float slope = u * vs[other] - v * us[other];
      const float room = squared - (u * us[other] + v * vs[other]);
      forward = other != k && slope >= 0 ? forward.Least({ room, slope }) : forward;
      backward = other != k && slope < 0 ? backward.Least({ room, -slope }) : backward;
    }
    const float high = forward.numerator / forward.denominator;
    const float low = -backward.numerator / backward.denominator;
    cell.isOpen = cell.isOpen || (low < high && (low == -halfChord || high == halfChord));
    const float known = std::sqrt(Max(squared * knownRadius * knownRadius - 1, 0.0F));
    const float length = Min(high, known) - Max(low, -known);
    const float distance = Length(offsets[k]);
    const float sine = std::abs(Dot(offsets[k], normal)) / distance;
    if (sine > steepest && distance > minWallThickness)
    {
      steepest = sine;
      cell.opposite = 1U << static_cast<unsigned>(k);
    }
    if (length > minSideToDistance)
    {
      squaredSines += sine * sine;
      ++sides;
      cell.sides |= 1U << static_cast<unsigned>(k);
      cell.area += length / squared / 2;
    }
  }
  cell.flatness = 1 / (1 + squaredSines / Max(sides, 1.0F) / (sineOfRoughCell * sineOfRoughCell));
  return cell;
}

} // namespace cudafilters::curvature
