// The stages of a run, in order.
#pragma once

#include "Core/Outputs.h"
#include "Turbopix/Affinity.h"
#include "Turbopix/Features.h"
#include "Turbopix/LevelSet.h"
#include "Turbopix/Regions.h"
#include "Turbopix/Turbopix.h"

namespace cudafilters::turbopix
{

/// A smoothing Gaussian is cut off at this many sigmas.
inline constexpr double SmoothingReach = 3;

struct Job
{
  ArrayView pixels;
  Lattice lattice;
  SeedGrid seeds;
  Parameters parameters;
};

/// Writes each pixel's id. The features are smoothed in place.
template <class Exec>
void Segment(Exec& executor, const Job& job, Channels features, Span<int> ids)
{
  const Parameters& parameters = job.parameters;
  const Gaussian smoothing{ parameters.smoothing, SmoothingReach * parameters.smoothing };
  Blur(executor, job.lattice, smoothing, features, features);
  const Buffer<float> affinity = Affinity(executor, job.lattice, features, job.seeds.CellSize());
  const Flow flow{ job.lattice, affinity.View(),
    static_cast<float>(parameters.alpha * parameters.compactness),
    static_cast<float>(parameters.beta) };
  GrowLevelSets(executor, flow, job.seeds, features, parameters.maximumIterations, ids);
}

template <class Exec, class T>
void ComputeAs(Exec& executor, const Job& job, Span<const T> host, const Results& results)
{
  const Index pixels = job.lattice.Pixels();
  const int components = job.pixels.components;
  const bool isColor = IsColor<T>(components);
  const Buffer<const T> values = executor.Upload(host);

  Outputs outputs(executor);
  const Span<int> ids = outputs.Add(results.ids);
  {
    const int channels = isColor ? 3 : components;
    const Buffer<float> buffer = executor.template Allocate<float>(channels * pixels);
    const Channels features{ buffer.View(), channels, pixels };
    if (!isColor)
    {
      ScaledFeatures(executor, values.View(), RobustRange(host), features);
    }
    else if constexpr (std::is_same_v<T, std::uint8_t>)
    {
      ColorFeatures(executor, values.View(), components, features);
    }
    Segment(executor, job, features, ids);
  }
  MeasureRegions(executor, job.lattice, values.View(), job.seeds.Count(),
    RegionArrays<T>{ ids, outputs.Add(results.boundary), outputs.Add(results.sizes),
      outputs.Add(std::get<Span<T>>(results.means)) });
  outputs.Download();
}

template <class Exec>
void Compute(Exec& executor, const Job& job, const Results& results)
{
  std::visit([&](auto host) { ComputeAs(executor, job, host, results); }, job.pixels.values);
}

#if CUDAFILTERS_WITH_CUDA
extern template void Compute(CudaExecutor&, const Job&, const Results&);
#endif

} // namespace cudafilters::turbopix
