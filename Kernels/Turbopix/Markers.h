// Markers are the labels that a user has given to a few pixels. No region may hold two different
// ones.
#pragma once

#include "Core/ScratchArray.h"
#include "Turbopix/Components.h"
#include "Turbopix/Growth.h"
#include "Turbopix/Summary.h"

#include <algorithm>
#include <limits>

namespace cudafilters::turbopix
{

/// Stands for a value that is no marker: one that is negative, too large or not whole.
inline constexpr int BadMarker = -1;

struct ToMarker
{
  template <class T>
  CF_HOST_DEVICE int operator()(T stored) const
  {
    const auto value = static_cast<double>(stored);
    if (value >= 0 && value < std::numeric_limits<int>::max() && value == std::floor(value))
    {
      return static_cast<int>(value);
    }
    return std::isnan(value) ? NoMarker : BadMarker;
  }
};

/// Each pixel's marker, from an array of any type. An empty array gives none.
template <class Exec>
Buffer<int> ReadMarkers(Exec& executor, const ArrayView& array)
{
  if (array.Empty())
  {
    return {};
  }
  Buffer<int> markers = executor.template Allocate<int>(array.Size());
  std::visit(
    [&](auto* first)
    {
      ConvertToBackend<Pointee<decltype(first)>>(
        executor, markers.View(), array, ArrayWindow(array), ToMarker());
    },
    array.data);
  return markers;
}

/// The least and the greatest marker in each region; both are NoMarker if it has none. Throws an
/// Error if a region holds a BadMarker.
template <class Exec>
std::vector<Range> MarkerRanges(
  Exec& executor, Span<const int> markers, Span<const int> ids, Index regions)
{
  const Buffer<Extremes> buffer = executor.template AllocateZeroed<Extremes>(regions);
  const Span<Extremes> extremes = buffer.View();
  ParallelFor(executor, "Find markers", ids.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      if (markers[pixel] != NoMarker && ids[pixel] != Masked)
      {
        Extremes own;
        own.Add(markers[pixel]);
        extremes[ids[pixel]].Merge(own);
      }
    });
  std::vector<Range> ranges;
  for (const Extremes& own : ReadAll(executor, extremes))
  {
    Require(ranges.emplace_back(own.AsRange()).low != BadMarker,
      "A marker is negative, too large or not a whole number. Give the marked pixels labels from 1 "
      "on, and the others 0.");
  }
  return ranges;
}

/// Divides each superpixel that holds several different markers among them, by growing a region
/// from each of its marked pixels. Returns the new number of superpixels.
template <int Dim, class Exec>
int SeparateMarkers(Exec& executor, const Lattice& lattice, Features features,
  Span<const int> markers, Span<int> ids, int count)
{
  const std::vector<Range> onHost = MarkerRanges(executor, markers, ids, count);
  if (std::all_of(onHost.begin(), onHost.end(), [](Range range) { return range.Width() == 0; }))
  {
    return count;
  }
  const Buffer<const Range> uploaded = ToBackend(executor, SpanOf(onHost));
  const Span<const Range> ranges = uploaded.View();
  const Buffer<int> ownerBuffer = executor.template Allocate<int>(ids.Size());
  const Span<int> owners = ownerBuffer.View();
  ParallelFor(executor, "Find disputed pixels", ids.Size(),
    [=] CF_KERNEL(Index pixel) {
      owners[pixel] = ids[pixel] != Masked && ranges[ids[pixel]].Width() > 0 ? Unassigned : Masked;
    });
  const Selection marked = Select(executor, "Find marked pixels", ids.Size(),
    [=] CF_KERNEL(Index pixel) -> bool
    { return owners[pixel] == Unassigned && markers[pixel] != NoMarker; });
  const Span<const int> seeds = marked.indices.View();
  PlantSeeds(executor, seeds, owners);
  const RegionModels models = FitModels(executor, lattice, features, owners, seeds.Size());
  Grow<Dim>(executor, lattice, models.View(), SlownessWeight, GrowthClock(lattice, 1), owners);
  return NumberComponents(
    executor, lattice,
    [=] CF_KERNEL(Index pixel) -> Index
    {
      const int marker = owners[pixel] >= 0 ? markers[seeds[owners[pixel]]] : NoMarker;
      return ids[pixel] * (Index{ 1 } << 32U) + marker;
    },
    ids);
}

} // namespace cudafilters::turbopix
