// The Refined method: growth from seeds as in TurboPixels, but steered by each region's mean.
#pragma once

#include "Turbopix/Growth.h"
#include "Turbopix/Merge.h"
#include "Turbopix/Seeds.h"
#include "Turbopix/Strays.h"
#include "Turbopix/Sweeps.h"

namespace cudafilters::turbopix
{

inline constexpr int Rounds = 3;
inline constexpr int Sweeps = 10;

/// Shading changes the lightness within an object, and seldom its colour.
inline constexpr float RefinedChromaWeight = 3;

/// The slowness is 1 + |f − μ|² times this.
inline constexpr float Drag = 0.25F;

/// A region under this share of the mean size joins a neighbour.
inline constexpr double TinyShare = 0.1;

/// Of regions that are their seeds alone.
template <class Exec>
Models ModelsOfSeeds(Exec& executor, Lattice lattice, Features features, Span<const int> seeds)
{
  Models models(executor, features, seeds.Size());
  const ModelsView view = models.View();
  ParallelFor(executor, "Model seeds", seeds.Size(), [=] CF_KERNEL(Index id)
    { view.Add(static_cast<int>(id), { lattice.At(seeds[id]), seeds[id], 1 }); });
  UpdateModels(executor, view);
  return models;
}

/// Each region's pixel with the least |p − centroid|² + |f − μ|².
template <class Exec>
Buffer<int> Reseed(
  Exec& executor, Lattice lattice, ModelsView models, float contrastWeight, Span<const int> ids)
{
  Buffer<int> seedBuffer = executor.template Allocate<int>(models.Regions());
  const Span<int> seeds = seedBuffer.View();
  const Buffer<Best> buffer = executor.template AllocateZeroed<Best>(seeds.Size());
  const Span<Best> best = buffer.View();
  ForEachRun(executor, "Reseed", lattice, ids,
    [=] CF_KERNEL(int id, Stretch run)
    {
      Best own;
      for (Index pixel = run.first; pixel < run.End(); ++pixel)
      {
        own.Consider(BitsOf(lattice.DistanceSquared(run.At(pixel), models.centroids[id]) +
                       contrastWeight * models.Contrast(pixel, id)),
          pixel);
      }
      best[id].Merge(own);
    });
  ParallelFor(executor, "Move seeds", seeds.Size(),
    [=] CF_KERNEL(Index id) { seeds[id] = best[id].Candidate(); });
  return seedBuffer;
}

template <class Exec>
Buffer<int> SeedSmoothPixels(Exec& executor, Domain domain, Features features, int count)
{
  const std::vector<int> seeds = PlaceSeeds(executor, domain, count,
    [=] CF_KERNEL(Int3 at) -> float { return features.GradientSquared(domain, at); });
  Buffer<int> buffer = executor.template Allocate<int>(SpanOf(seeds).Size());
  executor.UploadTo(buffer.View(), SpanOf(seeds));
  return buffer;
}

/// Writes each pixel's id, and returns their number.
template <int Axes, class Exec>
int SegmentRefined(Exec& executor, const Domain& domain, Features features,
  const Parameters& parameters, double cellSize, Span<int> ids)
{
  const auto contrastWeight = static_cast<float>(std::pow(parameters.compactness, -2));
  Buffer<int> seeds = SeedSmoothPixels(executor, domain, features, parameters.count);
  Models models = ModelsOfSeeds(executor, domain, features, seeds.View());
  for (int round = 0; round < Rounds; ++round)
  {
    executor.Progress(0.6 * round / Rounds);
    if (round == 1)
    {
      const Index regions = SplitOffStrays(executor, domain, models.View(), contrastWeight, ids);
      models = FitModels(executor, domain, features, ids, regions);
    }
    if (round > 0)
    {
      seeds = Reseed(executor, domain, models.View(), contrastWeight, ids);
    }
    Grow<Axes>(executor, domain, models.View(), Drag * contrastWeight, Clock(domain, cellSize),
      seeds.View(), ids);
    models = FitModels(executor, domain, features, ids, seeds.Size());
  }

  const Sweeper<Axes> sweeper(domain, models.View(), contrastWeight, cellSize, ids);
  for (int sweep = 0; sweep < Sweeps; ++sweep)
  {
    executor.Progress(0.6 + 0.4 * sweep / Sweeps);
    Sweep(executor, domain.size, sweeper);
    UpdateModels(executor, models.View());
  }
  const double meanSize = static_cast<double>(domain.keptPixels) / parameters.count;
  return MergeTiny(executor, domain, std::move(models), ids,
    static_cast<std::uint64_t>(std::ceil(TinyShare * meanSize)));
}

} // namespace cudafilters::turbopix
