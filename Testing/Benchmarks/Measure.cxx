#include "Measure.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"
#include "Core/Timing.h"

#include <vtkCamera.h>
#include <vtkNew.h>
#include <vtkRenderer.h>

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <vector>

namespace cudafilters::bench
{
namespace
{

/// A slow workload stops early, once it has had FewestRuns runs and taken EnoughSeconds.
constexpr int FewestRuns = 3;
constexpr double EnoughSeconds = 10;

double PeakResidentBytes()
{
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:")
  {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * KiB;
}

void ResetPeakResidentBytes()
{
  malloc_trim(0);
  // Writing 5 to clear_refs resets VmHWM; see proc(5).
  std::ofstream("/proc/self/clear_refs") << 5;
}

} // namespace

double ResidentBytes()
{
  ResetPeakResidentBytes();
  return PeakResidentBytes();
}

Measurement Measure(int runs, const std::function<void()>& run, vtkCudaRunReport* report,
  const std::function<void()>& between)
{
  const double before = ResidentBytes();
  run();
  const double firstPeak = report ? static_cast<double>(report->GetPeakMemory()) : 0;
  std::vector<Measurement> measurements;
  const Stopwatch whole;
  for (int i = 0; i < runs && (i < FewestRuns || whole.Seconds() < EnoughSeconds); ++i)
  {
    if (between)
    {
      between();
    }
    const Stopwatch watch;
    run();
    Measurement& measurement = measurements.emplace_back(Measurement{ watch.Seconds() });
    if (report)
    {
      Require(report->GetTotalTime() > 0, "A filter failed.");
      measurement.upload = report->GetUploadTime();
      measurement.kernels = report->GetKernelTime();
      measurement.download = report->GetDownloadTime();
    }
  }
  std::sort(measurements.begin(), measurements.end(),
    [](const Measurement& a, const Measurement& b) { return a.total < b.total; });
  Measurement median = measurements[measurements.size() / 2];
  median.workingPeak = firstPeak;
  median.hostPeak = PeakResidentBytes() - before;
  return median;
}

Measurement MeasureOrbit(
  vtkRenderer* renderer, int frames, const std::function<void()>& render, vtkCudaRunReport* report)
{
  constexpr double degreesPerFrame = 7;
  vtkCamera* camera = renderer->GetActiveCamera();
  const vtkNew<vtkCamera> start;
  start->DeepCopy(camera);
  const Measurement measurement =
    Measure(frames, render, report, [&] { camera->Azimuth(degreesPerFrame); });
  camera->DeepCopy(start);
  return measurement;
}

void PrintHeading(const std::string& title)
{
  std::printf(
    "\n## %s\n\n| work | upload | kernels | download | total | peer | peer's time | speed-up "
    "| working MiB | host MiB | peer's host MiB |\n"
    "|---|--:|--:|--:|--:|---|--:|--:|--:|--:|--:|\n",
    title.c_str());
}

void PrintRow(const std::string& work, const Measurement& ours, const std::string& peerName,
  const Measurement& peer)
{
  std::printf(
    "| %s | %.2f | %.2f | %.2f | **%.2f** | %s | %.2f | **%.1f×** | %.0f | %.0f | %.0f |\n",
    work.c_str(), 1e3 * ours.upload, 1e3 * ours.kernels, 1e3 * ours.download, 1e3 * ours.total,
    peerName.c_str(), 1e3 * peer.total, peer.total / ours.total, ours.workingPeak / MiB,
    ours.hostPeak / MiB, peer.hostPeak / MiB);
  std::fflush(stdout);
}

std::map<std::string, Benchmark>& Benchmarks()
{
  static std::map<std::string, Benchmark> benchmarks;
  return benchmarks;
}

bool Register(const char* name, Benchmark benchmark) noexcept
{
  return Benchmarks().emplace(name, benchmark).second;
}

} // namespace cudafilters::bench
