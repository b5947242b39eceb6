#include "Resample/Resample.h"

#include "Core/Error.h"
#include "Resample/Pipeline.h"

namespace cudafilters::resample
{

void Run(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableScalars& output)
{
  const double a = plan.interpolation.cubicA;
  Require(plan.interpolation.kernel != Kernel::Cubic || (a >= -3 && a <= 0), "CubicA is ", a,
    ". Set it between -3 and 0; -0.5 is the usual value.");
  const Job job(plan, input.components);
  Dispatch(executor, [&](auto& backend) { Compute(backend, job, input.values, output); });
}

} // namespace cudafilters::resample
