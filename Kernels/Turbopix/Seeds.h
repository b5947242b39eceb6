// Where superpixels start.
#pragma once

#include "Turbopix/Lattice.h"

#include <cmath>

namespace cudafilters::turbopix
{

/// Rows of cells that are as nearly square as the image allows, with one seed in each. The rows
/// differ by at most one cell, so that any count is met exactly.
class SeedGrid
{
public:
  SeedGrid(const Lattice& lattice, int wanted)
    : lattice_(lattice)
    , count_(Min<Index>(wanted, lattice.Pixels()))
  {
    const double width = lattice.size.x * static_cast<double>(lattice.spacing.x);
    const double height = lattice.size.y * static_cast<double>(lattice.spacing.y);
    cellSize_ = std::sqrt(width * height / static_cast<double>(count_));
    rows_ = Clamp<Index>(std::llround(height / cellSize_),
      DivideRoundingUp<Index>(count_, lattice.size.x), Min<Index>(lattice.size.y, count_));
  }

  int Count() const { return static_cast<int>(count_); }

  /// The side S of a square with a superpixel's mean area.
  double CellSize() const { return cellSize_; }

  /// The pixel of highest affinity within S/4 of a cell's centre; of equals, the nearest to it.
  /// It stays in its cell, so no two seeds coincide.
  CF_HOST_DEVICE Int3 Place(Index seed, Span<const float> affinity) const
  {
    const Index row = ((seed + 1) * rows_ - 1) / count_;
    const Index firstInRow = row * count_ / rows_;
    const Index columns = (row + 1) * count_ / rows_ - firstInRow;
    const Window xs = Search(0, seed - firstInRow, columns);
    const Window ys = Search(1, row, rows_);

    const Int3 centre{ xs.centre, ys.centre, 0 };
    const auto distance = [&](Int3 at)
    { return std::abs(at.x - centre.x) + std::abs(at.y - centre.y); };
    Int3 best = centre;
    float highest = affinity[lattice_(best)];
    for (int y = ys.first; y <= ys.last; ++y)
    {
      for (int x = xs.first; x <= xs.last; ++x)
      {
        const Int3 at{ x, y, 0 };
        const float value = affinity[lattice_(at)];
        if (value > highest || (value == highest && distance(at) < distance(best)))
        {
          best = at;
          highest = value;
        }
      }
    }
    return best;
  }

private:
  struct Window
  {
    int first;
    int centre;
    int last;
  };

  CF_HOST_DEVICE Window Search(int axis, Index cell, Index cells) const
  {
    const Index first = cell * lattice_.size[axis] / cells;
    const Index last = (cell + 1) * lattice_.size[axis] / cells - 1;
    const Index centre = (first + last) / 2;
    const auto reach = static_cast<Index>(cellSize_ / 4 / lattice_.spacing[axis]);
    return { static_cast<int>(Max(first, centre - reach)), static_cast<int>(centre),
      static_cast<int>(Min(last, centre + reach)) };
  }

  Lattice lattice_;
  Index count_;
  Index rows_ = 1;
  double cellSize_ = 1;
};

} // namespace cudafilters::turbopix
