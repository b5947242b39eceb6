#include "Core/Statistics.h"

#include "Core/ScratchArray.h"
#include "Core/StatisticsOnDevice.h"
#include "Core/ThreadPool.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace cudafilters
{
namespace
{

/// Returns the least and the greatest finite value. If none is finite, the first exceeds the
/// second.
template <class T>
std::pair<T, T> FiniteExtremes(Span<const T> values)
{
  constexpr T lowest = std::numeric_limits<T>::lowest();
  constexpr T highest = std::numeric_limits<T>::max();
  T low = highest;
  T high = lowest;
#pragma omp simd reduction(min : low) reduction(max : high)
  for (Index i = 0; i < values.Size(); ++i)
  {
    const T value = values[i];
    low = Min(low, value >= lowest ? value : highest);
    high = Max(high, value <= highest ? value : lowest);
  }
  return { low, high };
}

template <class T>
Range FiniteRangeOf(Span<const T> values)
{
  constexpr Index valuesPerTask = 1 << 18;
  std::vector<std::pair<T, T>> parts(DivideRoundingUp(values.Size(), valuesPerTask));
  RunTasks(SpanOf(parts).Size(), HostThreadCount(),
    [&](Index task, int /*thread*/)
    {
      const Index first = task * valuesPerTask;
      parts[task] = FiniteExtremes(values.Slice(first, Min(valuesPerTask, values.Size() - first)));
    });
  auto [low, high] = FiniteExtremes<T>({});
  for (const std::pair<T, T>& part : parts)
  {
    low = Min(low, part.first);
    high = Max(high, part.second);
  }
  return low <= high ? Range{ static_cast<double>(low), static_cast<double>(high) } : Range{};
}

std::vector<double> SampleOf(Executor& executor, const ArrayView& values, Index sampleSize)
{
  std::vector<double> sample(static_cast<std::size_t>(Min(values.Size(), sampleSize)));
  const StratifiedSampler sampler{ NumberReader(values), values.Size(), SpanOf(sample).Size() };
  if (values.location == Location::Device)
  {
    WithCudaExecutor(executor, [&](auto& cuda) { sample = SampleOnDevice(cuda, sampler); });
    return sample;
  }
  constexpr Index grain = 2048; // each value is a cache miss
  ParallelForOnHost(
    sampler.sampleSize, [&](Index k) { sample[k] = sampler(k); }, grain);
  return sample;
}

/// A merge sort, whose runs are sorted and then merged in pairs by separate threads.
void SortOnAllThreads(std::vector<double>& values)
{
  constexpr Index firstRun = 2048;
  const Index size = SpanOf(values).Size();
  const auto at = [&](Index index) { return values.begin() + Min(index, size); };
  ParallelForOnHost(
    DivideRoundingUp(size, firstRun),
    [&](Index i) { std::sort(at(i * firstRun), at((i + 1) * firstRun)); }, 1);
  for (Index run = firstRun; run < size; run *= 2)
  {
    ParallelForOnHost(
      DivideRoundingUp(size, 2 * run),
      [&](Index i)
      { std::inplace_merge(at(2 * i * run), at((2 * i + 1) * run), at((2 * i + 2) * run)); },
      1);
  }
}

} // namespace

Range FiniteRange(Executor& executor, const ArrayView& values)
{
  if (values.location == Location::Device)
  {
    Range range;
    WithCudaExecutor(executor, [&](auto& cuda) { range = FiniteRangeOnDevice(cuda, values); });
    return range.low <= range.high ? range : Range{};
  }
  const OwnedArray packed = AsPacked(executor, values);
  return std::visit(
    [&](auto* first) { return FiniteRangeOf(Span(first, values.Size())); }, packed.view.data);
}

Distribution::Distribution(Executor& executor, const ArrayView& values, Index sampleSize)
  : sample_(SampleOf(executor, values, sampleSize))
{
  sample_.erase(std::remove_if(sample_.begin(), sample_.end(),
                  [](double value) { return !std::isfinite(value); }),
    sample_.end());
  SortOnAllThreads(sample_);
}

double Distribution::Quantile(double fraction) const
{
  if (sample_.empty())
  {
    return 0;
  }
  return sample_[static_cast<std::size_t>(
    std::lround(fraction * static_cast<double>(sample_.size() - 1)))];
}

} // namespace cudafilters
