#include "Resample/Filters.h"

#include "Core/Error.h"

namespace cudafilters::resample
{
namespace
{

/// A grid that shrinks along all its axes needs no finer input than this many values a sample.
constexpr double Oversampling = 4;

/// With the plan's kernel, at the samples of an axis that is `stretch` times finer than needed.
AxisFilter FilterFor(
  const Interpolation& interpolation, int size, double stretch, int prefilterRadius)
{
  AxisFilter filter;
  filter.input = { size, interpolation.border };
  if (size > 1 && interpolation.kernel != Kernel::Nearest)
  {
    filter.kernel = interpolation.kernel;
    filter.cubicA = interpolation.cubicA;
    filter.stretch = interpolation.antialiasing ? stretch : 1;
    filter.prefilterRadius =
      interpolation.kernel == Kernel::BSpline && interpolation.prefilter ? prefilterRadius : 0;
  }
  return filter;
}

AxisFilter PreparingFilter(const Plan& plan, int axis, int prefilterRadius)
{
  const double thinning = Max(1.0, std::floor(ShrinkageAcross(plan.mapping, axis) / Oversampling));
  AxisFilter filter =
    FilterFor(plan.interpolation, plan.mapping.inputSize[axis], thinning, prefilterRadius);
  filter.step = filter.stretch;
  filter.kernel = filter.stretch > 1 ? Kernel::Linear : Kernel::Nearest;
  return filter;
}

/// Makes an axis of the fine grid as fine as the prepared values, and returns the filter back.
AxisFilter Refine(const Plan& plan, int axis, int prefilterRadius, ObliqueStages& stages)
{
  Mapping inPrepared = plan.mapping;
  int nearest = 0; // the input's axis that it runs most nearly along
  for (int i = 0; i < 3; ++i)
  {
    inPrepared.step[axis][i] /= stages.preparing[i].step;
    nearest =
      std::abs(inPrepared.step[axis][i]) > std::abs(inPrepared.step[axis][nearest]) ? i : nearest;
  }
  const double shrinkage =
    Shrinkage(inPrepared, axis, plan.mapping.inputSize[nearest] / stages.preparing[nearest].step);
  if (!plan.interpolation.antialiasing || shrinkage == 1)
  {
    AxisFilter copy;
    copy.input = { plan.mapping.outputSize[axis], Border::Clamp };
    return copy;
  }
  const double rim = std::ceil(WidestSupport * shrinkage / 2) + prefilterRadius + 1;
  const double size = std::ceil((plan.mapping.outputSize[axis] - 1) * shrinkage) + 2 * rim + 2;
  Require(size < std::numeric_limits<int>::max(),
    "The output's grid is too long for antialiasing at an angle. Turn Antialiasing off.");
  AxisFilter filter =
    FilterFor(plan.interpolation, static_cast<int>(size), shrinkage, prefilterRadius);
  filter.input = { static_cast<int>(size), Border::Clamp };
  filter.step = shrinkage;

  // Where the two grids only swap axes, this puts the fine one on the input's own samples.
  const Double3 step = 1 / shrinkage * plan.mapping.step[axis];
  const double phase = std::copysign(1.0, step[nearest]) * plan.mapping.first[nearest];
  filter.first = rim + (phase - std::floor(phase));
  Mapping& fine = stages.fine;
  fine.first = fine.first - filter.first * step;
  fine.step[axis] = step;
  fine.outputSize[axis] = static_cast<int>(size);
  fine.margin =
    fine.margin + (rim + 1) * Double3{ std::abs(step.x), std::abs(step.y), std::abs(step.z) };
  stages.reduces = true;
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
    const int size = plan.mapping.inputSize[axis];
    const auto most = Min<double>(std::abs(plan.mapping.step[axis][axis]), size);
    filter =
      FilterFor(plan.interpolation, size, Shrinkage(plan.mapping, axis, most), prefilterRadius);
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

ObliqueStages StagesOf(const Plan& plan, int prefilterRadius)
{
  ObliqueStages stages{ {}, plan.mapping, {} };
  for (int axis = 0; axis < 3; ++axis)
  {
    stages.preparing[axis] = PreparingFilter(plan, axis, prefilterRadius);
  }
  const int radius = plan.interpolation.kernel == Kernel::BSpline ? prefilterRadius : 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    stages.reducing[axis] = Refine(plan, axis, radius, stages);
  }
  return stages;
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
