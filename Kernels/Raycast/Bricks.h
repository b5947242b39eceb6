// How a volume is cut into bricks, and the order in which rays meet them.
#pragma once

#include "Raycast/Scene.h"

#include <vector>

namespace cudafilters::raycast
{

/// Where a brick lies, in the volume's voxel coordinates.
struct BrickLayout
{
  Box owned;  ///< what the brick renders, once clipped to the volume's bounds
  Int3 first; ///< the first voxel that the brick stores
  Int3 size;  ///< the stored voxels, with one ghost layer around `owned` for gradients
};

/// Cuts a volume into the fewest bricks of at most `brickSize` voxels along each axis. `brickSize`
/// must be at least 4.
std::vector<BrickLayout> CutIntoBricks(Int3 size, int brickSize);

/// Where a scene is seen from, in voxel coordinates.
struct Viewpoint
{
  Float3 towardsEye; ///< the eye's position, or for parallel rays the direction to the eye
  bool parallel;
};

Viewpoint ViewpointOf(const Scene& scene);

/// The indices of boxes in visibility order: no box hides an earlier one. The boxes must be the
/// leaves of a k-d tree, as bricks and the pieces of VTK's pipeline are.
std::vector<std::size_t> FrontToBack(const std::vector<Box>& boxes, Viewpoint viewpoint);

} // namespace cudafilters::raycast
