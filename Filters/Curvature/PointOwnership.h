// Gives each point on the seams between a mesh's pieces to one of them.
#pragma once

#include "Surfaces.h"

#include <cstdint>
#include <vector>

namespace cudafilters
{

/// For each ghosted mesh, a mask of the points that it owns, so that global sums count each point
/// once. A shared point belongs to the first mesh on the lowest rank that has it. Collective.
std::vector<std::vector<std::uint8_t>> PointOwnershipMasks(
  const Ranks& ranks, const SurfacePieces& surface);

} // namespace cudafilters
