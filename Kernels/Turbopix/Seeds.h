// Places the seeds from which superpixels grow.
#pragma once

#include "Turbopix/Accumulators.h"
#include "Turbopix/Islands.h"
#include "Turbopix/SeedPlan.h"

#include <cmath>
#include <vector>

namespace cudafilters::turbopix
{

/// The best place for a seed in one cell of the grid.
struct SeedCandidate
{
  ArgMin seed;
  int eligiblePixels = 0; ///< the cell's valid pixels on large islands
  int size = 0;           ///< all of the cell's pixels

  double EligibleFraction() const { return static_cast<double>(eligiblePixels) / size; }
};

/// Ranks the pixels of a cell as its seed.
template <class Roughness, class IsPreferred>
struct SeedRanking
{
  Roughness roughness;     ///< of a pixel; not negative, and least where a seed should go
  IsPreferred isPreferred; ///< whether a pixel comes before all of which that is not true

  /// The lowest score wins. Pixels within `radius` of the centre along each axis come first, by
  /// roughness and then by distance. The others follow by distance.
  CF_KERNEL std::uint32_t Score(const Lattice& lattice, Int3 at, Int3 centre, float radius) const
  {
    constexpr std::uint32_t outside = 2U << 30U;
    constexpr std::uint32_t lastResort = 3U << 30U;
    constexpr unsigned distanceBits = 12;
    const std::uint32_t distance = BitsOf(lattice.DistanceSquared(at, centre.As<float>()));
    if (!isPreferred(at))
    {
      return lastResort | distance >> 1U;
    }
    CF_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      if (static_cast<float>(std::abs(at[axis] - centre[axis])) * lattice.spacing[axis] > radius)
      {
        return outside | distance >> 1U;
      }
    }
    return BitsOf(roughness(at)) >> distanceBits << distanceBits | distance >> (31 - distanceBits);
  }
};

/// A candidate for each cell of `grid`, which covers the plan's whole image.
template <class Exec, class Ranking>
Buffer<SeedCandidate> FindSeedCandidates(Exec& executor, Domain domain, IslandsView islands,
  CellGrid grid, const SeedPlan& plan, Ranking ranking)
{
  Buffer<SeedCandidate> buffer = executor.template AllocateZeroed<SeedCandidate>(grid.Count());
  const Span<SeedCandidate> cells = buffer.View();
  const RowChunks chunks(domain);
  const Int3 offset = plan.offset;
  const bool isTilted = plan.IsSplit();
  const auto radius = static_cast<float>(grid.Side() / 4);
  ParallelFor(executor, "Find seed candidates", chunks.Size(),
    [=] CF_KERNEL(Index index)
    {
      const PixelRun chunk = chunks[index];
      for (Index pixel = chunk.first; pixel < chunk.End();)
      {
        const CellGrid::Cell cell = grid.CellAt(chunk.CoordinatesOf(pixel) + offset);
        const Int3 centre = (isTilted ? cell.TiltedCentre() : cell.Centre()) - offset;
        SeedCandidate own;
        for (; pixel < chunk.End() && chunk.CoordinatesOf(pixel).x + offset.x <= cell.last.x;
             ++pixel)
        {
          if (domain.valid[pixel] && islands.IsOnLargeIsland(pixel))
          {
            own.seed.Consider(
              ranking.Score(domain, chunk.CoordinatesOf(pixel), centre, radius), pixel);
            ++own.eligiblePixels;
          }
        }
        if (own.eligiblePixels > 0)
        {
          SeedCandidate& candidate = cells[cell.index];
          candidate.seed.Merge(own.seed);
          AtomicAdd(candidate.eligiblePixels, own.eligiblePixels);
          AtomicStore(
            candidate.size, static_cast<int>(Count(cell.last - cell.first + Int3{ 1, 1, 1 })));
        }
      }
    });
  return buffer;
}

/// Chooses up to `count` seeds, at most one a cell. Each cell earns seeds in proportion to its
/// eligible fraction, and the remainder is carried to the next cell, as in error diffusion.
inline std::vector<int> ChooseSeeds(std::vector<SeedCandidate> cells, Index count)
{
  cells.erase(std::remove_if(cells.begin(), cells.end(),
                [](const SeedCandidate& cell) { return cell.eligiblePixels == 0; }),
    cells.end());
  double total = 0;
  for (const SeedCandidate& cell : cells)
  {
    total += cell.EligibleFraction();
  }
  std::vector<int> seeds;
  double due = 0.5;
  Index cellsLeft = SpanOf(cells).Size();
  for (const SeedCandidate& cell : cells)
  {
    due += cell.EligibleFraction() * (static_cast<double>(count) / total);
    if (due >= 1 || cellsLeft <= count - SpanOf(seeds).Size())
    {
      seeds.push_back(cell.seed.Candidate());
      due -= 1;
    }
    --cellsLeft;
  }
  return seeds;
}

