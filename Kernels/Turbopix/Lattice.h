// The pixel grid, and fields on it.
#pragma once

#include "Core/Span.h"
#include "Core/Vector.h"

#include <array>
#include <cstdint>
#include <vector>

namespace cudafilters::turbopix
{

/// The id of a pixel that is hidden, background or NaN.
inline constexpr int Masked = -1;

/// The id of a pixel that no superpixel has reached yet.
inline constexpr int Unassigned = -2;

/// The image's pixel grid, with its axes permuted so that a 2D image lies along x and y, and a 1D
/// image along x.
struct Lattice
{
  Int3 size;
  Float3 spacing; ///< relative to the finest spacing, which is 1

  CF_HOST_DEVICE bool IsVolume() const { return size.z > 1; }
  CF_HOST_DEVICE int Dimensionality() const { return IsVolume() ? 3 : 2; }
  CF_HOST_DEVICE Index Pixels() const { return Count(size); }
  CF_HOST_DEVICE Index operator()(Int3 at) const { return Offset(size, at); }

  CF_HOST_DEVICE Int3 CoordinatesOf(int pixel) const
  {
    const int row = pixel / size.x;
    return { pixel % size.x, row % size.y, row / size.y };
  }

  CF_HOST_DEVICE Index Stride(int axis) const
  {
    return axis == 0 ? 1 : (axis == 1 ? size.x : Index{ size.x } * size.y);
  }

  /// Whether the lattice has a pixel `steps` away from `at` along `axis`.
  CF_HOST_DEVICE bool HasNeighbour(Int3 at, int axis, int steps) const
  {
    return static_cast<unsigned>(at[axis] + steps) < static_cast<unsigned>(size[axis]);
  }

  /// The index of the pixel `dx` columns and `dy` rows from `at`, clamped to the lattice.
  CF_HOST_DEVICE Index ClampedNeighbour(Int3 at, int dx, int dy) const
  {
    return Offset(size, { Clamp(at.x + dx, 0, size.x - 1), Clamp(at.y + dy, 0, size.y - 1), at.z });
  }

  template <class Visit>
  CF_HOST_DEVICE void ForEachFaceNeighbour(Int3 at, Visit visit) const
  {
    CF_UNROLL
    for (int face = 0; face < 6; ++face)
    {
      const int side = face % 2 * 2 - 1;
      if (HasNeighbour(at, face / 2, side))
      {
        visit(Offset(size, at) + side * Stride(face / 2));
      }
    }
  }

  /// The squared distance from `at` to `place`, in pixels of the finest spacing. Both are given in
  /// pixel coordinates.
  CF_HOST_DEVICE float DistanceSquared(Int3 at, Float3 place) const
  {
    const Float3 steps = at.As<float>() - place;
    const Float3 offset{ steps.x * spacing.x, steps.y * spacing.y, steps.z * spacing.z };
    return Dot(offset, offset);
  }
};

/// For an image that has come in pieces: along each axis, the pixels at which a piece starts, but
/// for the first.
using Cuts = std::array<std::vector<int>, 3>;

/// A lattice with a mask. The pixels that are not masked are called valid.
struct Domain : Lattice
{
  Span<const std::uint8_t> valid; ///< 1 at a valid pixel, 0 at a masked one
  Index validPixels = 0;

  CF_HOST_DEVICE bool IsMasked() const { return validPixels < Pixels(); }
  double ValidFraction() const
  {
    return static_cast<double>(validPixels) / static_cast<double>(Pixels());
  }

  /// The index of the pixel `steps` away from `at` along `axis`, or that of `at` itself if the
  /// other is masked or outside the lattice.
  CF_HOST_DEVICE Index NeighbourOrSelf(Int3 at, int axis, int steps) const
  {
    const Index pixel = Offset(size, at);
    const Index other = pixel + steps * Stride(axis);
    return HasNeighbour(at, axis, steps) && valid[other] ? other : pixel;
  }

  /// The gradient of `value(pixel)`, by central differences.
  template <class Value>
  CF_HOST_DEVICE Float3 Gradient(Int3 at, Value value) const
  {
    const auto along = [&](int axis)
    {
      return (value(NeighbourOrSelf(at, axis, 1)) - value(NeighbourOrSelf(at, axis, -1))) /
        (2 * spacing[axis]);
    };
    return { along(0), along(1), IsVolume() ? along(2) : 0 };
  }
};

/// A view of interleaved values, `channels` for each pixel or region.
template <class T>
struct Field
{
  Span<T> values;
  int channels = 1;

  CF_HOST_DEVICE T& operator()(Index pixel, int channel) const
  {
    return values[pixel * channels + channel];
  }
};

} // namespace cudafilters::turbopix
