#pragma once

#include "Core/Vector.h"

namespace cudafilters::raycast
{

/// Between the readings one sample to either side, along each axis.
template <class Sampler>
CF_INLINE CF_KERNEL Float3 CentralDifferences(const Sampler& sample, Float3 at)
{
  const Matrix3<float> unit;
  return { sample(at + unit.x) - sample(at - unit.x), sample(at + unit.y) - sample(at - unit.y),
    sample(at + unit.z) - sample(at - unit.z) };
}

} // namespace cudafilters::raycast
