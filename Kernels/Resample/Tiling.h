// Cuts a job into tiles along its slowest axis.
#pragma once

#include "Resample/Weights.h"

#include <vector>

namespace cudafilters::resample
{

/// A plan with its weights tabulated. Axes of one sample are left out, so a plane of any
/// orientation has two axes; a line has a second one of a single sample.
struct Job
{
  int components = 1;
  std::vector<int> inputSize;
  std::vector<WeightTable> tables;

  Job(const Plan& plan, int componentCount);

  /// Values in one layer, which is a slice of a volume or a row of a plane, after so many passes.
  Index LayerValues(std::size_t passes) const;
};

/// Layers of the output, and the layers of the input that they read.
struct Tile
{
  WeightTable::Interval output;
  WeightTable::Interval input;
};

struct Tiling
{
  std::vector<Tile> tiles;
  int mostInputLayers = 0;
  int mostOutputLayers = 0;
};

/// Tiles whose working memory fits in `budget` bytes, or else tiles of one layer. `valueBytes` is
/// the size of a value of the image, and `workBytes` that of one between two passes.
Tiling CutIntoTiles(
  const Job& job, std::size_t valueBytes, std::size_t workBytes, std::size_t budget);

} // namespace cudafilters::resample
