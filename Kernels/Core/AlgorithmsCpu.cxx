#include "Core/Algorithms.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace cudafilters
{

void ExclusiveScan(CpuExecutor& executor, Span<int> values)
{
  const ScopedTimer timer = executor.TimeKernel();
  int sum = 0;
  for (int& value : values)
  {
    sum += std::exchange(value, sum);
  }
}

Groups GroupByKey(CpuExecutor& executor, Span<const int> keys, int keyCount)
{
  Groups groups{ executor.AllocateZeroed<int>(Index{ keyCount } + 1),
    executor.Allocate<int>(keys.Size()) };
  const ScopedTimer timer = executor.TimeKernel();
  const Span<int> starts = groups.starts.View();
  const Span<int> items = groups.items.View();

  // A counting sort. Each start begins as its group's end and counts down as the group fills.
  for (const int key : keys)
  {
    ++starts[key];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (Index i = keys.Size() - 1; i >= 0; --i)
  {
    items[--starts[keys[i]]] = static_cast<int>(i);
  }
  return groups;
}

void SortByKey(CpuExecutor& executor, Buffer<std::uint64_t>& keys, Buffer<int>& values, int bits)
{
  Buffer<std::uint64_t> spareKeys = executor.Allocate<std::uint64_t>(keys.Size());
  Buffer<int> spareValues = executor.Allocate<int>(keys.Size());
  const ScopedTimer timer = executor.TimeKernel();
  // A radix sort, from the lowest digit up. It takes a third of std::stable_sort's time.
  constexpr int digitBits = 11;
  constexpr std::size_t radix = 1U << digitBits;
  for (int shift = 0; shift < bits; shift += digitBits)
  {
    std::array<Index, radix> next{};
    for (const std::uint64_t key : keys.View())
    {
      ++next[(key >> shift) % radix];
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), Index{ 0 });
    for (Index i = 0; i < keys.Size(); ++i)
    {
      const Index to = next[(keys.View()[i] >> shift) % radix]++;
      spareKeys.View()[to] = keys.View()[i];
      spareValues.View()[to] = values.View()[i];
    }
    std::swap(keys, spareKeys);
    std::swap(values, spareValues);
    executor.Progress().Poll();
  }
}

double NthSmallest(CpuExecutor& executor, Span<double> values, Index n)
{
  const ScopedTimer timer = executor.TimeKernel();
  std::nth_element(values.begin(), values.begin() + n, values.end());
  return values[n];
}

} // namespace cudafilters
