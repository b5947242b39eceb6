// What is measured over each superpixel, painted back on its pixels.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Core/Statistics.h"
#include "Turbopix/Lattice.h"

#include <cmath>

namespace cudafilters::turbopix
{

/// Values as 64-bit integers, whose sum does not depend on the order in which threads add them.
class FixedPoint
{
public:
  /// Takes the finest power of two at which `terms` values from the range cannot overflow.
  FixedPoint(Range range, Index terms)
    : range_(range)
  {
    constexpr int sumBits = 61;
    constexpr int largestExponent = std::numeric_limits<double>::max_exponent - 2;
    const double halfWidth = range.high / 2 - range.low / 2;
    const int widthBits = halfWidth > 0 ? std::ilogb(halfWidth) + 1 : 0;
    const int termBits = std::ilogb(static_cast<double>(terms)) + 1;
    scale_ = std::ldexp(1.0, Min(sumBits - termBits - widthBits, largestExponent));
  }

  /// Infinities count as the ends of the range, and NaN as its low end.
  CF_HOST_DEVICE std::uint64_t Encode(double value) const
  {
    const double above = value > range_.low ? Min(value, range_.high) / 2 - range_.low / 2 : 0;
    return static_cast<std::uint64_t>(std::round(2 * scale_ * above));
  }

  CF_HOST_DEVICE double Mean(std::uint64_t sum, int terms) const
  {
    return 2 * (range_.low / 2 + static_cast<double>(sum) / terms / (2 * scale_));
  }

private:
  Range range_;
  double scale_ = 1;
};

/// All on the backend.
template <class T>
struct RegionArrays
{
  Span<const int> ids;
  Span<std::uint8_t> boundary;
  Span<int> sizes;
  Span<T> means;
};

template <class Exec, class T>
void MeasureRegions(Exec& executor, Lattice lattice, Span<const T> values, Range range, int regions,
  RegionArrays<T> arrays)
{
  const Index components = values.Size() / lattice.Pixels();
  const FixedPoint fixed(range, lattice.Pixels());
  const Buffer<int> countBuffer = executor.template AllocateZeroed<int>(regions);
  const auto sumBuffer = executor.template AllocateZeroed<std::uint64_t>(regions * components);
  const Span<int> counts = countBuffer.View();
  const Span<std::uint64_t> sums = sumBuffer.View();

  ParallelFor(executor, "Sum regions", lattice.Pixels(),
    [=] CF_KERNEL(Index pixel)
    {
      const int id = arrays.ids[pixel];
      AtomicAdd(counts[id], 1);
      for (Index c = 0; c < components; ++c)
      {
        AtomicAdd(sums[id * components + c],
          fixed.Encode(static_cast<double>(values[pixel * components + c])));
      }
    });
  ParallelFor(executor, "Paint regions", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = lattice(at);
      const int id = arrays.ids[pixel];
      bool onBoundary = false;
      lattice.ForEachFaceNeighbour(
        at, [&](Index neighbour) { onBoundary = onBoundary || arrays.ids[neighbour] != id; });
      arrays.boundary[pixel] = onBoundary ? 1 : 0;
      arrays.sizes[pixel] = counts[id];
      for (Index c = 0; c < components; ++c)
      {
        arrays.means[pixel * components + c] =
          RoundTo<T>(fixed.Mean(sums[id * components + c], counts[id]));
      }
    });
}

} // namespace cudafilters::turbopix
