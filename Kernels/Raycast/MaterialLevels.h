// Finds, in a volume's histogram, the values at which one material gives way to the next.
#pragma once

#include "Raycast/Source.h"

namespace cudafilters::raycast
{

/// The values that tell a background, a light material and a dense one apart, such as air, soft
/// tissue and bone. The first five ascend, strictly so unless the volume is constant.
struct MaterialLevels
{
  double background;     ///< the background's typical value
  double skinThreshold;  ///< where the background ends
  double body;           ///< the typical value of the lighter material
  double denseThreshold; ///< where the denser material starts
  double dense;          ///< the typical value of the denser material
  Range inlierRange{};   ///< the range of the values without their outliers
};

MaterialLevels FindMaterialLevels(const ChannelStatistics& channel);

/// Whether ascending values fall clearly into a background, a body and something denser.
bool HasThreeMaterials(Span<const double> sorted);

} // namespace cudafilters::raycast
