// Cuts the output into tiles that fit in memory.
#pragma once

#include "Core/Executor.h"
#include "Resample/Box.h"

#include <cstddef>
#include <functional>
#include <vector>

namespace cudafilters::resample
{

/// Upper bounds on what any tile of one size needs.
struct TileCost
{
  Int3 window; ///< of the input
  double workBytes = 0;
};

/// In a double, which an absurd size cannot overflow.
inline double ValuesIn(Int3 size, int components)
{
  return static_cast<double>(size.x) * size.y * size.z * components;
}

struct TileBudget
{
  std::size_t wanted; ///< tiles stay larger where smaller ones would mostly overlap
  std::size_t limit;
};

/// `tileBytes` is 0 for tiles that suit the executor. `wholeBytes` is what a single tile would
/// take.
TileBudget BudgetOf(Executor& executor, std::size_t tileBytes, double wholeBytes);

/// The size of the tiles, given the bytes for each size. Throws a GpuError if even a single sample
/// passes the limit. Slices are kept whole where they can be, and then rows, since those lie in one
/// piece on the host.
Int3 ChooseTileSize(Int3 whole, TileBudget budget, const std::function<double(Int3)>& bytesFor);

/// The tiles, in the order of memory. Those at the far sides may be smaller.
std::vector<Box> CutIntoTiles(const Box& whole, Int3 size);

} // namespace cudafilters::resample
