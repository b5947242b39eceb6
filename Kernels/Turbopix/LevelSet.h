// The LevelSet method (Xu, Yuan, Wu and Yu 2013, after Levinshtein and others 2009).
//
// Hundreds of short steps would each cost a round trip if the host decided when to stop. So the
// backend decides, the fronts stand still from then on, and the host checks once a batch.
#pragma once

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"
#include "Turbopix/Affinity.h"
#include "Turbopix/LevelSetEquation.h"
#include "Turbopix/Seeds.h"
#include "Turbopix/Settings.h"

namespace cudafilters::turbopix
{

/// Growth ends when a step gains less than this fraction of the valid pixels, once half of them are
/// covered.
inline constexpr double StallFraction = 1e-4;

/// The initial radius of a front, in pixels, which covers the seed's own pixel.
inline constexpr float SeedRadius = 0.5F;

/// The number of sweeps over which AssignLeftovers lowers its affinity threshold from 1 to 0.
inline constexpr int OrderedSweeps = 16;

inline int StepsPerBatch(const Executor& executor)
{
  return executor.GetBackend() == Backend::Cpu ? 1 : 16;
}

/// How far the fronts have got, in pixels.
struct Coverage
{
  int gained = 0;  ///< pixels assigned in the current step
  int covered = 0; ///< pixels assigned in all finished steps
  bool stalled = false;
};

/// The level-set function, double-buffered: each kernel reads one copy and writes the other.
struct LevelSetBuffers
{
  Span<LevelSetPixel> levelSet;
  Span<LevelSetPixel> scratch;
  Span<Coverage> coverage;
};

template <class Exec>
void Redistance(Exec& executor, LevelSetEquation equation, LevelSetBuffers buffers)
{
  ParallelFor(executor, "Redistance", equation.lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = equation.lattice(at);
      buffers.levelSet[pixel] = equation.Redistance(buffers.scratch, at);
      if (pixel == 0)
      {
        // No other thread of this kernel touches the coverage.
        Coverage& coverage = buffers.coverage[0];
        const auto area = static_cast<double>(equation.lattice.validPixels);
        coverage.covered += coverage.gained;
        coverage.stalled = coverage.gained < StallFraction * area && coverage.covered > area / 2;
        coverage.gained = 0;
      }
    });
}

template <class Exec>
void InitializeLevelSet(
  Exec& executor, LevelSetEquation equation, Span<const int> seeds, LevelSetBuffers buffers)
{
  ParallelFor(executor, "Clear", buffers.scratch.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      buffers.scratch[pixel] = { equation.BandRadius(),
        equation.lattice.valid[pixel] ? Unassigned : Masked };
    });
  ParallelFor(executor, "Seed", seeds.Size(),
    [=] CF_KERNEL(Index seed)
    {
      buffers.scratch[seeds[seed]] = { -SeedRadius, static_cast<int>(seed) };
      AtomicAdd(buffers.coverage[0].gained, 1);
    });
  Redistance(executor, equation, buffers);
}

template <class Exec>
void Evolve(Exec& executor, LevelSetEquation equation, LevelSetBuffers buffers, int maxSteps)
{
  for (int step = 0; step < maxSteps; ++step)
  {
    ParallelFor(executor, "Advance", equation.lattice.size,
      [=] CF_KERNEL(Int3 at)
      {
        if (buffers.coverage[0].stalled)
        {
          return;
        }
        const Index pixel = equation.lattice(at);
        const LevelSetPixel state = equation.Advance(buffers.levelSet, at, step);
        buffers.scratch[pixel] = state;
        if (state.id != buffers.levelSet[pixel].id)
        {
          AtomicAdd(buffers.coverage[0].gained, 1);
        }
      });
    Redistance(executor, equation, buffers);
    if ((step + 1) % StepsPerBatch(executor) == 0)
    {
      const Coverage coverage = ReadValue(executor, buffers.coverage);
      executor.Progress().Report(
        coverage.covered / static_cast<double>(equation.lattice.validPixels));
      if (coverage.stalled)
      {
        return;
      }
    }
  }
}

