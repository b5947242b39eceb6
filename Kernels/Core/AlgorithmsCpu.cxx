#include "Core/Algorithms.h"

#include <algorithm>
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

double NthSmallest(CpuExecutor& executor, Span<double> values, Index n)
{
  const ScopedTimer timer = executor.TimeKernel();
  std::nth_element(values.begin(), values.begin() + n, values.end());
  return values[n];
}

} // namespace cudafilters
