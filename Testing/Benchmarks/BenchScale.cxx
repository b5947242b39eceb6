// How time and memory grow with the input, and with the number of runs.
#include "Measure.h"
#include "Rows.h"
#include "Support/Scenes.h"
#include "Support/VtkData.h"

#include "Core/Backend.h"
#include "Core/HostMemory.h"
#include "Core/Vector.h"

#include <vtkCudaCurvature.h>
#include <vtkCudaResample.h>
#include <vtkCudaTurbopix.h>
#include <vtkCudaVolumeRaycast.h>

#include <vtkSphereSource.h>

namespace cudafilters::bench
{
namespace
{

struct Job
{
  vtkSmartPointer<vtkAlgorithm> filter;
  vtkCudaRunReport* report;
};

template <class Filter>
vtkSmartPointer<Filter> Make(vtkDataObject* input)
{
  auto filter = vtkSmartPointer<Filter>::New();
  filter->SetInputDataObject(input);
  return filter;
}

/// The side length that multiplies the size of a grid with `axes` axes by `times`; at least 8.
int Scaled(double length, double times, int axes)
{
  return Max(static_cast<int>(std::lround(length * std::pow(times, 1.0 / axes))), 8);
}

// Each ...Job function makes the workload of its filter's benchmark, at `times` times the size.

Job CurvatureJob(double times)
{
  vtkNew<vtkSphereSource> sphere;
  sphere->SetThetaResolution(Scaled(738, times, 2));
  sphere->SetPhiResolution(Scaled(738, times, 2));
  sphere->Update();
  const auto filter = Make<vtkCudaCurvature>(sphere->GetOutput());
  return { filter, filter->GetRunReport() };
}

Job ResampleJob(double times)
{
  const int side = Scaled(256, times, 3);
  const auto filter = Make<vtkCudaResample>(
    test::MakeImage({ side, side, side }, test::Noise<float>(Count({ side, side, side }), 0, 1)));
  filter->SetResizeMethodToMagnificationFactors();
  filter->SetMagnificationFactors(2, 2, 2);
  return { filter, filter->GetRunReport() };
}

Job RaycastJob(double times)
{
  const int side = Scaled(512, times, 3);
  const auto filter =
    Make<vtkCudaVolumeRaycast>(test::MakeImage({ side, side, side }, test::RippledBall(side)));
  filter->SetImageSize(Scaled(1920, Min(times, 1.0), 3), Scaled(1080, Min(times, 1.0), 3));
  return { filter, filter->GetRunReport() };
}

Job TurbopixJob(vtkImageData* image, double count)
{
  const auto filter = Make<vtkCudaTurbopix>(image);
  filter->SetNumberOfSuperpixels(Scaled(count, 1, 1));
  return { filter, filter->GetRunReport() };
}

Job PictureJob(double times)
{
  const int width = Scaled(1920, times, 2);
  const int height = Scaled(1080, times, 2);
  return TurbopixJob(
    test::MakeImage({ width, height, 1 }, test::DeadLeavesImage(width, height, 300).rgb, 3),
    2000 * times);
}

Job VoxelJob(double times)
{
  const int side = Scaled(256, times, 3);
  return TurbopixJob(test::MakeImage({ side, side, side }, test::NoisyBall(side)), 10'000 * times);
}

constexpr std::array Jobs{ std::pair("Curvature", &CurvatureJob),
  std::pair("Resample", &ResampleJob), std::pair("Volume Raycast, with its upload", &RaycastJob),
  std::pair("Turbopix, 2D", &PictureJob), std::pair("Turbopix, 3D", &VoxelJob) };

/// Marks the input as modified and updates the filter, so that no cache of the last run is used.
void RunAfresh(const Job& job)
{
  job.filter->GetInputDataObject(0, 0)->Modified();
  job.filter->Update();
}

/// The process's resident memory, less the GPU's free memory. Only its changes mean anything.
double UsedBytes()
{
  // A second executor beside this one would pin transfer buffers, which would look like a leak.
  const auto executor = ChooseBackend(Backend::Auto).executor;
  const bool onGpu = executor->GetBackend() == Backend::Cuda;
  return ResidentBytes() - (onGpu ? static_cast<double>(executor->AvailableBytes()) : 0);
}

/// The memory that the host and the GPU gain over `runs` runs, after a twentieth as many.
double GainedBytes(const Job& job, int runs)
{
  const auto repeat = [&](int count)
  {
    for (int run = 0; run < count; ++run)
    {
      RunAfresh(job);
    }
    Require(job.report->GetTotalTime() > 0, "A filter failed.");
  };
  repeat(1 + runs / 20);
  const double before = UsedBytes();
  repeat(runs);
  return UsedBytes() - before;
}

void Scale(int shrink)
{
  for (const auto& [name, make] : Jobs)
  {
    const double gained = GainedBytes(make(0.02 / std::pow(shrink, 3)), 1000 / (shrink * shrink));
    const auto measure = [make = make, shrink](double times)
    {
      const Job job = make(times / std::pow(shrink, 3));
      return Measure(
        5, [&] { RunAfresh(job); }, job.report);
    };
    const Measurement one = measure(1);
    const Measurement ten = measure(10);
    PrintCells({ { "work", name }, { "ms", 1e3 * one.total }, { "ms at 10×", 1e3 * ten.total },
      { "GPU MiB", one.workingPeak / MiB }, { "GPU MiB at 10×", ten.workingPeak / MiB },
      { "host MiB at 10×", ten.hostPeak / MiB }, { "MiB gained", gained / MiB } });
  }
}

const bool HasScale = Register("scale", Scale);

} // namespace
} // namespace cudafilters::bench
