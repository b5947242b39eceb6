#include "Resample/Warp.h"

#include "Resample/WarpPipeline.h"

namespace cudafilters::resample
{
namespace
{

void RunAtPoints(Executor& executor, PointJob job)
{
  RequireValid(job.plan.interpolation);
  const SharedField field(executor, job.plan);
  job.plan = field.UsedBy(job.plan);
  job.plan.interpolation.antialiasing = false;
  Dispatch(executor, [&](auto& backend) { ComputeAtPoints(backend, job); });
}

} // namespace

SharedField::SharedField(Executor& executor, const Plan& plan)
{
  if (plan.warp)
  {
    const ArrayView& field = plan.warp->field;
    field_ =
      FitsInFloat(field) ? OnBackend<float>(executor, field) : OnBackend<double>(executor, field);
  }
}

Plan SharedField::UsedBy(Plan plan) const
{
  if (plan.warp)
  {
    plan.warp->field = field_.view;
  }
  return plan;
}

void RunWarp(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableArrayView& output)
{
  RunAtPoints(executor, { PointResult::Values, plan, input, output });
}

void RunArgmaxAtPoints(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableArrayView& output)
{
  RunAtPoints(executor, { PointResult::Argmax, plan, input, output });
}

void MarkValidSamples(
  Executor& executor, const Plan& plan, const ArrayView& hidden, const WritableArrayView& output)
{
  PointJob job{ PointResult::ValidMask, plan, hidden, output };
  job.plan.interpolation = { Kernel::Nearest };
  RunAtPoints(executor, job);
}

} // namespace cudafilters::resample
