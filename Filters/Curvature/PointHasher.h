#pragma once

#include "Common/Ranks.h"

#include <vtkType.h>

#include <cstdint>
#include <vector>

class vtkDataSet;

namespace cudafilters
{

/// Hashes points by their quantised position, so that pieces on any rank can identify the points
/// that they share. The resolution follows the cells' size and not the bounds, so that one far
/// point does not make the rest collide.
class PointHasher
{
public:
  /// Chooses the resolution from the edges of all ranks' pieces. Collective.
  PointHasher(const Ranks& ranks, const std::vector<vtkDataSet*>& pieces);

  /// The hash of a point's position, rounded to the resolution.
  std::uint64_t Hash(vtkDataSet* piece, vtkIdType point) const;

  double Resolution() const { return resolution_; }

private:
  double resolution_ = 1;
};

} // namespace cudafilters
