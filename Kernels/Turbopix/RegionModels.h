// A region's model is its centroid and the mean μ of its features f. The models steer the Refined
// method.
#pragma once

#include "Turbopix/Accumulators.h"
#include "Turbopix/Features.h"

namespace cudafilters::turbopix
{

/// The models of all regions, for use in kernels. The sums are integers, so the order in which
/// threads add to them does not matter.
struct RegionModelsView
{
  Features features;
  Span<CentroidSums> centroidSums;
  Field<std::uint64_t> sums; ///< each region's feature sums, in two's complement
  Span<Float3> centroids;    ///< in pixel coordinates, as of the last UpdateModels
  Field<float> means;        ///< μ, as of the last UpdateModels

  CF_HOST_DEVICE Index Regions() const { return centroidSums.Size(); }

  /// Adds the pixels of `run` to the sums of region `id`, atomically. A `sign` of −1 removes them.
  CF_HOST_DEVICE void Add(int id, PixelRun run, Index sign = 1) const
  {
    centroidSums[id].Add(run, sign);
    for (int channel = 0; channel < features.channels; ++channel)
    {
      int sum = 0;
      for (Index pixel = run.first; pixel < run.End(); ++pixel)
      {
        sum += features(pixel, channel);
      }
      CentroidSums::AddTo(sums(id, channel), sign * sum);
    }
  }

  /// Recomputes a region's centroid and mean from its sums.
  CF_HOST_DEVICE void Update(Index id) const
  {
    centroids[id] = centroidSums[id].Centroid().As<float>();
    const double divisor = FixedPointScale * static_cast<double>(centroidSums[id].pixels);
    for (int channel = 0; channel < means.channels; ++channel)
    {
      const auto sum = static_cast<std::int64_t>(sums(id, channel));
      means(id, channel) = static_cast<float>(static_cast<double>(sum) / divisor);
    }
  }

  /// The squared distance |f − μ|² between a pixel's features and the mean of region `id`.
  CF_HOST_DEVICE float Dissimilarity(Index pixel, int id) const
  {
    float sum = 0;
    for (int channel = 0; channel < features.channels; ++channel)
    {
      const float difference = features.Value(pixel, channel) - means(id, channel);
      sum += difference * difference;
    }
    return sum;
  }
};

class RegionModels
{
public:
  RegionModels() = default;

  /// Allocates the models of `regions` regions that have no pixels yet.
  template <class Exec>
  RegionModels(Exec& executor, Features features, Index regions)
  {
    // The models are made many times in a run, so their four arrays share one allocation.
    const Index values = regions * features.channels;
    storage_ = executor.template AllocateZeroed<std::byte>(
      regions * Index{ sizeof(CentroidSums) + sizeof(Float3) } +
      values * Index{ sizeof(std::uint64_t) + sizeof(float) });
    auto* centroidSums = reinterpret_cast<CentroidSums*>(storage_.View().Data());
    auto* sums = reinterpret_cast<std::uint64_t*>(centroidSums + regions);
    auto* centroids = reinterpret_cast<Float3*>(sums + values);
    auto* means = reinterpret_cast<float*>(centroids + regions);
    view_ = { features, { centroidSums, regions }, { { sums, values }, features.channels },
      { centroids, regions }, { { means, values }, features.channels } };
  }

  RegionModelsView View() const { return view_; }

private:
  Buffer<std::byte> storage_;
  RegionModelsView view_;
};

template <class Exec>
void UpdateModels(Exec& executor, RegionModelsView models)
{
  ParallelFor(
    executor, "Update models", models.Regions(), [=] CF_KERNEL(Index id) { models.Update(id); });
}

/// Computes the models of the regions in `ids`. That of a region without pixels is NaN.
template <class Exec>
RegionModels FitModels(
  Exec& executor, const Lattice& lattice, Features features, Span<const int> ids, Index regions)
{
  RegionModels models(executor, features, regions);
  const RegionModelsView view = models.View();
  ForEachRun(executor, "Sum models", lattice, ids,
    [=] CF_KERNEL(int id, PixelRun run) { view.Add(id, run); });
  UpdateModels(executor, view);
  return models;
}

/// For each region, the pixel p with the least `score(|p − centroid|², |f − μ|²)`.
template <class Exec, class Score>
Buffer<ArgMin> FindBestPixels(
  Exec& executor, Lattice lattice, RegionModelsView models, Span<const int> ids, Score score)
{
  Buffer<ArgMin> buffer = executor.template AllocateZeroed<ArgMin>(models.Regions());
  const Span<ArgMin> best = buffer.View();
  ForEachRun(executor, "Find best pixels", lattice, ids,
    [=] CF_KERNEL(int id, PixelRun run)
    {
      ArgMin own;
      for (Index pixel = run.first; pixel < run.End(); ++pixel)
      {
        own.Consider(score(lattice.DistanceSquared(run.CoordinatesOf(pixel), models.centroids[id]),
                       models.Dissimilarity(pixel, id)),
          pixel);
      }
      best[id].Merge(own);
    });
  return buffer;
}

} // namespace cudafilters::turbopix
