// One ray through one brick: interpolate, classify, shade and composite, front to back.
#pragma once

#include "Raycast/Frame.h"

#include <cmath>
#include <limits>

namespace cudafilters::raycast
{

/// What lies behind this much opacity changes no 8-bit picture.
inline constexpr float Opaque = 1 - 1.0F / 255;

inline constexpr float Infinity = std::numeric_limits<float>::infinity();

/// A stretch of a ray, in steps.
struct Interval
{
  float from = 0;
  float to = Infinity;
};

struct Ray
{
  Float3 start;     ///< in samples
  Float3 stride;    ///< one step, in samples
  Float3 offset;    ///< from the eye to the start, in the world
  Float3 direction; ///< a unit vector in the world
};

CF_HOST_DEVICE inline Ray RayThrough(const Frame& frame, int x, int y)
{
  const Lens& lens = frame.lens;
  const Float3 across = 0.5F * static_cast<float>(2 * x + 1 - frame.width) * lens.right +
    0.5F * static_cast<float>(2 * y + 1 - frame.height) * lens.up;
  const Float3 offset = lens.parallel ? across : Float3{};
  const Float3 direction = lens.parallel ? lens.forward : Normalized(lens.forward + across);
  return { lens.eye + frame.worldToSamples * offset, frame.worldToSamples * direction, offset,
    direction };
}

/// The part of a stretch that lies in a box; `from` is not below `to` if there is none.
CF_HOST_DEVICE inline Interval Clip(Interval stretch, const Ray& ray, const Box& box)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    const float toLow = box.low[axis] - ray.start[axis];
    const float toHigh = box.high[axis] - ray.start[axis];
    const float stride = ray.stride[axis];
    if (stride != 0)
    {
      stretch.from = Max(stretch.from, Min(toLow / stride, toHigh / stride));
      stretch.to = Min(stretch.to, Max(toLow / stride, toHigh / stride));
    }
    else if (toLow > 0 || toHigh <= 0)
    {
      stretch.to = 0;
    }
  }
  return stretch;
}

CF_HOST_DEVICE inline Color Classify(const Classifier& classifier, float reading)
{
  const auto last = static_cast<int>(classifier.entries.Size()) - 1;
  const float position =
    Clamp(reading * classifier.scale + classifier.bias, 0.0F, static_cast<float>(last));
  const int entry = Min(static_cast<int>(position), last - 1);
  const float t = position - static_cast<float>(entry);
  const Color a = classifier.entries[entry];
  const Color b = classifier.entries[entry + 1];
  return { a.r + t * (b.r - a.r), a.g + t * (b.g - a.g), a.b + t * (b.b - a.b),
    a.a + t * (b.a - a.a) };
}

/// Central differences, one sample to each side.
template <class Sampler>
CF_HOST_DEVICE Float3 Gradient(const Sampler& sample, Float3 at)
{
  const Matrix3<float> unit;
  return { sample(at + unit.x) - sample(at - unit.x), sample(at + unit.y) - sample(at - unit.y),
    sample(at + unit.z) - sample(at - unit.z) };
}

/// Two-sided Phong lighting from the eye. Neither vector need be of unit length.
CF_HOST_DEVICE inline Color Shade(
  const Material& material, Color color, Float3 normal, Float3 toEye)
{
  float tinted = material.ambient;
  float highlight = 0;
  // Brought to about unit length first, so that its square neither overflows nor underflows.
  normal = 1 / (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)) * normal;
  const float lengthsSquared = Dot(normal, normal) * Dot(toEye, toEye);
  if (lengthsSquared > 0) // not for a zero gradient, which has become NaN
  {
    const float facing = Min(std::abs(Dot(normal, toEye)) / std::sqrt(lengthsSquared), 1.0F);
    // With the light at the eye, R·V is the cosine of twice the angle to the normal.
    const float reflected = 2 * facing * facing - 1;
    tinted += material.diffuse * facing;
    if (reflected > 0 && material.specular > 0)
    {
      highlight = material.specular * std::exp2(material.specularPower * std::log2(reflected));
    }
  }
  return { tinted * color.r + highlight, tinted * color.g + highlight, tinted * color.b + highlight,
    color.a };
}

/// Composites the part of a ray that lies in a brick and within `limits` behind the premultiplied
/// colour so far.
///
/// Steps count from where the ray enters the whole volume, and a step that a face or a limit cuts
/// is weighted by what is left of it. So cutting a ray anywhere leaves its colour as it was.
template <bool Shaded, class Sampler>
CF_HOST_DEVICE Color CastRay(const Frame& frame, const BrickLayout& brick, const Sampler& sample,
  const Ray& ray, Interval limits, Color sum)
{
  const Interval inVolume = Clip({}, ray, frame.bounds);
  const Interval stretch =
    Clip({ Max(inVolume.from, limits.from), Min(inVolume.to, limits.to) }, ray, brick.owned);
  const Float3 entry = ray.start + inVolume.from * ray.stride - brick.first.As<float>();
  const float end = stretch.to - inVolume.from;
  const Classifier& classifier = frame.classifier;

  for (float next = stretch.from - inVolume.from; next < end && sum.a < Opaque;)
  {
    const float begin = next;
    next = Min(std::floor(begin) + 1, end);
    const float middle = (begin + next) / 2;
    Float3 at = entry + middle * ray.stride;
    if (!frame.linear)
    {
      at = { std::floor(at.x + 0.5F), std::floor(at.y + 0.5F), std::floor(at.z + 0.5F) };
    }
    const float reading = sample(at);
    if (!(reading > classifier.lowestVisible && reading < classifier.highestVisible))
    {
      continue; // NaN too
    }
    Color color = Classify(classifier, reading);
    if (color.a <= 0)
    {
      continue;
    }
    if (next - begin < 1)
    {
      color.a = 1 - std::pow(Max(1 - color.a, 0.0F), next - begin);
    }
    if constexpr (Shaded)
    {
      color = Shade(frame.material, color, Transposed(frame.worldToSamples) * Gradient(sample, at),
        ray.offset + (inVolume.from + middle) * ray.direction);
    }
    const float weight = (1 - sum.a) * color.a;
    sum = { sum.r + weight * color.r, sum.g + weight * color.g, sum.b + weight * color.b,
      sum.a + weight };
  }
  return sum;
}

} // namespace cudafilters::raycast
