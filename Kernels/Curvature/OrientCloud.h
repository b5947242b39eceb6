// Gives the normals of a point cloud consistent signs, and turns each part outwards.
//
// Patches of agreeing normals grow by Borůvka's algorithm. Two patches are joined by the sum of the
// votes of all edges between them, so a few wrong edges at a thin fold flip nothing (Jakob,
// Buchenau and Guthe 2019).
#pragma once

#include "Curvature/Graph.h"
#include "Curvature/Parts.h"

namespace cudafilters::curvature
{

/// An edge's vote: positive if the normals at its ends agree, and negative if one must be flipped.
/// On a circular arc, one normal is the other's mirror image in the plane that bisects the edge,
/// however far the arc turns (Xie, Wang, Hua, Qin and Kaufman 2003).
CF_HOST_DEVICE inline int VoteOf(Float3 edge, Float3 normal, Float3 otherNormal, float confidence)
{
  constexpr float fullVote = 2000;
  const Float3 along = Normalized(edge);
  const float rises = Dot(along, normal) * Dot(along, otherNormal);
  const float agreement = Dot(normal, otherNormal) - 2 * rises;
  // Oblique edges across a thin wall come close to agreeing, so only a close fit counts for much.
  // Steep edges count for less, since noise makes them too.
  const float squared = agreement * agreement;
  const float weight = confidence * squared * squared * (1 - std::abs(rises) / 2);
  return (agreement < 0 ? -1 : 1) * (1 + static_cast<int>(weight > 0 ? fullVote * weight : 0));
}

/// The votes between pairs of patches. A patch goes by its lowest point.
struct Ballots
{
  Buffer<std::uint64_t> pairs; ///< one patch in the high bits, and the other in the low `bits`
  Buffer<int> votes;
  unsigned bits;
};

/// The two patches of one of Ballots::pairs, times 2: their front sides.
CF_HOST_DEVICE inline std::array<int, 2> SidesOf(std::uint64_t pair, unsigned bits)
{
  return { 2 * static_cast<int>(pair >> bits),
    2 * static_cast<int>(pair & ((std::uint64_t{ 1 } << bits) - 1)) };
}

/// Joins each patch to the neighbour with the clearest vote. Point i has the sides 2i, where its
/// normal points, and 2i + 1; a patch is two sets of sides.
template <class Exec>
void JoinClearest(Exec& executor, const Ballots& ballots, DisjointSets sides)
{
  const Span<const std::uint64_t> pairs = ballots.pairs.View();
  const Span<const int> votes = ballots.votes.View();
  const unsigned bits = ballots.bits;
  const Buffer<std::uint64_t> buffer =
    executor.template AllocateZeroed<std::uint64_t>(sides.parents.Size() / 2);
  const Span<std::uint64_t> clearest = buffer.View();
  // No two ballots have the same clarity, so the choices form no cycle that could contradict
  // itself.
  const auto clarityOf = [=] CF_KERNEL(Index ballot) -> std::uint64_t
  {
    return static_cast<std::uint64_t>(std::abs(votes[ballot])) << 32U |
      static_cast<std::uint64_t>(ballot);
  };
  ParallelFor(executor, "Find the clearest votes", pairs.Size(),
    [=] CF_KERNEL(Index ballot)
    {
      for (const int side : SidesOf(pairs[ballot], bits))
      {
        AtomicMax(clearest[side / 2], clarityOf(ballot));
      }
    });
  ParallelFor(executor, "Join patches", pairs.Size(),
    [=] CF_KERNEL(Index ballot)
    {
      const auto [a, b] = SidesOf(pairs[ballot], bits);
      if (clearest[a / 2] == clarityOf(ballot) || clearest[b / 2] == clarityOf(ballot))
      {
        const int flip = votes[ballot] < 0 ? 1 : 0;
        sides.Unite(a, b + flip);
        sides.Unite(a + 1, b + 1 - flip);
      }
    });
}

/// Drops the ballots within a patch, and adds up those between the same two.
template <class Exec>
void Recount(Exec& executor, Ballots& ballots, DisjointSets sides)
{
  const unsigned bits = ballots.bits;
  Span<std::uint64_t> pairs = ballots.pairs.View();
  Span<int> votes = ballots.votes.View();
  const auto keep = [&](const Selection& kept)
  {
    ballots.pairs = Gather(executor, pairs, kept.indices.View());
    ballots.votes = Gather(executor, votes, kept.indices.View());
  };
  ParallelFor(executor, "Rename patches", pairs.Size(),
    [=] CF_KERNEL(Index ballot)
    {
      const std::array<int, 2> old = SidesOf(pairs[ballot], bits);
      const int a = sides.Find(old[0]);
      const int b = sides.Find(old[1]);
      pairs[ballot] =
        static_cast<std::uint64_t>(Min(a, b) / 2) << bits | static_cast<unsigned>(Max(a, b) / 2);
      votes[ballot] *= a / 2 == b / 2 ? 0 : (a % 2 == b % 2 ? 1 : -1);
    });
  keep(Select(executor, "Find open ballots", pairs.Size(),
    [=] CF_KERNEL(Index ballot) -> bool { return votes[ballot] != 0; }));
  SortByKey(executor, ballots.pairs, ballots.votes, 2 * static_cast<int>(bits));

  pairs = ballots.pairs.View();
  votes = ballots.votes.View();
  const Selection firsts = Select(executor, "Find pairs", pairs.Size(),
    [=] CF_KERNEL(Index ballot) -> bool
    { return ballot == 0 || pairs[ballot - 1] != pairs[ballot]; });
  const Span<const int> starts = firsts.indices.View();
  ParallelFor(executor, "Add up votes", starts.Size(),
    [=] CF_KERNEL(Index k)
    {
      constexpr Index maxVotes = 1 << 30;
      Index sum = 0;
      for (Index ballot = starts[k]; ballot < pairs.Size() && pairs[ballot] == pairs[starts[k]];
           ++ballot)
      {
        sum += votes[ballot];
      }
      votes[starts[k]] = static_cast<int>(Clamp(sum, -maxVotes, maxVotes));
    });
  keep(firsts);
}

/// Flips normals so that they agree within each part, and returns the parts. Points count by their
/// TangentCell::flatness: where a wall thins to nothing, its two sides look like one rough sheet.
template <class Exec>
Parts MakeNormalsAgree(
  Exec& executor, GraphView graph, Span<Float3> normals, Span<const float> flatness)
{
  const Index count = normals.Size();
  const Index edges = graph.neighbors.items.Size();
  Ballots ballots{ executor.template Allocate<std::uint64_t>(edges),
    executor.template Allocate<int>(edges), static_cast<unsigned>(BitsToHold(count)) };
  const Span<std::uint64_t> pairs = ballots.pairs.View();
  const Span<int> votes = ballots.votes.View();
  const unsigned bits = ballots.bits;
  ParallelFor(executor, "Vote", count,
    [=] CF_KERNEL(Index point)
    {
      for (int edge = graph.neighbors.starts[point]; edge < graph.neighbors.starts[point + 1];
           ++edge)
      {
        const int other = graph.neighbors.items[edge];
        pairs[edge] = static_cast<std::uint64_t>(point) << bits | static_cast<unsigned>(other);
        votes[edge] = VoteOf(graph.Offset(graph.positions[point], other), normals[point],
          normals[other], flatness[point] * flatness[other]);
      }
    });
  const Buffer<int> parents = Iota(executor, 2 * count);
  const DisjointSets sides{ parents.View() };
  while (ballots.pairs.Size() > 0)
  {
    JoinClearest(executor, ballots, sides);
    Recount(executor, ballots, sides);
    executor.Progress().Poll();
  }
  Buffer<int> buffer = executor.template Allocate<int>(count);
  const Span<int> rootOf = buffer.View();
  ParallelFor(executor, "Flip normals", count,
    [=] CF_KERNEL(Index point)
    {
      const int side = sides.Find(2 * static_cast<int>(point));
      rootOf[point] = side / 2;
      normals[point] = (side % 2 == 0 ? 1.0F : -1.0F) * normals[point];
    });
  return PartsFromRoots(executor, std::move(buffer));
}

/// Orients a cloud's normals: up on a part that is a height field over x and y, as terrain is, and
/// otherwise away from the part's centroid, which on a closed shape is outwards.
template <class Exec>
void OrientCloud(Exec& executor, const Graph& graph, Span<const float> flatness)
{
  const GraphView view = graph.View();
  const Span<Float3> normals = graph.normals.View();
  const Span<const float> areas = graph.areas.View();
  const Parts parts = MakeNormalsAgree(executor, view, normals, flatness);
  const Span<const int> partOf = parts.partOf.View();
  const Span<const int> roots = parts.roots.View();
  constexpr std::size_t terms = 9;
  const Buffer<Sums<terms>> buffer = SumByPart<terms>(executor, "Measure parts", parts,
    [=] CF_KERNEL(int point)
    {
      // A stray point has a huge cell, and must not outvote a surface.
      constexpr float maxArea = 1e3F;
      const double area = Min(areas[point], maxArea);
      const Double3 p =
        view.inverseUnitLength * (view.positions[point] - view.positions[roots[partOf[point]]]);
      const Double3 n = area * normals[point].As<double>();
      return Sums<terms>{ area, Dot(n, p), n.x, n.y, n.z, area * p.x, area * p.y, area * p.z,
        std::abs(n.z) };
    });
  const Span<const Sums<terms>> sums = buffer.View();
  ParallelFor(executor, "Turn outwards", normals.Size(),
    [=] CF_KERNEL(Index point)
    {
      constexpr double minMeanCosine = 0.3; // a wall is no terrain
      constexpr double minShareOfOneSide = 0.9;
      const auto [area, flux, nx, ny, nz, x, y, z, shadow] = sums[partOf[point]];
      const double outwards = flux - Dot<double>({ nx, ny, nz }, { x, y, z }) / area;
      const bool isTerrain = std::abs(nz) > Max(minMeanCosine * area, minShareOfOneSide * shadow);
      if ((isTerrain ? nz : outwards) < 0)
      {
        normals[point] = -1.0F * normals[point];
      }
    });
}

} // namespace cudafilters::curvature
