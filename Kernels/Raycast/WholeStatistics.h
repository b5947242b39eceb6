// The statistics of a volume that lies in pieces on several ranks. They are those that Load finds
// for the volume in one piece, so every rank fits the same look.
#pragma once

#include "Raycast/Source.h"

#include <functional>

namespace cudafilters::raycast
{

/// Where a piece lies in the whole volume, in the whole volume's voxels.
struct PiecePlacement
{
  Int3 wholeSize;
  Int3 first; ///< the piece's first voxel
};

/// Returns the numbers of all ranks, one list after the other.
using AllGatherV = std::function<std::vector<double>(const std::vector<double>&)>;

/// Source::wholeStatistics for a piece on the host. All ranks must call it. The pieces must
/// cover the volume even without their outermost ghost layers.
std::vector<ChannelStatistics> MeasureWhole(
  const Source& piece, const PiecePlacement& placement, const AllGatherV& gather);

} // namespace cudafilters::raycast
