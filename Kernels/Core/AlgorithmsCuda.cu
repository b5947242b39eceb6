#include "Core/Algorithms.h"
#include "Core/ParallelFor.h"
#include "Core/Search.h"

#include <cub/device/device_radix_sort.cuh>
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

int BitsToHold(int highest)
{
  int bits = 1;
  while ((highest >> bits) != 0)
  {
    ++bits;
  }
  return bits;
}

} // namespace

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
  const Buffer<int> positionBuffer = executor.Allocate<int>(count);
  const Buffer<int> sortedBuffer = executor.Allocate<int>(count);
  const Span<int> positions = positionBuffer.View();
  const Span<int> sorted = sortedBuffer.View();
  const Span<int> starts = groups.starts.View();

  ParallelFor(
    executor, "Number", count, [=] CF_KERNEL(Index i) { positions[i] = static_cast<int>(i); });
  RunCub(executor, "Sort by key",
    [&](void* scratch, std::size_t& bytes, cudaStream_t stream)
    {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.Data(), sorted.Data(),
        positions.Data(), groups.items.View().Data(), count, 0, BitsToHold(keyCount), stream);
    });
  ParallelFor(executor, "Find group starts", starts.Size(),
    [=] CF_KERNEL(Index key)
    { starts[key] = FirstThat<int>(count, [&](int i) { return sorted[i] >= key; }); });
  return groups;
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
  return executor.Read(sorted.View(), n);
}

} // namespace cudafilters
