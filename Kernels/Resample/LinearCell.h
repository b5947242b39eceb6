// Finds the parametric coordinates of a position in one linear cell.
#pragma once

#include "Resample/CellShape.h"

namespace cudafilters::resample
{

/// How far outside a cell, in parametric coordinates, a point still counts as on its face.
inline constexpr double FaceTolerance = 1e-9;

/// How far outside a cell a point may be, if it lies in no other. It covers coordinates in float.
inline constexpr double FringeWidth = 1e-4;

CF_HOST_DEVICE inline double MaxNorm(Double3 a)
{
  return Max(std::abs(a.x), Max(std::abs(a.y), std::abs(a.z)));
}

/// The result of a search for a position in a cell.
struct CellLocation
{
  Double3 parametric;
  Double3 residual; ///< from the position to the point at `parametric`, in linearised coordinates
  double outside;   ///< about how far outside the cell the position is, in cell sizes; < 0 inside
};

/// The map from a cell's parametric coordinates to space, and its inverse.
///
/// *Linearised* coordinates are what the map's tangent at the centre makes of a position. In them,
/// the cell has unit size however thin it is, so the tolerances hold for every cell.
class LinearCell
{
public:
  LinearCell() = default;

  /// A corner that the shape lacks is ignored.
  CF_HOST_DEVICE LinearCell(CellShape shape, const Double3 (&corners)[CellCorners])
    : shape_(shape)
  {
    const bool isBox = shape == CellShape::Hexahedron;
    const bool isPrism = isBox || shape == CellShape::Wedge;
    const Double3* c = corners;
    const Matrix3<double> edges{ c[1] - c[0], c[2] - c[0], c[4] - c[0] };
    // The coefficients of rs, rt, st and rst.
    Double3 terms[4] = {};
    terms[0] = isBox || shape == CellShape::Pyramid ? c[3] - c[2] - edges.x : Double3{};
    if (isPrism)
    {
      terms[1] = c[5] - c[4] - edges.x;
      terms[2] = c[6] - c[4] - edges.y;
      terms[3] = isBox ? (c[7] - c[6]) - (c[5] - c[4]) - terms[0] : Double3{};
      middle_ = isBox ? Double3{ 0.5, 0.5, 0.5 } : Double3{ 1.0 / 3, 1.0 / 3, 0.5 };
    }
    const bool isPyramid = shape == CellShape::Pyramid;
    middle_ = isPyramid ? Double3{ 0.5, 0.5, 0 } : middle_;
    const auto [r, s, t] = middle_;
    centre_ = c[0] + edges * middle_ + r * s * terms[0] + r * t * terms[1] + s * t * terms[2] +
      r * s * t * terms[3];
    tangent_ = { edges.x + s * terms[0] + t * terms[1] + s * t * terms[3],
      edges.y + r * terms[0] + t * terms[2] + r * t * terms[3],
      edges.z + r * terms[1] + s * terms[2] + r * s * (isPyramid ? terms[0] : terms[3]) };
    inverse_ = Inverse(tangent_);
    if (shape != CellShape::Tetrahedron)
    {
      rs_ = inverse_ * (terms[0] + t * terms[3]);
      rt_ = inverse_ * (terms[1] + s * terms[3]);
      st_ = inverse_ * (terms[2] + r * terms[3]);
      rst_ = inverse_ * terms[3];
      distortion_ = MaxNorm(rs_) + MaxNorm(rt_) + MaxNorm(st_) + MaxNorm(rst_);
    }
  }

  CF_HOST_DEVICE CellShape Shape() const { return shape_; }
  CF_HOST_DEVICE const Matrix3<double>& Tangent() const { return tangent_; }
  CF_HOST_DEVICE const Matrix3<double>& InverseTangent() const { return inverse_; }

  /// The volume of the parallelepiped that the cell's edges span.
  CF_HOST_DEVICE double Volume() const { return std::abs(Determinant(tangent_)); }

