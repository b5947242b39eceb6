#include "Core/Algorithms.h"
#include "Core/ParallelFor.h"
#include "Core/Search.h"
#include "Core/Selection.h"
#include "Core/StatisticsOnDevice.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

namespace cudafilters
{
namespace
{

/// Runs a CUB algorithm, which is called once to size its scratch memory and once to work.
template <class Algorithm>
void RunCub(CudaExecutor& executor, const char* name, Algorithm algorithm)
{
  std::size_t bytes = 0;
  Check(algorithm(nullptr, bytes, nullptr), "sizing scratch memory");
  const Buffer<std::byte> scratch = executor.Allocate<std::byte>(static_cast<Index>(bytes));
  executor.Launch(
    name, [&](cudaStream_t stream) { return algorithm(scratch.View().Data(), bytes, stream); });
}

struct RangeUnion
{
  CF_HOST_DEVICE Range operator()(Range a, Range b) const
  {
    return { Min(a.low, b.low), Max(a.high, b.high) };
  }
};

} // namespace

Range FiniteRangeOnDevice(CudaExecutor& executor, const ArrayView& values)
{
  constexpr Index maxThreads = 1 << 18;
  constexpr Range none{ HUGE_VAL, -HUGE_VAL };
  const Index count = values.Size();
  const Index threads = Min(count, maxThreads);
  const NumberReader reader(values);
  const Buffer<Range> buffer =
    executor.Allocate<Range>(threads + 1); // a range for each thread, and then their union
  const Span<Range> ranges = buffer.View();
  ParallelFor(executor, "Find ranges", threads,
    [=] CF_KERNEL(Index thread)
    {
      Range range = none;
      for (Index i = thread; i < count; i += threads)
      {
        const double value = reader[i];
        range = std::isfinite(value) ? RangeUnion()(range, { value, value }) : range;
      }
      ranges[thread] = range;
    });
  RunCub(executor, "Unite ranges",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceReduce::Reduce(scratch, bytes, ranges.Data(), &ranges[threads],
        static_cast<int>(threads), RangeUnion(), none, stream);
    });
  return ReadValue(executor, ranges, threads);
}

std::vector<double> SampleOnDevice(CudaExecutor& executor, StratifiedSampler sampler)
{
  const Buffer<double> buffer = executor.Allocate<double>(sampler.sampleSize);
  const Span<double> sample = buffer.View();
  ParallelFor(
    executor, "Sample values", sample.Size(), [=] CF_KERNEL(Index k) { sample[k] = sampler(k); });
  return ReadAll(executor, sample);
}

void ExclusiveScan(CudaExecutor& executor, Span<int> values)
{
  RunCub(executor, "Scan",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceScan::ExclusiveSum(
        scratch, bytes, values.Data(), values.Data(), values.Size(), stream);
    });
}

Groups GroupByKey(CudaExecutor& executor, Span<const int> keys, int keyCount)
{
  const auto count = static_cast<int>(keys.Size());
  Groups groups{ executor.Allocate<int>(Index{ keyCount } + 1), executor.Allocate<int>(count) };
  const Buffer<int> positionBuffer = Iota(executor, count);
  const Buffer<int> sortedBuffer = executor.Allocate<int>(count);
  const Span<int> positions = positionBuffer.View();
  const Span<int> sorted = sortedBuffer.View();
  const Span<int> starts = groups.starts.View();

  RunCub(executor, "Sort by key",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.Data(), sorted.Data(),
        positions.Data(), groups.items.View().Data(), count, 0, BitsToHold(keyCount), stream);
    });
  ParallelFor(executor, "Find group starts", starts.Size(),
    [=] CF_KERNEL(Index key)
    { starts[key] = PartitionPoint<int>(count, [&](int i) { return sorted[i] >= key; }); });
  return groups;
}

void SortByKey(CudaExecutor& executor, Buffer<std::uint64_t>& keys, Buffer<int>& values, int bits)
{
  Buffer<std::uint64_t> sortedKeys = executor.Allocate<std::uint64_t>(keys.Size());
  Buffer<int> sortedValues = executor.Allocate<int>(keys.Size());
  RunCub(executor, "Sort by key",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.View().Data(),
        sortedKeys.View().Data(), values.View().Data(), sortedValues.View().Data(),
        static_cast<int>(keys.Size()), 0, bits, stream);
    });
  keys = std::move(sortedKeys);
  values = std::move(sortedValues);
}

double NthSmallest(CudaExecutor& executor, Span<double> values, Index n)
{
  const Buffer<double> sorted = executor.Allocate<double>(values.Size());
  RunCub(executor, "Sort",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, values.Data(), sorted.View().Data(),
        values.Size(), 0, 8 * sizeof(double), stream);
    });
  return ReadValue(executor, sorted.View(), n);
}

} // namespace cudafilters
