#include "Core/Statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cudafilters
{
namespace
{

/// Shorter arrays are read faster than threads start.
constexpr Index ShortestParallelScan = 1 << 18;

/// Multiples of this, modulo 1, spread evenly and fall into step with no row length.
constexpr double GoldenRatio = 0.6180339887498949;

template <class T>
Range FiniteRangeOf(Span<const T> values)
{
  constexpr T lowest = std::numeric_limits<T>::lowest();
  constexpr T highest = std::numeric_limits<T>::max();
  T low = highest;
  T high = lowest;
#pragma omp parallel for simd reduction(min                                                        \
                                        : low)                                                     \
  reduction(max                                                                                    \
            : high) if (parallel                                                                   \
                        : values.Size() > ShortestParallelScan)
  for (Index i = 0; i < values.Size(); ++i)
  {
    const T value = values[i];
    low = Min(low, value >= lowest ? value : highest);
    high = Max(high, value <= highest ? value : lowest);
  }
  return low <= high ? Range{ static_cast<double>(low), static_cast<double>(high) } : Range{};
}

template <class T>
std::vector<double> SampleOf(Span<const T> values, Index sampleSize)
{
  const Index count = Min(values.Size(), sampleSize);
  std::vector<double> sample;
  sample.reserve(static_cast<std::size_t>(count));
  for (Index k = 0; k < count; ++k)
  {
    // One value from each of `count` equal stretches of the array.
    const Index first = k * values.Size() / count;
    const Index length = (k + 1) * values.Size() / count - first;
    const double turns = static_cast<double>(k) * GoldenRatio;
    const auto within =
      static_cast<Index>((turns - std::floor(turns)) * static_cast<double>(length));
    const auto value = static_cast<double>(values[first + within]);
    if (std::isfinite(value))
    {
      sample.push_back(value);
    }
  }
  return sample;
}

} // namespace

Range FiniteRange(const Scalars& values)
{
  return std::visit([](auto span) { return FiniteRangeOf(span); }, values);
}

Distribution::Distribution(const Scalars& values, Index sampleSize)
  : sample_(std::visit([=](auto span) { return SampleOf(span, sampleSize); }, values))
{
  std::sort(sample_.begin(), sample_.end());
}

double Distribution::Quantile(double share) const
{
  if (sample_.empty())
  {
    return 0;
  }
  return sample_[static_cast<std::size_t>(
    std::lround(share * static_cast<double>(sample_.size() - 1)))];
}

} // namespace cudafilters
