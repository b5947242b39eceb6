#include "Resample/Roles.h"

#include "Resample/Components.h"
#include "Resample/Warp.h"

namespace cudafilters::resample
{
namespace
{

bool HoldsMeasurements(Role role)
{
  return role != Role::Labels && role != Role::Flags && role != Role::ValidMask;
}

/// Whether RunArgmaxAtPoints gives the right result, and sooner than a pass for each class. The
/// separable passes read far fewer values, so they win on a CPU, and with any kernel beyond Linear.
bool PrefersOnePass(Executor& executor, const ArrayJob& job)
{
  const auto& [mapping, interpolation] = std::tie(job.plan.mapping, job.plan.interpolation);
  bool isPlain = !interpolation.clampsOvershoot && !IsAnySet(executor, job.hidden);
  bool isNarrow = true;
  for (int axis = 0; axis < 3; ++axis)
  {
    const bool widens = interpolation.antialiasing && !job.plan.warp &&
      ShrinkFactor(mapping, axis, HUGE_VAL) > 1 &&
      !(IsSeparable(mapping) && interpolation.KernelAlong(axis) == Kernel::Nearest);
    isPlain = isPlain && !widens && !interpolation.PrefiltersAlong(axis);
    isNarrow = isNarrow && Support(interpolation.KernelAlong(axis)) <= 2;
  }
  constexpr double maxCopyBytes = 1000.0 * MiB;
  const bool isInPlace =
    IsUsableInPlace<float>(executor, job.input) || IsUsableInPlace<double>(executor, job.input);
  const double copyBytes = static_cast<double>(job.input.Size()) *
    static_cast<double>(FitsInFloat(job.input) ? sizeof(float) : sizeof(double));
  return isPlain && (isInPlace || copyBytes <= maxCopyBytes) &&
    (job.plan.warp || (isNarrow && executor.GetBackend() == Backend::Cuda));
}

} // namespace

bool TakesArgmax(const Settings& settings, Role role, int components)
{
  return settings.reduction == Reduction::Argmax && HoldsMeasurements(role) && components > 1;
}

double FillValueFor(const Settings& settings, Role role, int components)
{
  return role == Role::Labels || TakesArgmax(settings, role, components)
    ? settings.labelFill.value_or(settings.fill)
    : settings.fill;
}

OwnedArray TurnedIfAsked(Executor& executor, const Settings& settings, Role role,
  const Matrix3<double>& transform, const ArrayView& input, const ArrayView& output)
{
  if (!settings.transformsVectors || IsIdentity(transform) || !HasDirection(role) ||
    TakesArgmax(settings, role, input.Components()))
  {
    return { input, {} };
  }
  Require(role == Role::Tensors ? input.Components() == 6 || input.Components() == 9
                                : input.Components() == 3,
    "TransformVectors needs vectors of 3 components, or tensors of 6 or 9, but the array has ",
    input.Components(), ". Turn it off.");
  Require(IsFinite(Inverse(transform) * Double3{ 1, 1, 1 }),
    "The Transform is singular, so vectors cannot turn with it. Turn TransformVectors off.");
  const OwnedArray native = AsNative(executor, input);
  return Dispatch(executor,
    [&](auto& backend) { return TurnedCopy(backend, native.view, output, role, transform); });
}

void ResampleArray(Executor& executor, const Settings& settings, ArrayJob job)
{
  const int components = job.input.Components();
  const SharedField field(executor, job.plan);
  job.plan = field.UsedBy(job.plan);
  job.plan.fill = FillValueFor(settings, job.role, components);
  job.plan.interpolation = static_cast<const Interpolation&>(settings);
  if (!HoldsMeasurements(job.role))
  {
    job.plan.interpolation =
      settings.WithKernel(job.role == Role::Labels ? Kernel::Vote : Kernel::Nearest);
  }
  const OwnedArray turned =
    TurnedIfAsked(executor, settings, job.role, job.transform, job.input, job.output);
  job.input = turned.view;

  if (job.role == Role::ValidMask)
  {
    MarkValidSamples(executor, job.plan, job.hidden, job.output);
  }
  else if (TakesArgmax(settings, job.role, components) && PrefersOnePass(executor, job))
  {
    RunArgmaxAtPoints(executor, job.plan, job.input, job.output);
  }
  else if (TakesArgmax(settings, job.role, components))
  {
    Dispatch(executor, [&](auto& backend) { ComputeArgmaxByClass(backend, job); });
  }
  else if (settings.weightsByAlpha && HasAlpha(job.role, components) &&
    !CopiesTuples(job.plan.interpolation))
  {
    Dispatch(executor, [&](auto& backend) { ComputeWeightedByAlpha(backend, job); });
  }
  else
  {
    RunSkippingHidden(executor, job.plan, job.input, job.hidden, job.output);
  }
}

} // namespace cudafilters::resample
