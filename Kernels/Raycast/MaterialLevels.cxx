#include "Raycast/MaterialLevels.h"

#include <cmath>
#include <numeric>
#include <optional>

namespace cudafilters::raycast
{
namespace
{

/// This fraction of the values at each end is left out, so that outliers do not count as a
/// material.
constexpr double OutlierFraction = 2e-4;

struct Split
{
  Index lowerCount;
  double lowerMean;
  double upperMean;

  double Threshold() const { return lowerMean / 2 + upperMean / 2; }
};

/// Otsu's split of sorted values, which has the most variance between its two classes; none if
/// all are equal.
std::optional<Split> OtsuSplit(Span<const double> sorted)
{
  const double total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
  std::optional<Split> best;
  double bestSpread = 0;
  double lowerSum = 0;
  for (Index count = 1; count < sorted.Size(); ++count)
  {
    lowerSum += sorted[count - 1];
    const auto lower = static_cast<double>(count);
    const auto upper = static_cast<double>(sorted.Size() - count);
    const Split split{ count, lowerSum / lower, (total - lowerSum) / upper };
    const double spread = std::sqrt(lower * upper) * (split.upperMean - split.lowerMean);
    if (sorted[count - 1] < sorted[count] && spread > bestSpread)
    {
      best = split;
      bestSpread = spread;
    }
  }
  return best;
}

/// The levels for a volume of two values, whose only material is shown as the dense one.
MaterialLevels BinaryLevels(double background, double dense)
{
  const auto at = [&](double fraction) { return (1 - fraction) * background + fraction * dense; };
  return { background, at(0.2), at(0.35), at(0.5), dense };
}

Span<const double> UpperClass(Span<const double> sorted, const Split& split)
{
  return sorted.Slice(split.lowerCount, sorted.Size() - split.lowerCount);
}

/// The sorted values without the rarest at each end, and without a few that lie far above three
/// materials, as metal or a saturated voxel does in a CT. Such outliers would use up one of the two
/// Otsu splits.
Span<const double> WithoutOutliers(Span<const double> sorted)
{
  constexpr double maxFarFraction = 0.05;
  const auto outliers = static_cast<Index>(OutlierFraction * static_cast<double>(sorted.Size()));
  const Span<const double> values = sorted.Slice(outliers, sorted.Size() - 2 * outliers);
  const auto fewest = static_cast<Index>((1 - maxFarFraction) * static_cast<double>(values.Size()));
  for (auto count = Max<Index>(fewest, 1); count < values.Size(); ++count)
  {
    const bool isFar = values[count] - values[count - 1] > values[count - 1] - values[0];
    if (isFar && HasThreeMaterials(values.Slice(0, count)))
    {
      return values.Slice(0, count);
    }
  }
  return values;
}

MaterialLevels LevelsOf(Span<const double> values, Range range)
{
  const std::optional<Split> outer = OtsuSplit(values);
  if (!outer)
  {
    return BinaryLevels(range.low, range.high);
  }
  const std::optional<Split> inner = OtsuSplit(UpperClass(values, *outer));
  if (!inner)
  {
    return BinaryLevels(outer->lowerMean, outer->upperMean);
  }
  const double skinThreshold = outer->lowerMean / 2 + inner->lowerMean / 2;
  return { outer->lowerMean, skinThreshold, inner->lowerMean, inner->Threshold(),
    inner->upperMean };
}

} // namespace

MaterialLevels FindMaterialLevels(const ChannelStatistics& channel)
{
  const Span<const double> values = WithoutOutliers(SpanOf(channel.distribution.Sample()));
  MaterialLevels materials = LevelsOf(values, channel.range);
  materials.inlierRange = values.Empty() ? Range{} : Range{ values[0], values[values.Size() - 1] };
  return materials;
}

bool HasThreeMaterials(Span<const double> sorted)
{
  // Otsu's split explains 0.64 of the variance of one normal distribution, and 0.75 of an even one.
  constexpr double minExplainedVariance = 0.76;
  // The step from the body to the dense material, over the step from the background to the body.
  constexpr double minContrast = 0.25;
  const std::optional<Split> outer = OtsuSplit(sorted);
  const std::optional<Split> inner = outer ? OtsuSplit(UpperClass(sorted, *outer)) : std::nullopt;
  if (!outer || !inner)
  {
    return false;
  }
  const double fraction =
    static_cast<double>(outer->lowerCount) / static_cast<double>(sorted.Size());
  const double gap = outer->upperMean - outer->lowerMean;
  const double mean = outer->upperMean - fraction * gap;
  double variance = 0; // in units of the gap
  for (const double value : sorted)
  {
    variance += std::pow((value - mean) / gap, 2) / static_cast<double>(sorted.Size());
  }
  return fraction * (1 - fraction) > minExplainedVariance * variance &&
    inner->upperMean - inner->lowerMean > minContrast * (inner->lowerMean - outer->lowerMean);
}

} // namespace cudafilters::raycast
