// The steps from which the pipelines for a whole image and for its patches are made.
#pragma once

#include "Core/Staging.h"
#include "Turbopix/Adjacency.h"
#include "Turbopix/FeatureImage.h"
#include "Turbopix/Ids.h"
#include "Turbopix/LevelSet.h"
#include "Turbopix/Markers.h"
#include "Turbopix/Refined.h"
#include "Turbopix/RegionStatistics.h"
#include "Turbopix/Turbopix.h"

namespace cudafilters::turbopix
{

struct Job
{
  Image image; ///< with its axes in the lattice's order
  Lattice lattice;
  Settings settings;
};

/// The smoothed features of an image, and its markers.
struct Prepared
{
  Domain domain;
  Features features; ///< empty if no pixel is valid
  Buffer<int> markers;
};

template <class Exec>
Prepared Prepare(
  Exec& executor, const Job& job, FeatureImage<Exec>& image, const Calibration& calibration)
{
  const Domain domain = image.MaskFor(calibration).domain;
  return { domain, domain.validPixels > 0 ? image.Smooth(calibration) : Features{},
    ReadMarkers(executor, job.image.markers) };
}

/// Writes each pixel's id, and returns the number of superpixels.
template <int Dim, class Exec>
int SegmentIn(Exec& executor, const Settings& settings, const Prepared& image, const SeedPlan& plan,
  Span<int> ids)
{
  const int count = settings.method == Method::LevelSet
    ? SegmentByLevelSets(executor, image.domain, image.features, settings, plan, ids)
    : SegmentRefined<Dim>(executor, image.domain, image.features, settings, plan, ids);
  return image.markers.Size() == 0 ? count
                                   : SeparateMarkers<Dim>(executor, image.domain, image.features,
                                       image.markers.View(), ids, count);
}

template <class Exec>
int Segment(Exec& executor, const Settings& settings, const Prepared& image, const SeedPlan& plan,
  Span<int> ids)
{
  if (image.domain.validPixels == 0)
  {
    ClearIds(executor, image.domain, ids);
    return 0;
  }
  return image.domain.IsVolume() ? SegmentIn<3>(executor, settings, image, plan, ids)
                                 : SegmentIn<2>(executor, settings, image, plan, ids);
}

/// Fills the sizes and the graph of the regions in `ids`. The borders are those in `allIds`, which
/// may also hold the regions of other patches, up to `total`.
template <class Exec>
void MeasureGraph(Exec& executor, const Prepared& image, Span<const int> ids, int count,
  Span<const int> allIds, int total, Summary& summary)
{
  if (count == 0)
  {
    return;
  }
  const RegionModels models = FitModels(executor, image.domain, image.features, ids, count);
  summary.borders =
    FindBorders(executor, { image.domain, image.features, allIds, BitsToHold(total), ids }, count);
  summary.sizes.clear();
  for (const CentroidSums& sums : ReadAll(executor, models.View().centroidSums))
  {
    summary.sizes.push_back(static_cast<Index>(sums.pixels));
  }
  for (const std::uint64_t sum : ReadAll(executor, models.View().sums.values))
  {
    summary.featureSums.push_back(
      static_cast<double>(static_cast<std::int64_t>(sum)) / FixedPointScale);
  }
  if (image.markers.Size() > 0)
  {
    for (const Range range : MarkerRanges(executor, image.markers.View(), ids, count))
    {
      summary.markers.push_back(static_cast<int>(range.high));
    }
  }
}

/// The statistics of `values`, which are the image's pixels on the backend, and then of `others`.
template <class Exec>
RegionStatistics MeasureArrays(Exec& executor, const Lattice& lattice, const ArrayView& values,
  const std::vector<ArrayView>& others, Span<const int> ids, int count)
{
  int columns = values.Components();
  for (const ArrayView& other : others)
  {
    columns += other.Components();
  }
  RegionStatistics statistics = RegionStatistics::Allocate(executor, count, columns);
  int column = 0;
  const auto measure = [&](const ArrayView& packed)
  {
    VisitField(
      packed, [&](auto field) { MeasureArray(executor, lattice, field, ids, statistics, column); });
    column += packed.Components();
  };
  measure(values);
  for (const ArrayView& other : others)
  {
    measure(PackedOnBackend(executor, other).view);
    executor.Progress().Poll();
  }
  return statistics;
}

/// Fills the sizes and the table.
template <class Exec>
void ReadTable(Exec& executor, const Job& job, Span<const int> ids,
  const RegionStatistics& statistics, Summary& summary)
{
  const Image& image = job.image;
  summary.bounds = MeasureBounds(
    executor, job.lattice, ids, statistics.centroidSums.Size(), image.origin, image.axes);
  summary.moments = ReadAll(executor, statistics.moments.View());
  summary.sizes.clear();
  for (const CentroidSums& sums : ReadAll(executor, statistics.centroidSums.View()))
  {
    summary.sizes.push_back(static_cast<Index>(sums.pixels));
    summary.centroids.push_back(image.origin + image.axes * sums.Centroid());
  }
}

/// An image's pixels on the backend, and the results that are written over and beside them.
template <class Exec>
class PixelOutputs
{
public:
  /// The means overwrite the backend's copy of the image, which saves an array.
  PixelOutputs(Exec& executor, const Job& job, const Results& results)
    : executor_(executor)
    , job_(job)
    , results_(results)
    , outputs_(executor)
  {
    if (results.means.Empty())
    {
      values_ = PackedOnBackend(executor, job.image.pixels);
      return;
    }
    means_ = outputs_.AddInKernelType(results.means);
    VisitField(
      means_, [&](auto field) { CopyToBackend(executor, field.values, job.image.pixels); });
    values_.view = means_;
  }

  const ArrayView& Values() const { return values_.view; }
  bool NeedsStatistics() const { return !results_.sizes.Empty() || !means_.Empty(); }

  /// Writes the results, and delivers them along with those of `idOutput`. The ids are written here
  /// unless `ids` is already their output.
  void Deliver(
    Span<const int> ids, const RegionStatistics& statistics, bool writesIds, Outputs* idOutput)
  {
    if (NeedsStatistics() || !results_.boundary.Empty())
    {
      VisitField(means_,
        [&](auto field)
        {
          WritePixelResults(executor_, job_.lattice, ids, statistics,
            outputs_.Add<std::uint8_t>(results_.boundary), outputs_.Add<int>(results_.sizes),
            field);
        });
    }
    if (writesIds)
    {
      WriteIds(executor_, ids, results_.Format(job_.settings), outputs_, results_.ids);
    }
    outputs_.Deliver(idOutput);
  }

private:
  Exec& executor_;
  const Job& job_;
  const Results& results_;
  Outputs outputs_;
  WritableArrayView means_;
  OwnedArray values_;
};

} // namespace cudafilters::turbopix
