#pragma once

#include "Core/Vector.h"

namespace cudafilters::raycast
{

/// The map that takes a point p to linear · p + offset. The default is the identity.
template <class T>
struct Affine
{
  Matrix3<T> linear;
  Vector3<T> offset;

  CF_HOST_DEVICE Vector3<T> operator()(Vector3<T> point) const { return linear * point + offset; }

  /// The factor by which the map stretches lengths, as a mean over all directions.
  T Scale() const { return std::cbrt(std::abs(Determinant(linear))); }

  template <class U>
  Affine<U> As() const
  {
    return { linear.template As<U>(), offset.template As<U>() };
  }
};

/// The map that applies `b` and then `a`.
template <class T>
Affine<T> operator*(const Affine<T>& a, const Affine<T>& b)
{
  return { a.linear * b.linear, a(b.offset) };
}

template <class T>
Affine<T> Inverse(const Affine<T>& map)
{
  const Matrix3<T> linear = Inverse(map.linear);
  return { linear, T{ -1 } * (linear * map.offset) };
}

} // namespace cudafilters::raycast
