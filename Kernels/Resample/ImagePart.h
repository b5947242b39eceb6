// The part of an image that an array holds, and boxes within it.
#pragma once

#include "Core/Staging.h"
#include "Resample/Box.h"

namespace cudafilters::resample
{

/// An array that holds one box of a larger image. All boxes are in the whole image's indices.
template <class View>
struct ImagePart
{
  View array; ///< has the dimensions of `extent`
  Box extent;

  /// The part of the array that `box` covers. Along an axis that the array holds in full, the box
  /// may pass the end and wrap round to the start.
  ArrayWindow WindowOn(const Box& box) const
  {
    return { array, CornerOf(box) - CornerOf(extent), SizeOf(box) };
  }
};

using InputImage = ImagePart<ArrayView>;
using OutputImage = ImagePart<WritableArrayView>;

/// Sets every value of `image` outside the box `kept` to `fill`. The box may be empty.
inline void FillOutside(Executor& executor, const Box& kept, double fill, const OutputImage& image)
{
  const auto fillBox = [&](const Box& box)
  {
    if (Count(SizeOf(box)) > 0)
    {
      Fill(executor, image.array, image.WindowOn(box), fill);
    }
  };
  if (Count(SizeOf(kept)) == 0)
  {
    fillBox(image.extent);
    return;
  }
  Box rest = image.extent; // shrinks to `kept` as the slabs on both sides are filled
  for (int axis = 2; axis >= 0; --axis)
  {
    const Interval whole = rest[axis];
    for (const Interval side : { ClosedInterval(whole.first, kept[axis].first - 1),
           ClosedInterval(kept[axis].Last() + 1, whole.Last()) })
    {
      rest[axis] = side;
      fillBox(rest);
    }
    rest[axis] = kept[axis];
  }
}

} // namespace cudafilters::resample
