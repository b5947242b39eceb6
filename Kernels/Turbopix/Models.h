// Each region's centroid and mean features μ, which steer the Refined method.
#pragma once

#include "Turbopix/Features.h"
#include "Turbopix/Tallies.h"

namespace cudafilters::turbopix
{

/// The sums are integers, so the order in which threads add to them does not matter.
struct ModelsView
{
  Features features;
  Span<Extent> extents;
  Field<std::uint64_t> sums; ///< of the features, in two's complement
  Span<Float3> centroids;    ///< as of the last update, like the means
  Field<float> means;

  CF_HOST_DEVICE Index Regions() const { return extents.Size(); }

  /// Any number of threads may do this at once. A sign of −1 takes the pixels away.
  CF_HOST_DEVICE void Add(int id, Stretch run, Index sign = 1) const
  {
    extents[id].Add(run, sign);
    for (int channel = 0; channel < features.channels; ++channel)
    {
      int sum = 0;
      for (Index pixel = run.first; pixel < run.End(); ++pixel)
      {
        sum += features(pixel, channel);
      }
      Extent::AddTo(sums(id, channel), sign * sum);
    }
  }

  /// |f − μ|².
  CF_HOST_DEVICE float Contrast(Index pixel, int id) const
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

class Models
{
public:
  /// Of regions without pixels.
  template <class Exec>
  Models(Exec& executor, Features features, Index regions)
    : features_(features)
    , extents_(executor.template AllocateZeroed<Extent>(regions))
    , sums_(executor.template AllocateZeroed<std::uint64_t>(regions * features.channels))
    , centroids_(executor.template Allocate<Float3>(regions))
    , means_(executor.template Allocate<float>(regions * features.channels))
  {
  }

  ModelsView View() const
  {
    return { features_, extents_.View(), { sums_.View(), features_.channels }, centroids_.View(),
      { means_.View(), features_.channels } };
  }

private:
  Features features_;
  Buffer<Extent> extents_;
  Buffer<std::uint64_t> sums_;
  Buffer<Float3> centroids_;
  Buffer<float> means_;
};

/// Brings the centroids and means up to the sums.
template <class Exec>
void UpdateModels(Exec& executor, ModelsView models)
{
  ParallelFor(executor, "Update models", models.Regions(),
    [=] CF_KERNEL(Index id)
    {
      models.centroids[id] = models.extents[id].Centroid().template As<float>();
      const double steps = FeatureSteps * static_cast<double>(models.extents[id].pixels);
      for (int channel = 0; channel < models.means.channels; ++channel)
      {
        const auto sum = static_cast<std::int64_t>(models.sums(id, channel));
        models.means(id, channel) = static_cast<float>(static_cast<double>(sum) / steps);
      }
    });
}

/// Every region must have a pixel.
template <class Exec>
Models FitModels(
  Exec& executor, const Lattice& lattice, Features features, Span<const int> ids, Index regions)
{
  Models models(executor, features, regions);
  const ModelsView view = models.View();
  ForEachRun(executor, "Sum models", lattice, ids,
    [=] CF_KERNEL(int id, Stretch run) { view.Add(id, run); });
  UpdateModels(executor, view);
  return models;
}

/// Each region's pixel with the least `rank(|p − centroid|², |f − μ|²)`.
template <class Exec, class Rank>
Buffer<Best> BestPixels(
  Exec& executor, Lattice lattice, ModelsView models, Span<const int> ids, Rank rank)
{
  Buffer<Best> buffer = executor.template AllocateZeroed<Best>(models.Regions());
  const Span<Best> best = buffer.View();
  ForEachRun(executor, "Find best pixels", lattice, ids,
    [=] CF_KERNEL(int id, Stretch run)
    {
      Best own;
      for (Index pixel = run.first; pixel < run.End(); ++pixel)
      {
        own.Consider(rank(lattice.DistanceSquared(run.At(pixel), models.centroids[id]),
                       models.Contrast(pixel, id)),
          pixel);
      }
      best[id].Merge(own);
    });
  return buffer;
}

} // namespace cudafilters::turbopix
