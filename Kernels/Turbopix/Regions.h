// What is measured over each superpixel, painted back on its pixels.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Core/Scalars.h"
#include "Turbopix/Lattice.h"

#include <cmath>
#include <cstring>

namespace cudafilters::turbopix
{

/// One component's finite values over one region. They are summed as 64-bit integers, so the order
/// in which threads add them does not matter; and each region has its own scale, so a no-data value
/// of 10³⁸ costs the others no digits.
struct RegionSum
{
  std::uint64_t largest = 0; ///< the bits of the largest magnitude, which sort as it does
  std::uint64_t sum = 0;     ///< in two's complement
  int terms = 0;

  CF_HOST_DEVICE void Note(double value)
  {
    if (std::isfinite(value))
    {
      const double magnitude = std::abs(value);
      std::uint64_t bits = 0;
      std::memcpy(&bits, &magnitude, sizeof bits);
      AtomicMax(largest, bits);
      AtomicAdd(terms, 1);
    }
  }

  /// Only once every value has been noted.
  CF_HOST_DEVICE void Add(double value)
  {
    if (std::isfinite(value))
    {
      AtomicAdd(sum, static_cast<std::uint64_t>(std::llround(std::ldexp(value, Shift()))));
    }
  }

  /// NaN without a finite value.
  CF_HOST_DEVICE double Mean() const
  {
    return std::ldexp(static_cast<double>(static_cast<std::int64_t>(sum)) / terms, -Shift());
  }

private:
  /// The finest scale, as a power of two, at which the sum cannot overflow.
  CF_HOST_DEVICE int Shift() const
  {
    constexpr int sumBits = 62;
    constexpr unsigned fractionBits = 52;
    constexpr int exponentBias = 1022;
    const int valueBits = static_cast<int>(largest >> fractionBits) - exponentBias;
    return sumBits - valueBits - (std::ilogb(static_cast<double>(terms) + 1) + 1);
  }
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
void MeasureRegions(
  Exec& executor, Lattice lattice, Span<const T> values, int regions, RegionArrays<T> arrays)
{
  const Index components = values.Size() / lattice.Pixels();
  const Buffer<int> countBuffer = executor.template AllocateZeroed<int>(regions);
  const auto sumBuffer = executor.template AllocateZeroed<RegionSum>(regions * components);
  const Span<int> counts = countBuffer.View();
  const Span<RegionSum> sums = sumBuffer.View();

  ParallelFor(executor, "Scale regions", lattice.Pixels(),
    [=] CF_KERNEL(Index pixel)
    {
      AtomicAdd(counts[arrays.ids[pixel]], 1);
      for (Index c = 0; c < components; ++c)
      {
        sums[arrays.ids[pixel] * components + c].Note(
          static_cast<double>(values[pixel * components + c]));
      }
    });
  ParallelFor(executor, "Sum regions", lattice.Pixels(),
    [=] CF_KERNEL(Index pixel)
    {
      for (Index c = 0; c < components; ++c)
      {
        sums[arrays.ids[pixel] * components + c].Add(
          static_cast<double>(values[pixel * components + c]));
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
        arrays.means[pixel * components + c] = RoundTo<T>(sums[id * components + c].Mean());
      }
    });
}

} // namespace cudafilters::turbopix
