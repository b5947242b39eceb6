// How values are stored in a texture.
#pragma once

#include "Raycast/Volume.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace cudafilters::raycast
{

/// Texture units interpolate integers of up to 16 bits, and float.
template <class T>
using TexelFor = std::conditional_t<sizeof(T) == 1, std::uint8_t,
  std::conditional_t<sizeof(T) == 2, std::uint16_t, float>>;

/// A texture reads an integer texel as a fraction of this.
template <class Texel>
inline constexpr float FullScale = std::is_integral_v<Texel> ? std::numeric_limits<Texel>::max()
                                                             : 1;

/// A value is stored as (value − offset) · gain.
struct Encoding
{
  double offset = 0;
  double gain = 1;
  double fullScale = 1;

  /// What the texture returns for a value.
  double Read(double value) const { return (value - offset) * gain / fullScale; }
};

template <class Texel>
Encoding ChooseEncoding(const Volume& volume)
{
  const Range range = volume.ValueRange();
  if constexpr (std::is_integral_v<Texel>)
  {
    // Interpolation rounds to the texel's own steps, so the values are spread over all of them.
    return { range.low, std::floor(FullScale<Texel> / Max(range.Width(), 1.0)), FullScale<Texel> };
  }
  else
  {
    // Float is finest around zero, which therefore goes where most values are.
    const double halfWidth = range.high / 2 - range.low / 2;
    return { volume.Values().Quantile(0.5), std::isnormal(halfWidth) ? 0.5 / halfWidth : 1, 1 };
  }
}

/// Infinities become the ends of the finite range. NaN stays, and is drawn clear.
template <class T>
void Encode(Encoding encoding, Range range, Span<const T> values, TexelFor<T>* texels)
{
  if constexpr (std::is_integral_v<TexelFor<T>>)
  {
    const auto offset = static_cast<int>(encoding.offset);
    const auto gain = static_cast<int>(encoding.gain);
    for (const T value : values)
    {
      *texels++ = static_cast<TexelFor<T>>((value - offset) * gain);
    }
  }
  else
  {
    for (const T value : values)
    {
      const double finite = Clamp(static_cast<double>(value), range.low, range.high);
      *texels++ = static_cast<float>((finite - encoding.offset) * encoding.gain);
    }
  }
}

} // namespace cudafilters::raycast
