// Connected components of an image, by union-find.
#pragma once

#include "Core/DisjointSets.h"
#include "Core/Selection.h"
#include "Turbopix/Lattice.h"

namespace cudafilters::turbopix
{

/// Gives each pixel the index of the first pixel of its component. Face neighbours are connected if
/// `keyOf(pixel)` is the same for both. A pixel with a negative key gets Masked.
template <class Exec, class KeyOf>
void FindRoots(Exec& executor, Lattice lattice, KeyOf keyOf, Span<int> roots)
{
  const DisjointSets sets{ roots };
  ParallelFor(executor, "Start components", roots.Size(),
    [=] CF_KERNEL(Index pixel)
    { roots[pixel] = keyOf(pixel) >= 0 ? static_cast<int>(pixel) : Masked; });
  ParallelFor(executor, "Join components", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = lattice(at);
      const Index key = keyOf(pixel);
      const bool continuesRow = at.x > 0 && keyOf(pixel - 1) == key;
      for (int axis = 0; axis < 3 && key >= 0; ++axis)
      {
        // If both rows also have this key at x − 1, they are already united there.
        const Index other = pixel - lattice.Stride(axis);
        if (at[axis] > 0 && keyOf(other) == key &&
          !(axis > 0 && continuesRow && keyOf(other - 1) == key))
        {
          sets.Unite(static_cast<int>(pixel), static_cast<int>(other));
        }
      }
    });
  ParallelFor(executor, "Name components", roots.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      if (keyOf(pixel) >= 0)
      {
        AtomicStore(roots[pixel], sets.Find(static_cast<int>(pixel)));
      }
    });
}

/// Numbers the components that FindRoots finds, from 0, and returns how many there are. `keyOf` may
/// read `ids`.
template <class Exec, class KeyOf>
int NumberComponents(Exec& executor, const Lattice& lattice, KeyOf keyOf, Span<int> ids)
{
  const Buffer<int> buffer = executor.template Allocate<int>(ids.Size());
  const Span<int> roots = buffer.View();
  FindRoots(executor, lattice, keyOf, roots);
  const Selection firstPixels = Select(executor, "Find roots", roots.Size(),
    [=] CF_KERNEL(Index pixel) -> bool { return roots[pixel] == pixel; });
  const Span<const int> numbers = firstPixels.ranks.View();
  ParallelFor(executor, "Number components", ids.Size(),
    [=] CF_KERNEL(Index pixel)
    { ids[pixel] = roots[pixel] == Masked ? Masked : numbers[roots[pixel]]; });
  return static_cast<int>(firstPixels.indices.Size());
}

} // namespace cudafilters::turbopix
