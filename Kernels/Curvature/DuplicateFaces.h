// Drops the faces that a mesh lists more than once, with either winding. The first listing stays.
#pragma once

#include "Curvature/Merge.h"
#include "Curvature/Triangulate.h"

namespace cudafilters::curvature
{

/// Makes each face that repeats an earlier one degenerate. Face i has the triangles from
/// `firstTriangle[i]` up to the next face's; if that is empty, each triangle is a face.
template <class Exec>
void CollapseDuplicates(Exec& executor, Span<int> pointOf, Span<const int> firstTriangle)
{
  const Index faces = firstTriangle.Empty() ? pointOf.Size() / 3 : firstTriangle.Size() - 1;
  const Buffer<std::uint64_t> keyBuffer = executor.template Allocate<std::uint64_t>(faces);
  const Buffer<int> bucketBuffer = executor.template Allocate<int>(faces);
  const Span<std::uint64_t> keys = keyBuffer.View();
  const Span<int> bucketOf = bucketBuffer.View();
  const auto firstCorner = [=] CF_KERNEL(Index face) -> int
  { return 3 * (firstTriangle.Empty() ? static_cast<int>(face) : firstTriangle[face]); };
  ParallelFor(executor, "Hash faces", faces,
    [=] CF_KERNEL(Index face)
    {
      // An edge within the face comes twice and cancels, so the key does not depend on how the face
      // was triangulated.
      std::uint64_t key = 0;
      for (int corner = firstCorner(face); corner < firstCorner(face + 1); ++corner)
      {
        const auto tail = static_cast<std::uint64_t>(pointOf[corner]);
        const auto head = static_cast<std::uint64_t>(pointOf[Next(corner)]);
        key ^= MixBits(Min(tail, head) << 32U | Max(tail, head));
      }
      key = key == 0 ? MixBits(~static_cast<std::uint64_t>(face)) : key; // spreads collapsed faces
      keys[face] = key;
      bucketOf[face] = static_cast<int>(key % static_cast<std::uint64_t>(faces));
    });
  const Groups groups = GroupByKey(executor, bucketOf, static_cast<int>(faces));
  const GroupsView buckets = groups.View();
  ParallelFor(executor, "Collapse duplicate faces", faces,
    [=] CF_KERNEL(Index face)
    {
      const int* first = buckets[bucketOf[face]].begin();
      while (keys[*first] != keys[face])
      {
        ++first;
      }
      for (int corner = firstCorner(face); *first < face && corner < firstCorner(face + 1);
           ++corner)
      {
        pointOf[corner] = 0;
      }
    });
}

/// Removes duplicate faces. Returns whether there were any, which leaves the adjacency out of date.
template <class Exec>
bool DropDuplicateFaces(Exec& executor, const Mesh& mesh, Surface& surface)
{
  const Index cornersBefore = surface.pointOf.Size();
  if (surface.hasCutPolygons)
  {
    // Two listings of a polygon may be split along different diagonals, so the mesh's cells are
    // compared before their triangles are.
    Triangles triangles = Triangulate(executor, mesh, surface.positions.View());
    surface.pointOf = std::move(triangles.pointOf);
    if (surface.mergedInto.Size() > 0)
    {
      Renumber(executor, surface.pointOf.View(), surface.mergedInto.View());
    }
    CollapseDuplicates(executor, surface.pointOf.View(),
      triangles.firstTriangleOfCell.View().Slice(0, mesh.polygons.Count() + 1));
  }
  CollapseDuplicates(executor, surface.pointOf.View(), {});
  DropDegenerateTriangles(executor, surface.positions.View(), surface.pointOf);
  return surface.pointOf.Size() != cornersBefore;
}

} // namespace cudafilters::curvature
