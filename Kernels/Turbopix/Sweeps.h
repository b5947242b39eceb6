// Moves border pixels to the neighbour that suits them best, and never cuts a region in two.
#pragma once

#include "Turbopix/Models.h"
#include "Turbopix/Turbopix.h"

#include <array>

namespace cudafilters::turbopix
{

/// The 3 × 3 or 3 × 3 × 3 pixels around one, numbered with x varying fastest.
template <int Axes>
struct Block
{
  static constexpr int Size = Axes == 3 ? 27 : 9;
  static constexpr int Centre = Size / 2;

  CF_HOST_DEVICE static constexpr Int3 Step(int n)
  {
    return { n % 3 - 1, n / 3 % 3 - 1, Axes == 3 ? n / 9 - 1 : 0 };
  }

  CF_HOST_DEVICE static constexpr int Face(int face)
  {
    return Centre + (face % 2 * 2 - 1) * (face < 2 ? 1 : (face < 4 ? 3 : 9));
  }

  /// Whether the centre has face neighbours among the members, given as bits, and they reach each
  /// other through members without it.
  CF_HOST_DEVICE static bool HoldsWithoutCentre(std::uint32_t members)
  {
    constexpr std::uint32_t firstOfRows = 0111111111;
    constexpr std::uint32_t firstRows = 0007007007;
    std::uint32_t faces = 0;
    CF_UNROLL
    for (int face = 0; face < 2 * Axes; ++face)
    {
      faces |= members & 1U << Face(face);
    }
    members &= ~(1U << Centre);
    std::uint32_t reached = faces & (0 - faces);
    for (std::uint32_t before = 0; reached != before && (faces & ~reached) != 0;)
    {
      before = reached;
      reached |= members &
        ((before << 1U & ~firstOfRows) | (before & ~firstOfRows) >> 1U |
          (before << 3U & ~firstRows) | (before & ~firstRows) >> 3U | before << 9U | before >> 9U);
    }
    return faces != 0 && (faces & ~reached) == 0;
  }
};

/// The |f − μ|² that costs as much as lying S from the centroid.
inline constexpr float ContrastPerCell = 135;

/// A pixel's cost in a region: |f − μ|²/135 + |p − centroid|²/S² + its ties to other regions.
template <int Axes>
class Sweeper
{
public:
  /// `contrastWeight` multiplies |f − μ|² beforehand.
  Sweeper(
    const Lattice& lattice, ModelsView models, float contrastWeight, double cellSize, Span<int> ids)
    : lattice_(lattice)
    , models_(models)
    , ids_(ids)
    , perContrast_(contrastWeight / ContrastPerCell)
    , perDistance_(static_cast<float>(1 / (cellSize * cellSize)))
  {
    // 1.25 for each face neighbour of a square pixel in a plane, and 1.25/√2 for each diagonal.
    const float allTies = 1.25F * (4 + 4 / std::sqrt(2.0F));
    float total = 0;
    for (int n = 0; n < Around::Size; ++n)
    {
      ties_[n] =
        n == Around::Centre ? 0 : 1 / std::sqrt(lattice.DistanceSquared(Around::Step(n), {}));
      total += ties_[n];
    }
    for (float& tie : ties_)
    {
      tie *= allTies / total;
    }
  }

  /// No other pixel of the block around it may change meanwhile.
  CF_HOST_DEVICE void Visit(Int3 at) const
  {
    const Index pixel = lattice_(at);
    const int own = ids_[pixel];
    bool isBorder = false;
    CF_UNROLL
    for (int face = 0; face < 2 * Axes; ++face)
    {
      const int other = IdNear(at, Around::Face(face));
      isBorder = isBorder || (other != own && other != Masked);
    }
    if (own == Masked || !isBorder)
    {
      return;
    }

    std::array<int, Around::Size> block{};
    std::uint32_t members = 0;
    CF_UNROLL
    for (int n = 0; n < Around::Size; ++n)
    {
      block[n] = IdNear(at, n);
      members |= block[n] == own ? 1U << n : 0;
    }
    int best = own;
    float least = Cost(at, own, block);
    for (int id = NextRival(block, Masked); id != own; id = NextRival(block, id))
    {
      const float cost = Cost(at, id, block);
      best = cost < least ? id : best;
      least = Min(cost, least);
    }
    if (best != own && Around::HoldsWithoutCentre(members))
    {
      ids_[pixel] = best;
      models_.Add(own, { at, pixel, 1 }, -1);
      models_.Add(best, { at, pixel, 1 });
    }
  }

private:
  using Around = Block<Axes>;
  using Ids = std::array<int, Around::Size>;

  CF_HOST_DEVICE int IdNear(Int3 at, int n) const
  {
    const Int3 step = Around::Step(n);
    const bool exists = (step.x == 0 || lattice_.Reaches(at, 0, step.x)) &&
      (step.y == 0 || lattice_.Reaches(at, 1, step.y)) &&
      (step.z == 0 || lattice_.Reaches(at, 2, step.z));
    return exists ? ids_[lattice_(at) + lattice_(step)] : Masked;
  }

  /// The least id above `last` that a face neighbour has and the centre has not; else the centre's.
  CF_HOST_DEVICE static int NextRival(const Ids& block, int last)
  {
    const int own = block[Around::Centre];
    int next = own;
    CF_UNROLL
    for (int face = 0; face < 2 * Axes; ++face)
    {
      const int id = block[Around::Face(face)];
      next = id > last && id != own && (next == own || id < next) ? id : next;
    }
    return next;
  }

  CF_HOST_DEVICE float Cost(Int3 at, int id, const Ids& block) const
  {
    float cost = 0;
    CF_UNROLL
    for (int n = 0; n < Around::Size; ++n)
    {
      cost += block[n] != id ? ties_[n] : 0;
    }
    return cost + perContrast_ * models_.Contrast(lattice_(at), id) +
      perDistance_ * lattice_.DistanceSquared(at, models_.centroids[id]);
  }

  Lattice lattice_;
  ModelsView models_;
  Span<int> ids_;
  float perContrast_;
  float perDistance_;
  std::array<float, Around::Size> ties_{};
};

/// Visits each pixel once, in four or eight turns of pixels that lie two apart along every axis.
template <class Exec, int Axes>
void Sweep(Exec& executor, Int3 size, Sweeper<Axes> sweeper)
{
  for (int turn = 0; turn < 1 << Axes; ++turn)
  {
    const Int3 first{ turn & 1, turn >> 1 & 1, turn >> 2 };
    const Int3 twice = size - first + Int3{ 1, 1, 1 };
    ParallelFor(executor, "Sweep", Int3{ twice.x / 2, twice.y / 2, twice.z / 2 },
      [=] CF_KERNEL(Int3 at) { sweeper.Visit(first + 2 * at); }, { 32, 8 });
  }
}

} // namespace cudafilters::turbopix
