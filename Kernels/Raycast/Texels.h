// How values are stored in a texture.
#pragma once

#include "Raycast/Volume.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace cudafilters::raycast
{

/// The texel type that stores values of type T. Texture units interpolate only floats and integers
/// of up to 16 bits.
template <class T>
using TexelFor = std::conditional_t<sizeof(T) == 1, std::uint8_t,
  std::conditional_t<sizeof(T) == 2, std::uint16_t, float>>;

/// A texture returns a texel divided by this number, as in cudaReadModeNormalizedFloat.
template <class Texel>
inline constexpr float FullScale = std::is_integral_v<Texel> ? std::numeric_limits<Texel>::max()
                                                             : 1;

/// The spread of the values, ignoring outliers: normally from the 1st to the 99th percentile.
inline double RobustSpread(Range range, const Distribution& values)
{
  constexpr double tail = 0.01;
  const double spread = values.Quantile(1 - tail) - values.Quantile(tail);
  if (std::isnormal(spread))
  {
    return spread;
  }
  // In a sparse volume, use the median distance from the background of the values that differ.
  const double background = values.Quantile(0.5);
  std::vector<double> others;
  for (const double value : values.Sample())
  {
    if (value != background)
    {
      others.push_back(std::abs(value - background));
    }
  }
  std::sort(others.begin(), others.end());
  // That median may itself be an outlier, so cap it to keep the background within float's range.
  constexpr double maxRelativeSpread = 1e12;
  return Min(others.empty() ? range.Width() : others[(others.size() - 1) / 2],
    maxRelativeSpread * Max(std::abs(background), 1.0));
}

/// Whether some positive values lie decades below the median, as under a logarithmic colour map. It
/// is false if the other values crowd around the median, since they need the precision more.
inline bool SpansDecades(Range range, const Distribution& values, double spread)
{
  constexpr double fourDecades = 1e4;
  constexpr double crowded = 16;
  const double median = std::abs(values.Quantile(0.5));
  const auto isSmall = [&](double value) { return value > 0 && fourDecades * value < median; };
  return median <= crowded * spread &&
    (isSmall(range.low) || std::any_of(values.Sample().begin(), values.Sample().end(), isSmall));
}

template <class Texel>
Encoding ChooseEncoding(Range range, const Distribution& values)
{
  if constexpr (std::is_integral_v<Texel>)
  {
    // Interpolation rounds to the texel's own steps, so the values are spread over all of them.
    return { range.low, std::floor(FullScale<Texel> / Max(range.Width(), 1.0)), FullScale<Texel> };
  }
  else
  {
    // Float is finest around zero, so the median goes there, unless that would lose small values.
    // The scale ignores outliers: under that of a fill value such as 10³⁸, the other values would
    // underflow.
    const double spread = RobustSpread(range, values);
    return { SpansDecades(range, values, spread) ? 0 : values.Quantile(0.5),
      std::isnormal(spread) ? 1 / spread : 1, 1 };
  }
}

/// Turns a value into its texel. Infinities become the ends of the finite range. NaN stays NaN, and
/// is drawn transparent.
template <class Texel>
class TexelEncoder
{
public:
  explicit TexelEncoder(const Channel& channel)
    : encoding_(channel.encoding)
    , range_(channel.range)
    , offset_(std::is_integral_v<Texel> ? static_cast<int>(encoding_.offset) : 0)
    , gain_(std::is_integral_v<Texel> ? static_cast<int>(encoding_.gain) : 0)
  {
  }

  template <class T>
  CF_HOST_DEVICE Texel operator()(T value) const
  {
    if constexpr (std::is_integral_v<Texel>)
    {
      return static_cast<Texel>((value - offset_) * gain_);
    }
    else
    {
      return static_cast<float>(
        encoding_.Encode(Clamp(static_cast<double>(value), range_.low, range_.high)));
    }
  }

private:
  Encoding encoding_;
  Range range_;
  int offset_; ///< offset_ and gain_ are the encoding's as integers, for integer texels
  int gain_;
};

} // namespace cudafilters::raycast
