// The Refined method: growth from seeds as in TurboPixels, but steered by each region's mean.
//
// The regions grow on the coarsest level of a pyramid. Each finer level takes them over and refines
// their borders, so the number of steps does not depend on a superpixel's size.
#pragma once

#include "Turbopix/BorderRefinement.h"
#include "Turbopix/Growth.h"
#include "Turbopix/Merge.h"
#include "Turbopix/Pyramid.h"
#include "Turbopix/Seeds.h"
#include "Turbopix/Settings.h"
#include "Turbopix/Splits.h"

namespace cudafilters::turbopix
{

/// How much work the method does at each stage.
struct Effort
{
  int growthRounds;
  int coarsestSweeps;
  int middleSweeps;
  int finestSweeps; ///< unless the finest level is also the coarsest

  /// Superpixels that are only a few pixels wide settle sooner.
  static Effort For(double cellSize)
  {
    constexpr double smallCell = 8;
    return cellSize < smallCell ? Effort{ 2, 5, 0, 0 } : Effort{ 3, 10, 3, 4 };
  }
};

/// A region smaller than this fraction of the mean size is merged into a neighbour.
inline constexpr double MinSizeFraction = 0.1;

/// If merging leaves fewer regions than this fraction of the seeds, the largest regions are split
/// to make up for the loss.
inline constexpr double MinRegionsFraction = 0.92;
/// How many times the largest regions may be split. The last time, some tiny regions stay unmerged.
inline constexpr int MaxSplitRounds = 3;

/// The next round's seeds: each region's pixel p with the least |p − centroid|² + `featureWeight`
/// |f − μ|². A region without pixels gets NoSeed.
template <class Exec>
Buffer<int> Reseed(Exec& executor, Lattice lattice, RegionModelsView models, float featureWeight,
  Span<const int> ids)
{
  Buffer<int> seedBuffer = executor.template Allocate<int>(models.Regions());
  const Span<int> seeds = seedBuffer.View();
  const Buffer<ArgMin> buffer = FindBestPixels(executor, lattice, models, ids,
    [=] CF_KERNEL(float distanceSquared, float dissimilarity) -> std::uint32_t
    { return BitsOf(distanceSquared + featureWeight * dissimilarity); });
  const Span<const ArgMin> best = buffer.View();
  ParallelFor(executor, "Move seeds", seeds.Size(),
    [=] CF_KERNEL(Index id) { seeds[id] = best[id].Exists() ? best[id].Candidate() : NoSeed; });
  return seedBuffer;
}

/// Seeds on the finest level, where possible under a valid pixel of the coarsest.
template <class Exec>
Buffer<int> SeedSmoothPixels(Exec& executor, Level finest, Level coarsest, const SeedPlan& plan)
{
  return PlaceSeeds(
    executor, finest.domain, plan,
    [=] CF_KERNEL(Int3 at) -> float { return finest.features.GradientSquared(finest.domain, at); },
    [=] CF_KERNEL(Int3 at) -> bool { return coarsest.domain.valid[coarsest.PixelOver(at)] != 0; });
}

/// The pixel of `level` over each of `seeds`, which lie on the `finest` lattice. It is NoSeed
/// unless that pixel is unassigned, and the seed's region has not `started` on a coarser level.
/// `started` is empty on the coarsest.
template <class Exec>
Buffer<int> SeedsToStart(Exec& executor, Level level, Lattice finest, Span<const int> seeds,
  Span<const CentroidSums> started)
{
  Buffer<int> buffer = executor.template Allocate<int>(seeds.Size());
  const Span<int> starts = buffer.View();
  ParallelFor(executor, "Find seeds to start", seeds.Size(),
    [=] CF_KERNEL(Index id)
    {
      const Index pixel = level.PixelOver(finest.CoordinatesOf(seeds[id]));
      const bool waits = started.Empty() || started[id].pixels == 0;
      starts[id] = waits && level.ids[pixel] == Unassigned ? static_cast<int>(pixel) : NoSeed;
    });
  return buffer;
}

/// The regions of one image, on their way from seeds to superpixels.
template <int Dim, class Exec>
class Refinement
{
public:
  Refinement(Exec& executor, const Pyramid& pyramid, double compactness, bool isSplit)
    : executor_(executor)
    , levels_(pyramid.levels)
    , effort_(Effort::For(levels_.front().cellSize))
    , featureWeight_(static_cast<float>(std::pow(compactness, -2)))
    , isSplit_(isSplit)
  {
  }

  Index Regions() const { return models_.View().Regions(); }

  /// Starts a region at each of `seeds` on the coarsest level, and runs the first round of growth.
  void Start(Span<const int> seeds)
  {
    level_ = levels_.size() - 1;
    ClearIds(executor_, Current().domain, Current().ids);
    StartSeeds(seeds, {});
    Fit(seeds.Size());
    GrowRegions(Current().cellSize);
  }

  void AddMissedObjects(Index maxRegions)
  {
    const Index regions = SeedMissedObjects(
      executor_, Current().domain, models_.View(), featureWeight_, maxRegions, Current().ids);
    if (regions > Regions())
    {
      Fit(regions);
    }
  }

  /// Runs the other rounds of growth, and refines the borders down to the finest level. `seeds` are
  /// those that Start was given. Calls `report` with the fraction done.
  template <class Report>
  void Finish(Span<const int> seeds, Report report)
  {
    constexpr double growthFraction = 0.4;
    for (int round = 1; round < effort_.growthRounds; ++round)
    {
      report(growthFraction * round / effort_.growthRounds);
      const Buffer<int> moved = TypicalPixels();
      ClearIds(executor_, Current().domain, Current().ids);
      PlantSeeds(executor_, moved.View(), Current().ids);
      GrowRegions(Current().cellSize);
    }
    while (level_ > 0)
    {
      Sweep([&](double /*fraction*/) { report(growthFraction); });
      Descend(seeds);
    }
    Sweep([&](double fraction) { report(growthFraction + (1 - growthFraction) * fraction); });
  }

