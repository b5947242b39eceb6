// Merges regions that have ended up tiny into a neighbour.
#pragma once

#include "Core/Algorithms.h"
#include "Core/DisjointSets.h"
#include "Turbopix/RegionModels.h"

#include <algorithm>
#include <vector>

namespace cudafilters::turbopix
{

/// For each region of fewer than `minSize` pixels, the neighbour whose mean is nearest its own.
template <class Exec>
Buffer<ArgMin> ChooseMergeTargets(Exec& executor, Lattice lattice, RegionModelsView models,
  Span<const int> ids, std::uint64_t minSize)
{
  Buffer<ArgMin> buffer = executor.template AllocateZeroed<ArgMin>(models.Regions());
  const Span<ArgMin> targets = buffer.View();
  ParallelFor(executor, "Choose merge targets", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const int id = ids[lattice(at)];
      if (id < 0 || models.centroidSums[id].pixels >= minSize)
      {
        return;
      }
      ArgMin target;
      lattice.ForEachFaceNeighbour(at,
        [&](Index neighbour)
        {
          const int other = ids[neighbour];
          if (other >= 0 && other != id)
          {
            float dissimilarity = 0;
            for (int channel = 0; channel < models.means.channels; ++channel)
            {
              const float difference = models.means(id, channel) - models.means(other, channel);
              dissimilarity += difference * difference;
            }
            target.Consider(BitsOf(dissimilarity), other);
          }
        });
      targets[id].Merge(target);
    });
  return buffer;
}

/// Merges each region that has a target into it, drops those without pixels, and closes the gaps in
/// the ids. Returns the number of regions left.
template <class Exec>
int MergeIntoTargets(
  Exec& executor, Span<const CentroidSums> sums, Span<const ArgMin> targets, Span<int> ids)
{
  const Index regions = targets.Size();
  const Buffer<int> buffer = executor.template AllocateZeroed<int>(2 * regions + 1);
  const DisjointSets sets{ buffer.View().Slice(0, regions) };
  const Span<int> numbers = buffer.View().Slice(regions, regions + 1);
  ParallelFor(executor, "Start groups", regions,
    [=] CF_KERNEL(Index id) { sets.parents[id] = static_cast<int>(id); });
  ParallelFor(executor, "Merge into targets", regions,
    [=] CF_KERNEL(Index id)
    {
      if (targets[id].Exists())
      {
        sets.Unite(static_cast<int>(id), targets[id].Candidate());
      }
    });
  ParallelFor(executor, "Name groups", regions,
    [=] CF_KERNEL(Index id)
    {
      const int root = sets.Find(static_cast<int>(id));
      AtomicStore(sets.parents[id], root);
      numbers[id] = root == id && sums[id].pixels > 0 ? 1 : 0;
    });
  ExclusiveScan(executor, numbers);
  const int left = ReadValue(executor, numbers, regions);
  ParallelFor(executor, "Renumber", left < regions ? ids.Size() : 0,
    [=] CF_KERNEL(Index pixel)
    {
      if (ids[pixel] >= 0)
      {
        ids[pixel] = numbers[sets.parents[ids[pixel]]];
      }
    });
  return left;
}

/// `minSize`, lowered if necessary so that at most `maxMerged` regions are smaller than it.
inline std::uint64_t LimitMinSize(
  Executor& executor, const RegionModelsView& models, std::uint64_t minSize, Index maxMerged)
{
  std::vector<CentroidSums> centroidSums = ReadAll(executor, models.centroidSums);
  const auto nth = centroidSums.begin() + Clamp<Index>(maxMerged, 0, models.Regions() - 1);
  std::nth_element(centroidSums.begin(), nth, centroidSums.end(),
    [](const CentroidSums& a, const CentroidSums& b) { return a.pixels < b.pixels; });
  return Min(minSize, nth->pixels);
}

/// Merges regions until only those that fill a whole island have fewer than `minSize` pixels.
template <class Exec>
void MergeTinyRegions(Exec& executor, const Lattice& lattice, RegionModels& models, Span<int> ids,
  std::uint64_t minSize)
{
  while (true)
  {
    const RegionModelsView view = models.View();
    const Buffer<ArgMin> targets = ChooseMergeTargets(executor, lattice, view, ids, minSize);
    const int left = MergeIntoTargets(executor, view.centroidSums, targets.View(), ids);
    if (left == view.Regions())
    {
      return;
    }
    models = FitModels(executor, lattice, view.features, ids, left);
  }
}

} // namespace cudafilters::turbopix
