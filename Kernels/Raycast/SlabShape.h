// Whether a frame is traversed in slabs, and their shape.
#pragma once

#include "Raycast/Frame.h"

#include <optional>

namespace cudafilters::raycast
{

/// A team renders a square of this many pixels a side.
inline constexpr int SlabSide = 16;

/// The most readings in a slab.
inline constexpr int SlabReadings = 8000;

/// A step that makes up more of its pixel takes its gradient as Rays do. A slab's stencil turns
/// with the camera, which averages out in a haze but would show on a rough surface.
inline constexpr float GreatestSlabShare = 0.02F;

/// A gradient is taken between readings that lie about a voxel to either side.
struct SlabShape
{
  int pixels; ///< to those across the ray, and so the width of the rim around the team's rays
  int steps;  ///< to those along the ray
  int pitch;  ///< from one row of readings to the next
  int layers; ///< the steps whose readings a slab holds, with the rim before and after

  CF_HOST_DEVICE int Side() const { return SlabSide + 2 * pixels; }
};

/// None where the frame takes Rays.
std::optional<SlabShape> ChooseSlabs(
  const Scene& scene, const Frame& frame, const Channel& channel);

} // namespace cudafilters::raycast
