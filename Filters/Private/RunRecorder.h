#pragma once

#include "vtkCudaRunReport.h"

#include "Core/Executor.h"

#include <string>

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

  using Attempt = std::vector<double>;

  static void RecordFailure(vtkCudaRunReport* report, Attempt attempt)
  {
    report->FailedAttempt = std::move(attempt);
  }

  static bool HasFailedAt(vtkCudaRunReport* report, const Attempt& attempt)
  {
    return report->FailedAttempt == attempt;
  }
};
