// The frame around every filter's RequestData.
#pragma once

#include "Core/Executor.h"

#include <functional>
#include <optional>
#include <string>

class vtkAlgorithm;
class vtkCudaRunReport;
class vtkDataSet;
class vtkInformationVector;

namespace cudafilters
{

using Work = std::function<void(Executor&)>;

/// Has `work` run on a backend, and reports what that cost. Returns the message of a failure.
std::optional<std::string> TryRun(Backend backend, vtkCudaRunReport* report, const Work& work);

void RunGuarded(vtkAlgorithm* filter, Backend backend, vtkCudaRunReport* report, vtkDataSet* input,
  vtkInformationVector* outputs, const Work& work);

/// Empties the outputs and, unless the input is empty, has `work` fill them on the filter's
/// backend. Times the run, passes on progress and abort, and turns an exception into one VTK error
/// and empty outputs.
///
/// Returns RequestData's result, which is always 1: for a 0, the pipeline adds a second error.
template <class Filter>
int RunGuarded(Filter* filter, vtkDataSet* input, vtkInformationVector* outputs, const Work& work)
{
  static_assert(static_cast<int>(Backend::Auto) == Filter::BACKEND_AUTO &&
    static_cast<int>(Backend::Cuda) == Filter::BACKEND_CUDA &&
    static_cast<int>(Backend::Cpu) == Filter::BACKEND_CPU);
  RunGuarded(filter, static_cast<Backend>(filter->GetBackend()), filter->GetRunReport(), input,
    outputs, work);
  return 1;
}

} // namespace cudafilters
