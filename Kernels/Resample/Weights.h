// The weights of one axis, tabulated once for every output sample.
#pragma once

#include "Resample/Resample.h"

#include <vector>

namespace cudafilters::resample
{

template <class Real>
struct alignas(2 * sizeof(Real)) Tap
{
  int source = 0; ///< the input index
  Real weight = 0;
};

/// The taps of each output sample, heaviest first. A sample with fewer than `width` ends with taps
/// of weight zero at its first source. Tap t of sample j is taps[t · samples + j], so neighbouring
/// threads read neighbouring entries.
struct WeightTable
{
  int samples = 0;
  int width = 0;
  std::vector<Tap<double>> taps;

  struct Interval
  {
    int first = 0;
    int count = 0;
  };

  /// The input indices that some output samples read.
  Interval SourcesOf(Interval outputs) const;
};

WeightTable Tabulate(const Axis& axis, const Interpolation& interpolation);

} // namespace cudafilters::resample
