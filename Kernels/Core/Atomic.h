// Values that several threads of one kernel use at once.
//
// All take integers alone: their sums do not depend on the order of the terms, so every run gives
// the same bits. None orders other memory accesses; only the end of the kernel does that.
#pragma once

#include "Core/Portability.h"

#include <cstdint>
#include <type_traits>

namespace cudafilters
{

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

CF_HOST_DEVICE inline int AtomicLoad(const int& shared)
{
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile int*>(&shared);
#else
  return __atomic_load_n(&shared, __ATOMIC_RELAXED);
#endif
}

/// Stores `desired` if the value is `expected`, and returns the value that was there.
CF_HOST_DEVICE inline int AtomicCompareExchange(int& shared, int expected, int desired)
{
#ifdef __CUDA_ARCH__
  return atomicCAS(&shared, expected, desired);
#else
  __atomic_compare_exchange_n(
    &shared, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

/// Sets a flag to 1. Once it is set this only reads, so any number of threads may raise it.
CF_HOST_DEVICE inline void Raise(int& flag)
{
  if (AtomicLoad(flag) == 0)
  {
    AtomicCompareExchange(flag, 0, 1);
  }
}

CF_HOST_DEVICE inline void AtomicMax(std::uint64_t& shared, std::uint64_t value)
{
#ifdef __CUDA_ARCH__
  atomicMax(reinterpret_cast<unsigned long long*>(&shared), static_cast<unsigned long long>(value));
#else
  std::uint64_t seen = __atomic_load_n(&shared, __ATOMIC_RELAXED);
  while (seen < value &&
    !__atomic_compare_exchange_n(&shared, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
  {
  }
#endif
}

} // namespace cudafilters
