#include "Private/RunGuarded.h"

#include "vtkCudaRunReport.h"

#include "Core/Backend.h"
#include "Core/Error.h"
#include "Core/HostMemory.h"
#include "Core/Timing.h"

#include <vtkAlgorithm.h>
#include <vtkDataSet.h>
#include <vtkInformationVector.h>
#include <vtkOutputWindow.h>

#include <algorithm>
#include <mutex>
#include <new>

/// The only writer of a vtkCudaRunReport.
class vtkCudaRunRecorder
{
public:
  static void Record(vtkCudaRunReport* report, const std::string& backend,
    const std::string& device, const cudafilters::RunCosts& costs, double total)
  {
    report->Backend = backend;
    report->DeviceName = device;
    report->UploadTime = costs.upload;
    report->KernelTime = costs.kernels;
    report->DownloadTime = costs.download;
    report->TotalTime = total;
    report->PeakMemory = static_cast<vtkTypeInt64>(costs.peakBytes);
    report->Modified();
  }

  static void RecordFailure(vtkCudaRunReport* report, vtkAlgorithm* filter, vtkDataSet* input)
  {
    report->FailedFilterTime = filter->GetMTime();
    report->FailedInputTime = InputTime(filter, input);
  }

  /// An empty image never covers the extent that was asked for, so the pipeline asks again on
  /// every update. With nothing changed, the error would only be repeated.
  static bool HasFailedOn(vtkCudaRunReport* report, vtkAlgorithm* filter, vtkDataSet* input)
  {
    return report->FailedFilterTime == filter->GetMTime() &&
      report->FailedInputTime == InputTime(filter, input);
  }

private:
  static vtkMTimeType InputTime(vtkAlgorithm* filter, vtkDataSet* input)
  {
    vtkMTimeType time = input->GetMTime();
    for (int port = 1; port < filter->GetNumberOfInputPorts(); ++port)
    {
      if (vtkDataObject* other = filter->GetInputDataObject(port, 0))
      {
        time = std::max(time, other->GetMTime());
      }
    }
    return time;
  }
};

namespace cudafilters
{
namespace
{

void NoteFallbackOnce(const std::string& reason)
{
  static std::once_flag noted;
  std::call_once(noted,
    [&]
    { vtkOutputWindowDisplayText(Text("CudaFilters is using the CPU: ", reason, ".\n").c_str()); });
}

void Empty(vtkInformationVector* outputs)
{
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    if (vtkDataObject* output = vtkDataObject::GetData(outputs, port))
    {
      output->Initialize();
    }
  }
}

} // namespace

std::optional<std::string> TryRun(Backend backend, vtkCudaRunReport* report, const Work& work)
{
  const Stopwatch watch;
  vtkCudaRunRecorder::Record(report, {}, {}, {}, 0);
  try
  {
    const BackendChoice choice = ChooseBackend(backend);
    if (!choice.fallbackReason.empty())
    {
      NoteFallbackOnce(choice.fallbackReason);
    }
    Executor& executor = *choice.executor;
    work(executor);
    const RunCosts costs = executor.Finish();
    vtkCudaRunRecorder::Record(report, executor.GetBackend() == Backend::Cuda ? "CUDA" : "CPU",
      executor.DeviceName(), costs, watch.Seconds());
    return {};
  }
  catch (const std::bad_alloc&)
  {
    return "The host ran out of memory. Use a smaller input or output.";
  }
  catch (const std::exception& error)
  {
    return error.what();
  }
}

void RunGuarded(vtkAlgorithm* filter, Backend backend, vtkCudaRunReport* report, vtkDataSet* input,
  vtkInformationVector* outputs, const Work& work)
{
  // The pipeline leaves an image its last scalars, as memory for the next.
  const HostRecycler recycler([&] { Empty(outputs); });
  if (!input || input->GetNumberOfPoints() == 0 ||
    vtkCudaRunRecorder::HasFailedOn(report, filter, input))
  {
    vtkCudaRunRecorder::Record(report, {}, {}, {}, 0);
    return;
  }
  bool isAborted = false;
  const auto monitor = [&](double fraction)
  {
    filter->UpdateProgress(fraction);
    isAborted = filter->CheckAbort();
    return !isAborted;
  };
  const std::optional<std::string> failure = TryRun(backend, report,
    [&](Executor& executor)
    {
      executor.SetMonitor(monitor);
      work(executor);
    });
  if (failure)
  {
    Empty(outputs);
  }
  if (failure && !isAborted)
  {
    vtkCudaRunRecorder::RecordFailure(report, filter, input);
    vtkErrorWithObjectMacro(filter, << *failure);
  }
}

} // namespace cudafilters
