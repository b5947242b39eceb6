#include "Ownership.h"

#include <algorithm>
#include <set>

namespace cudafilters
{

ImageExtent PixelsOf(const DistributedImage& distributed, const ImageExtent& points, bool onCells)
{
  return onCells ? CellsOf(points, distributed.Geometry().extent) : points;
}

turbopix::Cuts CutsOf(const DistributedImage& distributed)
{
  turbopix::Cuts cuts;
  for (int axis = 0; axis < 3; ++axis)
  {
    std::set<int> starts;
    for (const DistributedImage::Tile& tile : distributed.Tiles())
    {
      const Int3 start = FirstOf(tile.owned) - FirstOf(distributed.Geometry().extent);
      starts.insert(IsEmpty(tile.owned) ? 0 : start[axis]);
    }
    cuts[axis].assign(starts.upper_bound(0), starts.end());
  }
  return cuts;
}

ImageExtent BoxAround(const DistributedImage& distributed, const std::vector<std::size_t>& pieces)
{
  ImageExtent box = EmptyExtent;
  for (const std::size_t piece : pieces)
  {
    box = Union(box, distributed.LocalTile(piece).extent);
  }
  // A piece may be a single slice, or have ghosts that lie outside all that is owned.
  const ImageExtent& whole = distributed.Geometry().extent;
  for (std::size_t low = 0; low < box.size(); low += 2)
  {
    const int cell = Min(whole[low + 1] - whole[low], 1);
    box[low] = Clamp(box[low], whole[low], whole[low + 1] - cell);
    box[low + 1] = Clamp(box[low + 1], box[low] + cell, whole[low + 1]);
  }
  return box;
}

bool IsOneOf(const DistributedImage& distributed, const std::vector<std::size_t>& pieces,
  const DistributedImage::Tile& tile)
{
  return tile.rank == distributed.LocalTile(pieces.front()).rank &&
    std::binary_search(pieces.begin(), pieces.end(), tile.index);
}

std::vector<std::uint8_t> ForeignPixels(const DistributedImage& distributed,
  const std::vector<std::size_t>& pieces, const ImageExtent& points, bool onCells)
{
  const ImageExtent all = PixelsOf(distributed, points, onCells);
  std::vector<std::uint8_t> foreign(Count(SizeOf(all)), 1);
  for (const std::size_t index : distributed.TilesIntersecting(points))
  {
    const DistributedImage::Tile& tile = distributed.Tiles()[index];
    const bool isOwn = IsOneOf(distributed, pieces, tile);
    const ImageExtent box = Intersection(all, PixelsOf(distributed, tile.owned, onCells));
    ForEachRow(box,
      [&](Int3 at) { std::fill_n(&foreign[OffsetIn(all, at)], SizeOf(box).x, isOwn ? 0 : 1); });
  }
  return foreign;
}

} // namespace cudafilters