/// The id of the assigned face neighbour whose features are closest to the pixel's.
CF_HOST_DEVICE inline int MostSimilarNeighbourId(
  const Lattice& lattice, const Features& features, Span<const LevelSetPixel> levelSet, Int3 at)
{
  int id = Unassigned;
  float least = 0;
  lattice.ForEachFaceNeighbour(at,
    [&](Index neighbour)
    {
      if (levelSet[neighbour].id >= 0)
      {
        const float distance = features.DistanceSquared(lattice(at), neighbour);
        if (id == Unassigned || distance < least)
        {
          id = levelSet[neighbour].id;
          least = distance;
        }
      }
    });
  return id;
}

/// Assigns each pixel that no front reached to a neighbouring superpixel. Pixels in flat areas go
/// first, so that the borders end up on edges. Returns the buffer that holds the result.
template <class Exec>
Span<const LevelSetPixel> AssignLeftovers(
  Exec& executor, LevelSetEquation equation, Features features, LevelSetBuffers buffers)
{
  for (int sweep = 1;; ++sweep)
  {
    const float minAffinity = 1 - static_cast<float>(sweep) / OrderedSweeps;
    ParallelFor(executor, "Assign leftovers", equation.lattice.size,
      [=] CF_KERNEL(Int3 at)
      {
        const Index pixel = equation.lattice(at);
        LevelSetPixel state = buffers.levelSet[pixel];
        if (state.id == Unassigned && equation.affinity[pixel] >= minAffinity)
        {
          state.id = MostSimilarNeighbourId(equation.lattice, features, buffers.levelSet, at);
          if (state.id != Unassigned)
          {
            AtomicAdd(buffers.coverage[0].covered, 1);
          }
        }
        buffers.scratch[pixel] = state;
      });
    std::swap(buffers.levelSet, buffers.scratch);
    if (sweep % StepsPerBatch(executor) == 0)
    {
      const int covered = ReadValue(executor, buffers.coverage).covered;
      executor.Progress().Report(covered / static_cast<double>(equation.lattice.validPixels));
      if (covered == equation.lattice.validPixels)
      {
        return buffers.levelSet;
      }
    }
  }
}

/// Runs the LevelSet method. Writes each pixel's id, and returns the number of superpixels.
template <class Exec>
int SegmentByLevelSets(Exec& executor, Domain domain, Features features, const Settings& settings,
  const SeedPlan& plan, Span<int> ids)
{
  const Buffer<float> affinity = Affinity(executor, domain, features, plan.CellSize());
  const LevelSetEquation equation{ domain, affinity.View(),
    static_cast<float>(settings.alpha * settings.compactness), static_cast<float>(settings.beta) };
  const Buffer<int> seeds = PlaceSeeds(
    executor, domain, plan,
    [=] CF_KERNEL(Int3 at) -> float { return 1 - equation.affinity[domain(at)]; },
    [=] CF_KERNEL(Int3 /*at*/) -> bool { return true; });

  const Buffer<LevelSetPixel> levelSet = executor.template Allocate<LevelSetPixel>(ids.Size());
  const Buffer<LevelSetPixel> scratch = executor.template Allocate<LevelSetPixel>(ids.Size());
  const Buffer<Coverage> coverage = executor.template AllocateZeroed<Coverage>(1);
  const LevelSetBuffers buffers{ levelSet.View(), scratch.View(), coverage.View() };
  InitializeLevelSet(executor, equation, seeds.View(), buffers);
  Evolve(executor, equation, buffers, settings.maximumIterations);
  const Span<const LevelSetPixel> result = AssignLeftovers(executor, equation, features, buffers);
  ParallelFor(executor, "Write ids", ids.Size(),
    [=] CF_KERNEL(Index pixel) { ids[pixel] = result[pixel].id; });
  return static_cast<int>(seeds.Size());
}

} // namespace cudafilters::turbopix
