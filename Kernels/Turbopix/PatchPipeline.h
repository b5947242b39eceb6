// The stages of Patches.h that run kernels.
#pragma once

#include "Turbopix/Patches.h"
#include "Turbopix/Steps.h"

namespace cudafilters::turbopix
{

template <class Exec>
Sample ComputeSample(Exec& executor, const Job& job, Quantity quantity, const Calibration& soFar)
{
  const OwnedArray values = PackedOnBackend(executor, job.image.pixels);
  return FeatureImage<Exec>(executor, job.lattice, values.view, job.image.hidden, job.settings)
    .Take(quantity, soFar);
}

template <class Exec>
std::vector<int> ComputeSuperpixelsOfPatch(
  Exec& executor, const Job& job, const Calibration& calibration, const SeedPlan& plan)
{
  const OwnedArray values = PackedOnBackend(executor, job.image.pixels);
  FeatureImage<Exec> image(executor, job.lattice, values.view, job.image.hidden, job.settings);
  const Buffer<int> ids = executor.template Allocate<int>(job.lattice.Pixels());
  Segment(executor, job.settings, Prepare(executor, job, image, calibration), plan, ids.View());
  return ReadAll(executor, ids.View());
}

/// Numbers the connected parts of the labels on the pixels that are not foreign.
template <class Exec>
std::vector<int> ComputeParts(
  Exec& executor, const Job& job, Span<const int> labels, const ArrayView& foreignPixels)
{
  const Buffer<int> buffer = executor.template Allocate<int>(labels.Size());
  const Span<int> ids = buffer.View();
  CopyToBackend(executor, ids, labels);
  const Buffer<const std::uint8_t> staged = ToBackend<std::uint8_t>(executor, foreignPixels);
  const Span<const std::uint8_t> foreign = staged.View();
  NumberComponents(
    executor, job.lattice,
    [=] CF_KERNEL(Index pixel) -> Index { return foreign[pixel] ? Masked : ids[pixel]; }, ids);
  return ReadAll(executor, ids);
}

template <class Exec>
Summary ComputeSummaryOfParts(Exec& executor, const Job& job, const Calibration& calibration,
  const PatchParts& own, Span<const int> allParts, int total)
{
  const OwnedArray values = PackedOnBackend(executor, job.image.pixels);
  FeatureImage<Exec> image(executor, job.lattice, values.view, job.image.hidden, job.settings);
  const Buffer<const int> ids = ToBackend(executor, SpanOf(own.parts));
  Summary summary;
  MeasureGraph(executor, Prepare(executor, job, image, calibration), ids.View(), own.Count(),
    ToBackend(executor, allParts).View(), total, summary);
  ReadTable(executor, job, ids.View(),
    MeasureArrays(executor, job.lattice, values.view, job.image.others, ids.View(), own.Count()),
    summary);
  return summary;
}

template <class Exec>
void ComputePatchResults(Exec& executor, const Job& job, Span<const int> allParts,
  Span<const int> superpixelOf, const Summary& superpixels, const Results& results)
{
  const Buffer<int> ids = executor.template Allocate<int>(allParts.Size());
  LookUpIds(executor, PackedOnBackend(executor, allParts).view, 0, superpixelOf, ids.View());
  const RegionStatistics statistics = RegionStatistics::Allocate(
    executor, superpixels.Regions(), static_cast<int>(superpixels.MomentsPerRegion()));
  std::vector<CentroidSums> sizes;
  sizes.reserve(superpixels.sizes.size());
  for (const Index size : superpixels.sizes)
  {
    sizes.push_back({ static_cast<std::uint64_t>(size), {} });
  }
  CopyToBackend(executor, statistics.centroidSums.View(), SpanOf(sizes));
  CopyToBackend(executor, statistics.moments.View(), SpanOf(superpixels.moments));
  PixelOutputs<Exec>(executor, job, results).Deliver(ids.View(), statistics, true, nullptr);
}

#if CUDAFILTERS_WITH_CUDA
extern template Sample ComputeSample(CudaExecutor&, const Job&, Quantity, const Calibration&);
extern template std::vector<int> ComputeSuperpixelsOfPatch(
  CudaExecutor&, const Job&, const Calibration&, const SeedPlan&);
extern template std::vector<int> ComputeParts(
  CudaExecutor&, const Job&, Span<const int>, const ArrayView&);
extern template Summary ComputeSummaryOfParts(
  CudaExecutor&, const Job&, const Calibration&, const PatchParts&, Span<const int>, int);
extern template void ComputePatchResults(
  CudaExecutor&, const Job&, Span<const int>, Span<const int>, const Summary&, const Results&);
#endif

} // namespace cudafilters::turbopix
