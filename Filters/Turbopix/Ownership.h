// Which pixels of a distributed image belong to which pieces. A pixel is a point or a cell.
#pragma once

#include "Common/DistributedImage.h"

#include "Turbopix/Lattice.h"

#include <cstdint>

namespace cudafilters
{

/// The extent of the pixels in a box of points.
ImageExtent PixelsOf(const DistributedImage& distributed, const ImageExtent& points, bool onCells);

/// The planes at which the tiles start, counted from the whole image's first pixel.
turbopix::Cuts CutsOf(const DistributedImage& distributed);

/// The least box of the whole image that holds this rank's `pieces`, with their ghost layers. It
/// has at least one cell.
ImageExtent BoxAround(const DistributedImage& distributed, const std::vector<std::size_t>& pieces);

/// Whether the `tile` is one of this rank's `pieces`, which must be ascending and not empty.
bool IsOneOf(const DistributedImage& distributed, const std::vector<std::size_t>& pieces,
  const DistributedImage::Tile& tile);

/// For each pixel of the box with the `points`, 0 if one of this rank's `pieces` owns it, and
/// otherwise 1. Of several tiles that hold a pixel, the last owns it. `pieces` must be ascending.
std::vector<std::uint8_t> ForeignPixels(const DistributedImage& distributed,
  const std::vector<std::size_t>& pieces, const ImageExtent& points, bool onCells);

} // namespace cudafilters
