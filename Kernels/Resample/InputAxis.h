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

/// Maps any index along an input axis to a sample, by the border mode. A *window* is a range of
/// consecutive input samples. Under Border::Repeat it may pass the end and wrap round to 0.
class InputAxis
{
public:
  InputAxis() = default;

  InputAxis(int size, Border border)
    : size_(size)
    , border_(size == 1 ? Border::Clamp : border)
  {
  }

  /// Under Nearest the border is Clamp, since that kernel must not read beyond the edges.
  InputAxis(int size, const Interpolation& interpolation, int axis)
    : InputAxis(size,
        interpolation.KernelAlong(axis) == Kernel::Nearest ? Border::Clamp : interpolation.border)
  {
  }

  CF_HOST_DEVICE Index Size() const { return size_; }
  bool Wraps() const { return border_ == Border::Repeat; }

  /// The sample for an index that lies within a few samples of the axis. It takes no division.
  CF_HOST_DEVICE int SampleNear(int index) const
  {
    const int last = static_cast<int>(size_) - 1;
    // Beyond an edge, the indices stand still (Clamp), run on from the other end (Repeat) or run
    // backwards (Mirror). On a short axis, that may cross an edge again.
    const int direction = border_ == Border::Clamp ? 0 : (border_ == Border::Repeat ? 1 : -1);
    const int period = border_ == Border::Repeat ? last + 1 : 0;
    while (index < 0 || index > last)
    {
      const int edge = index < 0 ? 0 : last;
      index = edge + direction * (index - edge) + (index < 0 ? period : -period);
    }
    return index;
  }

  /// The smallest window that holds the samples for `indices`. It is never longer than `indices`.
  CF_HOST_DEVICE Interval WindowOf(Interval indices) const
  {
    const Index a = ApplyBorder(indices.first);
    const Index b = ApplyBorder(indices.Last());
    if (border_ == Border::Repeat)
    {
      return indices.count < size_ ? Interval{ a, indices.count } : Interval{ 0, size_ };
    }
    const auto reflectsAt = [&](Index edge)
    {
      return border_ == Border::Mirror &&
        Modulo(edge - indices.first, MirrorPeriod()) < indices.count;
    };
    return ClosedInterval(
      reflectsAt(0) ? 0 : Min(a, b), reflectsAt(size_ - 1) ? size_ - 1 : Max(a, b));
  }

  /// The offset from the start of `window` to the sample for `index`.
  CF_HOST_DEVICE Index OffsetInWindow(Interval window, Index index) const
  {
    const Index offset = ApplyBorder(index) - window.first;
    return offset < 0 ? offset + size_ : offset;
  }

private:
  /// The period of the axis under Border::Mirror, which does not repeat the edge samples.
  CF_HOST_DEVICE Index MirrorPeriod() const { return 2 * (size_ - 1); }

  CF_HOST_DEVICE Index ApplyBorder(Index index) const
  {
    if (border_ == Border::Clamp)
    {
      return Clamp<Index>(index, 0, size_ - 1);
    }
    if (border_ == Border::Repeat)
    {
      return Modulo(index, size_);
    }
    const Index phase = Modulo(index, MirrorPeriod());
    return phase < size_ ? phase : MirrorPeriod() - phase;
  }

  Index size_ = 1;
  Border border_ = Border::Clamp;
};

} // namespace cudafilters::resample
