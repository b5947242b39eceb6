// One pass: interpolation along one axis.
#pragma once

#include "Core/ParallelFor.h"
#include "Core/Scalars.h"
#include "Resample/Weights.h"

#include <cmath>
#include <type_traits>

namespace cudafilters::resample
{

/// A WeightTable on the backend, or the part of it that one tile needs.
template <class Real>
struct Weights
{
  const Tap<Real>* taps = nullptr;
  Index tapStride = 0;
  int width = 0;
  int samples = 0;
  int firstSource = 0; ///< the input index at which the tile's input starts
};

/// One output sample, from the line of input samples that lie `stride` apart. With In, Real and Out
/// all the same type and one tap, the bits are copied.
template <class Out, class Real, class In>
CF_HOST_DEVICE Out Interpolate(
  const Weights<Real>& weights, int sample, const In* line, Index stride)
{
  const auto tapAt = [&](int t) { return weights.taps[t * weights.tapStride + sample]; };
  const auto valueAt = [&](Tap<Real> tap)
  { return line[(tap.source - weights.firstSource) * stride]; };

  const In nearest = valueAt(tapAt(0));
  if constexpr (std::is_same_v<In, Out>)
  {
    if (weights.width == 1)
    {
      return nearest;
    }
  }
  // The weights sum to 1, so the result is the heaviest sample plus the weighted differences from
  // it. Unlike the plain sum, that leaves a constant exactly as it is.
  const auto anchor = static_cast<Real>(nearest);
  Real correction = 0;
  for (int t = 1; t < weights.width; ++t)
  {
    const Tap<Real> tap = tapAt(t);
    correction += tap.weight * (static_cast<Real>(valueAt(tap)) - anchor);
  }
  if (!std::is_floating_point_v<In> || std::isfinite(correction))
  {
    return RoundTo<Out>(anchor + correction);
  }
  // Differences make NaN of infinities, and overflow sooner than the plain sum does.
  Real sum = 0;
  bool isConstant = true;
  for (int t = 0; t < weights.width; ++t)
  {
    const Tap<Real> tap = tapAt(t);
    const auto value = static_cast<Real>(valueAt(tap));
    sum += tap.weight != 0 ? tap.weight * value : 0;
    isConstant = isConstant && value == anchor;
  }
  return RoundTo<Out>(isConstant ? anchor : sum);
}

/// Interpolates within rows, whose tuples have interleaved components. `size` is the input's, with
/// x counting values. Returns the output's.
template <class Exec, class Real, class In, class Out>
Int3 PassAlongRows(Exec& executor, Weights<Real> weights, int components, Int3 size,
  Span<const In> input, Span<Out> output)
{
  const Int3 outputSize{ weights.samples * components, size.y, size.z };
  ParallelFor(executor, "Resample rows", outputSize,
    [=] CF_KERNEL(Int3 at)
    {
      const int sample = components == 1 ? at.x : at.x / components;
      const In* line = &input[Offset(size, { at.x - sample * components, at.y, at.z })];
      output[Offset(outputSize, at)] = Interpolate<Out>(weights, sample, line, components);
    });
  return outputSize;
}

/// Interpolates between rows, along y or z. Returns the output's size.
template <class Exec, class Real, class In, class Out>
Int3 PassAcrossRows(Exec& executor, Weights<Real> weights, int axis, Int3 size,
  Span<const In> input, Span<Out> output)
{
  const bool alongY = axis == 1;
  const Int3 outputSize{ size.x, alongY ? weights.samples : size.y,
    alongY ? size.z : weights.samples };
  const Index stride = alongY ? size.x : Index{ size.x } * size.y;
  ParallelFor(executor, "Resample across rows", outputSize,
    [=] CF_KERNEL(Int3 at)
    {
      const In* line = &input[Offset(size, { at.x, alongY ? 0 : at.y, alongY ? at.z : 0 })];
      output[Offset(outputSize, at)] =
        Interpolate<Out>(weights, alongY ? at.y : at.z, line, stride);
    });
  return outputSize;
}

} // namespace cudafilters::resample
