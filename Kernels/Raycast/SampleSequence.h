// The path tracer's random numbers. All are fixed functions of the pixel and the sample's number.
#pragma once

#include "Core/Hash.h"

namespace cudafilters::raycast
{

/// A point of the unit square, without its upper edges.
struct UnitPoint
{
  float u;
  float v;
};

/// The number from 0 up to 1 that has these bits after its binary point.
CF_HOST_DEVICE inline float FractionOf(std::uint32_t bits)
{
  return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

/// Independent numbers, for the decisions whose count differs from path to path. It is a linear
/// congruential generator, of which only the upper bits are used.
struct RandomSequence
{
  std::uint32_t state;

  CF_HOST_DEVICE float Next()
  {
    state = 1664525U * state + 1013904223U;
    return FractionOf(state);
  }
};

/// The points of one sample. Over the samples of a pixel, the n-th points are a shuffled and
/// Owen-scrambled Sobol sequence (Burley, Practical Hash-based Owen Scrambling, 2020).
class SampleSequence
{
public:
  CF_HOST_DEVICE SampleSequence(Index pixel, int sample)
    : seed_(MixBits(static_cast<std::uint64_t>(pixel) + 1))
    , reversedSample_(ReverseBits(static_cast<std::uint32_t>(sample)))
  {
  }

  CF_HOST_DEVICE RandomSequence Independent() const
  {
    return { static_cast<std::uint32_t>(MixBits(seed_ ^ ~std::uint64_t{ reversedSample_ })) };
  }

  CF_HOST_DEVICE UnitPoint Next()
  {
    const std::uint64_t seeds = MixBits(++seed_);
    const auto seedFrom = [&](unsigned bit) { return static_cast<std::uint32_t>(seeds >> bit); };
    // Sobol's first two matrices are the identity and Pascal's triangle, up to the order of bits.
    const std::uint32_t first = Scramble(reversedSample_, seedFrom(16));
    std::uint32_t second = first;
    second ^= second >> 1U & 0x55555555U;
    second ^= second >> 2U & 0x33333333U;
    second ^= second >> 4U & 0x0F0F0F0FU;
    second ^= second >> 8U & 0x00FF00FFU;
    second ^= second >> 16U;
    return { FractionOf(Scramble(first, seedFrom(0))), FractionOf(Scramble(second, seedFrom(32))) };
  }

private:
  CF_HOST_DEVICE static std::uint32_t ReverseBits(std::uint32_t bits)
  {
#ifdef __CUDA_ARCH__
    return __brev(bits);
#else
    bits = (bits >> 1U & 0x55555555U) | (bits & 0x55555555U) << 1U;
    bits = (bits >> 2U & 0x33333333U) | (bits & 0x33333333U) << 2U;
    bits = (bits >> 4U & 0x0F0F0F0FU) | (bits & 0x0F0F0F0FU) << 4U;
    return __builtin_bswap32(bits);
#endif
  }

  /// Owen's scrambling of a number whose bits are given in reverse. In Laine and Karras's hash,
  /// each bit depends only on the lower ones.
  CF_HOST_DEVICE static std::uint32_t Scramble(std::uint32_t reversed, std::uint32_t seed)
  {
    reversed += seed;
    reversed ^= reversed * 0x6C50B47CU;
    reversed ^= reversed * 0xB82F1E52U;
    reversed ^= reversed * 0xC7AFE638U;
    reversed ^= reversed * 0x8D22F6E6U;
    return ReverseBits(reversed);
  }

  std::uint64_t seed_;
  std::uint32_t reversedSample_;
};

} // namespace cudafilters::raycast
