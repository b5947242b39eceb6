// The curvature of a surface that is in one place.
#pragma once

#include "Common/Blocks.h"
#include "CurvatureArrays.h"

namespace cudafilters
{

/// Adds the curvature arrays to `surface`, which must have points, and draws the lines into the
/// outputs of `leaf`.
curvature::Results EstimateWhole(
  Run& run, const CurvatureSettings& settings, vtkPolyData* surface, const Leaf& leaf);

/// Collects all pieces of a block on one rank, estimates there, and sends each rank its arrays.
/// That is for work which looks arbitrarily far: a cloud's neighbours and orientation, AutoOrient,
/// and crest lines. The lines all go to the first piece. `pieces` has one for each leaf.
/// Collective.
void EstimateGathered(Run& run, const CurvatureSettings& settings,
  const std::vector<vtkPolyData*>& pieces, const Block& block);

} // namespace cudafilters
