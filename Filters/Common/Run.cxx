#include "Common/Run.h"

#include "Common/RunRecorder.h"

#include "Core/Error.h"

#include <vtkOutputWindow.h>

#include <algorithm>
#include <atomic>

namespace cudafilters
{

Run::Run(vtkObject* owner, vtkCudaRunReport* report, Backend backend, const Ranks& ranks,
  ProgressMonitor::Callback onProgress)
  : Execution(backend, std::move(onProgress))
  , owner_(owner)
  , report_(report)
  , ranks_(ranks)
{
  vtkCudaRunRecorder::GivenWarnings(report).clear();
}

void Run::OnNoGpu(const std::string& reason)
{
  // The notice is repeated only if the reason changes, as it may in a forked process.
  static std::atomic<std::size_t> lastReasonHash{ 0 };
  if (const std::size_t hash = std::hash<std::string>()(reason);
      lastReasonHash.exchange(hash) != hash)
  {
    vtkOutputWindowDisplayText(Text("CudaFilters is using the CPU: ", reason, ".\n").c_str());
  }
}

void Run::Warn(const std::string& message)
{
  if (std::count(queuedWarnings_.begin(), queuedWarnings_.end(), message) == 0)
  {
    queuedWarnings_.push_back(message);
  }
}

void Run::WarnNow(const std::string& message)
{
  vtkCudaRunRecorder::GivenWarnings(report_).push_back(message);
  vtkWarningWithObjectMacro(owner_, << message);
}

void Run::Report()
{
  const std::vector<std::string> previous =
    vtkCudaRunRecorder::RecordNotedWarnings(report_, queuedWarnings_);
  for (const std::string& warning : queuedWarnings_)
  {
    if (ranks_.Rank() == 0 && std::count(previous.begin(), previous.end(), warning) == 0)
    {
      WarnNow(warning);
    }
  }
  ReportCostsTo(report_);
}

void Run::ReportCostsTo(vtkCudaRunReport* report) const
{
  const std::optional<Backend> backend = LastBackend();
  vtkCudaRunRecorder::Record(
    report, backend ? NameOf(*backend) : "", DeviceName(), Costs(), backend ? Seconds() : 0);
}

void ClearReport(vtkCudaRunReport* report)
{
  vtkCudaRunRecorder::Record(report, {}, {}, {}, 0);
}

} // namespace cudafilters
