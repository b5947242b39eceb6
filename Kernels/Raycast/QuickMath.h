// Arithmetic for the innermost loop, where a GPU's own approximations are enough: their error is
// far below one level of an 8-bit picture.
#pragma once

#include "Core/Portability.h"

#include <cmath>

namespace cudafilters::raycast
{

CF_HOST_DEVICE inline float Quotient(float a, float b)
{
#ifdef __CUDA_ARCH__
  return __fdividef(a, b);
#else
  return a / b;
#endif
}

CF_HOST_DEVICE inline float InverseRoot(float x)
{
#ifdef __CUDA_ARCH__
  return rsqrtf(x);
#else
  return 1 / std::sqrt(x);
#endif
}

/// For a positive base.
CF_HOST_DEVICE inline float Power(float base, float exponent)
{
#ifdef __CUDA_ARCH__
  return __powf(base, exponent);
#else
  return std::pow(base, exponent);
#endif
}

} // namespace cudafilters::raycast
