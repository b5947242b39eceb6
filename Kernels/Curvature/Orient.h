// Winds each connected piece of a surface one way: as most of its triangles are, or outwards.
#pragma once

#include "Core/DisjointSets.h"
#include "Core/ParallelFor.h"
#include "Curvature/Parts.h"
#include "Curvature/Surface.h"

namespace cudafilters::curvature
{

CF_HOST_DEVICE inline void FlipTriangle(Span<int> pointOf, Index triangle)
{
  const int second = pointOf[3 * triangle + 1];
  pointOf[3 * triangle + 1] = pointOf[3 * triangle + 2];
  pointOf[3 * triangle + 2] = second;
}

/// Flips triangles so that each connected piece is wound consistently, and leaves the adjacency out
/// of date. Triangle t has two sides: 2t as it is wound, and 2t + 1. Joining the sides that
/// continue each other leaves two sets for each piece, or one for a non-orientable piece such as a
/// Möbius strip, which stays as it is.
template <class Exec>
void OrientConsistently(Exec& executor, Surface& surface)
{
  const SurfaceView view = surface.View();
  const Span<int> pointOf = surface.pointOf.View();
  const Index triangles = pointOf.Size() / 3;
  const Buffer<int> parents = Iota(executor, 2 * triangles);
  const Buffer<int> tally = executor.template AllocateZeroed<int>(2 * triangles);
  const DisjointSets sides{ parents.View() };
  const Span<int> votes = tally.View();

  ParallelFor(executor, "Join sides", pointOf.Size(),
    [=] CF_KERNEL(Index index)
    {
      const auto edge = static_cast<int>(index);
      const int twin = view.twins[edge];
      if (twin > edge)
      {
        const int turn = view.IsMisWound(edge) ? 1 : 0;
        sides.Unite(edge / 3 * 2, twin / 3 * 2 + turn);
        sides.Unite(edge / 3 * 2 + 1, twin / 3 * 2 + 1 - turn);
      }
    });
  ParallelFor(executor, "Vote", triangles,
    [=] CF_KERNEL(Index triangle)
    { AtomicAdd(votes[sides.Find(2 * static_cast<int>(triangle))], 1); });
  ParallelFor(executor, "Flip", triangles,
    [=] CF_KERNEL(Index triangle)
    {
      const int front = sides.Find(2 * static_cast<int>(triangle));
      const int back = sides.Find(2 * static_cast<int>(triangle) + 1);
      // In a tie, the piece's first triangle keeps its winding.
      if (votes[back] > votes[front] || (votes[back] == votes[front] && back < front))
      {
        FlipTriangle(pointOf, triangle);
      }
    });
}

/// Flips each closed, consistently wound piece whose volume is negative. Returns whether there was
/// any, which leaves the adjacency out of date.
template <class Exec>
bool OrientOutwards(Exec& executor, Surface& surface)
{
  const SurfaceView view = surface.View();
  const Span<int> pointOf = surface.pointOf.View();
  const Parts pieces = FindParts(executor, pointOf.Size() / 3,
    [=] CF_KERNEL(int triangle, DisjointSets sets)
    {
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
      {
        if (view.twins[edge] > edge)
        {
          sets.Unite(triangle, view.twins[edge] / 3);
        }
      }
    });
  const Span<const int> pieceOf = pieces.partOf.View();
  const Span<const int> firstTriangles = pieces.roots.View();
  const Buffer<Sums<2>> sumBuffer = SumByPart<2>(executor, "Measure volumes", pieces,
    [=] CF_KERNEL(int triangle)
    {
      double openEdges = 0;
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
      {
        openEdges += view.twins[edge] == BoundaryEdge || view.IsMisWound(edge) ? 1 : 0;
      }
      const Double3 apex = view.PositionOf(3 * firstTriangles[pieceOf[triangle]]);
      return Sums<2>{ Dot(view.PositionOf(3 * triangle) - apex, view.AreaNormal(3 * triangle)),
        openEdges };
    });
  const Span<const Sums<2>> sums = sumBuffer.View();
  const Buffer<int> flag = executor.template AllocateZeroed<int>(1);
  const Span<int> hasFlipped = flag.View();
  ParallelFor(executor, "Turn outwards", pieceOf.Size(),
    [=] CF_KERNEL(Index triangle)
    {
      const auto [volume, openEdges] = sums[pieceOf[triangle]];
      if (volume < 0 && openEdges == 0)
      {
        FlipTriangle(pointOf, triangle);
        AtomicSetFlag(hasFlipped[0]);
      }
    });
  return ReadValue(executor, hasFlipped) != 0;
}

} // namespace cudafilters::curvature
