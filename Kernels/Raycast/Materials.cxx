#include "Raycast/Materials.h"

#include <cmath>
#include <numeric>
#include <optional>

namespace cudafilters::raycast
{
namespace
{

/// This share of the values at each end is left out, so that stray ones do not count as a material.
constexpr double OutlierShare = 2e-4;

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

/// For a volume of two values, whose one material is shown as the dense one.
Materials Between(double background, double dense)
{
  const auto at = [&](double share) { return (1 - share) * background + share * dense; };
  return { background, at(0.2), at(0.35), at(0.5), dense };
}

} // namespace

Materials FindMaterials(const Channel& channel)
{
  const Span<const double> sample = SpanOf(channel.values.Sample());
  const auto outliers = static_cast<Index>(OutlierShare * static_cast<double>(sample.Size()));
  const Span<const double> values = sample.Slice(outliers, sample.Size() - 2 * outliers);

  const std::optional<Split> outer = OtsuSplit(values);
  if (!outer)
  {
    return Between(channel.range.low, channel.range.high);
  }
  const std::optional<Split> inner =
    OtsuSplit(values.Slice(outer->lowerCount, values.Size() - outer->lowerCount));
  if (!inner)
  {
    return Between(outer->lowerMean, outer->upperMean);
  }
  const double skin = outer->lowerMean / 2 + inner->lowerMean / 2;
  return { outer->lowerMean, skin, inner->lowerMean, inner->Threshold(), inner->upperMean };
}

} // namespace cudafilters::raycast