  /// Merges the regions of fewer than `minSize` pixels into their neighbours. Lowers `minSize` if
  /// fewer than `minRegions` regions might be left.
  void MergeSmallerThan(std::uint64_t minSize, Index minRegions = 0)
  {
    minSize = minRegions > 0
      ? LimitMinSize(executor_, models_.View(), minSize, Regions() - minRegions)
      : minSize;
    MergeTinyRegions(executor_, Current().domain, models_, Current().ids, minSize);
  }

  /// Seeds for a new start with up to `regions` regions: one in each region, and a second in the
  /// largest.
  Buffer<int> SeedsForSplitting(Index regions)
  {
    Fit(SplitLargest(executor_, Current().domain, models_.View(), featureWeight_,
      regions - Regions(), Current().ids));
    return TypicalPixels();
  }

private:
  const Level& Current() const { return levels_[level_]; }

  /// How many times more a pixel's features count than on the finest level.
  /// It would double with each halving, but that makes the outlines of large superpixels ragged.
  float PixelWeight() const { return level_ > 0 ? 2 : 1; }

  void Fit(Index regions)
  {
    models_ = FitModels(executor_, Current().domain, Current().features, Current().ids, regions);
  }

  Buffer<int> TypicalPixels()
  {
    const float weight = featureWeight_ / (PixelWeight() * PixelWeight());
    return Reseed(executor_, Current().domain, models_.View(), weight, Current().ids);
  }

  void StartSeeds(Span<const int> seeds, Span<const CentroidSums> started)
  {
    PlantSeeds(executor_,
      SeedsToStart(executor_, Current(), levels_.front().domain, seeds, started).View(),
      Current().ids);
  }

  /// Grows the regions into the unassigned pixels, at a pace for fronts that cross `distance`
  /// pixels.
  void GrowRegions(double distance)
  {
    Grow<Dim>(executor_, Current().domain, models_.View(), SlownessWeight * featureWeight_,
      GrowthClock(Current().domain, distance), Current().ids);
    Fit(Regions());
  }

  /// Moves to the next finer level. Under a mask it has pixels that the coarser one lacks: along
  /// the mask's edge, which the regions grow into, and in thin parts, whose seeds start only now.
  void Descend(Span<const int> seeds)
  {
    --level_;
    Prolong(executor_, levels_[level_ + 1], Current());
    if (Current().domain.IsMasked())
    {
      StartSeeds(seeds, models_.View().centroidSums);
      Fit(Regions());
      GrowRegions(1);
    }
    else
    {
      Fit(Regions());
    }
  }

  template <class Report>
  void Sweep(Report report)
  {
    const int sweeps = level_ + 1 == levels_.size()
      ? effort_.coarsestSweeps
      : (level_ > 0 ? effort_.middleSweeps : effort_.finestSweeps);
    const BorderRefiner<Dim> refiner(Current().domain, models_.View(),
      PixelWeight() * featureWeight_, Current().cellSize, Current().ids);
    // The penalties hold a straight border on the faces of the coarser pixels, so every second
    // plane has a sixth more borders. A cut between pieces must not be such a plane.
    const int loose = isSplit_ && level_ + 1 < levels_.size() ? 1 : 0;
    if (loose > 0)
    {
      SweepBorders(executor_, Current().domain.size, refiner.WithoutPenalties(), loose,
        [](double /*fraction*/) {});
    }
    SweepBorders(executor_, Current().domain.size, refiner, sweeps - loose, report);
  }

  Exec& executor_;
  const std::vector<Level>& levels_;
  Effort effort_;
  float featureWeight_;
  bool isSplit_;
  std::size_t level_ = 0;
  RegionModels models_;
};

/// Runs the Refined method. Writes each pixel's id, and returns the number of superpixels.
template <int Dim, class Exec>
int SegmentRefined(Exec& executor, const Domain& domain, Features features,
  const Settings& settings, const SeedPlan& plan, Span<int> ids)
{
  const Pyramid pyramid =
    BuildPyramid<Dim>(executor, { domain, features, ids, plan.CellSize(), {} });
  const Buffer<int> seeds =
    SeedSmoothPixels(executor, pyramid.levels.front(), pyramid.levels.back(), plan);
  const auto minSize = static_cast<std::uint64_t>(std::ceil(MinSizeFraction * plan.MeanSize()));
  const auto minRegions =
    static_cast<Index>(std::ceil(MinRegionsFraction * static_cast<double>(seeds.Size())));

  Refinement<Dim, Exec> regions(executor, pyramid, settings.compactness, plan.IsSplit());
  regions.Start(seeds.View());
  regions.AddMissedObjects(plan.maxCount);
  regions.Finish(seeds.View(), [&](double fraction) { executor.Progress().Report(fraction); });
  regions.MergeSmallerThan(minSize);
  for (int round = 1; round <= MaxSplitRounds && regions.Regions() < minRegions; ++round)
  {
    const Buffer<int> more = regions.SeedsForSplitting(seeds.Size());
    regions.Start(more.View());
    regions.Finish(more.View(), [&](double /*fraction*/) { executor.Progress().Poll(); });
    regions.MergeSmallerThan(minSize, round == MaxSplitRounds ? minRegions : 0);
  }
  return static_cast<int>(regions.Regions());
}

} // namespace cudafilters::turbopix
