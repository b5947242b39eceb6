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

/// The interval from `first` to `last`, both included.
CF_HOST_DEVICE inline Interval ClosedInterval(Index first, Index last)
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

/// The samples in both boxes. The count is 0 along an axis on which the boxes do not overlap.
inline Box Intersection(const Box& a, const Box& b)
{
  Box box;
  for (int axis = 0; axis < 3; ++axis)
  {
    const Index first = Max(a[axis].first, b[axis].first);
    box[axis] = ClosedInterval(first, Max(Min(a[axis].Last(), b[axis].Last()), first - 1));
  }
  return box;
}

/// A box as a stack of slices along its last axis that has several samples. A run of slices is
/// contiguous in the box's packed array.
class Slices
{
public:
  explicit Slices(const Box& box)
    : box_(box)
    , axis_(box.z.count > 1 ? 2 : (box.y.count > 1 ? 1 : 0))
  {
  }

  Index Size() const { return box_[axis_].count; }
  Index SamplesInEach() const { return Count(SizeOf(Slab(0, 1))); }

  /// The box of `count` slices from slice `first` on.
  Box Slab(Index first, Index count) const
  {
    Box slab = box_;
    slab[axis_] = { box_[axis_].first + first, count };
    return slab;
  }

private:
  Box box_;
  int axis_;
};

inline Box WholeBox(Int3 size)
{
  return { { 0, size.x }, { 0, size.y }, { 0, size.z } };
}

} // namespace cudafilters::resample
