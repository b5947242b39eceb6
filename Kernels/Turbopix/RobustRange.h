#pragma once

#include "Core/Statistics.h"

#include <vector>

namespace cudafilters::turbopix
{

/// A value is an outlier, such as a fill value or a hot pixel, if it lies beyond the robust range
/// by this many times that range's width.
inline constexpr double OutlierWidths = 4;

/// The 1st and 99th percentiles of the finite values in a sample; 0 and 0 if there is none. If the
/// least or the greatest value is an outlier, as −9999 is, it is left out however often it occurs.
Range RobustRange(std::vector<double> sample);

/// The greatest HalfWidth of the ranges; 0 if there is none.
double MaxHalfWidth(const std::vector<Range>& ranges);

} // namespace cudafilters::turbopix