  /// False for a cell that is flat to within rounding, or not finite.
  CF_HOST_DEVICE bool HasVolume() const
  {
    constexpr double flatness = 1e-13;
    return std::isfinite(distortion_) &&
      Volume() > flatness * MaxNorm(tangent_.x) * MaxNorm(tangent_.y) * MaxNorm(tangent_.z);
  }

  CF_HOST_DEVICE Double3 Linearised(Double3 position) const
  {
    return inverse_ * (position - centre_);
  }

  /// Whether a position lies too deep in the cell for the nonlinear terms to reach a face. It then
  /// has parametric coordinates in the cell, by Brouwer's fixed-point theorem.
  CF_HOST_DEVICE bool SurelyContains(Double3 linearised) const
  {
    // The most that the nonlinear terms can change the distance to a face, anywhere in the cell.
    const double bulge = distortion_ * (shape_ == CellShape::Hexahedron ? 0.25 : 2.0 / 3);
    return distortion_ < MildDistortion &&
      FaceDistances(shape_, middle_ + linearised, 1).Least() > bulge + FaceTolerance;
  }

  /// Finds the parametric coordinates for linearised ones.
  CF_HOST_DEVICE CellLocation Locate(Double3 linearised) const
  {
    if (distortion_ < SlightDistortion)
    {
      return FixedPoint(linearised);
    }
    CellLocation best = Newton(linearised, linearised, 0.5);
    if (distortion_ < MildDistortion || best.outside <= FaceTolerance || !MayFold())
    {
      return best;
    }
    // The map has further solutions beyond a fold, and a whole line of them on a collapsed edge. So
    // the search starts again near each corner of the unit cube, and stays in that cube.
    constexpr double towardsCorner = 0.7; // at the corner itself, the Jacobian may be singular
    for (int corner = 0; corner < CellCorners && best.outside > FaceTolerance; ++corner)
    {
      const CellLocation other =
        Newton(linearised, towardsCorner * FromMiddleTo(corner), FringeWidth / 2);
      best = best.outside <= other.outside ? best : other;
    }
    return best;
  }

  /// The weight of each corner at a position in the cell or its fringe.
  CF_HOST_DEVICE void FindWeights(Double3 linearised, double (&weights)[CellCorners]) const
  {
    if (distortion_ < Tolerance)
    {
      CornerWeights(shape_, middle_ + linearised, weights);
      return;
    }
    const CellLocation location = Locate(linearised);
    CornerWeights(shape_, location.parametric, weights);
    if (MaxNorm(location.residual) > FaceTolerance)
    {
      // Just beside a collapsed edge, no parametric coordinates reach the position. The tangent
      // covers the rest of the way, so that a linear field stays exact.
      double from[CellCorners];
      double to[CellCorners];
      CornerWeights(shape_, middle_, from);
      CornerWeights(shape_, middle_ - location.residual, to);
      CF_UNROLL
      for (int k = 0; k < CellCorners; ++k)
      {
        weights[k] += to[k] - from[k];
      }
    }
  }

private:
  /// The accuracy of a solution, in linearised coordinates.
  static constexpr double Tolerance = 1e-12;

  static constexpr int MaxSteps = 16;

  /// Below this distortion, fixed-point iteration converges in less time than Newton's method.
  static constexpr double SlightDistortion = 0.06;

  /// Below this distortion, the map is one-to-one in and around the cell.
  static constexpr double MildDistortion = 0.5;

  CF_HOST_DEVICE Double3 FromMiddleTo(int corner) const
  {
    return UnravelIndex({ 2, 2, 2 }, corner).As<double>() - middle_;
  }

  /// `u` is from the middle.
  CF_HOST_DEVICE CellLocation LocationAt(Double3 u, Double3 residual) const
  {
    const double miss = MaxNorm(residual);
    const double beyondFaces = -FaceDistances(shape_, middle_ + u, 1).Least();
    const double outside = miss <= FaceTolerance ? beyondFaces : Max(miss, beyondFaces);
    return { middle_ + u, residual, std::isnan(miss) ? HUGE_VAL : outside };
  }

