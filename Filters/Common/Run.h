#pragma once

#include "Common/Ranks.h"

#include "Core/Execution.h"

#include <string>
#include <vector>

class vtkCudaRunReport;
class vtkObject;

namespace cudafilters
{

/// One execution of a filter or of the mapper, on the ranks that share it. It adds VTK's warnings
/// and the run report to Execution.
class Run final : public Execution
{
public:
  /// `owner` is the VTK object on which warnings are raised.
  Run(vtkObject* owner, vtkCudaRunReport* report, Backend backend, const Ranks& ranks = {},
    ProgressMonitor::Callback onProgress = {});

  /// The ranks that take part in the run, including this one.
  const Ranks& GetRanks() const { return ranks_; }

  /// Queues a warning about a setting or data that the run ignores. Report raises it on rank 0
  /// only, so all ranks must queue the same warnings.
  void Warn(const std::string& message);

  /// Raises a warning now, on this rank, even if the last run raised it too.
  void WarnNow(const std::string& message);

  /// Writes the costs so far to the run report, and raises the queued warnings. Warnings that the
  /// last run also queued are skipped, so that a moving camera does not repeat them.
  void Report();

  /// Writes the costs so far to a report, such as that of another mapper that the run has drawn
  /// for.
  void ReportCostsTo(vtkCudaRunReport* report) const;

private:
  void OnNoGpu(const std::string& reason) override;
  void OnGpuFailure(const std::string& warning) override { WarnNow(warning); }

  vtkObject* owner_;
  vtkCudaRunReport* report_;
  Ranks ranks_;
  std::vector<std::string> queuedWarnings_;
};

/// Resets the backend, device and costs in `report`, as for a run that failed or had nothing to do.
void ClearReport(vtkCudaRunReport* report);

} // namespace cudafilters
