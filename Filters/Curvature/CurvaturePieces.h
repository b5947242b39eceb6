// The curvature of a mesh whose pieces lie on several ranks, or in several partitions.
#pragma once

#include "Common/Blocks.h"
#include "CurvatureArrays.h"

namespace cudafilters
{

/// Estimates the curvature across all pieces of a block, and fills each leaf's outputs, without
/// ghost cells. Collective.
void EstimateInPieces(Run& run, CurvatureSettings settings, const Block& block);

} // namespace cudafilters