  /// Whether the Jacobian nearly vanishes or changes sign, as in a collapsed or concave cell.
  CF_HOST_DEVICE bool MayFold() const
  {
    constexpr double leastDeterminant = 0.3; // it is 1 in the middle
    bool mayFold = false;
    for (int corner = 0; corner < CellCorners && !mayFold; ++corner)
    {
      Matrix3<double> jacobian;
      NonlinearPart(FromMiddleTo(corner), jacobian);
      mayFold = Determinant(jacobian) < leastDeterminant;
    }
    return mayFold;
  }

  /// Solves u = `linearised` − NonlinearPart(u) by repeating that assignment.
  CF_HOST_DEVICE CellLocation FixedPoint(Double3 linearised) const
  {
    Double3 u = linearised;
    Double3 residual;
    bool hasConverged = distortion_ < Tolerance;
    for (int step = 0; step < MaxSteps && !hasConverged; ++step)
    {
      Matrix3<double> unused;
      const Double3 next = linearised - NonlinearPart(u, unused);
      residual = u - next;
      hasConverged = MaxNorm(residual) < Tolerance;
      u = next;
    }
    return LocationAt(u, residual);
  }

  /// Newton's method from `u`, with parametric coordinates kept within `margin` of the unit cube.
  CF_HOST_DEVICE CellLocation Newton(Double3 linearised, Double3 u, double margin) const
  {
    const auto confined = [&](Double3 v)
    {
      CF_UNROLL
      for (int axis = 0; axis < 3; ++axis)
      {
        v[axis] = Clamp(v[axis], -margin - middle_[axis], 1 + margin - middle_[axis]);
      }
      return v;
    };
    u = confined(u);
    Double3 residual;
    for (int step = 0;; ++step)
    {
      // A little more than the identity keeps the Jacobian regular on a collapsed edge.
      constexpr double one = 1 + 1e-10;
      Matrix3<double> jacobian{ { one, 0, 0 }, { 0, one, 0 }, { 0, 0, one } };
      residual = u + NonlinearPart(u, jacobian) - linearised;
      const double miss = MaxNorm(residual);
      if (miss < Tolerance * (1 + distortion_) || step == MaxSteps)
      {
        break;
      }
      const Double3 change = Inverse(jacobian) * residual;
      const Double3 next = confined(u - change);
      // If the margin blocks all but this share of a step, the solution lies beyond it. The
      // residual stands in for a step that a singular Jacobian has made huge.
      constexpr double stalled = 1e-3;
      if (MaxNorm(next - u) < stalled * Min(MaxNorm(change), miss))
      {
        break;
      }
      u = next;
    }
    return LocationAt(u, residual);
  }

  /// What the map adds to its tangent at `u` from the middle. Adds its derivative to `jacobian`.
  CF_HOST_DEVICE Double3 NonlinearPart(Double3 u, Matrix3<double>& jacobian) const
  {
    if (shape_ == CellShape::Pyramid)
    {
      const PyramidTerm term(u);
      jacobian = { jacobian.x + term.gradient.x * rs_, jacobian.y + term.gradient.y * rs_,
        jacobian.z + term.gradient.z * rs_ };
      return term.value * rs_;
    }
    const Double3 ofRs = rs_ + u.z * rst_;
    const Double3 alongR = u.y * ofRs + u.z * rt_;
    jacobian = { jacobian.x + alongR, jacobian.y + u.x * ofRs + u.z * st_,
      jacobian.z + u.x * rt_ + u.y * (st_ + u.x * rst_) };
    return u.x * alongR + u.y * u.z * st_;
  }

  CellShape shape_ = CellShape::Tetrahedron;
  Double3 middle_; ///< the parametric coordinates about which the map is expanded
  Double3 centre_; ///< the position there
  Matrix3<double> tangent_;
  Matrix3<double> inverse_;
  // The coefficients of the nonlinear terms, in linearised coordinates.
  Double3 rs_;
  Double3 rt_;
  Double3 st_;
  Double3 rst_;
  double distortion_ = 0;
};

} // namespace cudafilters::resample
