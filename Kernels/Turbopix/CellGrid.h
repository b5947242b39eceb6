#pragma once

#include "Turbopix/Lattice.h"

#include <cmath>

namespace cudafilters::turbopix
{

/// The side of `cells` equal squares or cubes that fill the first `axes` axes of a lattice, found
/// by bisection. A cell is never thinner than a pixel nor thicker than the image, and makes up for
/// that along other axes.
inline double CellSide(const Lattice& lattice, int axes, double cells)
{
  constexpr int halvings = 40;
  double low = 1;
  double high = 1e16;
  for (int k = 0; k < halvings; ++k)
  {
    const double side = std::sqrt(low * high);
    double count = 1;
    for (int axis = 0; axis < axes; ++axis)
    {
      const double pixels = lattice.size[axis];
      count *= Clamp(pixels * lattice.spacing[axis] / side, 1.0, pixels);
    }
    (count > cells ? low : high) = side;
  }
  return high;
}

/// The grid on which seeds are placed: layers of rows of cells, as nearly square or cubic as the
/// image allows. Layers differ by at most one cell, and so do a layer's rows, so the grid can have
/// any number of cells up to the number of pixels.
class CellGrid
{
public:
  struct Cell
  {
    int index;
    Int3 first;
    Int3 last;
    Int3 place;  ///< the number of the cell in its row, of the row in its layer, and of the layer
    Int3 counts; ///< how many there are of each

    CF_HOST_DEVICE Int3 Centre() const
    {
      return { (first.x + last.x) / 2, (first.y + last.y) / 2, (first.z + last.z) / 2 };
    }

    /// A pixel of the cell that moves through it from one cell to the next. Together these pixels
    /// nearly form a grid that is turned by some 15° about each axis.
    CF_HOST_DEVICE Int3 TiltedCentre() const
    {
      const Double3 slopes{ 0.2361, -0.2929, 0.2679 };
      const Double3 shift = Cross(slopes, place.As<double>());
      Int3 centre = Centre();
      CF_UNROLL
      for (int axis = 0; axis < 3; ++axis)
      {
        if (counts[axis] > 1)
        {
          const double fraction = shift[axis] + 0.5 - std::floor(shift[axis] + 0.5);
          centre[axis] = first[axis] + static_cast<int>(fraction * (last[axis] - first[axis] + 1));
        }
      }
      return centre;
    }
  };

  CellGrid(const Lattice& lattice, Index count)
    : size_(lattice.size)
    , count_(count)
    , side_(CellSide(lattice, 3, static_cast<double>(count)))
    , layers_(CountSlices(lattice, 2, count))
    , cellsInSmallLayer_(count / layers_)
    , rows_{ CountSlices(lattice, 1, cellsInSmallLayer_),
      CountSlices(lattice, 1, cellsInSmallLayer_ + 1) }
  {
  }

  /// A grid with the same number of cells in every row and layer. `side` is about theirs.
  CellGrid(const Lattice& lattice, Int3 counts, double side)
    : size_(lattice.size)
    , count_(cudafilters::Count(counts))
    , side_(side)
    , layers_(counts.z)
    , cellsInSmallLayer_(count_ / layers_)
    , rows_{ counts.y, counts.y }
  {
  }

  Index Count() const { return count_; }

  /// The side of a cell, which the formulas call S, in pixels of the finest spacing.
  CF_HOST_DEVICE double Side() const { return side_; }

  CF_HOST_DEVICE Cell CellAt(Int3 at) const
  {
    Cell cell{};
    Index count = count_; // in the whole, then in the layer, then in the row
    const auto narrow = [&](int axis, Index slices)
    {
      const Index slice = ((at[axis] + 1) * slices - 1) / size_[axis];
      cell.first[axis] = static_cast<int>(slice * size_[axis] / slices);
      cell.last[axis] = static_cast<int>((slice + 1) * size_[axis] / slices - 1);
      cell.place[axis] = static_cast<int>(slice);
      cell.counts[axis] = static_cast<int>(slices);
      const Index before = slice * count / slices;
      cell.index += static_cast<int>(before);
      count = (slice + 1) * count / slices - before;
    };
    narrow(2, layers_);
    narrow(1, count == cellsInSmallLayer_ ? rows_.inSmallLayer : rows_.inLargeLayer);
    narrow(0, count);
    return cell;
  }

private:
  /// The number of layers (`axis` 2) or rows (`axis` 1) to divide `cells` cells into. It leaves
  /// each cell at least one pixel.
  static Index CountSlices(const Lattice& lattice, int axis, Index cells)
  {
    const double length = lattice.size[axis] * static_cast<double>(lattice.spacing[axis]);
    const double side = CellSide(lattice, axis + 1, static_cast<double>(cells));
    return Clamp<Index>(std::llround(length / side), DivideRoundingUp(cells, lattice.Stride(axis)),
      Min<Index>(lattice.size[axis], cells));
  }

  struct RowCounts
  {
    Index inSmallLayer;
    Index inLargeLayer;
  };

  Int3 size_;
  Index count_;
  double side_;
  Index layers_;
  Index cellsInSmallLayer_;
  RowCounts rows_;
};

} // namespace cudafilters::turbopix
