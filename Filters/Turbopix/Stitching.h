// Moves the data between the stages of Turbopix/Patches.h, over all ranks.
#pragma once

#include "Segmentation.h"

namespace cudafilters
{

/// Fills a segmentation that has its format, and its patches' pieces. `images` has the box around
/// each patch's pieces. Collective.
void SegmentInPatches(Run& run, const SegmentationRequest& request,
  const DistributedImage& distributed, std::vector<vtkSmartPointer<vtkImageData>> images,
  Segmentation& segmentation);

} // namespace cudafilters
