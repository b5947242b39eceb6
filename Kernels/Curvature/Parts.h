// The connected components of a surface, and sums over each.
#pragma once

#include "Core/DisjointSets.h"
#include "Core/Selection.h"
#include "Core/Sum.h"

namespace cudafilters::curvature
{

struct Parts
{
  Buffer<int> partOf; ///< for each member
  Buffer<int> roots;  ///< for each part, its lowest member
  Groups members;
};

/// Makes Parts from the lowest member of each member's part.
template <class Exec>
Parts PartsFromRoots(Exec& executor, Buffer<int> rootOf)
{
  Buffer<int> roots = NumberSets(executor, rootOf.View());
  Groups members = GroupByKey(executor, rootOf.View(), static_cast<int>(roots.Size()));
  return { std::move(rootOf), std::move(roots), std::move(members) };
}

/// Finds the parts of `count` members. `join(member, sets)` unites one with its neighbours.
template <class Exec, class Join>
Parts FindParts(Exec& executor, Index count, Join join)
{
  const Buffer<int> parents = Iota(executor, count);
  const DisjointSets sets{ parents.View() };
  Buffer<int> buffer = executor.template Allocate<int>(count);
  const Span<int> rootOf = buffer.View();
  ParallelFor(executor, "Join parts", count,
    [=] CF_KERNEL(Index member) { join(static_cast<int>(member), sets); });
  ParallelFor(executor, "Find parts", count,
    [=] CF_KERNEL(Index member) { rootOf[member] = sets.Find(static_cast<int>(member)); });
  return PartsFromRoots(executor, std::move(buffer));
}

/// For each part, adds up `terms(member)`, which returns Sums<N>. The order of the additions is
/// fixed, so every run gives the same bits.
template <std::size_t N, class Exec, class Terms>
Buffer<Sums<N>> SumByPart(Exec& executor, const char* name, const Parts& parts, Terms terms)
{
  // The members are added in a tree, in the order of their parts. At each level a thread adds up
  // to `arity` slots of one part into the first of them.
  constexpr Index arity = 32;
  const GroupsView members = parts.members.View();
  const Span<const int> partOf = parts.partOf.View();
  const Index count = partOf.Size();
  const Index runs = DivideRoundingUp(count, arity);
  // Run r of part p has the slot r + p, which no other pair has, since both only grow.
  const Buffer<Sums<N>> slotBuffer = executor.template Allocate<Sums<N>>(runs + parts.roots.Size());
  const Span<Sums<N>> slots = slotBuffer.View();
  ParallelFor(executor, name, runs,
    [=] CF_KERNEL(Index run)
    {
      const Index end = Min((run + 1) * arity, count);
      for (Index k = run * arity; k < end;)
      {
        const int part = partOf[members.items[k]];
        Sums<N> sums{};
        for (const auto partEnd = Min<Index>(members.starts[part + 1], end); k < partEnd; ++k)
        {
          AddTo(sums, terms(members.items[k]));
        }
        slots[run + part] = sums;
      }
    });
  for (Index stride = 1; stride < runs; stride *= arity)
  {
    ParallelFor(executor, "Add up the runs", runs,
      [=] CF_KERNEL(Index run)
      {
        // Only the part that a run ends in can go on into the next.
        const int part = partOf[members.items[Min((run + 1) * arity, count) - 1]];
        const Index last = (members.starts[part + 1] - 1) / arity;
        if ((run - members.starts[part] / arity) % (stride * arity) == 0)
        {
          Sums<N> sums{};
          for (Index other = run; other <= last && other < run + stride * arity; other += stride)
          {
            AddTo(sums, slots[other + part]);
          }
          slots[run + part] = sums;
        }
      });
  }
  Buffer<Sums<N>> buffer = executor.template Allocate<Sums<N>>(parts.roots.Size());
  const Span<Sums<N>> totals = buffer.View();
  ParallelFor(executor, "Collect the sums", totals.Size(),
    [=] CF_KERNEL(Index part) { totals[part] = slots[members.starts[part] / arity + part]; });
  return buffer;
}

} // namespace cudafilters::curvature
