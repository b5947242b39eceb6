#include "Resample/Filters.h"

namespace cudafilters::resample
{
namespace
{

/// After a blur against aliasing, so many prepared values for each output sample are enough.
constexpr double Oversampling = 2;

/// With the plan's kernel, at the input's own samples.
AxisFilter FilterAlong(const Plan& plan, int axis, int prefilterRadius)
{
  const Interpolation& interpolation = plan.interpolation;
  AxisFilter filter;
  filter.input = { plan.mapping.inputSize[axis], interpolation.border };
  if (filter.input.Size() > 1 && interpolation.kernel != Kernel::Nearest)
  {
    filter.kernel = interpolation.kernel;
    filter.cubicA = interpolation.cubicA;
    filter.stretch = interpolation.antialiasing ? Shrinkage(plan.mapping)[axis] : 1;
    filter.prefilterRadius =
      interpolation.kernel == Kernel::BSpline && interpolation.prefilter ? prefilterRadius : 0;
  }
  return filter;
}

bool IsWhole(double value)
{
  return value == std::floor(value);
}

} // namespace

AxisFilters SeparableFilters(const Plan& plan, int prefilterRadius)
{
  AxisFilters filters;
  for (int axis = 0; axis < 3; ++axis)
  {
    AxisFilter& filter = filters[axis];
    filter = FilterAlong(plan, axis, prefilterRadius);
    filter.first = plan.mapping.first[axis];
    filter.step = plan.mapping.step[axis][axis];
    const bool smooths = filter.kernel == Kernel::BSpline && filter.prefilterRadius == 0;
    if (!smooths && filter.stretch == 1 && IsWhole(filter.step) && IsWhole(Snapped(filter.first)))
    {
      // Every sample lies on one of the input's, so the kernel's other taps need no room.
      filter.kernel = Kernel::Nearest;
      filter.prefilterRadius = 0;
    }
  }
  return filters;
}

AxisFilters PreparingFilters(const Plan& plan, int prefilterRadius)
{
  AxisFilters filters;
  for (int axis = 0; axis < 3; ++axis)
  {
    AxisFilter& filter = filters[axis];
    filter = FilterAlong(plan, axis, prefilterRadius);
    filter.step = Max(1.0, std::floor(filter.stretch / Oversampling));
    if (filter.stretch == 1)
    {
      filter.kernel = Kernel::Nearest;
    }
    else if (filter.kernel == Kernel::BSpline)
    {
      // The spline is applied in sampling. Cubic blurs without smoothing a second time.
      filter.kernel = Kernel::Cubic;
      filter.cubicA = Interpolation{}.cubicA;
    }
  }
  return filters;
}

bool OnlyCopies(const AxisFilter& filter, Interval samples)
{
  const double first = filter.first + static_cast<double>(samples.first);
  const double end = first + static_cast<double>(samples.count);
  const bool isRun = filter.step == 1 && IsWhole(Snapped(first)) && first > -0.5 &&
    end < static_cast<double>(filter.input.Size()) + 0.5;
  return filter.Width() == 1 && (samples.count == 1 || isRun);
}

} // namespace cudafilters::resample
