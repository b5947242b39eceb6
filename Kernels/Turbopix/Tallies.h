// What many threads find out about one region together, in any order and with the same result.
#pragma once

#include "Core/Atomic.h"
#include "Turbopix/Runs.h"

#include <cstring>

namespace cudafilters::turbopix
{

/// The bits of a float, which sort as it does unless it is negative.
CF_HOST_DEVICE inline std::uint32_t BitsOf(float value)
{
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

/// The candidate with the lowest score, and of equals the lowest. Zeroed memory holds none.
class Best
{
public:
  CF_HOST_DEVICE void Consider(std::uint32_t score, Index candidate)
  {
    rank_ = Max(rank_, ~(std::uint64_t{ score } << 32U | static_cast<std::uint64_t>(candidate)));
  }

  /// Any number of threads may do this at once.
  CF_HOST_DEVICE void Merge(Best other) { AtomicMax(rank_, other.rank_); }

  static bool Beats(Best a, Best b) { return a.rank_ > b.rank_; }

  CF_HOST_DEVICE bool Exists() const { return rank_ != 0; }
  CF_HOST_DEVICE int Candidate() const { return static_cast<int>(~rank_ & ~std::uint32_t{}); }

private:
  std::uint64_t rank_ = 0;
};

/// The number of some pixels and the sums of their coordinates. Zeroed memory holds none.
struct Extent
{
  std::uint64_t pixels = 0;
  Vector3<std::uint64_t> sum;

  /// Any number of threads may do this at once. A sign of −1 takes the pixels away.
  CF_HOST_DEVICE void Add(Stretch run, Index sign = 1)
  {
    const Index count = sign * run.length;
    AddTo(pixels, count);
    AddTo(sum.x, count * run.at.x + count * (run.length - 1) / 2);
    AddTo(sum.y, count * run.at.y);
    AddTo(sum.z, count * run.at.z);
  }

  /// In pixels.
  CF_HOST_DEVICE Double3 Centroid() const
  {
    const auto count = static_cast<double>(pixels);
    const Double3 total = sum.As<double>();
    return { total.x / count, total.y / count, total.z / count };
  }

  /// Adds to a total that is held in two's complement.
  CF_HOST_DEVICE static void AddTo(std::uint64_t& total, Index term)
  {
    if (term != 0)
    {
      AtomicAdd(total, static_cast<std::uint64_t>(term));
    }
  }
};

} // namespace cudafilters::turbopix
