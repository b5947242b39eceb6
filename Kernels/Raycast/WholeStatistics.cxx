#include "Raycast/WholeStatistics.h"

#include "Core/StatisticsOnDevice.h"
#include "Raycast/ChannelValues.h"

namespace cudafilters::raycast
{
namespace
{

/// The least and the greatest finite value, or no number if there is none.
std::vector<double> FiniteExtremesOf(Executor& executor, const ArrayView& values)
{
  const NumberReader numbers(values);
  for (Index i = 0; i < values.Size(); ++i)
  {
    if (std::isfinite(numbers[i]))
    {
      const Range range = FiniteRange(executor, values);
      return { range.low, range.high };
    }
  }
  return {};
}

/// The values of the whole volume's Distribution that a piece knows, each after its stratum. It
/// does not know those on a seam, where replacing a fill value lacks neighbours.
std::vector<double> KnownStrata(const ArrayView& values, Int3 size, const PiecePlacement& placement)
{
  const NumberReader numbers(values);
  const Index voxels = Count(placement.wholeSize);
  const Index strata = Min(voxels, DistributionSize);
  std::vector<double> known;
  for (Index stratum = 0; stratum < strata; ++stratum)
  {
    const Int3 at = UnravelIndex(placement.wholeSize, StratifiedIndex(stratum, strata, voxels));
    bool isKnown = true;
    for (int axis = 0; axis < 3; ++axis)
    {
      isKnown = isKnown && Max(at[axis] - 1, 0) >= placement.first[axis] &&
        Min(at[axis] + 1, placement.wholeSize[axis] - 1) < placement.first[axis] + size[axis];
    }
    if (isKnown)
    {
      known.insert(
        known.end(), { static_cast<double>(stratum), numbers[Offset(size, at - placement.first)] });
    }
  }
  return known;
}

} // namespace

std::vector<ChannelStatistics> MeasureWhole(
  const Source& piece, const PiecePlacement& placement, const AllGatherV& gather)
{
  CpuExecutor executor;
  const bool hasHidden =
    !gather(std::vector<double>(IsAnySet(executor, piece.hidden) ? 1 : 0)).empty();
  const auto measure = [&](const ArrayView& values) -> ChannelStatistics
  {
    const std::vector<double> extremes = gather(FiniteExtremesOf(executor, values));
    const std::vector<double> known = gather(KnownStrata(values, piece.size, placement));
    std::vector<double> sample(DistributionSize, std::nan(""));
    for (std::size_t i = 0; i < known.size(); i += 2)
    {
      sample[static_cast<std::size_t>(known[i])] = known[i + 1];
    }
    return { FiniteRange(executor, SpanOf(extremes)),
      Distribution(executor, SpanOf(sample), DistributionSize) };
  };
  std::vector<ChannelStatistics> statistics;
  statistics.reserve(piece.channels.size());
  for (std::size_t c = 0; c < piece.channels.size(); ++c)
  {
    statistics.push_back(ExtractAndMeasure(executor, piece, c, hasHidden, measure).channel);
  }
  return statistics;
}

} // namespace cudafilters::raycast
