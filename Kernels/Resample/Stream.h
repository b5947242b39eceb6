// Streams an image's tiles through the backend. While one tile's kernels run, the next one's input
// goes up and the last one's output comes down.
//
// A tile resampler has four methods:
//   TileCost CostOf(Int3 size)     what any tile of that size needs
//   void Reserve(Int3 size)        allocates its working memory
//   Box WindowOf(Box tile)         the part of the input that a tile reads
//   void Run(tile, window, input, output)     launches the kernels
#pragma once

#include "Core/Executor.h"
#include "Resample/HostImage.h"
#include "Resample/Tiling.h"

#include <algorithm>
#include <vector>

namespace cudafilters::resample
{

/// Where the kernels find a box of a host image, for each tile. It is the image itself on the CPU,
/// if that has the right type and the boxes lie in one piece; otherwise two buffers take turns.
template <class T, class Image>
class Stage
{
  using Value = std::remove_const_t<T>;

public:
  Stage(Executor& executor, const Image& image, const std::vector<Box>& boxes)
    : image_(image)
    , boxes_(boxes)
    , isPlain_(std::holds_alternative<Span<T>>(image.values) &&
        std::all_of(
          boxes.begin(), boxes.end(), [&](const Box& box) { return image.StartOf(box) >= 0; }))
  {
    if (isPlain_ && executor.GetBackend() == Backend::Cpu)
    {
      return;
    }
    Index most = 0;
    for (std::size_t tile = 0; tile < boxes.size(); ++tile)
    {
      most = Max(most, ValuesOf(tile));
    }
    while (buffers_.size() < Min<std::size_t>(boxes.size(), 2))
    {
      buffers_.push_back(executor.Allocate<Value>(most));
    }
  }

  T* Of(std::size_t tile) const
  {
    return buffers_.empty() ? OnHost(tile).Data() : Staged(tile).Data();
  }

  /// Nothing, for a tile past the last.
  Feed Upload(std::size_t tile) const
  {
    if (buffers_.empty() || tile >= boxes_.size())
    {
      return {};
    }
    return { Staged(tile), [this, tile](Span<Value> piece, Index first) {
              Gather(image_, boxes_[tile], first, piece);
            } };
  }

  std::vector<Copy> Download(std::size_t tile) const
  {
    if (buffers_.empty())
    {
      return {};
    }
    if (isPlain_)
    {
      return { Copy(Staged(tile), OnHost(tile)) };
    }
    return { Copy::Through(Staged(tile),
      [this, tile](Span<const Value> piece, Index first)
      { Scatter(piece, first, boxes_[tile], image_); }) };
  }

private:
  Index ValuesOf(std::size_t tile) const { return Count(SizeOf(boxes_[tile])) * image_.components; }

  Span<Value> Staged(std::size_t tile) const
  {
    return buffers_[tile % 2].View().Slice(0, ValuesOf(tile));
  }

  Span<T> OnHost(std::size_t tile) const
  {
    return std::get<Span<T>>(image_.values).Slice(image_.StartOf(boxes_[tile]), ValuesOf(tile));
  }

  const Image& image_;
  const std::vector<Box>& boxes_;
  bool isPlain_;
  std::vector<Buffer<Value>> buffers_;
};

/// Computes a box of the output, with values of type T on the backend.
template <class T, class Resampler>
void StreamTiles(Executor& executor, Resampler resampler, std::size_t tileBytes,
  const InputImage& input, const Box& wanted, const OutputImage& output)
{
  const auto bytesFor = [&](Int3 tile)
  {
    const TileCost cost = resampler.CostOf(tile);
    const double staged =
      ValuesIn(cost.window, input.components) + ValuesIn(tile, input.components);
    const int buffers = Count(tile) < Count(SizeOf(wanted)) ? 2 : 1;
    return cost.workBytes + buffers * staged * sizeof(T);
  };
  const Int3 size = ChooseTileSize(
    SizeOf(wanted), BudgetOf(executor, tileBytes, bytesFor(SizeOf(wanted))), bytesFor);
  resampler.Reserve(size);
  const std::vector<Box> tiles = CutIntoTiles(wanted, size);
  std::vector<Box> windows(tiles.size());
  std::transform(tiles.begin(), tiles.end(), windows.begin(),
    [&](const Box& tile) { return resampler.WindowOf(tile); });
  const Stage<const T, InputImage> source(executor, input, windows);
  const Stage<T, OutputImage> target(executor, output, tiles);

  executor.Send(source.Upload(0));
  std::vector<Copy> finished;
  for (std::size_t tile = 0; tile < tiles.size(); ++tile)
  {
    executor.Progress(static_cast<double>(tile) / static_cast<double>(tiles.size()));
    const Fence earlierTiles = executor.Mark();
    resampler.Run(tiles[tile], windows[tile], source.Of(tile), target.Of(tile));
    executor.Mark(); // ends this tile's kernel time
    executor.Exchange(source.Upload(tile + 1), finished, earlierTiles);
    finished = target.Download(tile);
  }
  executor.Download(finished);
}

} // namespace cudafilters::resample
