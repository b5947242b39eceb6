#pragma once

#include "Core/ArrayView.h"
#include "Core/PointGrid.h"
#include "Turbopix/Lattice.h"

#include <vector>

namespace cudafilters::turbopix
{

/// The limit on the size of an image or a patch. Pixel counts are 32-bit, and a blur adds up to an
/// axis's length to a coordinate.
inline constexpr Index MaxPixels = (Index{ 1 } << 30U) - 1;

/// An input image. Pixel (i, j, k) is centred at origin + axes · (i, j, k), in world coordinates.
struct Image
{
  ArrayView pixels; ///< with x varying fastest
  Int3 size;
  Matrix3<double> axes{};
  Double3 origin{};
  ArrayView hidden{}; ///< bytes that are not 0 where a pixel is masked; may be empty
  /// Optional labels from 1 on, of any type, with 0 or NaN at the pixels that have none.
  ArrayView markers{};
  std::vector<ArrayView> others{}; ///< more arrays to measure for the table
  /// Where the pieces meet, if it has come in several. Its seeds are then placed so that no
  /// straight border of a superpixel coincides with a cut.
  Cuts cuts{};

  /// This image with its axes permuted so that those of one pixel come last, as in its lattice. No
  /// pixel moves in memory.
  Image WithFlatAxesLast() const;

  /// A number for each axis, permuted likewise.
  Int3 InLatticeOrder(Int3 values) const;

  /// Each axis's spacing over the finest; 1 for an axis of one pixel. Throws an Error if they
  /// differ too much.
  Double3 RelativeSpacing() const;

  Lattice ToLattice() const;
};

/// The image whose pixels are the points of `grid`, or its cells if `onCells` is set.
Image ImageOn(
  const PointGrid& grid, bool onCells, const ArrayView& pixels, const ArrayView& hidden);

/// The length, area or volume of one pixel of a grid.
double PixelMeasure(const PointGrid& grid);

} // namespace cudafilters::turbopix
