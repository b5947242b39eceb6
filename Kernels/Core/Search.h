#pragma once

#include "Core/Portability.h"

namespace cudafilters
{

/// The first index in [0, count] at which `holds` is true, as it is for all that follow.
template <class Integer, class Predicate>
CF_HOST_DEVICE Integer FirstThat(Integer count, Predicate holds)
{
  Integer low = 0;
  while (low < count)
  {
    const Integer middle = low + (count - low) / 2;
    if (holds(middle))
    {
      count = middle;
    }
    else
    {
      low = middle + 1;
    }
  }
  return low;
}

} // namespace cudafilters
