#include "vtkCudaResample.h"

#include "Private/Arrays.h"
#include "Private/ImageInput.h"
#include "Private/RunGuarded.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"
#include "Resample/Resample.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <vector>

vtkStandardNewMacro(vtkCudaResample);

namespace
{

using namespace cudafilters;

resample::Axes PointAxes(vtkCudaResample* filter, const PointGrid& input)
{
  const double* factors = filter->GetMagnificationFactors();
  return { resample::Magnify(input.size.x, factors[0]), resample::Magnify(input.size.y, factors[1]),
    resample::Magnify(input.size.z, factors[2]) };
}

PointGrid OutputGrid(const PointGrid& input, const resample::Axes& axes)
{
  const auto& [x, y, z] = axes;
  return { { x.outputSize, y.outputSize, z.outputSize },
    input.first + input.Axes() * Double3{ x.first, y.first, z.first },
    { input.spacing.x * x.step, input.spacing.y * y.step, input.spacing.z * z.step },
    input.direction };
}

/// Empty for bad input or settings, which RequestData will meet again and report.
PointGrid AnnouncedGrid(vtkCudaResample* filter, vtkInformation* information)
{
  try
  {
    const PointGrid input = GridOf(information);
    return input.IsEmpty() ? PointGrid{} : OutputGrid(input, PointAxes(filter, input));
  }
  catch (const Error&)
  {
    return {};
  }
}

/// One array to resample.
struct Task
{
  vtkDataSetAttributes* from;
  vtkDataSetAttributes* to;
  int index;
  resample::Plan plan;

  vtkDataArray* Array() const { return this->from->GetArray(this->index); }
};

/// Global ids are left out: they name single samples, and mean nothing on another grid.
void AddTasks(Task task, std::vector<Task>& tasks)
{
  for (task.index = 0; task.index < task.from->GetNumberOfArrays(); ++task.index)
  {
    if (task.Array() && task.Array() != task.from->GetGlobalIds())
    {
      tasks.push_back(task);
      if (task.Array() == task.from->GetGhostArray())
      {
        tasks.back().plan.interpolation.kernel = resample::Kernel::Nearest;
      }
    }
  }
}

void RequireRoomFor(const std::vector<Task>& tasks)
{
  double bytes = 0;
  for (const Task& task : tasks)
  {
    const auto& [x, y, z] = task.plan.axes;
    bytes += static_cast<double>(x.outputSize) * y.outputSize * z.outputSize *
      task.Array()->GetNumberOfComponents() * Max(task.Array()->GetDataTypeSize(), 1);
  }
  RequireHostMemory(bytes);
}

void Run(Executor& executor, const Task& task)
{
  const auto& [x, y, z] = task.plan.axes;
  const InputArray input(task.Array(), Count({ x.inputSize, y.inputSize, z.inputSize }));
  const OutputArray output =
    NewArrayLike(task.Array(), Count({ x.outputSize, y.outputSize, z.outputSize }));
  resample::Run(executor, task.plan, input.View(), output.values);
  const int index = task.to->AddArray(output.array);
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
  {
    if (task.from->GetAttribute(role) == task.Array())
    {
      task.to->SetActiveAttribute(index, role);
    }
  }
}

} // namespace

int vtkCudaResample::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  this->Superclass::RequestInformation(request, inputs, outputs);
  SetGrid(
    outputs->GetInformationObject(0), AnnouncedGrid(this, inputs[0]->GetInformationObject(0)));
  return 1;
}

int vtkCudaResample::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* /*outputs*/)
{
  return RequestWholeImage(inputs[0]);
}

int vtkCudaResample::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkImageData* input = vtkImageData::GetData(inputs[0]);
  vtkImageData* output = vtkImageData::GetData(outputs);
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      const PointGrid grid = WholeGridOf(inputs[0]);
      const resample::Axes points = PointAxes(this, grid);
      const resample::Axes cells{ CellsOf(points[0]), CellsOf(points[1]), CellsOf(points[2]) };
      const resample::Interpolation interpolation{
        static_cast<resample::Kernel>(this->InterpolationMode), this->CubicA
      };

      std::vector<Task> tasks;
      AddTasks(
        { input->GetPointData(), output->GetPointData(), 0, { points, interpolation } }, tasks);
      AddTasks({ input->GetCellData(), output->GetCellData(), 0, { cells, interpolation } }, tasks);
      Require(!tasks.empty(), "The image has no numeric array. Load or compute one first.");
      RequireRoomFor(tasks);

      SetGrid(output, OutputGrid(grid, points));
      output->GetFieldData()->PassData(input->GetFieldData());
      for (std::size_t i = 0; i < tasks.size(); ++i)
      {
        executor.BeginPart(static_cast<int>(i), static_cast<int>(tasks.size()));
        Run(executor, tasks[i]);
      }
    });
}

void vtkCudaResample::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "ResizeMethod: " << this->ResizeMethod << "\n";
  os << indent << "MagnificationFactors: " << this->MagnificationFactors[0] << " "
     << this->MagnificationFactors[1] << " " << this->MagnificationFactors[2] << "\n";
  os << indent << "InterpolationMode: " << this->InterpolationMode << "\n";
  os << indent << "CubicA: " << this->CubicA << "\n";
}
