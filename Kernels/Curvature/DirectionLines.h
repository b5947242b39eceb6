// Short lines along the principal directions, at evenly spread points of a surface.
#pragma once

#include "Curvature/Curvature.h"

#include <vector>

namespace cudafilters::curvature
{

struct DirectionLine
{
  Double3 ends[2];
  bool isMaximum; ///< whether the line follows the maximum curvature or the minimum
  double curvature;
};

/// Two crossed lines at each of `count` points of a surface, or at all that have an estimate if
/// those are fewer. All arrays are on the host; `results` must be packed, and hold the flags, the
/// principal curvatures as doubles and the directions as floats.
std::vector<DirectionLine> DirectionLinesOf(
  Executor& executor, const ArrayView& points, const Results& results, double area, int count);

} // namespace cudafilters::curvature
