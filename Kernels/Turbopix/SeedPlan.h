#pragma once

#include "Turbopix/CellGrid.h"

#include <limits>

namespace cudafilters::turbopix
{

/// How many superpixels an image is to have, and so how large they are.
struct SeedPlan
{
  int count;
  Lattice whole;
  Index validPixels; ///< of the whole image; at least 1
  Cuts cuts{};
  Int3 offset{}; ///< where the patch that is segmented starts in the whole image
  Index maxCount = std::numeric_limits<int>::max(); ///< how many ids their type has room for

  bool IsSplit() const { return !(cuts[0].empty() && cuts[1].empty() && cuts[2].empty()); }

  /// A grid over the whole image, fine enough that about `cells` of its cells cover `pixels`
  /// pixels. If the image is split, the grid's own borders keep away from the cuts where they can.
  CellGrid GridFor(double cells, Index pixels) const;

  CellGrid Grid() const { return GridFor(count, validPixels); }

  /// A superpixel's side, in pixels of the finest spacing.
  double CellSize() const { return Grid().Side(); }

  double MeanSize() const { return static_cast<double>(validPixels) / count; }
};

} // namespace cudafilters::turbopix
