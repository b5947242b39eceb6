// The points that one fit works on, and the loop over all fits.
#pragma once

#include "Core/Batches.h"
#include "Curvature/RingSearch.h"

namespace cudafilters::curvature
{

/// The nodes that a RingSearch has found. All members describe those of the last call to Measure.
class Neighborhood
{
public:
  /// How many nodes the search has found: in all, and when it called MarkInner.
  struct Counts
  {
    std::uint8_t all;
    std::uint8_t inner;
  };

  CF_HOST_DEVICE Neighborhood(
    const GraphView& graph, ThreadScratch<int> ids, Counts counts, ThreadScratch<Float3> offsets)
    : graph_(graph)
    , ids_(ids)
    , offsets_(offsets)
    , counts_(counts)
  {
  }

  /// Takes in the inner nodes, with their offsets from `centre`.
  CF_HOST_DEVICE void MeasureInner(Double3 centre) { Measure(centre, counts_.inner); }

  /// Takes in the nodes that MeasureInner has not.
  CF_HOST_DEVICE void MeasureAll(Double3 centre) { Measure(centre, counts_.all); }

  CF_HOST_DEVICE int Count() const { return count_; }
  CF_HOST_DEVICE int Node(int k) const { return ids_[k]; }
  CF_HOST_DEVICE ThreadScratch<Float3> Offsets() const { return offsets_; }

  /// The squared distance of the farthest point.
  CF_HOST_DEVICE float MaxDistanceSquared() const { return maxDistanceSquared_; }

  /// The mean of the points' normals, which noise tilts less than it does the centre's.
  CF_HOST_DEVICE Float3 MeanNormal() const { return Normalized(normalSum_); }

  /// If all points lie in a narrow strip, such as a CAD cylinder's two rows, the highest polynomial
  /// degree across the strip that they determine; otherwise 0.
  CF_HOST_DEVICE int DegreeAcrossStrip() const
  {
    return maxBoundaryDistance_ < InteriorDistance ? maxBoundaryDistance_ + 1 : 0;
  }

  CF_HOST_DEVICE Float3 BoundaryTangent(int k) const { return graph_.boundaryTangents[ids_[k]]; }

private:
  CF_HOST_DEVICE void Measure(Double3 centre, int count)
  {
    for (int k = count_; k < count && maxBoundaryDistance_ < InteriorDistance; ++k)
    {
      maxBoundaryDistance_ = Max<int>(maxBoundaryDistance_, graph_.boundaryDistances[ids_[k]]);
    }
    ForEachLoaded(
      count_, count,
      [&](int k) {
        return std::array{ graph_.Offset(centre, ids_[k]), graph_.normals[ids_[k]] };
      },
      [&](int k, const std::array<Float3, 2>& offsetAndNormal)
      {
        const auto [offset, normal] = offsetAndNormal;
        offsets_[k] = offset;
        normalSum_ = normalSum_ + normal;
        maxDistanceSquared_ = Max(maxDistanceSquared_, Dot(offset, offset));
      });
    count_ = count;
  }

  GraphView graph_;
  ThreadScratch<int> ids_;
  ThreadScratch<Float3> offsets_;
  Counts counts_;
  Float3 normalSum_;
  float maxDistanceSquared_ = 0;
  int maxBoundaryDistance_ = 0;
  int count_ = 0;
};

/// The most fits whose nodes are kept at once, which bounds their memory.
inline constexpr Index MaxFitBatch = 400'000;

/// For each i below `count`, calls `search(i, ringSearch)` and then `fit(i, neighborhood)` with
/// what that has found. They are two kernels, since the search waits for memory and needs many
/// threads, and the fit needs many registers.
template <class Exec, class Search, class Fit>
void ForEachFit(
  Exec& executor, const char* name, GraphView graph, Index count, Search search, Fit fit)
{
  constexpr double readsPerFit = 1e4;
  const Index batch =
    Min(DivideRoundingUp(count, count / MaxFitBatch + 1), BatchSize(executor, readsPerFit));
  const ArraysOfThreads<int> idArrays(executor, batch, MaxFitPoints);
  const Buffer<Neighborhood::Counts> buffer =
    executor.template Allocate<Neighborhood::Counts>(batch);
  const Span<Neighborhood::Counts> counts = buffer.View();
  const auto ids = idArrays.View();
  InBatches(executor, count, readsPerFit,
    [&](Index start, Index total)
    {
      executor.Progress().Report(static_cast<double>(start) / static_cast<double>(count));
      for (Index first = start; first < start + total; first += batch)
      {
        const Index size = Min(batch, start + total - first);
        ParallelForWithScratch<int, RingSearch::Slots>(executor, "Search rings", size,
          [=] CF_KERNEL(Index i, ThreadScratch<int> slots)
          {
            RingSearch rings(graph, slots, ids[i]);
            search(static_cast<int>(first + i), rings);
            counts[i] = { static_cast<std::uint8_t>(rings.Count()),
              static_cast<std::uint8_t>(rings.InnerCount()) };
          });
        ParallelForWithScratch<Float3, MaxFitPoints>(executor, name, size,
          [=] CF_KERNEL(Index i, ThreadScratch<Float3> offsets)
          {
            Neighborhood neighborhood(graph, ids[i], counts[i], offsets);
            fit(static_cast<int>(first + i), neighborhood);
          });
      }
    });
}

} // namespace cudafilters::curvature
