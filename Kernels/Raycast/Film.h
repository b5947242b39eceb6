// Where the kernels put a picture.
#pragma once

#include "Core/Scalars.h"
#include "Raycast/Classifier.h"

namespace cudafilters::raycast
{

struct alignas(4) Pixel
{
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  std::uint8_t a;
};

/// A Picture's arrays on the backend. A picture of several layers takes several *exposures*: one
/// for each projection, and then one for all other layers.
struct Film
{
  Span<Pixel> pixels;
  Span<float> depths;
  bool isPremultiplied = true;
  Color background;
  int firstRow = 0; ///< the picture's row at which the arrays start

  Span<Color> projections{}; ///< the sum of the exposures so far, if there are several
  bool isFirstExposure = true;
  bool isLastExposure = true;
  bool adds = false; ///< whether this exposure adds to the earlier ones, or else lies over them

  /// Records a ray's premultiplied colour, and the distance for Picture::depth.
  CF_HOST_DEVICE void Expose(Index pixel, Color color, float distance) const
  {
    if (!isFirstExposure)
    {
      color = AddScaled(color, adds ? 1 : 1 - color.a, projections[pixel]);
      color.a = Min(color.a, 1.0F);
    }
    if (isLastExposure)
    {
      pixels[pixel] = ToPixel(color);
    }
    else
    {
      projections[pixel] = color;
    }
    if (!depths.Empty())
    {
      depths[pixel] = isFirstExposure ? distance : std::fmin(distance, depths[pixel]);
    }
  }

private:
  /// Converts a ray's premultiplied colour to bytes, over the background if there is one.
  CF_HOST_DEVICE Pixel ToPixel(Color color) const
  {
    const float behind = (1 - color.a) * background.a;
    const float alpha = color.a + behind;
    const auto channel = [&](float front, float back)
    {
      const float straight = alpha > 0 ? (front + behind * back) / alpha : back;
      return RoundTo<std::uint8_t>(255 * (isPremultiplied ? front : straight));
    };
    return { channel(color.r, background.r), channel(color.g, background.g),
      channel(color.b, background.b), RoundTo<std::uint8_t>(255 * alpha) };
  }
};

} // namespace cudafilters::raycast