/// Chooses the seeds of one patch of a larger image. A cell gets one with the probability of its
/// eligible fraction, by a rule that looks at no other cell, so patches agree where they overlap.
inline std::vector<int> ChooseSeedsOfPatch(const std::vector<SeedCandidate>& cells)
{
  std::vector<int> seeds;
  for (std::size_t i = 0; i < cells.size(); ++i)
  {
    if (cells[i].eligiblePixels > 0 &&
      cells[i].EligibleFraction() > std::fmod(static_cast<double>(i) * GoldenRatioFraction, 1))
    {
      seeds.push_back(cells[i].seed.Candidate());
    }
  }
  return seeds;
}

/// The seeds of a masked image or of a patch, on the host.
template <class Exec, class Ranking>
std::vector<int> SeedIslands(
  Exec& executor, const Domain& domain, const SeedPlan& plan, Ranking ranking)
{
  constexpr int attempts = 3;
  constexpr double seedsOfSmallIsland = 1.5; // an island due fewer seeds gets one
  const Islands islands =
    FindIslands(executor, domain, RoundTo<int>(std::floor(seedsOfSmallIsland * plan.MeanSize())));
  const auto candidatesOn = [&](const CellGrid& grid)
  {
    return ReadAll(
      executor, FindSeedCandidates(executor, domain, islands.View(), grid, plan, ranking).View());
  };
  const auto withUnseededIslands = [&](std::vector<int> seeds)
  {
    const std::vector<int> others = FindUnseededIslands(executor, islands, SpanOf(seeds));
    seeds.insert(seeds.end(), others.begin(), others.end());
    return seeds;
  };
  if (domain.Pixels() < plan.whole.Pixels())
  {
    const std::vector<int> seeds =
      withUnseededIslands(ChooseSeedsOfPatch(candidatesOn(plan.Grid())));
    return seeds.empty() ? std::vector{ 0 } : seeds; // without a mask, no island is listed
  }
  const Index largeIslandPixels = domain.validPixels - islands.counts.smallPixels;
  if (largeIslandPixels == 0)
  {
    return withUnseededIslands({});
  }
  // Small islands count towards the total, but the large ones keep at least half of their share.
  const Index share = std::llround(static_cast<double>(largeIslandPixels) / plan.MeanSize());
  const auto wanted =
    Max<Index>(plan.count - islands.counts.small, DivideRoundingUp<Index>(share, 2));
  const std::vector<SeedCandidate> cells =
    candidatesOn(plan.GridFor(static_cast<double>(wanted), largeIslandPixels));
  Index onGrid = wanted;
  for (int attempt = 1;; ++attempt)
  {
    // The grid may miss a large island, whose seed then comes out of the grid's number.
    const std::vector<int> chosen = ChooseSeeds(cells, onGrid);
    std::vector<int> seeds = withUnseededIslands(chosen);
    const Index missed = SpanOf(seeds).Size() - SpanOf(chosen).Size() - islands.counts.small;
    if (onGrid + missed <= wanted || attempt == attempts)
    {
      return seeds;
    }
    onGrid = Max<Index>(wanted - missed, 1);
  }
}

/// A seed in each cell of an image without a mask.
template <class Exec>
Buffer<int> SeedEachCell(Exec& executor, Span<const SeedCandidate> cells)
{
  Buffer<int> buffer = executor.template Allocate<int>(cells.Size());
  const Span<int> seeds = buffer.View();
  ParallelFor(executor, "Seed each cell", seeds.Size(),
    [=] CF_KERNEL(Index cell) { seeds[cell] = cells[cell].seed.Candidate(); });
  return buffer;
}

/// The pixel indices of about as many seeds as `plan` asks for, with at least one on each island.
/// The count is exact if nothing is masked and there are enough pixels. SeedRanking describes the
/// two functions.
template <class Exec, class Roughness, class IsPreferred>
Buffer<int> PlaceSeeds(Exec& executor, const Domain& domain, const SeedPlan& plan,
  Roughness roughness, IsPreferred isPreferred)
{
  const SeedRanking<Roughness, IsPreferred> ranking{ roughness, isPreferred };
  if (domain.validPixels == plan.whole.Pixels())
  {
    return SeedEachCell(
      executor, FindSeedCandidates(executor, domain, {}, plan.Grid(), plan, ranking).View());
  }
  const std::vector<int> seeds = SeedIslands(executor, domain, plan, ranking);
  Buffer<int> buffer = executor.template Allocate<int>(SpanOf(seeds).Size());
  CopyToBackend(executor, buffer.View(), SpanOf(seeds));
  return buffer;
}

} // namespace cudafilters::turbopix
