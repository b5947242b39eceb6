// From what a texture returns to a colour and an opacity.
#pragma once

#include "Raycast/QuickMath.h"
#include "Raycast/Scene.h"

#include <cmath>

namespace cudafilters::raycast
{

/// A linear map.
struct Ramp
{
  float scale = 0;
  float bias = 0;

  CF_HOST_DEVICE float operator()(float x) const { return x * scale + bias; }
};

/// A Table on the backend. Entry i holds from the place i to the place i + 1.
template <class Entry>
struct Lookup
{
  const Entry* entries = nullptr;
  Ramp place;
  float last = 0;

  /// NaN gives the first.
  CF_HOST_DEVICE int IndexOf(float x) const
  {
    return static_cast<int>(Min(Max(0.0F, place(x)), last));
  }

  CF_HOST_DEVICE Entry operator()(float x) const { return entries[IndexOf(x)]; }
};

/// Sums over a table's entries of the extinction, and of the colour times that. They are doubles
/// because a faint stretch must still show in the difference of two.
struct Integral
{
  Double3 color;
  double extinction = 0;
};

/// The opacity of part of a step.
CF_HOST_DEVICE inline float OpacityOver(float length, float ofOneStep)
{
  return length < 1 && ofOneStep < 1 ? 1 - Power(1 - ofOneStep, length) : ofOneStep;
}

/// One channel's Look on the backend.
struct Classifier
{
  Lookup<Color> colors;               ///< with the opacity that the blend mode takes for one step
  const int* visibleBefore = nullptr; ///< how many entries before each have some opacity
  const Integral* integrals =
    nullptr;                     ///< over the entries before each; null unless pre-integrating
  Lookup<float> gradientOpacity; ///< over a gradient's length; without entries for none
  Material material;
  float weight = 1;
  Ramp intensity; ///< 0 at the least value and 1 at the greatest
  float lowestAveraged = 0;
  float highestAveraged = 0;

  CF_HOST_DEVICE bool NeedsGradient() const { return material.shaded || gradientOpacity.entries; }

  /// NaN is clear.
  CF_HOST_DEVICE Color operator()(float reading) const
  {
    Color color = colors(reading);
    color.a = std::isnan(reading) ? 0 : color.a;
    return color;
  }

  CF_HOST_DEVICE bool ShowsAnyOf(float low, float high) const
  {
    return visibleBefore[colors.IndexOf(high) + 1] > visibleBefore[colors.IndexOf(low)];
  }

  /// One step over which the reading goes linearly from one value to another (Engel et al., 2001,
  /// without the attenuation of colour within the step).
  CF_HOST_DEVICE Color Over(float front, float back) const
  {
    const int first = colors.IndexOf(Min(front, back));
    const int last = colors.IndexOf(Max(front, back));
    if (first == last)
    {
      return colors.entries[first];
    }
    const double from = colors.place(Min(front, back));
    const double to = colors.place(Max(front, back));
    // Each end entry counts by how far the step reaches into it, or past it out of the table.
    const Integral sum =
      Plus(Plus(Between(first + 1, last), first + 1 - from, Between(first, first + 1)), to - last,
        Between(last, last + 1));
    if (!(sum.extinction > 0 && std::isfinite(sum.extinction)))
    {
      return {};
    }
    const Float3 color = (1 / sum.extinction * sum.color).As<float>();
    return { color.x, color.y, color.z,
      -std::expm1(static_cast<float>(-sum.extinction / (to - from))) };
  }

private:
  CF_HOST_DEVICE static Integral Plus(const Integral& a, double factor, const Integral& b)
  {
    return { a.color + factor * b.color, a.extinction + factor * b.extinction };
  }

  CF_HOST_DEVICE Integral Between(int first, int end) const
  {
    return Plus(integrals[end], -1, integrals[first]);
  }
};

} // namespace cudafilters::raycast
