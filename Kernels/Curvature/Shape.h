// A surface's shape at a point, in a form that can be averaged between points.
#pragma once

#include "Core/Vector.h"
#include "Curvature/Estimate.h"

#include <cmath>

namespace cudafilters::curvature
{

/// A symmetric 3 × 3 matrix.
struct SymmetricTensor
{
  Float3 diagonal;
  Float3 offDiagonal; ///< yz, zx and xy

  /// The symmetrised outer product (a bᵀ + b aᵀ) / 2.
  CF_HOST_DEVICE static SymmetricTensor Outer(Float3 a, Float3 b)
  {
    return { { a.x * b.x, a.y * b.y, a.z * b.z },
      0.5F * Float3{ a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x } };
  }

  /// The product aᵀ T b, where T is this tensor.
  CF_HOST_DEVICE float BilinearForm(Float3 a, Float3 b) const
  {
    const SymmetricTensor outer = Outer(a, b);
    return Dot(diagonal, outer.diagonal) + 2 * Dot(offDiagonal, outer.offDiagonal);
  }
};

CF_HOST_DEVICE inline SymmetricTensor operator+(const SymmetricTensor& a, const SymmetricTensor& b)
{
  return { a.diagonal + b.diagonal, a.offDiagonal + b.offDiagonal };
}

CF_HOST_DEVICE inline SymmetricTensor operator*(float factor, const SymmetricTensor& a)
{
  return { factor * a.diagonal, factor * a.offDiagonal };
}

CF_HOST_DEVICE inline Float3 operator*(const SymmetricTensor& t, Float3 a)
{
  const Float3 d = t.diagonal;
  const Float3 o = t.offDiagonal;
  return { d.x * a.x + o.z * a.y + o.y * a.z, o.z * a.x + d.y * a.y + o.x * a.z,
    o.y * a.x + o.x * a.y + d.z * a.z };
}

/// The curvature tensor (shape operator) in world axes, and the normal. All is zero where there is
/// no estimate.
struct LocalShape
{
  SymmetricTensor tensor;
  Float3 normal;
  float fitRadius = 0; ///< the distance of the farthest point that the estimate rests on
};

CF_HOST_DEVICE inline LocalShape operator+(const LocalShape& a, const LocalShape& b)
{
  return { a.tensor + b.tensor, a.normal + b.normal, a.fitRadius + b.fitRadius };
}

CF_HOST_DEVICE inline LocalShape operator*(float factor, const LocalShape& a)
{
  return { factor * a.tensor, factor * a.normal, factor * a.fitRadius };
}

CF_HOST_DEVICE inline LocalShape Mix(const LocalShape& a, const LocalShape& b, float t)
{
  return (1 - t) * a + t * b;
}

/// Parallel transport: the shape after the least rotation that takes its unit normal to `normal`.
/// Averaging tensors of different tangent planes without it would lower the curvature. The normals
/// must not be opposite.
CF_HOST_DEVICE inline LocalShape Transported(const LocalShape& shape, Float3 normal)
{
  // The rotation takes a tangent x to x − (x · normal) h.
  const Float3 h = 1 / (1 + Dot(shape.normal, normal)) * (shape.normal + normal);
  const Float3 image = shape.tensor * normal;
  return { shape.tensor + SymmetricTensor::Outer(h, Dot(image, normal) * h - 2.0F * image), normal,
    shape.fitRadius };
}

/// The squared Frobenius norm of the difference between the two tensors.
CF_HOST_DEVICE inline float DistanceSquared(const LocalShape& a, const LocalShape& b)
{
  const SymmetricTensor d = a.tensor + -1.0F * b.tensor;
  return Dot(d.diagonal, d.diagonal) + 2 * Dot(d.offDiagonal, d.offDiagonal);
}

/// Two unit vectors that make a right-handed frame with a unit normal.
struct TangentFrame
{
  Float3 first;
  Float3 second;

  CF_HOST_DEVICE static TangentFrame Of(Float3 normal)
  {
    constexpr float clearOfAxis = 0.6F; // beyond this cosine with x, the y axis is used instead
    const Float3 away = std::abs(normal.x) < clearOfAxis ? Float3{ 1, 0, 0 } : Float3{ 0, 1, 0 };
    const Float3 first = Normalized(Cross(away, normal));
    return { first, Cross(normal, first) };
  }

  /// The eigenvectors of the matrix [a b; b c] in this frame. `first` has the larger eigenvalue.
  CF_HOST_DEVICE TangentFrame PrincipalAxes(float a, float b, float c) const
  {
    const float angle = std::atan2(2 * b, a - c) / 2;
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return { cosine * first + sine * second, cosine * second - sine * first };
  }
};

/// Finds the principal curvatures and directions: the tensor's eigenpairs in the tangent plane.
/// `inverseUnitLength` brings the curvatures to world units.
CF_HOST_DEVICE inline void FindPrincipalCurvatures(
  const LocalShape& shape, double inverseUnitLength, Estimate& estimate, Directions& directions)
{
  const SymmetricTensor& tensor = shape.tensor;
  const TangentFrame frame = TangentFrame::Of(Normalized(shape.normal));
  const TangentFrame axes = frame.PrincipalAxes(tensor.BilinearForm(frame.first, frame.first),
    tensor.BilinearForm(frame.first, frame.second),
    tensor.BilinearForm(frame.second, frame.second));
  const double maximum = inverseUnitLength * tensor.BilinearForm(axes.first, axes.first);
  const double minimum = inverseUnitLength * tensor.BilinearForm(axes.second, axes.second);
  estimate = Dot(shape.normal, shape.normal) > 0
    ? FiniteEstimate(maximum * minimum, (maximum + minimum) / 2)
    : Estimate{};
  estimate.fitRadius = estimate.known ? shape.fitRadius : 0;
  directions = estimate.known ? Directions{ axes.first, axes.second } : Directions{};
}

} // namespace cudafilters::curvature
