// A surface's shape at a point, in a form that can be averaged between points.
#pragma once

#include "Core/Vector.h"
#include "Curvature/Estimate.h"

#include <cmath>

namespace cudafilters::curvature
{

/// A symmetric 3 × 3 matrix.
struct Tensor
{
  Float3 diagonal;
  Float3 across; ///< yz, zx and xy

  /// (a bᵀ + b aᵀ) / 2.
  CF_HOST_DEVICE static Tensor Outer(Float3 a, Float3 b)
  {
    return { { a.x * b.x, a.y * b.y, a.z * b.z },
      0.5F * Float3{ a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x } };
  }

  /// aᵀ T b.
  CF_HOST_DEVICE float Between(Float3 a, Float3 b) const
  {
    const Tensor outer = Outer(a, b);
    return Dot(diagonal, outer.diagonal) + 2 * Dot(across, outer.across);
  }
};

CF_HOST_DEVICE inline Tensor operator+(const Tensor& a, const Tensor& b)
{
  return { a.diagonal + b.diagonal, a.across + b.across };
}

CF_HOST_DEVICE inline Tensor operator*(float factor, const Tensor& a)
{
  return { factor * a.diagonal, factor * a.across };
}

/// The curvature tensor in space, and the normal. Both are zero where there is no estimate.
struct Shape
{
  Tensor tensor;
  Float3 normal;
};

CF_HOST_DEVICE inline Shape operator+(const Shape& a, const Shape& b)
{
  return { a.tensor + b.tensor, a.normal + b.normal };
}

CF_HOST_DEVICE inline Shape operator*(float factor, const Shape& a)
{
  return { factor * a.tensor, factor * a.normal };
}

CF_HOST_DEVICE inline Shape Mix(const Shape& a, const Shape& b, float t)
{
  return (1 - t) * a + t * b;
}

/// The squared Frobenius norm of the difference between the two tensors.
CF_HOST_DEVICE inline float DistanceSquared(const Shape& a, const Shape& b)
{
  const Tensor d = a.tensor + -1.0F * b.tensor;
  return Dot(d.diagonal, d.diagonal) + 2 * Dot(d.across, d.across);
}

/// Two unit vectors that make a right-handed frame with a unit normal.
struct Tangents
{
  Float3 first;
  Float3 second;

  CF_HOST_DEVICE static Tangents Of(Float3 normal)
  {
    constexpr float clearOfAxis = 0.6F; // a cosine, past which y is well clear of the normal
    const Float3 away = std::abs(normal.x) < clearOfAxis ? Float3{ 1, 0, 0 } : Float3{ 0, 1, 0 };
    const Float3 first = Normalized(Cross(away, normal));
    return { first, Cross(normal, first) };
  }

  /// The eigenvectors, the larger eigenvalue's first, of the matrix [a b; b c] in this frame.
  CF_HOST_DEVICE Tangents Principal(float a, float b, float c) const
  {
    const float angle = std::atan2(2 * b, a - c) / 2;
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return { cosine * first + sine * second, cosine * second - sine * first };
  }
};

/// The tensor's eigenpairs in the tangent plane. `inverseUnit` brings them to world units.
CF_HOST_DEVICE inline void Resolve(
  const Shape& shape, double inverseUnit, Estimate& estimate, Directions& directions)
{
  const Tensor& tensor = shape.tensor;
  const Tangents frame = Tangents::Of(Normalized(shape.normal));
  const Tangents axes = frame.Principal(tensor.Between(frame.first, frame.first),
    tensor.Between(frame.first, frame.second), tensor.Between(frame.second, frame.second));
  const double maximum = inverseUnit * tensor.Between(axes.first, axes.first);
  const double minimum = inverseUnit * tensor.Between(axes.second, axes.second);
  estimate = Dot(shape.normal, shape.normal) > 0
    ? FiniteEstimate(maximum * minimum, (maximum + minimum) / 2)
    : Estimate{};
  directions = estimate.known ? Directions{ axes.first, axes.second } : Directions{};
}

} // namespace cudafilters::curvature
