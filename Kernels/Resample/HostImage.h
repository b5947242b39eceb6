// Reads and writes boxes of the images in the host's memory.
#pragma once

#include "Core/Scalars.h"
#include "Resample/Box.h"

namespace cudafilters::resample
{

/// The values of one box of an image. Boxes are counted from the whole image's corner.
template <class Values>
struct HostImage
{
  Values values;
  Box held;
  int components;

  /// A box, counted from the corner of the values.
  Box Local(Box box) const
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      box[axis].first -= held[axis].first;
    }
    return box;
  }

  /// Where a box's values start, if they lie in one piece; otherwise −1.
  Index StartOf(const Box& inImage) const
  {
    const Box box = Local(inImage);
    const Int3 size = SizeOf(held);
    bool isCut = false; // along a faster axis
    for (int axis = 0; axis < 3; ++axis)
    {
      if (box[axis].Last() >= size[axis] || (isCut && box[axis].count > 1))
      {
        return -1;
      }
      isCut = isCut || box[axis].count < size[axis];
    }
    return Offset(size, CornerOf(box).As<int>()) * components;
  }
};

using InputImage = HostImage<Scalars>;
using OutputImage = HostImage<WritableScalars>;

// A piece holds a box's values from the index `first` on. Types differ only where the receiving one
// is float or double.

/// Along an axis that is held whole, the box may pass the end, and goes on at the start.
void Gather(const InputImage& image, const Box& box, Index first, const WritableScalars& piece);

void Scatter(const Scalars& piece, Index first, const Box& box, const OutputImage& image);

/// Sets every value outside the box, which may be empty.
void FillAround(const Box& inImage, double fill, const OutputImage& image);

/// An integer has no NaN, and takes 0.
template <class T>
T FillAs(double fill)
{
  return std::is_integral_v<T> && std::isnan(fill) ? T{ 0 } : RoundTo<T>(fill);
}

} // namespace cudafilters::resample
