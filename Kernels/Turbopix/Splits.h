// Starts new regions: in objects that no seed has hit, such as thin ones, and in the largest
// regions.
#pragma once

#include "Turbopix/RegionModels.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace cudafilters::turbopix
{

/// The most regions to add for missed objects, as a fraction of the number of regions.
inline constexpr double MaxMissedObjectFraction = 0.04;

/// A pixel lies in a missed object if it and its face neighbours are all in one region, and if it
/// and three of them, or all that it has, have a weighted |f − μ|² above the threshold.
inline constexpr float MissedObjectThreshold = 200;
inline constexpr int MissedObjectNeighbours = 3;

/// Makes each of the pixels a new region, with ids from `regions` on. Returns the new number of
/// regions.
template <class Exec>
Index StartRegions(Exec& executor, Span<const ArgMin> pixelsOnHost, Index regions, Span<int> ids)
{
  const Buffer<const ArgMin> uploaded = ToBackend(executor, pixelsOnHost);
  const Span<const ArgMin> pixels = uploaded.View();
  ParallelFor(executor, "Start regions", pixels.Size(),
    [=] CF_KERNEL(Index k) { ids[pixels[k].Candidate()] = static_cast<int>(regions + k); });
  return regions + pixels.Size();
}

/// For each region, the pixel of a missed object that differs most from the region's mean, if any.
template <class Exec>
std::vector<ArgMin> FindMissedObjects(Exec& executor, Lattice lattice, RegionModelsView models,
  float featureWeight, Span<const int> ids)
{
  const Buffer<ArgMin> buffer = executor.template AllocateZeroed<ArgMin>(models.Regions());
  const Span<ArgMin> missed = buffer.View();
  const float threshold = MissedObjectThreshold / featureWeight;
  ParallelFor(executor, "Find missed objects", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const int id = ids[lattice(at)];
      float dissimilarity = id >= 0 ? models.Dissimilarity(lattice(at), id) : 0;
      if (dissimilarity <= threshold)
      {
        return;
      }
      bool isInside = true;
      int neighbours = 0;
      int distinct = 0;
      lattice.ForEachFaceNeighbour(at,
        [&](Index other)
        {
          isInside = isInside && ids[other] == id;
          ++neighbours;
          if (const float its = models.Dissimilarity(other, id); its > threshold)
          {
            ++distinct;
            dissimilarity = Min(dissimilarity, its);
          }
        });
      if (isInside && distinct >= Min(neighbours, MissedObjectNeighbours))
      {
        ArgMin candidate;
        candidate.Consider(~BitsOf(dissimilarity), lattice(at));
        missed[id].Merge(candidate);
      }
    });
  return ReadAll(executor, missed);
}

/// Starts a region in each of the most distinct missed objects, as long as there are fewer than
/// `maxRegions`. Returns the new number of regions.
template <class Exec>
Index SeedMissedObjects(Exec& executor, const Lattice& lattice, RegionModelsView models,
  float featureWeight, Index maxRegions, Span<int> ids)
{
  std::vector<ArgMin> candidates = FindMissedObjects(executor, lattice, models, featureWeight, ids);
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(),
                     [](ArgMin candidate) { return !candidate.Exists(); }),
    candidates.end());
  const Index regions = models.Regions();
  const Index added = Min(Clamp<Index>(maxRegions - regions, 0, SpanOf(candidates).Size()),
    static_cast<Index>(MaxMissedObjectFraction * static_cast<double>(regions)));
  std::partial_sort(
    candidates.begin(), candidates.begin() + added, candidates.end(), ArgMin::IsBetter);
  return StartRegions(executor, SpanOf(candidates).Slice(0, added), regions, ids);
}

/// Starts a region inside each of the `maxAdded` largest regions, at a pixel that is far from the
/// centroid but close to the mean. Returns the new number of regions.
template <class Exec>
Index SplitLargest(Exec& executor, Lattice lattice, RegionModelsView models, float featureWeight,
  Index maxAdded, Span<int> ids)
{
  const Buffer<ArgMin> farPixels = FindBestPixels(executor, lattice, models, ids,
    [=] CF_KERNEL(float distanceSquared, float dissimilarity) -> std::uint32_t
    { return ~BitsOf(distanceSquared / (1 + featureWeight * dissimilarity)); });
  const std::vector<ArgMin> all = ReadAll(executor, farPixels.View());
  const std::vector<CentroidSums> centroidSums = ReadAll(executor, models.centroidSums);
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](std::size_t a, std::size_t b) { return centroidSums[a].pixels > centroidSums[b].pixels; });
  std::vector<ArgMin> chosen;
  for (const std::size_t id : order)
  {
    if (SpanOf(chosen).Size() < maxAdded && centroidSums[id].pixels > 1)
    {
      chosen.push_back(all[id]);
    }
  }
  return StartRegions(executor, SpanOf(chosen), models.Regions(), ids);
}

} // namespace cudafilters::turbopix
