// Interpolates a whole image at one position, straight from its samples and without antialiasing.
#pragma once

#include "Core/ParallelFor.h"
#include "Resample/InputAxis.h"
#include "Resample/Positions.h"
#include "Resample/Weights.h"
#include "Resample/WorkingTypes.h"

namespace cudafilters::resample
{

/// An image on the backend, and the kernels with which to read it.
template <class Real>
struct PointSampler
{
  Mapping mapping;
  Reach reach; ///< the mapping's, worked out once
  StridedImage<Real> image;
  int components;
  Vector3<InputAxis> axes; ///< of `image`
  Int3 padding;            ///< how many samples `image` has before the input's first
  Vector3<Kernel> kernels;
  Real cubicA;
  double fill;
  bool takesArgmax; ///< whether the result is the index of the greatest component
};

/// The `Width` samples around a position along one axis, which a GPU keeps in registers. A narrower
/// kernel gives the outer ones no weight.
template <class Real, int Width, class Stride>
struct AxisTaps
{
  /// The tap at or just below the position.
  static constexpr int Own = Width / 2 - 1;

  Stride offsets[Width];
  Real weights[Width];
  bool isConsecutive; ///< whether each offset is 1 more than the last

  template <class Position>
  CF_HOST_DEVICE AxisTaps(const PointSampler<Real>& sampler, int axis, Position position)
  {
    const Kernel kernel = sampler.kernels[axis];
    const Position below = std::floor(position);
    const bool roundsUp = kernel == Kernel::Nearest && 2 * (position - below) >= 1;
    const int own = static_cast<int>(below) + sampler.padding[axis] + (roundsUp ? 1 : 0);
    Place(sampler.axes[axis], own - Own, static_cast<Stride>(sampler.image.strides[axis]));
    Weigh(
      kernel, sampler.cubicA, kernel == Kernel::Nearest ? 0 : static_cast<Real>(position - below));
  }

  /// The weighted sum of `valueAt(tap)`, as differences from the own tap so that a constant
  /// stays exact.
  template <class ValueAt>
  CF_HOST_DEVICE Real Apply(ValueAt valueAt) const
  {
    Real values[Width];
    CF_UNROLL
    for (int t = 0; t < Width; ++t)
    {
      values[t] = valueAt(t);
    }
    Real sum = values[Own];
    CF_UNROLL
    for (int t = 0; t < Width; ++t)
    {
      sum = t == Own ? sum : MultiplyAdd(weights[t], values[t] - values[Own], sum);
    }
    return sum;
  }

private:
  CF_HOST_DEVICE void Place(const InputAxis& input, int first, Stride stride)
  {
    CF_UNROLL
    for (int t = 0; t < Width; ++t)
    {
      offsets[t] = first + t;
    }
    const bool isInside = Min(first, static_cast<int>(input.Size()) - Width - first) >= 0;
    isConsecutive = isInside && stride == 1;
    if (!isInside)
    {
      CF_UNROLL
      for (int t = 0; t < Width; ++t)
      {
        offsets[t] = input.SampleNear(first + t);
      }
    }
    CF_UNROLL
    for (Stride& offset : offsets)
    {
      offset *= stride;
    }
  }

  /// `fraction` is how far the position lies beyond the own tap.
  CF_HOST_DEVICE void Weigh(Kernel kernel, Real cubicA, Real fraction)
  {
    // Each call has a constant argument, and so compiles to one kernel's arithmetic alone.
    const auto weighBy = [&](Kernel constant)
    {
      Real sum = 0;
      CF_UNROLL
      for (int t = 0; t < Width; ++t)
      {
        const int tapsBetween = t <= Own ? Own - t : t - Own - 1; // this one and the position
        const Real distance = std::abs(static_cast<Real>(t - Own) - fraction);
        weights[t] = 2 * tapsBetween < Support(constant)
          ? WeightInSupport(constant, cubicA, distance, tapsBetween == 0)
          : 0;
        sum += weights[t];
      }
      return sum;
    };
    if constexpr (Width == 2)
    {
      weights[0] = 1 - fraction;
      weights[1] = fraction;
    }
    else if (Support(kernel) <= 2)
    {
      weighBy(Kernel::Linear);
    }
    else if (kernel == Kernel::Cubic)
    {
      weighBy(Kernel::Cubic);
    }
    else if (kernel == Kernel::BSpline)
    {
      weighBy(Kernel::BSpline);
    }
    else if (Width == 4 || kernel == Kernel::Lagrange)
    {
      weighBy(Kernel::Lagrange);
    }
    else
    {
      // The other kernels' weights add up to 1 by themselves.
      const Real scale = 1 / weighBy(Kernel::Lanczos);
      CF_UNROLL
      for (Real& weight : weights)
      {
        weight *= scale;
      }
    }
  }
};

/// Interpolates the components of an image at one position.
template <class Real, int Width, class Stride>
class PointTaps
{
public:
  template <class Position>
  CF_HOST_DEVICE PointTaps(const PointSampler<Real>& sampler, Vector3<Position> position)
    : x_(sampler, 0, position.x)
    , y_(sampler, 1, position.y)
    , z_(sampler, 2, position.z)
    , readsOneSlice_(sampler.kernels.z == Kernel::Nearest)
  {
  }

  /// The result is not finite if a tap is not, even one of no weight, or if a difference overflows.
  CF_HOST_DEVICE Real Apply(const Real* values) const
  {
    if constexpr (Width > 2)
    {
      if (HoldsForAllInStep(x_.isConsecutive))
      {
        return ApplyToRows(values + x_.offsets[0], [](int i) { return i; });
      }
    }
    return ApplyToRows(values, [&](int i) { return x_.offsets[i]; });
  }

  /// The slow way, for where Apply gives no finite result. A tap of no weight is ignored.
  CF_HOST_DEVICE Real ApplyCarefully(const Real* values) const
  {
    DirectWeightedSum<Real> sum;
    CF_NO_UNROLL
    for (int tap = 0; tap < Width * Width * Width; ++tap)
    {
      const Int3 at{ tap % Width, tap / Width % Width, tap / Width / Width };
      if (const Real weight = x_.weights[at.x] * y_.weights[at.y] * z_.weights[at.z]; weight != 0)
      {
        sum.Add(weight, values[x_.offsets[at.x] + y_.offsets[at.y] + z_.offsets[at.z]]);
      }
    }
    return sum.Result();
  }

private:
  template <class OffsetInRow>
  CF_HOST_DEVICE Real ApplyToRows(const Real* values, OffsetInRow offsetInRow) const
  {
    const auto inSlice = [&](int k)
    {
      return y_.Apply(
        [&](int j)
        {
          return x_.Apply(
            [&](int i) { return (values + (z_.offsets[k] + y_.offsets[j]))[offsetInRow(i)]; });
        });
    };
    return Width > 2 && readsOneSlice_ ? inSlice(z_.Own) : z_.Apply(inSlice);
  }

  AxisTaps<Real, Width, Stride> x_;
  AxisTaps<Real, Width, Stride> y_;
  AxisTaps<Real, Width, Stride> z_;
  bool readsOneSlice_;
};

} // namespace cudafilters::resample
