#pragma once

#include "Core/Portability.h"

#include <cstdint>
#include <type_traits>

namespace cudafilters
{

/// Adds to a total that other threads of the same kernel add to as well. It takes integers alone:
/// their sum does not depend on the order of the terms, so every run gives the same bits.
template <class T>
CF_HOST_DEVICE void AtomicAdd(T& total, T term)
{
  static_assert(std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::uint64_t>);
#ifdef __CUDA_ARCH__
  using Word = std::conditional_t<sizeof(T) == sizeof(int), int, unsigned long long>;
  atomicAdd(reinterpret_cast<Word*>(&total), static_cast<Word>(term));
#else
  __atomic_fetch_add(&total, term, __ATOMIC_RELAXED);
#endif
}

} // namespace cudafilters
