#include "Resample/Batch.h"

#include "Resample/Warp.h"

#include <limits>

namespace cudafilters::resample
{
namespace
{

/// Whether the images can be the slices of one volume, which takes one launch for all of them.
bool CanStack(const Settings& settings, const Plan& plan)
{
  const Mapping& mapping = plan.mapping;
  const bool staysInPlane = mapping.inputSize.z == 1 && mapping.outputSize.z == 1 &&
    mapping.step.x.z == 0 && mapping.step.y.z == 0 && mapping.Contains(2, mapping.first.z);
  // Without its prefilter, the B-spline would blend each slice with its neighbours.
  return staysInPlane && !settings.SmoothsAlong(2) && !plan.warp;
}

template <class View>
View Stacked(View image, Index count, Index stride)
{
  image.shape[3] = count;
  image.strides[3] = stride;
  return image;
}

} // namespace

void RunBatch(
  Executor& executor, const Settings& settings, const ArrayJob& first, const Batch& batch)
{
  Require(batch.count > 0 && batch.count <= std::numeric_limits<int>::max(), "The batch has ",
    batch.count, " images. Split it into batches of fewer than 2^31.");
  const auto count = static_cast<int>(batch.count);
  ArrayJob job = first;
  if (count > 1 && CanStack(settings, job.plan))
  {
    Mapping& stack = job.plan.mapping;
    stack.inputSize.z = count;
    stack.outputSize.z = count;
    stack.first.z = 0;
    stack.step.z = { 0, 0, 1 };
    job.input = Stacked(job.input, count, batch.inputStride);
    job.output = Stacked(job.output, count, batch.outputStride);
    ResampleArray(executor, settings, job);
    return;
  }
  const SharedField field(executor, job.plan);
  job.plan = field.UsedBy(job.plan);
  for (int image = 0; image < count; ++image)
  {
    executor.Progress().BeginPart(image, count);
    job.input = first.input.Shifted(image * batch.inputStride);
    job.output = first.output.Shifted(image * batch.outputStride);
    ResampleArray(executor, settings, job);
  }
}

} // namespace cudafilters::resample
