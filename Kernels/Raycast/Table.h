// A function, tabulated at evenly or logarithmically spaced values.
#pragma once

#include "Core/Search.h"
#include "Core/Statistics.h"

#include <cmath>
#include <vector>

namespace cudafilters::raycast
{

/// Values beyond the range get the end entries.
template <class Entry>
struct Table
{
  Range range;
  std::vector<Entry> entries;
  /// If it is 0, the entries lie evenly from one end of the range to the other. Otherwise the range
  /// is positive, and each doubling from its low end is cut into 2^octaveBits equal parts, one for
  /// each entry. Floats are spaced in that way, so a kernel finds an entry from a float's bits.
  int octaveBits = 0;

  /// The value in the middle of an entry's part of the range.
  double ValueAt(double entry) const
  {
    if (octaveBits == 0)
    {
      const double fraction = entry / Max(static_cast<double>(entries.size()) - 1, 1.0);
      return (1 - fraction) * range.low + fraction * range.high;
    }
    double octave = 0;
    const double fraction = std::modf(std::ldexp(entry + 0.5, -octaveBits), &octave);
    return range.low * std::ldexp(1 + fraction, static_cast<int>(octave));
  }

  /// The entry nearest to `value`.
  const Entry& At(double value) const
  {
    const auto isBeyond = [&](Index entry)
    { return ValueAt(static_cast<double>(entry) + 0.5) > value; };
    return entries[PartitionPoint<Index>(static_cast<Index>(entries.size()) - 1, isBeyond)];
  }
};

} // namespace cudafilters::raycast
