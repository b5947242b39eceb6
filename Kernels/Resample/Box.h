// Ranges of samples.
#pragma once

#include "Core/Vector.h"

namespace cudafilters::resample
{

struct Interval
{
  Index first = 0;
  Index count = 0;

  CF_HOST_DEVICE Index Last() const { return first + count - 1; }
};

/// Both ends belong to it.
CF_HOST_DEVICE inline Interval Between(Index first, Index last)
{
  return { first, last - first + 1 };
}

using Box = Vector3<Interval>;

CF_HOST_DEVICE inline Int3 SizeOf(const Box& box)
{
  return Vector3<Index>{ box.x.count, box.y.count, box.z.count }.As<int>();
}

CF_HOST_DEVICE inline Vector3<Index> CornerOf(const Box& box)
{
  return { box.x.first, box.y.first, box.z.first };
}

inline Box WholeBox(Int3 size)
{
  return { { 0, size.x }, { 0, size.y }, { 0, size.z } };
}

} // namespace cudafilters::resample
