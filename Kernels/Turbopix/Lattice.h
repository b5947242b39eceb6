// The pixel grid, and fields on it.
#pragma once

#include "Core/Span.h"
#include "Core/Vector.h"

namespace cudafilters::turbopix
{

/// The image's grid, turned so that it lies along x and y.
struct Lattice
{
  Int3 size;
  Float3 spacing; ///< the finest is 1

  CF_HOST_DEVICE Index Pixels() const { return Count(size); }
  CF_HOST_DEVICE Index operator()(Int3 at) const { return Offset(size, at); }

  /// A pixel so many columns and rows away; beyond the edge, the edge's.
  CF_HOST_DEVICE Index Near(Int3 at, int dx, int dy) const
  {
    return Offset(size, { Clamp(at.x + dx, 0, size.x - 1), Clamp(at.y + dy, 0, size.y - 1), at.z });
  }

  /// The pixel's four face neighbours; beyond the edge, the pixel itself.
  template <class Visit>
  CF_HOST_DEVICE void ForEachFaceNeighbour(Int3 at, Visit visit) const
  {
    visit(Near(at, 0, -1));
    visit(Near(at, -1, 0));
    visit(Near(at, 1, 0));
    visit(Near(at, 0, 1));
  }

  /// Central differences.
  CF_HOST_DEVICE Float3 Gradient(Span<const float> field, Int3 at) const
  {
    return { (field[Near(at, 1, 0)] - field[Near(at, -1, 0)]) / (2 * spacing.x),
      (field[Near(at, 0, 1)] - field[Near(at, 0, -1)]) / (2 * spacing.y), 0 };
  }
};

/// Several fields on one lattice, stored one after another.
struct Channels
{
  Span<float> values;
  int count = 1;
  Index pixels = 0;

  CF_HOST_DEVICE Span<float> operator[](int channel) const
  {
    return values.Slice(channel * pixels, pixels);
  }

  CF_HOST_DEVICE float DistanceSquared(Index a, Index b) const
  {
    float sum = 0;
    for (int channel = 0; channel < count; ++channel)
    {
      const float difference = (*this)[channel][a] - (*this)[channel][b];
      sum += difference * difference;
    }
    return sum;
  }
};

/// The id of a pixel that no superpixel has reached.
inline constexpr int Unassigned = -1;

} // namespace cudafilters::turbopix
