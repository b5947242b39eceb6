#include "Turbopix/Image.h"

#include "Core/Error.h"
#include "Turbopix/Settings.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cudafilters::turbopix
{
namespace
{

/// The axes in the lattice's order.
std::array<int, 3> FlatAxesLast(Int3 size)
{
  std::array order{ 0, 1, 2 };
  std::stable_partition(order.begin(), order.end(), [&](int axis) { return size[axis] > 1; });
  return order;
}

} // namespace

Int3 Image::InLatticeOrder(Int3 values) const
{
  const std::array order = FlatAxesLast(size);
  return { values[order[0]], values[order[1]], values[order[2]] };
}

Image Image::WithFlatAxesLast() const
{
  const std::array order = FlatAxesLast(size);
  Image permuted = *this;
  permuted.size = InLatticeOrder(size);
  permuted.axes = { axes[order[0]], axes[order[1]], axes[order[2]] };
  permuted.cuts = { cuts[order[0]], cuts[order[1]], cuts[order[2]] };
  return permuted;
}

Double3 Image::RelativeSpacing() const
{
  Double3 lengths;
  double finest = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis)
  {
    lengths[axis] = std::hypot(axes[axis].x, axes[axis].y, axes[axis].z);
    finest = size[axis] > 1 ? Min(finest, lengths[axis]) : finest;
  }
  Double3 spacing;
  for (int axis = 0; axis < 3; ++axis)
  {
    spacing[axis] = size[axis] > 1 ? lengths[axis] / finest : 1;
    Require(spacing[axis] <= MaxSetting, "The image's spacings, ", finest, " and ", lengths[axis],
      ", differ by more than a factor of ", MaxSetting, ". Correct them.");
  }
  return spacing;
}

Lattice Image::ToLattice() const
{
  const Image permuted = WithFlatAxesLast();
  return { permuted.size, permuted.RelativeSpacing().As<float>() };
}

Image ImageOn(const PointGrid& grid, bool onCells, const ArrayView& pixels, const ArrayView& hidden)
{
  const Int3 size = onCells ? grid.CellCounts() : grid.size;
  const Double3 centre = 0.5 * (grid.size - size).As<double>();
  return { pixels, size, WithNonzeroSpacing(grid).Axes(), grid.first + grid.Axes() * centre,
    hidden };
}

double PixelMeasure(const PointGrid& grid)
{
  double measure = 1;
  for (int axis = 0; axis < 3; ++axis)
  {
    measure *= grid.size[axis] > 1 ? std::abs(grid.spacing[axis]) : 1;
  }
  return measure;
}

} // namespace cudafilters::turbopix
