#pragma once

#include "Turbopix/CellGrid.h"

#include <cmath>

namespace cudafilters::turbopix
{

/// A grid over the whole lattice, fine enough that about `count` cells cover `pixels` of its
/// pixels.
inline CellGrid SeedGridFor(const Lattice& lattice, double count, Index pixels)
{
  const auto all = static_cast<double>(lattice.Pixels());
  return { lattice, std::llround(Clamp(count * all / static_cast<double>(pixels), 1.0, all)) };
}

/// How many superpixels an image is to have, and so how large they are.
struct SeedPlan
{
  int count;
  Lattice whole;
  Index validPixels;    ///< of the whole image; at least 1
  bool isSplit = false; ///< see Image::isSplit
  Int3 offset{};        ///< where the patch that is segmented starts in the whole image

  CellGrid Grid() const { return SeedGridFor(whole, count, validPixels); }

  /// A superpixel's side, in pixels of the finest spacing.
  double CellSize() const { return Grid().Side(); }

  double MeanSize() const { return static_cast<double>(validPixels) / count; }
};

} // namespace cudafilters::turbopix
