// The pixel grid, and fields on it.
#pragma once

#include "Core/Span.h"
#include "Core/Vector.h"

#include <cstdint>

namespace cudafilters::turbopix
{

/// The id of a pixel that no superpixel has reached yet.
inline constexpr int Unassigned = -2;

/// The image's grid, turned so that a plane lies along x and y, and a line along x.
struct Lattice
{
  Int3 size;
  Float3 spacing; ///< the finest is 1

  CF_HOST_DEVICE bool IsVolume() const { return size.z > 1; }
  CF_HOST_DEVICE int Axes() const { return IsVolume() ? 3 : 2; }
  CF_HOST_DEVICE Index Pixels() const { return Count(size); }
  CF_HOST_DEVICE Index operator()(Int3 at) const { return Offset(size, at); }

  CF_HOST_DEVICE Int3 At(int pixel) const
  {
    const int row = pixel / size.x;
    return { pixel % size.x, row % size.y, row / size.y };
  }

  CF_HOST_DEVICE Index Stride(int axis) const
  {
    return axis == 0 ? 1 : (axis == 1 ? size.x : Index{ size.x } * size.y);
  }

  /// Whether a pixel lies so many steps away along an axis.
  CF_HOST_DEVICE bool Reaches(Int3 at, int axis, int steps) const
  {
    return static_cast<unsigned>(at[axis] + steps) < static_cast<unsigned>(size[axis]);
  }

  /// A pixel so many columns and rows away; beyond the edge, the edge's.
  CF_HOST_DEVICE Index Near(Int3 at, int dx, int dy) const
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
      if (Reaches(at, face / 2, side))
      {
        visit(Offset(size, at) + side * Stride(face / 2));
      }
    }
  }

  /// The square of the distance from a pixel to a place that is given in pixels.
  CF_HOST_DEVICE float DistanceSquared(Int3 at, Float3 place) const
  {
    const Float3 steps = at.As<float>() - place;
    const Float3 way{ steps.x * spacing.x, steps.y * spacing.y, steps.z * spacing.z };
    return Dot(way, way);
  }
};

/// The pixels of a lattice that are not masked.
struct Domain : Lattice
{
  Span<const std::uint8_t> kept; ///< 1 or 0
  Index keptPixels = 0;

  /// The kept pixel so many steps away along an axis, or else the pixel itself.
  CF_HOST_DEVICE Index Beside(Int3 at, int axis, int steps) const
  {
    const Index pixel = Offset(size, at);
    const Index other = pixel + steps * Stride(axis);
    return Reaches(at, axis, steps) && kept[other] ? other : pixel;
  }

  /// Central differences of `value(pixel)`.
  template <class Value>
  CF_HOST_DEVICE Float3 Gradient(Int3 at, Value value) const
  {
    const auto along = [&](int axis)
    { return (value(Beside(at, axis, 1)) - value(Beside(at, axis, -1))) / (2 * spacing[axis]); };
    return { along(0), along(1), IsVolume() ? along(2) : 0 };
  }
};

/// Interleaved values, so many for each pixel.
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
