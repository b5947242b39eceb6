#include "Measure.h"
#include "Support/Scenes.h"
#include "Support/VtkData.h"

#include "Core/Error.h"

#include <vtkCudaTurbopix.h>

#include <vtkNew.h>

#include <omp.h>

namespace cudafilters::bench
{
namespace
{

/// VTK has no superpixels, so the peer is the same algorithm on one CPU thread.
void Segment(int width, int height, int count, int peerRuns)
{
  constexpr int discs = 300;
  vtkNew<vtkCudaTurbopix> filter;
  filter->SetInputData(
    test::MakeImage({ width, height, 1 }, test::Leaves(width, height, discs).rgb, 3));
  filter->SetMethodToLevelSet();
  filter->SetNumberOfSuperpixels(count);
  const Measurement ours = MeasureUpdate(21, filter, filter->GetRunReport());

  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  filter->SetBackendToCPU();
  const Measurement peer = MeasureUpdate(peerRuns, filter, filter->GetRunReport());
  omp_set_num_threads(threads);
  PrintRow(Text(width, " × ", height, " RGB, K = ", count), ours,
    filter->GetRunReport()->GetDeviceName(), peer);
}

} // namespace

void Turbopix(int shrink)
{
  PrintHeading("LevelSet superpixels");
  Segment(518 / shrink, 344 / shrink, 500 / shrink, 5);
  Segment(1920 / shrink, 1080 / shrink, 2000 / shrink, 1);
}

} // namespace cudafilters::bench
