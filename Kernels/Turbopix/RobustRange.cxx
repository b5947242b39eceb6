#include "Turbopix/RobustRange.h"

#include "Turbopix/Extremes.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace cudafilters::turbopix
{
namespace
{

/// The quantiles at `tail` and 1 − `tail`. Reorders `values`.
Range Quantiles(std::vector<double>& values, double tail)
{
  if (values.empty())
  {
    return {};
  }
  const auto nth = [&](Index n)
  {
    std::nth_element(values.begin(), values.begin() + n, values.end());
    return values[n];
  };
  const Index count = SpanOf(values).Size();
  const auto skipped = static_cast<Index>(tail * static_cast<double>(count));
  return { nth(skipped), nth(count - 1 - skipped) };
}

} // namespace

Range RobustRange(std::vector<double> sample)
{
  constexpr double tail = 0.01;
  sample.erase(std::remove_if(
                 sample.begin(), sample.end(), [](double value) { return !std::isfinite(value); }),
    sample.end());
  const Range percentiles = Quantiles(sample, tail);
  const auto isBelow = [&](double value) { return value < percentiles.low; };
  const auto isAbove = [&](double value) { return value > percentiles.high; };
  const bool lowIsMinimum = std::none_of(sample.begin(), sample.end(), isBelow);
  const bool highIsMaximum = std::none_of(sample.begin(), sample.end(), isAbove);

  // A fill value that is frequent enough becomes a percentile itself. Try leaving out the least
  // value, the greatest and both, and take the narrowest range that makes them outliers.
  Range robust = percentiles;
  for (const auto& drops :
    { std::pair(true, false), std::pair(false, true), std::pair(true, true) })
  {
    const bool dropsLow = drops.first;
    const bool dropsHigh = drops.second;
    if ((dropsLow && !lowIsMinimum) || (dropsHigh && !highIsMaximum))
    {
      continue;
    }
    std::vector<double> rest;
    std::copy_if(sample.begin(), sample.end(), std::back_inserter(rest),
      [&](double value) {
        return !(dropsLow && value == percentiles.low) && !(dropsHigh && value == percentiles.high);
      });
    Range range = Quantiles(rest, tail);
    range = HalfWidth(range) > 0 ? range : Quantiles(rest, 0);
    const auto isFar = [&](Range gap)
    { return HalfWidth(gap) >= OutlierWidths * HalfWidth(range); };
    if (HalfWidth(range) > 0 && HalfWidth(range) < HalfWidth(robust) &&
      (!dropsLow || isFar({ percentiles.low, range.low })) &&
      (!dropsHigh || isFar({ range.high, percentiles.high })))
    {
      robust = range;
    }
  }
  return robust;
}

double MaxHalfWidth(const std::vector<Range>& ranges)
{
  double widest = 0;
  for (const Range range : ranges)
  {
    widest = Max(widest, HalfWidth(range));
  }
  return widest;
}

} // namespace cudafilters::turbopix
