#pragma once

#include "Core/Portability.h"

#include <cstdint>

namespace cudafilters
{

/// A one-to-one scrambling, in which every bit of the input changes about half of the output's:
/// the finaliser of SplitMix64 (Steele, Lea and Flood 2014).
CF_HOST_DEVICE inline std::uint64_t Scramble(std::uint64_t bits)
{
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

} // namespace cudafilters
