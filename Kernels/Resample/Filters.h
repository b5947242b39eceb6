// The filter for each axis of a plan.
#pragma once

#include "Resample/AxisFilter.h"

namespace cudafilters::resample
{

using AxisFilters = Vector3<AxisFilter>;

/// Those that make the output of a separable plan.
AxisFilters SeparableFilters(const Plan& plan, int prefilterRadius);

/// The three stages of an oblique plan, as Oblique.h describes them.
struct ObliqueStages
{
  AxisFilters preparing;
  Mapping fine;
  AxisFilters reducing; ///< from the fine grid
  bool reduces = false; ///< otherwise the fine grid is the output's
};

ObliqueStages StagesOf(const Plan& plan, int prefilterRadius);

/// Whether a filter gives these samples as a run of the input's, unchanged.
bool OnlyCopies(const AxisFilter& filter, Interval samples);

} // namespace cudafilters::resample
