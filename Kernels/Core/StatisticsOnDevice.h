// The passes behind Statistics.h for an array on the device. AlgorithmsCuda.cu has their kernels.
#pragma once

#include "Core/ArrayWindow.h"
#include "Core/Backend.h"
#include "Core/Statistics.h"

#include <cmath>
#include <vector>

namespace cudafilters
{

/// Picks an index from one of `strata` equal, consecutive ranges (strata) of `size` indices.
CF_HOST_DEVICE inline Index StratifiedIndex(Index stratum, Index strata, Index size)
{
  // Multiples of the golden ratio, modulo 1, spread evenly and do not alias with any row length.
  const Index first = stratum * size / strata;
  const Index length = (stratum + 1) * size / strata - first;
  double whole = 0;
  const double fraction = std::modf(static_cast<double>(stratum) * GoldenRatioFraction, &whole);
  return first + static_cast<Index>(fraction * static_cast<double>(length));
}

/// Picks one value from each of `sampleSize` strata of an array.
struct StratifiedSampler
{
  NumberReader values;
  Index size;
  Index sampleSize;

  CF_HOST_DEVICE double operator()(Index stratum) const
  {
    return values[StratifiedIndex(stratum, sampleSize, size)];
  }
};

#if CUDAFILTERS_WITH_CUDA
/// Returns the least and the greatest finite value. If none is finite, `low` exceeds `high`.
Range FiniteRangeOnDevice(CudaExecutor& executor, const ArrayView& values);

std::vector<double> SampleOnDevice(CudaExecutor& executor, StratifiedSampler sampler);
#endif

} // namespace cudafilters
