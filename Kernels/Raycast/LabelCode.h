// How a volume of labels is stored. A voxel's *code* holds the index of its label, and its *depth*:
// how far it lies inside the smoothed border of that label, in voxels. Rays find smooth borders and
// normals from the depths, and never interpolate between labels.
#pragma once

#include "Core/Portability.h"

namespace cudafilters::raycast
{

struct LabelCode
{
  static constexpr int DepthLevels = 64;
  static constexpr float MaxDepth = 2;
  static constexpr float DepthPerLevel = 0.05F;

  /// So many labels have codes that a float holds exactly.
  static constexpr int MaxLabels = (1 << 24) / DepthLevels - 1;

  unsigned bits;

  CF_HOST_DEVICE static LabelCode Of(unsigned index, float depth)
  {
    const float level = DepthLevels - 0.5F + (Min(depth, MaxDepth) - MaxDepth) / DepthPerLevel;
    return { index * DepthLevels + static_cast<unsigned>(Max(level, 0.0F)) };
  }

  /// One more than the label's place in Channel::labels, or 0 for a hidden voxel.
  CF_HOST_DEVICE unsigned LabelIndex() const { return bits / DepthLevels; }

  /// It is negative where smoothing would remove the voxel, as in a thin vessel.
  CF_HOST_DEVICE float Depth() const
  {
    return MaxDepth - DepthPerLevel * static_cast<float>(DepthLevels - 1 - bits % DepthLevels);
  }
};

} // namespace cudafilters::raycast
