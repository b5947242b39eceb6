#include "ResampleArrays.h"

#include "Common/Arrays.h"
#include "Common/HiddenPixels.h"

#include "Resample/Warp.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

namespace cudafilters
{
namespace
{

using resample::Role;

/// One array of the output.
struct ArrayTask
{
  const AttributeJob* job;
  vtkDataArray* input; ///< null for the valid-point mask
  Role role;
  ArrayDescription output;

  Index OutputTuples() const { return Count(SizeOf(job->plan.OutputPart())); }

  double OutputBytes() const
  {
    const Double3 size = SizeOf(job->plan.OutputPart()).As<double>();
    return size.x * size.y * size.z * static_cast<double>(output.TupleBytes());
  }
};

ArrayTask TaskFor(
  const AttributeJob& job, vtkImageData* image, vtkDataArray* array, const ArraySettings& settings)
{
  const ArrayDescription input = DescriptionOf(image, job.onCells, array);
  ArrayTask task{ &job, array, settings.RoleOf(input), input };
  task.output.type = settings.OutputTypeOf(input);
  task.output.components = settings.OutputComponentsOf(input);
  if (task.output.components != input.components)
  {
    task.output.componentNames.clear();
    task.output.attributeBits &= 1 << vtkDataSetAttributes::SCALARS;
  }
  return task;
}

std::vector<ArrayTask> TasksFor(
  const ArraySettings& settings, const std::vector<AttributeJob>& jobs, vtkImageData* image)
{
  std::vector<ArrayTask> tasks;
  for (const AttributeJob& job : jobs)
  {
    vtkDataSetAttributes* attributes = AttributesOf(image, job.onCells);
    for (int i = 0; i < attributes->GetNumberOfArrays(); ++i)
    {
      // Global ids identify single samples, and mean nothing on another grid.
      vtkDataArray* array = attributes->GetArray(i);
      if (array && array != attributes->GetGlobalIds())
      {
        tasks.push_back(TaskFor(job, image, array, settings));
      }
    }
    if (settings.computesValidMask && !job.onCells && !attributes->HasArray(ValidPointMaskName))
    {
      tasks.push_back({ &job, nullptr, Role::ValidMask, { false, ValidPointMaskName, VTK_CHAR } });
    }
  }
  Require(!tasks.empty(), "The image has no numeric array. Load or compute one first.");
  return tasks;
}

} // namespace

resample::Box RequiredInputBox(const ArraySettings& settings, resample::Plan plan)
{
  plan.interpolation = static_cast<const resample::Interpolation&>(settings);
  resample::Box box = resample::RequiredInputBox(plan);
  plan.interpolation = settings.WithKernel(resample::Kernel::Vote); // reads all that Nearest does
  const resample::Box labelBox = resample::RequiredInputBox(plan);
  for (int axis = 0; axis < 3; ++axis)
  {
    box[axis] = resample::ClosedInterval(
      Min(box[axis].first, labelBox[axis].first), Max(box[axis].Last(), labelBox[axis].Last()));
  }
  return box;
}

void ResampleArrays(Executor& executor, const ArraySettings& settings,
  const Matrix3<double>& transform, const std::vector<AttributeJob>& jobs, vtkImageData* input,
  vtkImageData* output)
{
  const std::vector<ArrayTask> tasks = TasksFor(settings, jobs, input);
  double bytes = 0;
  for (const ArrayTask& task : tasks)
  {
    bytes += task.OutputBytes();
  }
  RequireHostMemory(bytes);
  for (const AttributeJob& job : jobs)
  {
    AttributesOf(output, job.onCells)->Initialize(); // the GPU may have failed after some arrays
  }
  // The valid-point mask is 0 outside the input, and the ghost flags must agree with it.
  const bool hidesOutside =
    settings.computesValidMask || AttributesOf(input, false)->HasArray(ValidPointMaskName) != 0;
  const resample::SharedField field(executor, jobs.front().plan);
  for (std::size_t i = 0; i < tasks.size(); ++i)
  {
    executor.Progress().BeginPart(static_cast<int>(i), static_cast<int>(tasks.size()));
    const ArrayTask& task = tasks[i];
    const AttributeJob& job = *task.job;
    const std::uint8_t hiddenBits = task.output.IsGhostArray() ? BlankingBits(job.onCells) : 0;
    resample::Settings own = settings;
    own.fill = task.role == Role::Flags ? (hidesOutside ? hiddenBits : 0) : own.fill;
    const auto values = task.input
      ? std::optional<InputArray>(std::in_place, task.input, Count(SizeOf(job.plan.InputPart())))
      : std::nullopt;
    const WritableScalars result = task.output.AddTo(output, task.OutputTuples()).values;
    ResampleArray(executor, own,
      { task.role, field.UsedBy(job.plan), transform, values ? values->View() : ArrayView(),
        job.hidden, { result, task.output.components } });
    if (hiddenBits != 0)
    {
      // Only the hidden flags are kept: the others describe the input's ghost layers.
      for (std::uint8_t& flags : std::get<Span<std::uint8_t>>(result))
      {
        flags &= hiddenBits;
      }
    }
  }
}

} // namespace cudafilters
