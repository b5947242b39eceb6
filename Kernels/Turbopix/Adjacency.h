// Finds the borders between regions: for each pair, the faces that they share and the contrast
// across those.
#pragma once

#include "Core/Hash.h"
#include "Core/Selection.h"
#include "Turbopix/Features.h"
#include "Turbopix/Runs.h"
#include "Turbopix/Summary.h"

namespace cudafilters::turbopix
{

/// Contrasts are summed as integers, after multiplying by this.
inline constexpr float ContrastScale = 1024;

/// Sums over the faces between one pair of regions. Zeroed memory holds no pair.
struct BorderSums
{
  std::uint64_t pair = 0; ///< the lower id in the upper bits, and the higher one below it
  std::uint64_t faces = 0;
  std::uint64_t contrast = 0;
};

/// A hash table of BorderSums with linear probing, to which any number of threads may add at once.
struct BorderTable
{
  Span<BorderSums> slots; ///< a power of two
  Span<int> isFull;       ///< a flag that is set if a pair has found no slot

  CF_HOST_DEVICE void Add(const BorderSums& terms) const
  {
    constexpr int maxProbes = 128;
    const std::uint64_t hash = MixBits(terms.pair);
    for (int probe = 0; probe < maxProbes; ++probe)
    {
      BorderSums& slot = slots[static_cast<Index>((hash + probe) & (slots.Size() - 1))];
      std::uint64_t held = AtomicLoad(slot.pair);
      held = held == 0 ? AtomicCompareExchange(slot.pair, held, terms.pair) : held;
      if (held == 0 || held == terms.pair)
      {
        AtomicAdd(slot.faces, terms.faces);
        AtomicAdd(slot.contrast, terms.contrast);
        return;
      }
    }
    AtomicSetFlag(isFull[0]);
  }
};

/// The regions whose borders are wanted.
struct LabelledFeatures
{
  Lattice lattice;
  Features features;
  Span<const int> ids;
  int idBits; ///< how many bits hold any id
  /// A pixel's faces towards lower coordinates count unless it is Masked in these.
  Span<const int> ownIds;
};

/// A thread joins consecutive faces of one pair along its row, and so saves most of the atomics.
template <class Exec>
void SumBorders(Exec& executor, LabelledFeatures image, BorderTable table)
{
  const RowChunks chunks(image.lattice);
  ParallelFor(executor, "Sum borders", chunks.Size(),
    [=] CF_KERNEL(Index index)
    {
      const PixelRun chunk = chunks[index];
      for (int axis = 0; axis < image.lattice.Dimensionality(); ++axis)
      {
        BorderSums run;
        for (Index pixel = chunk.first; pixel < chunk.End(); ++pixel)
        {
          const Index other =
            pixel - (chunk.CoordinatesOf(pixel)[axis] > 0 ? image.lattice.Stride(axis) : 0);
          const int low = Min(image.ids[pixel], image.ids[other]);
          const int high = Max(image.ids[pixel], image.ids[other]);
          if (low == high || low == Masked || image.ownIds[pixel] == Masked)
          {
            continue;
          }
          const std::uint64_t pair =
            static_cast<std::uint64_t>(low) << image.idBits | static_cast<std::uint64_t>(high);
          if (pair != run.pair && run.faces > 0)
          {
            table.Add(run);
            run = {};
          }
          run.pair = pair;
          ++run.faces;
          run.contrast += static_cast<std::uint64_t>(
            ContrastScale * std::sqrt(image.features.DistanceSquared(pixel, other)));
        }
        if (run.faces > 0)
        {
          table.Add(run);
        }
      }
    });
}

template <class Exec>
std::vector<Border> SortedBorders(Exec& executor, Span<const BorderSums> slots, int idBits)
{
  Buffer<int> order = Select(executor, "Find borders", slots.Size(),
    [=] CF_KERNEL(Index slot) -> bool {
      return slots[slot].pair != 0;
    }).indices;
  Buffer<std::uint64_t> keys = executor.template Allocate<std::uint64_t>(order.Size());
  const Span<std::uint64_t> pairs = keys.View();
  const Span<const int> unsorted = order.View();
  ParallelFor(executor, "List pairs", pairs.Size(),
    [=] CF_KERNEL(Index k) { pairs[k] = slots[unsorted[k]].pair; });
  SortByKey(executor, keys, order, 2 * idBits);

  const Buffer<Border> buffer = executor.template Allocate<Border>(order.Size());
  const Span<Border> borders = buffer.View();
  const Span<const int> sorted = order.View();
  ParallelFor(executor, "Write borders", borders.Size(),
    [=] CF_KERNEL(Index k)
    {
      const BorderSums sums = slots[sorted[k]];
      borders[k] = { static_cast<int>(sums.pair >> idBits),
        static_cast<int>(sums.pair & ((std::uint64_t{ 1 } << idBits) - 1)),
        static_cast<Index>(sums.faces), static_cast<double>(sums.contrast) / ContrastScale };
    });
  return ReadAll(executor, borders);
}

/// The borders of about `regions` regions, in the order of Summary::borders.
template <class Exec>
std::vector<Border> FindBorders(Exec& executor, const LabelledFeatures& image, Index regions)
{
  // A plane has at most three borders for each region, and a volume as a rule seven or eight.
  const Index slotsPerRegion = image.lattice.IsVolume() ? 16 : 6;
  for (int bits = BitsToHold(slotsPerRegion * regions);; bits += 2)
  {
    const auto slots = executor.template AllocateZeroed<BorderSums>(Index{ 1 } << bits);
    const Buffer<int> isFull = executor.template AllocateZeroed<int>(1);
    SumBorders(executor, image, { slots.View(), isFull.View() });
    if (ReadValue(executor, isFull.View()) == 0)
    {
      return SortedBorders(executor, slots.View(), image.idBits);
    }
  }
}

} // namespace cudafilters::turbopix
