// Scans, sorts and selections in a backend's memory. Results are the same on every run.
#pragma once

#include "Core/Backend.h"

namespace cudafilters
{

/// A list of items for each key, in compressed sparse row (CSR) form.
struct GroupsView
{
  Span<const int> starts; ///< each key's offset into `items`, and then the number of items
  Span<const int> items;

  CF_HOST_DEVICE Span<const int> operator[](Index key) const
  {
    return items.Slice(starts[key], starts[key + 1] - starts[key]);
  }
};

/// Owns the memory behind a GroupsView.
struct Groups
{
  Buffer<int> starts;
  Buffer<int> items;

  GroupsView View() const { return { starts.View(), items.View() }; }
};

/// Replaces each value by the sum of those before it.
void ExclusiveScan(CpuExecutor& executor, Span<int> values);

/// Lists, for each key below `keyCount`, its positions in `keys`, in ascending order.
Groups GroupByKey(CpuExecutor& executor, Span<const int> keys, int keyCount);

/// Sorts keys, and a value with each, by the keys' lowest `bits` bits, which must be their only
/// ones. Equal keys keep their order.
void SortByKey(CpuExecutor& executor, Buffer<std::uint64_t>& keys, Buffer<int>& values, int bits);

/// How many bits it takes to write the numbers up to `highest`.
inline int BitsToHold(Index highest)
{
  int bits = 1;
  while ((highest >> bits) != 0)
  {
    ++bits;
  }
  return bits;
}

/// Returns the value that sorting would put at position n. The values may be left in any order.
double NthSmallest(CpuExecutor& executor, Span<double> values, Index n);

#if CUDAFILTERS_WITH_CUDA
void ExclusiveScan(CudaExecutor& executor, Span<int> values);
Groups GroupByKey(CudaExecutor& executor, Span<const int> keys, int keyCount);
void SortByKey(CudaExecutor& executor, Buffer<std::uint64_t>& keys, Buffer<int>& values, int bits);
double NthSmallest(CudaExecutor& executor, Span<double> values, Index n);
#endif

} // namespace cudafilters
