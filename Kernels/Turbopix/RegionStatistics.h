// Computes each region's statistics, and writes them to its pixels.
#pragma once

#include "Core/Scalars.h"
#include "Turbopix/Accumulators.h"
#include "Turbopix/Extremes.h"
#include "Turbopix/Summary.h"

#include <cmath>
#include <limits>

namespace cudafilters::turbopix
{

/// The sums of one component's finite values over one region. They are 64-bit integers, so the
/// order in which threads add to them does not matter. Each region has its own offset and scale, so
/// neither a large offset nor a no-data value of 10³⁸ in another region costs any digits.
struct RegionSum
{
  Extremes extremes;
  std::uint64_t terms = 0;
  std::uint64_t sum = 0;
  std::uint64_t squares = 0;

  /// The conversion to fixed point: value × toUnit − low lies between 0 and 1, and is multiplied by
  /// toInteger. Both factors are powers of two, so the sum of integer values is exact.
  struct Scale
  {
    double toUnit;
    double low; ///< the region's minimum, times toUnit
    double toInteger;
  };

  /// The scale at which a sum of `pixels` values cannot overflow. `extremes` must be complete.
  CF_HOST_DEVICE Scale ScaleFor(std::uint64_t pixels) const
  {
    constexpr int sumBits = 61;
    constexpr int leastExponent = -1000;
    const Range range = extremes.AsRange();
    const double half = HalfWidth(range);
    const double toUnit = half > 0 ? std::ldexp(0.25, -Max(std::ilogb(half), leastExponent)) : 1;
    return { toUnit, range.low * toUnit,
      std::ldexp(1.0, sumBits - std::ilogb(static_cast<double>(pixels))) };
  }

  CF_HOST_DEVICE Moments MomentsFor(std::uint64_t pixels) const
  {
    if (terms == 0)
    {
      constexpr double none = std::numeric_limits<double>::quiet_NaN();
      return { none, none, none, none, 0 };
    }
    const Scale scale = ScaleFor(pixels);
    const double whole = scale.toInteger * static_cast<double>(terms);
    const double mean = static_cast<double>(sum) / whole;
    const double variance = static_cast<double>(squares) / whole - mean * mean;
    return { (scale.low + mean) / scale.toUnit, std::sqrt(Max(variance, 0.0)) / scale.toUnit,
      extremes.AsRange().low, extremes.AsRange().high, static_cast<double>(terms) };
  }
};

/// Also fills `centroidSums`, unless that is empty.
template <class Exec, class T>
void FindExtremes(Exec& executor, const Lattice& lattice, Field<T> image, Span<const int> ids,
  Span<CentroidSums> centroidSums, Field<RegionSum> sums)
{
  ForEachRun(executor, "Scale regions", lattice, ids,
    [=] CF_KERNEL(int id, PixelRun run)
    {
      if (!centroidSums.Empty())
      {
        centroidSums[id].Add(run);
      }
      for (int channel = 0; channel < image.channels; ++channel)
      {
        Extremes own;
        for (Index pixel = run.first; pixel < run.End(); ++pixel)
        {
          own.Add(static_cast<double>(image(pixel, channel)));
        }
        sums(id, channel).extremes.Merge(own);
      }
    });
}

template <class Exec, class T>
void SumValues(Exec& executor, const Lattice& lattice, Field<T> image, Span<const int> ids,
  Field<const RegionSum::Scale> scales, Field<RegionSum> sums)
{
  ForEachRun(executor, "Sum regions", lattice, ids,
    [=] CF_KERNEL(int id, PixelRun run)
    {
      for (int channel = 0; channel < image.channels; ++channel)
      {
        const RegionSum::Scale scale = scales(id, channel);
        std::uint64_t terms = 0;
        double sum = 0;
        double squares = 0;
        for (Index pixel = run.first; pixel < run.End(); ++pixel)
        {
          const double unit = static_cast<double>(image(pixel, channel)) * scale.toUnit - scale.low;
          if (std::isfinite(unit))
          {
            ++terms;
            sum += unit;
            squares += unit * unit;
          }
        }
        RegionSum& total = sums(id, channel);
        AtomicAdd(total.terms, terms);
        AtomicAdd(total.sum, static_cast<std::uint64_t>(sum * scale.toInteger));
        AtomicAdd(total.squares, static_cast<std::uint64_t>(squares * scale.toInteger));
      }
    });
}

/// The statistics of all regions, in a backend's memory.
struct RegionStatistics
{
  Buffer<CentroidSums> centroidSums;
  Buffer<Moments> moments;
  int columns = 0; ///< how many Moments each region has

