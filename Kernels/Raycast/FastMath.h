// Arithmetic for the innermost loop, where a GPU's own approximations are enough: their error is
// far below one level of an 8-bit picture.
#pragma once

#include "Core/Portability.h"

#include <cmath>

namespace cudafilters::raycast
{

CF_HOST_DEVICE inline float FastDivide(float a, float b)
{
#ifdef __CUDA_ARCH__
  return __fdividef(a, b);
#else
  return a / b;
#endif
}

CF_HOST_DEVICE inline float FastRsqrt(float x)
{
#ifdef __CUDA_ARCH__
  return rsqrtf(x);
#else
  return 1 / std::sqrt(x);
#endif
}

CF_HOST_DEVICE inline float FastLog2(float x)
{
#ifdef __CUDA_ARCH__
  return __log2f(x);
#else
  return std::log2(x);
#endif
}

/// Raises `base`, which must be positive, to a power.
CF_HOST_DEVICE inline float FastPow(float base, float exponent)
{
#ifdef __CUDA_ARCH__
  return __powf(base, exponent);
#else
  return std::pow(base, exponent);
#endif
}

} // namespace cudafilters::raycast
