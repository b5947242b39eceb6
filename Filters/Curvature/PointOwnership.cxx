#include "PointOwnership.h"

#include "Common/Coordinates.h"
#include "GhostCells.h"
#include "PointHasher.h"

#include <vtkBoundingBox.h>
#include <vtkPolyData.h>

#include <array>
#include <unordered_map>

namespace cudafilters
{
namespace
{

/// A point on the seam between pieces: its hash, and where one of the ghosted meshes has it.
struct SeamPoint
{
  std::uint64_t hash;
  Double3 position;
  int ghostedIndex;
  vtkIdType id;
};

/// Sends each seam point's hash to those higher ranks whose own seams' bounds hold the point, and
/// returns the hashes that have come from lower ones. Collective.
std::vector<std::vector<std::uint64_t>> ExchangeWithNeighbors(
  const Ranks& ranks, const std::vector<SeamPoint>& seam, double margin)
{
  vtkBoundingBox own;
  for (const SeamPoint& point : seam)
  {
    own.AddPoint(point.position.x, point.position.y, point.position.z);
  }
  std::array<double, 6> bounds{};
  own.GetBounds(bounds.data());
  const auto all = ranks.AllGatherV(std::vector<std::array<double, 6>>{ bounds });
  std::vector<std::vector<std::uint64_t>> hashes(ranks.Count());
  for (int rank = ranks.Rank() + 1; rank < ranks.Count(); ++rank)
  {
    vtkBoundingBox other(all[rank].data());
    other.Inflate(margin);
    if (!own.Intersects(other))
    {
      continue;
    }
    for (const SeamPoint& point : seam)
    {
      if (other.ContainsPoint(point.position.x, point.position.y, point.position.z))
      {
        hashes[rank].push_back(point.hash);
      }
    }
  }
  return ranks.AllToAll(hashes);
}

} // namespace

std::vector<std::vector<std::uint8_t>> PointOwnershipMasks(
  const Ranks& ranks, const SurfacePieces& surface)
{
  std::vector<std::vector<std::uint8_t>> ownership;
  ownership.reserve(surface.ghosted.size());
  for (vtkPolyData* ghosted : surface.ghosted)
  {
    ownership.emplace_back(ghosted->GetNumberOfPoints());
  }
  for (const SurfacePieces::Piece& piece : surface.pieces)
  {
    for (const vtkIdType id : piece.ghostedIds)
    {
      ownership[piece.ghostedIndex][id] = 1;
    }
  }

  const PointHasher hasher(ranks, { surface.ghosted.begin(), surface.ghosted.end() });
  std::vector<SeamPoint> seam;
  for (int index = 0; index < SpanOf(ownership).Size(); ++index)
  {
    vtkPolyData* mesh = surface.ghosted[index];
    const std::vector<std::uint8_t> ghostMask = GhostPointMask(mesh);
    for (vtkIdType id = 0; id < SpanOf(ghostMask).Size(); ++id)
    {
      if (ghostMask[id] != 0 && ownership[index][id] != 0)
      {
        seam.push_back({ hasher.Hash(mesh, id), PositionOf(mesh, id), index, id });
      }
    }
  }
  constexpr int lowerRank = -1;
  std::unordered_map<std::uint64_t, int> ownerOf; // a ghosted mesh's index, or lowerRank
  for (const auto& ofRank : ExchangeWithNeighbors(ranks, seam, hasher.Resolution()))
  {
    for (const std::uint64_t hash : ofRank)
    {
      ownerOf[hash] = lowerRank;
    }
  }
  for (const SeamPoint& point : seam)
  {
    if (ownerOf.emplace(point.hash, point.ghostedIndex).first->second != point.ghostedIndex)
    {
      ownership[point.ghostedIndex][point.id] = 0;
    }
  }
  return ownership;
}

} // namespace cudafilters
