// Relaxed atomic operations for both backends.
//
// They take only integers, whose sums do not depend on the order of the terms, so every run gives
// the same bits. They do not order other memory accesses; only the end of the kernel does.
#pragma once

#include "Core/Portability.h"

#include <cstdint>
#include <type_traits>

namespace cudafilters
{

/// The type as which CUDA's atomic functions take a std::int32_t or a std::uint64_t.
template <class T>
using AtomicWord = std::conditional_t<sizeof(T) == sizeof(int), int, unsigned long long>;

/// Adds `term` to `total`, and returns the previous total.
template <class T>
CF_HOST_DEVICE T AtomicAdd(T& total, T term)
{
  static_assert(std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::uint64_t>);
#ifdef __CUDA_ARCH__
  using Word = AtomicWord<T>;
  return atomicAdd(reinterpret_cast<Word*>(&total), static_cast<Word>(term));
#else
  return __atomic_fetch_add(&total, term, __ATOMIC_RELAXED);
#endif
}

template <class T>
CF_HOST_DEVICE T AtomicLoad(const T& shared)
{
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(&shared);
#else
  return __atomic_load_n(&shared, __ATOMIC_RELAXED);
#endif
}

template <class T>
CF_HOST_DEVICE void AtomicStore(T& shared, T value)
{
#ifdef __CUDA_ARCH__
  *static_cast<volatile T*>(&shared) = value;
#else
  __atomic_store_n(&shared, value, __ATOMIC_RELAXED);
#endif
}

/// Stores `desired` if the value is `expected`, and returns the value that was there.
template <class T>
CF_HOST_DEVICE T AtomicCompareExchange(T& shared, T expected, T desired)
{
#ifdef __CUDA_ARCH__
  using Word = AtomicWord<T>;
  return atomicCAS(
    reinterpret_cast<Word*>(&shared), static_cast<Word>(expected), static_cast<Word>(desired));
#else
  __atomic_compare_exchange_n(
    &shared, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

/// Sets a flag to 1. A flag that is already set is only read, so many threads do not contend.
CF_HOST_DEVICE inline void AtomicSetFlag(int& flag)
{
  if (AtomicLoad(flag) == 0)
  {
    AtomicCompareExchange(flag, 0, 1);
  }
}

/// Sets `shared` to `value` if that is greater. Otherwise `shared` is only read, which is cheaper.
CF_HOST_DEVICE inline void AtomicMax(std::uint64_t& shared, std::uint64_t value)
{
  std::uint64_t seen = AtomicLoad(shared);
#ifdef __CUDA_ARCH__
  if (seen < value)
  {
    atomicMax(reinterpret_cast<unsigned long long*>(&shared), value);
  }
#else
  while (seen < value &&
    !__atomic_compare_exchange_n(&shared, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
  {
  }
#endif
}

} // namespace cudafilters
