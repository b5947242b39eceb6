// Kernels that take a stretch of a row at a time, and so need few atomic operations to sum up.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Turbopix/Lattice.h"

#include <cstring>

namespace cudafilters::turbopix
{

/// Pixels that follow each other along x.
struct Stretch
{
  Int3 at;     ///< of the first
  Index first; ///< its offset
  int length;

  CF_HOST_DEVICE Index End() const { return first + length; }
  CF_HOST_DEVICE Int3 At(Index pixel) const
  {
    return { at.x + static_cast<int>(pixel - first), at.y, at.z };
  }
};

/// The rows of a lattice, cut into stretches of at most a fixed length.
class Segments
{
public:
  static constexpr int Length = 16;

  explicit Segments(const Lattice& lattice)
    : width_(lattice.size.x)
    , grid_{ { DivideRoundingUp(lattice.size.x, Length), lattice.size.y, lattice.size.z }, {} }
  {
  }

  CF_HOST_DEVICE Index Size() const { return grid_.Pixels(); }

  CF_HOST_DEVICE Stretch operator[](Index segment) const
  {
    Int3 at = grid_.At(static_cast<int>(segment));
    at.x *= Length;
    return { at, Offset({ width_, grid_.size.y, grid_.size.z }, at), Min(Length, width_ - at.x) };
  }

private:
  int width_;
  Lattice grid_;
};

/// Calls `visit(id, stretch)` for runs of one id, which together cover the pixels with an id.
template <class Exec, class Visit>
void ForEachRun(
  Exec& executor, const char* name, const Lattice& lattice, Span<const int> ids, Visit visit)
{
  const Segments segments(lattice);
  ParallelFor(executor, name, segments.Size(),
    [=] CF_KERNEL(Index index)
    {
      const Stretch segment = segments[index];
      for (Index first = segment.first, end = first; first < segment.End(); first = end)
      {
        const int id = ids[first];
        while (end < segment.End() && ids[end] == id)
        {
          ++end;
        }
        if (id >= 0)
        {
          visit(id, Stretch{ segment.At(first), first, static_cast<int>(end - first) });
        }
      }
    });
}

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
