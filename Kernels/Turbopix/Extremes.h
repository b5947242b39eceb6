#pragma once

#include "Core/Atomic.h"
#include "Core/Statistics.h"

#include <cmath>
#include <cstring>

namespace cudafilters::turbopix
{

/// The least and greatest of some finite values. Zeroed memory holds none.
class Extremes
{
public:
  /// Ignores a value that is not finite.
  CF_HOST_DEVICE void Note(double value)
  {
    if (std::isfinite(value))
    {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &value, sizeof bits);
      const std::uint64_t rank = (bits & SignBit) ? ~bits : bits | SignBit;
      high_ = Max(high_, rank);
      low_ = Max(low_, ~rank);
    }
  }

  /// Any number of threads may do this at once.
  CF_HOST_DEVICE void Merge(Extremes other)
  {
    AtomicMax(high_, other.high_);
    AtomicMax(low_, other.low_);
  }

  /// 0 and 0 without a value.
  CF_HOST_DEVICE Range AsRange() const
  {
    return high_ == 0 ? Range{} : Range{ ValueOf(~low_), ValueOf(high_) };
  }

private:
  static constexpr std::uint64_t SignBit = std::uint64_t{ 1 } << 63U;

  CF_HOST_DEVICE static double ValueOf(std::uint64_t rank)
  {
    const std::uint64_t bits = (rank & SignBit) ? rank & ~SignBit : ~rank;
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }

  std::uint64_t high_ = 0; ///< an integer that sorts as the value does
  std::uint64_t low_ = 0;  ///< the complement of one
};

/// Half a range's width, which cannot overflow.
CF_HOST_DEVICE inline double HalfWidth(Range range)
{
  return range.high / 2 - range.low / 2;
}

} // namespace cudafilters::turbopix
