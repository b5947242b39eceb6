// Scans, sorts and selections over a backend's memory. Each gives the same result on every run.
#pragma once

#include "Core/Backend.h"

namespace cudafilters
{

/// Lists of items, one for each key, stored end to end.
struct GroupsView
{
  Span<const int> starts; ///< one for each key, and then the total
  Span<const int> items;

  CF_HOST_DEVICE Span<const int> operator[](Index key) const
  {
    return items.Slice(starts[key], starts[key + 1] - starts[key]);
  }
};

struct Groups
{
  Buffer<int> starts;
  Buffer<int> items;

  GroupsView View() const { return { starts.View(), items.View() }; }
};

/// Replaces each value by the sum of those before it.
void ExclusiveScan(CpuExecutor& executor, Span<int> values);

/// For each key below `keyCount`, the positions in `keys` that hold it, in ascending order.
Groups GroupByKey(CpuExecutor& executor, Span<const int> keys, int keyCount);

/// The value that sorting would put at position n. The values may be left in any order.
double NthSmallest(CpuExecutor& executor, Span<double> values, Index n);

#if CUDAFILTERS_WITH_CUDA
void ExclusiveScan(CudaExecutor& executor, Span<int> values);
Groups GroupByKey(CudaExecutor& executor, Span<const int> keys, int keyCount);
double NthSmallest(CudaExecutor& executor, Span<double> values, Index n);
#endif

} // namespace cudafilters
