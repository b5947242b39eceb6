// How a volume is cut into bricks, and the order in which rays meet them.
#pragma once

#include "Raycast/Scene.h"

#include <vector>

namespace cudafilters::raycast
{

/// Positions are in the volume's samples.
struct BrickLayout
{
  Box owned;  ///< what it renders, as far as the volume reaches
  Int3 first; ///< the first sample that it stores
  Int3 size;  ///< it stores one sample beyond what it owns, for gradients
};

/// The fewest bricks of at most `brickSize` samples along each axis, which is at least 4.
std::vector<BrickLayout> CutIntoBricks(Int3 size, int brickSize);

/// The bricks' positions in the list, such that none hides one before it. `towardsEye` is the eye,
/// or for parallel rays the direction to it.
std::vector<std::size_t> FrontToBack(
  const std::vector<BrickLayout>& bricks, Float3 towardsEye, bool parallel);

} // namespace cudafilters::raycast
