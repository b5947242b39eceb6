#include "Resample/Resample.h"

#include "Core/Error.h"
#include "Resample/Pipeline.h"

#include <algorithm>
#include <array>

namespace cudafilters::resample
{
namespace
{

/// Leaves room within an int for the taps around a row.
constexpr Index LongestRow = std::numeric_limits<int>::max() - 1024;

/// The same mapping with the axes that are flat in both images last. No value moves in memory, but
/// a plane of any orientation gets long rows.
Mapping FlatAxesLast(const Mapping& mapping)
{
  std::array order{ 0, 1, 2 };
  std::stable_partition(order.begin(), order.end(),
    [&](int axis) { return mapping.inputSize[axis] > 1 || mapping.outputSize[axis] > 1; });
  const auto reordered = [&](const auto& v) {
    return std::decay_t<decltype(v)>{ v[order[0]], v[order[1]], v[order[2]] };
  };
  const Matrix3<double> step = reordered(mapping.step);
  return { reordered(mapping.inputSize), reordered(mapping.outputSize), reordered(mapping.first),
    { reordered(step.x), reordered(step.y), reordered(step.z) }, reordered(mapping.margin) };
}

void Validate(const Plan& plan, const ArrayView& input, const WritableScalars& output)
{
  const double a = plan.interpolation.cubicA;
  Require(plan.interpolation.kernel != Kernel::Cubic || (a >= -3 && a <= 0), "CubicA is ", a,
    ". Set it between -3 and 0; -0.5 is the usual value.");
  const Index row = Index{ plan.mapping.inputSize.x } * input.components;
  Require(row <= LongestRow, "A row of the image holds ", row, " values, but the limit is ",
    LongestRow, ". Use a smaller image or fewer components.");
  Require(output.index() == input.values.index() || std::holds_alternative<Span<float>>(output) ||
      std::holds_alternative<Span<double>>(output),
    "The output must have the input's type, or float or double.");
}

} // namespace

void Run(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableScalars& output)
{
  Plan job = plan;
  job.mapping = FlatAxesLast(plan.mapping);
  if (job.interpolation.kernel == Kernel::Nearest)
  {
    job.interpolation.border = Border::Clamp; // the nearest sample is always one of the image's own
  }
  Validate(job, input, output);
  Dispatch(executor,
    [&](auto& backend)
    {
      Compute(backend, job, InputImage{ input.values, job.mapping.inputSize, input.components },
        OutputImage{ output, job.mapping.outputSize, input.components });
    });
}

} // namespace cudafilters::resample