  template <class Exec>
  static RegionStatistics Allocate(Exec& executor, Index regions, int columns)
  {
    return { executor.template AllocateZeroed<CentroidSums>(regions),
      executor.template Allocate<Moments>(regions * columns), columns };
  }
};

/// Writes the Moments of each component of `image` to the columns from `firstColumn` on. The call
/// for column 0 must come first, and also sums the coordinates.
template <class Exec, class T>
void MeasureArray(Exec& executor, const Lattice& lattice, Field<T> image, Span<const int> ids,
  const RegionStatistics& statistics, int firstColumn)
{
  const int channels = image.channels;
  const Span<CentroidSums> centroidSums = statistics.centroidSums.View();
  const Field<Moments> moments{ statistics.moments.View(), statistics.columns };
  const Index count = centroidSums.Size() * channels;
  const auto sumBuffer = executor.template AllocateZeroed<RegionSum>(count);
  const auto scaleBuffer = executor.template Allocate<RegionSum::Scale>(count);
  const Span<RegionSum> sums = sumBuffer.View();
  const Span<RegionSum::Scale> scales = scaleBuffer.View();

  FindExtremes(executor, lattice, image, ids,
    firstColumn == 0 ? centroidSums : Span<CentroidSums>(), { sums, channels });
  ParallelFor(executor, "Choose scales", count,
    [=] CF_KERNEL(Index i) { scales[i] = sums[i].ScaleFor(centroidSums[i / channels].pixels); });
  SumValues(executor, lattice, image, ids, { scales, channels }, { sums, channels });
  ParallelFor(executor, "Moments", count,
    [=] CF_KERNEL(Index i)
    {
      moments(i / channels, firstColumn + static_cast<int>(i % channels)) =
        sums[i].MomentsFor(centroidSums[i / channels].pixels);
    });
}

/// The bounds of each region's outline, where pixel `at` is centred at `origin` + `axes` · `at`.
template <class Exec>
std::vector<WorldBounds> MeasureBounds(Exec& executor, const Lattice& lattice, Span<const int> ids,
  Index regions, Double3 origin, Matrix3<double> axes)
{
  const Buffer<Extremes> buffer = executor.template AllocateZeroed<Extremes>(3 * regions);
  const Field<Extremes> extremes{ buffer.View(), 3 };
  ForEachRun(executor, "Bound regions", lattice, ids,
    [=] CF_KERNEL(int id, PixelRun run)
    {
      const Double3 first = axes * run.start.As<double>();
      const Double3 last = axes * run.CoordinatesOf(run.End() - 1).As<double>();
      CF_UNROLL
      for (int axis = 0; axis < 3; ++axis)
      {
        Extremes own;
        own.Add(first[axis]);
        own.Add(last[axis]);
        extremes(id, axis).Merge(own);
      }
    });
  const std::vector<Extremes> centres = ReadAll(executor, extremes.values);
  std::vector<WorldBounds> bounds(regions);
  for (int axis = 0; axis < 3; ++axis)
  {
    double halfPixel = 0;
    for (int own = 0; own < 3 && lattice.size[own] > 1; ++own)
    {
      halfPixel += std::abs(axes[own][axis]) / 2;
    }
    for (Index id = 0; id < regions; ++id)
    {
      const Range range = centres[3 * id + axis].AsRange();
      bounds[id][std::size_t{ 2 } * axis] = origin[axis] + range.low - halfPixel;
      bounds[id][std::size_t{ 2 } * axis + 1] = origin[axis] + range.high + halfPixel;
    }
  }
  return bounds;
}

/// Writes each pixel's boundary flag and size, and replaces its value by its region's mean. Each of
/// the three may be empty.
template <class Exec, class T>
void WritePixelResults(Exec& executor, Lattice lattice, Span<const int> ids,
  const RegionStatistics& statistics, Span<std::uint8_t> boundary, Span<int> sizes, Field<T> means)
{
  const Span<const CentroidSums> centroidSums = statistics.centroidSums.View();
  const Field<const Moments> moments{ statistics.moments.View(), statistics.columns };
  const int channels = means.values.Empty() ? 0 : means.channels;
  ParallelFor(executor, "Write pixel results", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = lattice(at);
      const int id = ids[pixel];
      if (!boundary.Empty())
      {
        bool onBoundary = false;
        lattice.ForEachFaceNeighbour(at, [&](Index other) { onBoundary |= ids[other] != id; });
        boundary[pixel] = id != Masked && onBoundary ? 1 : 0;
      }
      if (!sizes.Empty())
      {
        constexpr std::uint64_t maxSize = std::numeric_limits<int>::max();
        sizes[pixel] = id != Masked ? static_cast<int>(Min(centroidSums[id].pixels, maxSize)) : 0;
      }
      for (int channel = 0; channel < channels && id != Masked; ++channel)
      {
        means(pixel, channel) = RoundTo<T>(moments(id, channel).mean);
      }
    });
}

} // namespace cudafilters::turbopix
