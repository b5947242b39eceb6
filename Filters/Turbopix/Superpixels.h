// Fills all the outputs of vtkCudaTurbopix.
#pragma once

#include "Segmentation.h"

namespace cudafilters
{

/// The segmentation of each image of the input, in order.
struct Segmentations
{
  std::vector<Segmentation> images;
  bool haveGraphs = false;
};

/// Over all blocks and ranks.
struct RegionCounts
{
  int superpixels = 0;
  int regions = 0; ///< 0 unless the superpixels are merged
};

/// Segments the blocks, merges their superpixels, and fills their outputs. `kept` is empty or has
/// the segmentations of the same blocks, which are then used again; it is left with those of this
/// run. Collective.
RegionCounts SegmentBlocks(
  Run& run, vtkCudaTurbopix* filter, const std::vector<Block>& blocks, Segmentations& kept);

} // namespace cudafilters
