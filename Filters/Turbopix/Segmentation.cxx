#include "Segmentation.h"

#include "Ownership.h"
#include "PatchInput.h"
#include "Stitching.h"
#include "SuperpixelOutputs.h"
#include "vtkCudaTurbopix.h"

#include <vtkImageData.h>

#include <numeric>
#include <utility>

namespace cudafilters
{
namespace
{

/// The pieces of each of this rank's patches. One patch takes them all, unless its box would be too
/// large or mostly empty.
std::vector<std::vector<std::size_t>> GroupPieces(
  const DistributedImage& distributed, std::size_t count)
{
  constexpr double maxWaste = 8;
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::vector<std::size_t>> apart;
  double points = 0;
  for (const std::size_t piece : all)
  {
    apart.push_back({ piece });
    points += static_cast<double>(Count(SizeOf(distributed.LocalTile(piece).extent)));
  }
  if (count <= 1)
  {
    return apart;
  }
  const Double3 size = SizeOf(BoxAround(distributed, all)).As<double>();
  // Half of the limit is left for the halo.
  const double limit = Min(maxWaste * points, static_cast<double>(turbopix::MaxPixels) / 2);
  return size.x * size.y * size.z <= limit ? std::vector(1, all) : apart;
}

/// Segments an image that one patch holds whole.
void SegmentAlone(Run& run, const SegmentationRequest& request, vtkImageData* image,
  const DistributedImage& distributed, const turbopix::MakeOutlines& makeOutlines,
  Segmentation& segmentation)
{
  const PatchInput input(request.filter, image);
  turbopix::Results results = AddSuperpixelArrays(
    segmentation.patches.front().image, input.Source(), segmentation.format.asUInt16);
  results.makeOutlines = makeOutlines;
  results.earlierIds = request.earlierIds;
  results.parts = request.parts;
  segmentation.measured = input.Measured();
  turbopix::Image whole = input.Image();
  whole.cuts = CutsOf(distributed);
  run.RunOnBackend(
    [&](Executor& executor)
    {
      segmentation.superpixels = std::make_shared<turbopix::Summary>(
        turbopix::Run(executor, whole, request.settings, results));
    });
}

} // namespace

Segmentation Segment(Run& run, const SegmentationRequest& request, const Block& block,
  const DistributedImage& distributed, turbopix::MakeOutlines& makeOutlines)
{
  Segmentation segmentation;
  segmentation.format = turbopix::IdFormat::For(request.settings,
    request.filter->GetIdType() == vtkCudaTurbopix::ID_TYPE_UINT16, request.earlierIds);
  std::vector<ImageExtent> boxes;
  for (std::vector<std::size_t>& pieces : GroupPieces(distributed, block.size()))
  {
    boxes.push_back(BoxAround(distributed, pieces));
    segmentation.patches.push_back({ std::move(pieces), vtkSmartPointer<vtkImageData>::New() });
  }
  std::vector<vtkSmartPointer<vtkImageData>> images;
  if (distributed.Tiles().size() > 1)
  {
    images = FetchPatches(request.filter, distributed, boxes);
  }
  else if (!block.empty())
  {
    images.emplace_back(vtkImageData::SafeDownCast(block.front().input));
  }

  if (run.GetRanks().AllReduceSum(boxes.size()) > 1)
  {
    SegmentInPatches(run, request, distributed, std::move(images), segmentation);
  }
  else if (!images.empty())
  {
    SetGeometry(segmentation.patches.front().image, GeometryOf(images.front()));
    SegmentAlone(
      run, request, images.front(), distributed, std::exchange(makeOutlines, {}), segmentation);
  }
  return segmentation;
}

} // namespace cudafilters
