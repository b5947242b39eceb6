// Resamples tiles of a grid that is turned against the input.
//
// Whatever has a wide reach is done along the input's own axes first: the border, the prefilter and
// the blur against aliasing. Each sample then reads a small cube of these prepared values.
#pragma once

#include "Resample/Filters.h"
#include "Resample/Separable.h"

namespace cudafilters::resample
{

/// The weights of one sample along one axis of the prepared values.
template <class Real>
struct Stencil
{
  Index first;
  int count;
  int heaviest = 0;
  Real weights[WidestSupport];

  CF_HOST_DEVICE Stencil(Kernel kernel, Real cubicA, double position)
    : first(static_cast<Index>(std::floor(position - 0.5 * Support(kernel))) + 1)
    , count(Support(kernel))
  {
    Real sum = 0;
    for (int t = 0; t < count; ++t)
    {
      const double distance = std::abs(static_cast<double>(first + t) - position);
      weights[t] = Weight(kernel, cubicA, static_cast<Real>(distance));
      heaviest = weights[t] > weights[heaviest] ? t : heaviest;
      sum += weights[t];
    }
    const Real scale = 1 / sum;
    for (int t = 0; t < count; ++t)
    {
      weights[t] *= scale;
    }
  }
};

/// The weights of one sample, and where they apply.
template <class T>
struct Cube
{
  using Real = RealFor<T>;
  using Work = WorkFor<T>;

  Stencil<Real> x;
  Stencil<Real> y;
  Stencil<Real> z;
  Vector3<Index> stride;

  /// Calls `add(weight, value)` for each tap whose weight is not zero.
  template <class Add>
  CF_HOST_DEVICE void ForEachTap(const Work* corner, Add add) const
  {
    for (int k = 0; k < z.count; ++k)
    {
      for (int j = 0; j < y.count; ++j)
      {
        const Real across = z.weights[k] * y.weights[j];
        const Work* row = corner + k * stride.z + j * stride.y;
        for (int i = 0; i < x.count && across != 0; ++i)
        {
          if (x.weights[i] != 0)
          {
            add(across * x.weights[i], row[i * stride.x]);
          }
        }
      }
    }
  }

  /// As in Blend, a sum of differences from the heaviest tap.
  CF_HOST_DEVICE T Blend(const Work* corner) const
  {
    const Work anchor = corner[Dot(stride, { x.heaviest, y.heaviest, z.heaviest })];
    Real correction = 0;
    ForEachTap(corner,
      [&](Real weight, Work value)
      { correction = MultiplyAdd(weight, value - anchor, correction); });
    if constexpr (std::is_floating_point_v<T>)
    {
      if (!std::isfinite(anchor + correction))
      {
        PlainMean<Real> mean;
        ForEachTap(corner, [&](Real weight, Work value) { mean.Add(weight, value); });
        return mean.Result();
      }
    }
    return Convert<T>(anchor + correction);
  }
};

/// How the prepared values are read.
struct Sampling
{
  Mapping mapping;
  Vector3<Kernel> kernels;
  double cubicA;
  Double3 density; ///< prepared values for each input sample
  int components;
};

template <class T, class Exec>
void SampleObliquely(Exec& executor, Sampling sampling, T fill, Box from,
  const WorkFor<T>* prepared, Box tile, T* output)
{
  const Index row = from.x.count * sampling.components;
  const Vector3<Index> stride{ sampling.components, row, row * from.y.count };
  ParallelFor(
    executor, "Resample obliquely", SizeOf(tile),
    [=] CF_KERNEL(Int3 at)
    {
      const Span<T> tuple(
        output + Offset(SizeOf(tile), at) * sampling.components, sampling.components);
      const Double3 position = sampling.mapping.Position(CornerOf(tile) + at.As<Index>());
      if (!sampling.mapping.Contains(position))
      {
        for (T& value : tuple)
        {
          value = fill;
        }
        return;
      }
      const auto along = [&](int axis)
      {
        return Stencil<RealFor<T>>(sampling.kernels[axis], static_cast<RealFor<T>>(sampling.cubicA),
          position[axis] * sampling.density[axis]);
      };
      const Cube<T> cube{ along(0), along(1), along(2), stride };
      const WorkFor<T>* corner = prepared +
        Dot(stride, Vector3<Index>{ cube.x.first, cube.y.first, cube.z.first } - CornerOf(from));
      for (int component = 0; component < sampling.components; ++component)
      {
        tuple[component] = cube.Blend(corner + component);
      }
    },
    BlockShape{ 32, 8 });
}

/// A tile resampler, as Stream.h describes them.
template <class Exec, class T>
class Oblique
{
public:
  Oblique(Exec& executor, const Plan& plan, int components, T fill)
    : Oblique(executor, plan, PreparingFilters(plan, PrefilterRadius<RealFor<T>>), components, fill)
  {
  }

  Box WindowOf(const Box& tile) const { return prepare_.WindowOf(PreparedBox(tile)); }

  TileCost CostOf(Int3 tile) const
  {
    const Int3 size = LargestPrepared(tile);
    TileCost cost = prepare_.CostOf(size);
    cost.workBytes += ValuesIn(size, sampling_.components) * sizeof(WorkFor<T>);
    return cost;
  }

  void Reserve(Int3 tile)
  {
    const Int3 size = LargestPrepared(tile);
    prepare_.Reserve(size);
    prepared_ = executor_.template Allocate<WorkFor<T>>(Count(size) * sampling_.components);
  }

  void Run(const Box& tile, const Box& window, const T* input, T* output)
  {
    const Box box = PreparedBox(tile);
    prepare_.Run(box, window, input, prepared_.View().Data());
    SampleObliquely(executor_, sampling_, fill_, box, prepared_.View().Data(), tile, output);
  }

private:
  Oblique(Exec& executor, const Plan& plan, const AxisFilters& filters, int components, T fill)
    : executor_(executor)
    , prepare_(executor, filters, plan.mapping.inputSize.z == 1, components)
    , sampling_{ plan.mapping, {}, plan.interpolation.cubicA, {}, components }
    , fill_(fill)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      const bool isFlat = plan.mapping.inputSize[axis] == 1;
      sampling_.kernels[axis] = isFlat ? Kernel::Nearest : plan.interpolation.kernel;
      sampling_.density[axis] = isFlat ? 0 : 1 / filters[axis].step;
    }
  }

  Box PreparedBox(const Box& tile) const
  {
    Box box;
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto firstTap = [&](double position) {
        return Stencil<double>(sampling_.kernels[axis], 0, position * sampling_.density[axis])
          .first;
      };
      const Footprint footprint = FootprintOf(sampling_.mapping, tile, axis);
      box[axis] = Between(
        firstTap(footprint.low), firstTap(footprint.high) + Support(sampling_.kernels[axis]) - 1);
    }
    return box;
  }

  Int3 LargestPrepared(Int3 tile) const
  {
    Int3 size;
    for (int axis = 0; axis < 3; ++axis)
    {
      const double length =
        FootprintLength(sampling_.mapping, tile, axis) * sampling_.density[axis];
      size[axis] = RoundTo<int>(std::floor(length) + 1 + Support(sampling_.kernels[axis]));
    }
    return size;
  }

  Exec& executor_;
  Separable<Exec, T> prepare_;
  Sampling sampling_;
  T fill_;
  Buffer<WorkFor<T>> prepared_;
};

} // namespace cudafilters::resample
