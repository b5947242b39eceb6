#include "Measure.h"
#include "Support/Labels.h"
#include "Support/Scenes.h"
#include "Support/ScopedEnvironmentVariable.h"
#include "Support/VtkData.h"

#include "Core/Error.h"

#include <vtkCudaTurbopix.h>

#include <vtkNew.h>

#include <cstdio>
#include <optional>

namespace cudafilters::bench
{
namespace
{

/// Times Turbopix against its own CPU backend, since VTK has no superpixels. For LevelSet the CPU
/// gets one thread, as in that method's paper. turbopix_peers.py times scikit-image's SLIC.
void Segment(const std::string& name, vtkImageData* image, int count, int method, int peerRuns)
{
  vtkNew<vtkCudaTurbopix> filter;
  filter->SetInputData(image);
  filter->SetMethod(method);
  filter->SetNumberOfSuperpixels(count);
  const Measurement withAll = MeasureUpdate(11, filter, filter->GetRunReport());
  filter->ComputeOutlinesOff();
  filter->ComputeTableOff();
  filter->ComputeAdjacencyOff();
  const Measurement ours = MeasureUpdate(21, filter, filter->GetRunReport());

  const bool isLevelSet = method == vtkCudaTurbopix::METHOD_LEVEL_SET;
  std::optional<test::ScopedEnvironmentVariable> oneThread;
  if (isLevelSet)
  {
    oneThread.emplace("OMP_NUM_THREADS", "1");
  }
  filter->SetBackendToCPU();
  const Measurement peer = MeasureUpdate(peerRuns, filter, filter->GetRunReport());
  const std::string work = Text(isLevelSet ? "LevelSet, " : "Refined, ", name, ", K = ", count);
  PrintRow(work, ours, filter->GetRunReport()->GetDeviceName(), peer);
  if (!isLevelSet)
  {
    PrintRow("the same, with outlines and both tables", withAll,
      Text(filter->GetRunReport()->GetDeviceName(), ", without them"), peer);
  }
}

vtkSmartPointer<vtkImageData> Picture(int width, int height)
{
  constexpr int discs = 300;
  return test::MakeImage({ width, height, 1 }, test::DeadLeavesImage(width, height, discs).rgb, 3);
}

void SegmentPicture(int width, int height, int count, int method)
{
  Segment(Text(width, " × ", height, " RGB"), Picture(width, height), count, method, 3);
}

/// A filter that makes only the image's arrays.
vtkSmartPointer<vtkCudaTurbopix> Bare(vtkImageData* image, int count)
{
  auto filter = vtkSmartPointer<vtkCudaTurbopix>::New();
  filter->SetInputData(image);
  filter->SetNumberOfSuperpixels(count);
  filter->ComputeOutlinesOff();
  filter->ComputeTableOff();
  filter->ComputeAdjacencyOff();
  return filter;
}

double Milliseconds(vtkCudaTurbopix* filter, int runs = 11)
{
  return 1e3 * MeasureUpdate(runs, filter, filter->GetRunReport()).total;
}

/// Times the extremes of K against a usual one.
void Counts(int shrink)
{
  std::printf("\n| work | ms | against K | its ms | ratio |\n|---|--:|--:|--:|--:|\n");
  const auto compare =
    [](const char* work, vtkCudaTurbopix* filter, int runs, std::initializer_list<int> counts)
  {
    const int usual = filter->GetNumberOfSuperpixels();
    const double base = Milliseconds(filter, runs);
    for (const int count : counts)
    {
      filter->SetNumberOfSuperpixels(count);
      const double time = Milliseconds(filter, runs);
      std::printf("| %s, K = %d | %.2f | %d | %.2f | **%.2f** |\n", work, count, time, usual, base,
        time / base);
    }
  };
  const int area = shrink * shrink;
  compare("3840 × 2160 RGB", Bare(Picture(3840 / shrink, 2160 / shrink), 8000 / area), 11,
    { 50, 200'000 / area });

  const int side = 1300 / shrink;
  const auto smooth = test::GenerateImage({ side, side, 1 },
    [=](Int3 at)
    { return static_cast<float>(std::sin(5.0 * at.x / side) * std::cos(3.0 * at.y / side)); });
  const auto onCpu = Bare(test::MakeImage({ side, side, 1 }, smooth), 500);
  onCpu->SetBackendToCPU();
  compare("1300², smooth, on the CPU", onCpu, 3, { 3 });
}

/// Times what the adjacency table and merging add to a run, and a move of NumberOfRegions' slider.
void Merging(const char* work, vtkImageData* image, int count)
{
  const auto filter = Bare(image, count);
  const double bare = Milliseconds(filter);
  filter->ComputeAdjacencyOn();
  const double withAdjacency = Milliseconds(filter);
  filter->SetNumberOfRegions(10);
  const double merged = Milliseconds(filter);
  const auto slide = [&]
  {
    filter->SetNumberOfRegions(filter->GetNumberOfRegions() + 1);
    filter->Update();
  };
  std::printf("| %s, K = %d | %.2f | %.2f | **%.2f** | %.2f |\n", work, count, bare,
    withAdjacency - bare, merged - bare, 1e3 * Measure(11, slide, filter->GetRunReport()).total);
}

void Turbopix(int shrink)
{
  PrintHeading("Superpixels");
  SegmentPicture(518 / shrink, 344 / shrink, 500 / shrink, vtkCudaTurbopix::METHOD_LEVEL_SET);
  SegmentPicture(518 / shrink, 344 / shrink, 500 / shrink, vtkCudaTurbopix::METHOD_REFINED);
  SegmentPicture(1920 / shrink, 1080 / shrink, 2000 / shrink, vtkCudaTurbopix::METHOD_REFINED);
  const int side = 256 / shrink;
  const auto ball = test::MakeImage({ side, side, side }, test::NoisyBall(side));
  Segment(Text(side, "³ uint8"), ball, 10'000 / shrink, vtkCudaTurbopix::METHOD_REFINED, 1);
  Counts(shrink);

  std::printf("\n| work | ms | more for adjacency | more for that and 10 regions | another number "
              "of regions |\n|---|--:|--:|--:|--:|\n");
  Merging("1920 × 1080 RGB", Picture(1920 / shrink, 1080 / shrink), 10'000 / shrink);
  Merging("256³ uint8", ball, 10'000 / shrink);
  std::fflush(stdout);
}

const bool HasTurbopix = Register("turbopix", Turbopix);

} // namespace
} // namespace cudafilters::bench
