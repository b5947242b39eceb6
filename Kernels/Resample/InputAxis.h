// An axis of the input, continued beyond its edges by the border mode.
#pragma once

#include "Resample/Resample.h"

namespace cudafilters::resample
{

/// A remainder that is never negative.
CF_HOST_DEVICE inline Index Modulo(Index value, Index period)
{
  if (value >= 0 && value < period)
  {
    return value;
  }
  const Index remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

/// A *window* is a run of the axis's own samples. Under Repeat it may pass the end and go on at 0.
class InputAxis
{
public:
  InputAxis() = default;

  InputAxis(int size, Border border)
    : size_(size)
    , border_(size == 1 ? Border::Clamp : border)
  {
  }

  CF_HOST_DEVICE Index Size() const { return size_; }
  bool Wraps() const { return border_ == Border::Repeat; }

  /// The smallest window that holds the samples for a range of indices. It is no longer than that.
  CF_HOST_DEVICE Interval WindowOf(Interval indices) const
  {
    const Index a = SampleAt(indices.first);
    const Index b = SampleAt(indices.Last());
    if (border_ == Border::Repeat)
    {
      return indices.count < size_ ? Interval{ a, indices.count } : Interval{ 0, size_ };
    }
    const auto turnsAt = [&](Index edge)
    { return border_ == Border::Mirror && Modulo(edge - indices.first, Period()) < indices.count; };
    return Between(turnsAt(0) ? 0 : Min(a, b), turnsAt(size_ - 1) ? size_ - 1 : Max(a, b));
  }

  /// Where in a window the sample for an index lies.
  CF_HOST_DEVICE Index Locate(Interval window, Index index) const
  {
    const Index place = SampleAt(index) - window.first;
    return place < 0 ? place + size_ : place;
  }

private:
  /// Of the mirrored axis.
  CF_HOST_DEVICE Index Period() const { return 2 * (size_ - 1); }

  CF_HOST_DEVICE Index SampleAt(Index index) const
  {
    if (border_ == Border::Clamp)
    {
      return Clamp<Index>(index, 0, size_ - 1);
    }
    if (border_ == Border::Repeat)
    {
      return Modulo(index, size_);
    }
    const Index phase = Modulo(index, Period());
    return phase < size_ ? phase : Period() - phase;
  }

  Index size_ = 1;
  Border border_ = Border::Clamp;
};

} // namespace cudafilters::resample
