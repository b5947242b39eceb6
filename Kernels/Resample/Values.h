// The types in which an image's values are computed.
#pragma once

#include "Core/Scalars.h"

namespace cudafilters::resample
{

/// A number near a 64-bit integer, which a double alone would round.
template <class T>
struct alignas(2 * sizeof(T)) Wide
{
  T whole;
  double rest;
};

/// The type of T's values between passes.
template <class T>
using WorkFor = std::conditional_t<std::is_integral_v<T> && sizeof(T) == 8, Wide<T>, RealFor<T>>;

/// b − a, for a ≤ b. It always fits.
template <class T>
CF_HOST_DEVICE std::uint64_t Gap(T a, T b)
{
  return static_cast<std::uint64_t>(b) - static_cast<std::uint64_t>(a);
}

template <class T>
CF_HOST_DEVICE double operator-(Wide<T> a, Wide<T> b)
{
  const auto gap = static_cast<double>(Gap(Min(a.whole, b.whole), Max(a.whole, b.whole)));
  return (a.whole < b.whole ? -gap : gap) + (a.rest - b.rest);
}

template <class T>
CF_HOST_DEVICE Wide<T> operator+(Wide<T> a, double b)
{
  return { a.whole, a.rest + b };
}

/// Converts between an image's type and its working type, either way. Integers round as
/// floor(x + 0.5) and saturate.
template <class To, class From>
CF_HOST_DEVICE To Convert(From value)
{
  if constexpr (std::is_same_v<To, From>)
  {
    return value;
  }
  else if constexpr (std::is_same_v<To, Wide<From>>)
  {
    return { value, 0 };
  }
  else if constexpr (std::is_same_v<From, Wide<To>>)
  {
    constexpr To lowest = std::numeric_limits<To>::lowest();
    constexpr To highest = std::numeric_limits<To>::max();
    const double step = std::floor(value.rest + 0.5);
    const std::uint64_t room = step < 0 ? Gap(lowest, value.whole) : Gap(value.whole, highest);
    const std::uint64_t distance = Min(RoundTo<std::uint64_t>(std::abs(step)), room);
    const auto whole = static_cast<std::uint64_t>(value.whole);
    return static_cast<To>(step < 0 ? whole - distance : whole + distance);
  }
  else
  {
    return RoundTo<To>(value);
  }
}

/// a · b + c. Fused by hand on the GPU, so that every kernel rounds it alike.
template <class Real>
CF_HOST_DEVICE Real MultiplyAdd(Real a, Real b, Real c)
{
#ifdef __CUDA_ARCH__
  return std::fma(a, b, c);
#else
  return a * b + c;
#endif
}

/// A weighted mean that copes with NaN, infinities and values near the type's limit, all of which
/// spoil a sum of differences. It gives a single value, or a constant, bit for bit.
template <class Real>
class PlainMean
{
public:
  CF_HOST_DEVICE void Add(Real weight, Real value)
  {
    isConstant_ = isEmpty_ || (isConstant_ && value == last_);
    isEmpty_ = false;
    last_ = value;
    // Scaled down, since weights above 1 could make a partial sum overflow.
    sum_ = MultiplyAdd(weight / Headroom, value, sum_);
  }

  CF_HOST_DEVICE Real Result() const { return isConstant_ ? last_ : Headroom * sum_; }

private:
  static constexpr Real Headroom = 32;

  Real sum_ = 0;
  Real last_ = 0;
  bool isEmpty_ = true;
  bool isConstant_ = true;
};

} // namespace cudafilters::resample
