// Stream compaction: numbering and listing the indices at which a condition holds.
#pragma once

#include "Core/Algorithms.h"
#include "Core/ParallelFor.h"
#include "Core/Staging.h"

namespace cudafilters
{

struct Selection
{
  Buffer<int> indices; ///< the selected indices, in ascending order
  /// For each index, how many selected ones come before it; and then their total. At a selected
  /// index, that is its position in `indices`.
  Buffer<int> ranks;
};

/// Selects the indices below `count` at which `holds(index)` is true.
template <class Exec, class Predicate>
Selection Select(Exec& executor, const char* name, Index count, Predicate holds)
{
  Selection selection{ {}, executor.template Allocate<int>(count + 1) };
  const Span<int> ranks = selection.ranks.View();
  ParallelFor(executor, name, count + 1,
    [=] CF_KERNEL(Index i) { ranks[i] = i < count && holds(i) ? 1 : 0; });
  ExclusiveScan(executor, ranks);
  selection.indices = executor.template Allocate<int>(ReadValue(executor, ranks, count));
  const Span<int> indices = selection.indices.View();
  ParallelFor(executor, "List the selected", count,
    [=] CF_KERNEL(Index i)
    {
      if (ranks[i] < ranks[i + 1])
      {
        indices[ranks[i]] = static_cast<int>(i);
      }
    });
  return selection;
}

/// Returns `values[index]` for each of `indices`.
template <class Exec, class T>
Buffer<std::remove_const_t<T>> Gather(Exec& executor, Span<T> values, Span<const int> indices)
{
  using Value = std::remove_const_t<T>;
  Buffer<Value> buffer = executor.template Allocate<Value>(indices.Size());
  const Span<Value> gathered = buffer.View();
  ParallelFor(executor, "Gather", indices.Size(),
    [=] CF_KERNEL(Index i) { gathered[i] = values[indices[i]]; });
  return buffer;
}

/// Returns the numbers from 0 to `count` − 1.
template <class Exec>
Buffer<int> Iota(Exec& executor, Index count)
{
  Buffer<int> buffer = executor.template Allocate<int>(count);
  const Span<int> numbers = buffer.View();
  ParallelFor(
    executor, "Number", count, [=] CF_KERNEL(Index i) { numbers[i] = static_cast<int>(i); });
  return buffer;
}

/// Replaces each id by `newIds[id]`.
template <class Exec>
void Renumber(Exec& executor, Span<int> ids, Span<const int> newIds)
{
  ParallelFor(
    executor, "Renumber", ids.Size(), [=] CF_KERNEL(Index i) { ids[i] = newIds[ids[i]]; });
}

/// Numbers sets from 0, in the order of their roots. `rootOf` holds each member's root, which is a
/// member too, and gets its set's number. Returns the roots.
template <class Exec>
Buffer<int> NumberSets(Exec& executor, Span<int> rootOf)
{
  Selection roots = Select(executor, "Find roots", rootOf.Size(),
    [=] CF_KERNEL(Index member) -> bool { return rootOf[member] == member; });
  Renumber(executor, rootOf, roots.ranks.View());
  return std::move(roots.indices);
}

} // namespace cudafilters
