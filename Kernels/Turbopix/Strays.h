// Finds objects that no seed has hit, such as thin ones, and starts regions in them.
#pragma once

#include "Turbopix/Models.h"

#include <algorithm>
#include <vector>

namespace cudafilters::turbopix
{

/// Regions are added up to this share of their number.
inline constexpr double MostStraysShare = 0.04;

/// A pixel is a stray if it and its face neighbours all have an |f − μ|² above this.
inline constexpr float LeastStrayContrast = 200;

/// Each region's most striking stray.
template <class Exec>
std::vector<Best> FindStrays(
  Exec& executor, Lattice lattice, ModelsView models, float contrastWeight, Span<const int> ids)
{
  const Buffer<Best> buffer = executor.template AllocateZeroed<Best>(models.Regions());
  const Span<Best> strays = buffer.View();
  const float least = LeastStrayContrast / contrastWeight;
  ParallelFor(executor, "Find strays", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const int id = ids[lattice(at)];
      float contrast = id >= 0 ? models.Contrast(lattice(at), id) : 0;
      if (contrast > least)
      {
        lattice.ForEachFaceNeighbour(at, [&](Index other)
          { contrast = ids[other] == id ? Min(contrast, models.Contrast(other, id)) : 0; });
      }
      if (contrast > least)
      {
        Best stray;
        stray.Consider(~BitsOf(contrast), lattice(at));
        strays[id].Merge(stray);
      }
    });
  return executor.ReadAll(strays);
}

/// Gives the most striking strays new ids, and returns the number of ids.
template <class Exec>
Index SplitOffStrays(
  Exec& executor, const Lattice& lattice, ModelsView models, float contrastWeight, Span<int> ids)
{
  std::vector<Best> host = FindStrays(executor, lattice, models, contrastWeight, ids);
  host.erase(std::remove_if(host.begin(), host.end(), [](Best stray) { return !stray.Exists(); }),
    host.end());
  const Index regions = models.Regions();
  const Index added =
    Min(SpanOf(host).Size(), static_cast<Index>(MostStraysShare * static_cast<double>(regions)));
  std::partial_sort(host.begin(), host.begin() + added, host.end(), Best::Beats);

  const Buffer<const Best> uploaded = executor.Upload(SpanOf(host).Slice(0, added));
  const Span<const Best> strays = uploaded.View();
  ParallelFor(executor, "Split off strays", added,
    [=] CF_KERNEL(Index k) { ids[strays[k].Candidate()] = static_cast<int>(regions + k); });
  return regions + added;
}

} // namespace cudafilters::turbopix
