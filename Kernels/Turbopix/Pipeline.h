// The stages of a run on a whole image, in order.
#pragma once

#include "Turbopix/Outlines.h"
#include "Turbopix/Steps.h"

namespace cudafilters::turbopix
{

/// Calibrates and segments a whole image, or reads its ids from `givenIds`. Fills the summary's
/// graph if `results` asks for it, and otherwise gives it only the number of sizes.
template <class Exec>
Summary SegmentWhole(Exec& executor, const Job& job, const ArrayView& values,
  const Results& results, const ArrayView& givenIds, Span<int> ids)
{
  const Settings& settings = job.settings;
  const IdFormat format = results.Format(settings);
  FeatureImage<Exec> image(executor, job.lattice, values, job.image.hidden, settings);
  const Calibration calibration = Calibrate(job.lattice, FormatOf(values), settings,
    [&](Quantity quantity, const Calibration& soFar) { return image.Take(quantity, soFar); });
  format.RequireRoomFor(Min<Index>(settings.count, calibration.validPixels));
  const Prepared prepared = Prepare(executor, job, image, calibration);
  const int count = givenIds.Empty()
    ? Segment(executor, settings, prepared,
        { settings.count, job.lattice, calibration.validPixels, job.image.cuts, {}, format.Room() },
        ids)
    : ReadGivenIds(
        executor, prepared.domain, PackedOnBackend(executor, givenIds).view, format, ids);
  format.RequireRoomFor(count);
  Summary summary;
  summary.sizes.resize(count);
  if (results.parts.graph)
  {
    MeasureGraph(executor, prepared, ids, count, ids, count, summary);
  }
  return summary;
}

template <class Exec>
Summary Compute(Exec& executor, const Job& job, const Results& results, const ArrayView& givenIds)
{
  const IdFormat format = results.Format(job.settings);
  const bool takesIdsAsTheyAre = !format.asUInt16 && format.first == 0;
  Outputs idOutput(executor); // outlasts the other results, because the outlines need the ids
  const Span<int> ids =
    idOutput.Add<int>(takesIdsAsTheyAre ? results.ids : WritableArrayView(), job.lattice.Pixels());
  Summary summary;
  {
    PixelOutputs<Exec> outputs(executor, job, results);
    summary = SegmentWhole(executor, job, outputs.Values(), results, givenIds, ids);
    RegionStatistics statistics;
    if (results.parts.table || outputs.NeedsStatistics())
    {
      statistics = MeasureArrays(executor, job.lattice, outputs.Values(),
        results.parts.table ? job.image.others : std::vector<ArrayView>(), ids, summary.Regions());
    }
    outputs.Deliver(ids, statistics, !takesIdsAsTheyAre, &idOutput);
    if (results.parts.table)
    {
      ReadTable(executor, job, ids, statistics, summary);
    }
  }
  if (results.makeOutlines)
  {
    TraceOutlines(executor, { job.lattice, ids, {} }, job.image, format, results.makeOutlines);
  }
  return summary;
}

template <class Exec>
void ComputeRegions(Exec& executor, const Job& job, const SuperpixelIds& superpixels,
  const Grouping& grouping, const RegionResults& results)
{
  const Buffer<int> buffer = executor.template Allocate<int>(job.lattice.Pixels());
  const Span<int> labels = buffer.View();
  const OwnedArray ids = PackedOnBackend(executor, superpixels.ids);
  const auto draw = [&](const std::vector<int>& ofRegion)
  {
    std::vector<int> ofSuperpixel;
    ofSuperpixel.reserve(grouping.regionOf.size());
    for (const int region : grouping.regionOf)
    {
      ofSuperpixel.push_back(ofRegion[region]);
    }
    LookUpIds(executor, ids.view, superpixels.format.first, SpanOf(ofSuperpixel), labels);
  };
  const IdFormat format{ 0, superpixels.format.masked };
  Outputs outputs(executor);
  if (!results.colors.Empty())
  {
    draw(grouping.colors);
    WriteIds(executor, labels, { 0, 0 }, outputs, results.colors);
  }
  draw(grouping.ids);
  WriteIds(executor, labels, format, outputs, results.ids);
  outputs.Deliver();
  if (results.makeOutlines)
  {
    const auto foreign = ToBackend<std::uint8_t>(executor, superpixels.foreign);
    TraceOutlines(
      executor, { job.lattice, labels, foreign.View() }, job.image, format, results.makeOutlines);
  }
}

#if CUDAFILTERS_WITH_CUDA
extern template Summary Compute(CudaExecutor&, const Job&, const Results&, const ArrayView&);
extern template void ComputeRegions(
  CudaExecutor&, const Job&, const SuperpixelIds&, const Grouping&, const RegionResults&);
#endif

} // namespace cudafilters::turbopix
