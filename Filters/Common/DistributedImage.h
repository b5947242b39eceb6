// An image whose pieces lie on several ranks, or in several partitions.
#pragma once

#include "Common/BoxTree.h"
#include "Common/ImageInput.h"
#include "Common/Ranks.h"

#include <vtkSmartPointer.h>

#include <vector>

namespace cudafilters
{

/// Knows where every piece of an image is, and assembles any extent of the image on any rank.
class DistributedImage
{
public:
  /// Describes one piece on any rank. Its extents are shifted into the index space of the first
  /// tile.
  struct Tile
  {
    int rank;
    std::size_t index; ///< the piece's index on its rank
    ImageExtent extent;
    ImageExtent owned; ///< `extent` without its ghost layers
    bool hasGhostArray;
  };

  /// `pieces` are this rank's. They must have points, and outlive this object. Collective.
  DistributedImage(const Ranks& ranks, std::vector<vtkImageData*> pieces);

  /// The tiles of all ranks, ordered by rank.
  const std::vector<Tile>& Tiles() const { return tiles_; }

  /// The tile of the given piece of this rank.
  const Tile& LocalTile(std::size_t piece) const { return tiles_[firstLocalTile_ + piece]; }

  /// The indices of the tiles that own a point of the extent, in ascending order.
  std::vector<std::size_t> TilesIntersecting(const ImageExtent& extent) const;

  /// Whether all tiles have one spacing and direction, and line up.
  bool SharesOneGrid() const { return sharesOneGrid_; }

  /// Whether there are several tiles, all on one grid, and no two of them own the same cell.
  bool HasDisjointTiles() const { return tiles_.size() > 1 && sharesOneGrid_ && !HasOverlaps(); }

  /// The whole image's geometry. Its extent is the bounding box of the tiles' owned extents.
  const ImageGeometry& Geometry() const { return geometry_; }

  /// Assembles an image for each extent that this rank wants, with the arrays that all pieces have.
  /// Where tiles overlap, the later tile's values win; what no tile covers is blanked. Throws an
  /// Error unless the tiles are on one grid. Collective.
  std::vector<vtkSmartPointer<vtkImageData>> Fetch(const std::vector<ImageExtent>& wanted) const;

private:
  bool HasOverlaps() const;
  bool HasGaps() const;

  Ranks ranks_;
  std::vector<vtkImageData*> pieces_;
  std::vector<Tile> tiles_;
  BoxTree ownedExtents_; ///< one box for each tile
  std::size_t firstLocalTile_ = 0;
  ImageGeometry geometry_;
  bool sharesOneGrid_ = true;
};

} // namespace cudafilters
