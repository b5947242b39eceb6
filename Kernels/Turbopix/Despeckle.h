// Replaces an image's hot pixels and stray fill values.
#pragma once

#include "Turbopix/Extremes.h"
#include "Turbopix/Lattice.h"
#include "Turbopix/RobustRange.h"

#include <array>

namespace cudafilters::turbopix
{

/// The median of the first `count` values, or the upper of the middle two. Reorders them.
template <std::size_t Size>
CF_HOST_DEVICE double MedianOf(std::array<double, Size>& values, int count)
{
  for (int sorted = 0; sorted <= count / 2; ++sorted)
  {
    for (int k = sorted + 1; k < count; ++k)
    {
      const double least = Min(values[sorted], values[k]);
      values[k] = Max(values[sorted], values[k]);
      values[sorted] = least;
    }
  }
  return values[count / 2];
}

/// One channel of an image, with isolated outliers replaced as it is read.
template <class T>
struct Despeckled
{
  Field<T> image;
  const Domain& domain;
  int channel;
  Range robustRange;
  double halfWidth; ///< half the width of the robust range that sets the channel's scale

  /// The pixel's value or, if that is an isolated outlier, the median of its neighbours that are
  /// not outliers. A line or a patch of outliers stays, and is segmented like any object.
  CF_HOST_DEVICE double At(Index pixel) const
  {
    const auto value = static_cast<double>(image(pixel, channel));
    return IsOutlier(value) ? MedianIfIsolated(domain.CoordinatesOf(static_cast<int>(pixel)), value)
                            : value;
  }

private:
  CF_HOST_DEVICE bool IsOutlier(double value) const
  {
    return Max(HalfWidth({ value, robustRange.low }), HalfWidth({ robustRange.high, value })) >
      OutlierWidths * halfWidth;
  }

  CF_COLD CF_HOST_DEVICE double MedianIfIsolated(Int3 at, double value) const
  {
    // The eight neighbours in the pixel's slice, and the two above and below it.
    constexpr int inSlice = 8;
    constexpr int neighbours = inSlice + 2;
    std::array<double, neighbours> values{};
    int count = 0;
    int outliers = 0;
    for (int k = 0; k < neighbours; ++k)
    {
      const int place = k < inSlice / 2 ? k : k + 1; // in 3 × 3 pixels, past the middle one
      const Int3 step =
        k < inSlice ? Int3{ place % 3 - 1, place / 3 - 1, 0 } : Int3{ 0, 0, k % 2 * 2 - 1 };
      if (domain.HasNeighbour(at, 0, step.x) && domain.HasNeighbour(at, 1, step.y) &&
        domain.HasNeighbour(at, 2, step.z) && domain.valid[domain(at + step)])
      {
        values[count] = static_cast<double>(image(domain(at + step), channel));
        ++(IsOutlier(values[count]) ? outliers : count);
      }
    }
    // Fill values such as −9999 and 10³⁰ also come in clumps, and as dropped scan lines.
    const bool isFillValue = value <= -999 || value >= 1e9;
    const bool isIsolated =
      isFillValue ? count > 0 && count >= outliers : outliers < 2 && count > outliers;
    return isIsolated ? MedianOf(values, count) : value;
  }
};

} // namespace cudafilters::turbopix
