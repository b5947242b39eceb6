// Border refinement: moves each border pixel to the adjacent region in which it costs least, unless
// that would cut its own region in two.
#pragma once

#include "Core/RepeatFor.h"
#include "Turbopix/RegionModels.h"

#include <array>

namespace cudafilters::turbopix
{

/// The 3 × 3 or 3 × 3 × 3 pixels around one, numbered with x varying fastest.
template <int Dim>
struct Neighbourhood
{
  static constexpr int Size = Dim == 3 ? 27 : 9;
  static constexpr int Centre = Size / 2;

  CF_HOST_DEVICE static constexpr Int3 Step(int n)
  {
    return { n % 3 - 1, n / 3 % 3 - 1, Dim == 3 ? n / 9 - 1 : 0 };
  }

  /// The number of the centre's neighbour across `face`, in the order −x, +x, −y, +y, −z, +z.
  CF_HOST_DEVICE static constexpr int Face(int face)
  {
    return Centre + (face % 2 * 2 - 1) * (face < 2 ? 1 : (face < 4 ? 3 : 9));
  }

  /// Whether a region stays connected if it loses the centre pixel: it must hold a face neighbour
  /// of the centre, and a flood fill from there must reach all others that it holds. Bit n of
  /// `members` is set if pixel n is in the region.
  CF_HOST_DEVICE static bool StaysConnectedWithoutCentre(std::uint32_t members)
  {
    constexpr std::uint32_t firstColumns = 0111111111; // octal: the pixels at x = −1
    constexpr std::uint32_t firstRows = 0007007007;    // octal: the pixels at y = −1
    std::uint32_t faces = 0;
    CF_UNROLL
    for (int face = 0; face < 2 * Dim; ++face)
    {
      faces |= members & 1U << Face(face);
    }
    members &= ~(1U << Centre);
    std::uint32_t reached = faces & (0 - faces);
    for (std::uint32_t before = 0; reached != before && (faces & ~reached) != 0;)
    {
      before = reached;
      reached |= members &
        ((before << 1U & ~firstColumns) | (before & ~firstColumns) >> 1U |
          (before << 3U & ~firstRows) | (before & ~firstRows) >> 3U | before << 9U | before >> 9U);
    }
    return faces != 0 && (faces & ~reached) == 0;
  }
};

/// The |f − μ|² that costs a pixel as much as lying S, a superpixel's side, from the centroid.
inline constexpr float DissimilarityScale = 135;

/// Moves border pixels between regions. The cost of pixel p in a region is |f − μ|²/135 + |p −
/// centroid|²/S² + a penalty for each neighbour outside that region (a Potts term).
template <int Dim>
class BorderRefiner
{
public:
  /// `featureWeight` multiplies the cost's |f − μ|² term, and `cellSize` is S.
  BorderRefiner(const Lattice& lattice, RegionModelsView models, float featureWeight,
    double cellSize, Span<int> ids)
    : lattice_(lattice)
    , models_(models)
    , ids_(ids)
    , dissimilarityWeight_(featureWeight / DissimilarityScale)
    , distanceWeight_(static_cast<float>(1 / (cellSize * cellSize)))
  {
    // The penalties fall with distance. In 2D with square pixels they are 1.25 for a face neighbour
    // and 1.25/√2 for a diagonal one; any other lattice has the same total.
    const float totalPenalty = 1.25F * (4 + 4 / std::sqrt(2.0F));
    float total = 0;
    for (int n = 0; n < Window::Size; ++n)
    {
      penalties_[n] =
        n == Window::Centre ? 0 : 1 / std::sqrt(lattice.DistanceSquared(Window::Step(n), {}));
      total += penalties_[n];
    }
    for (float& penalty : penalties_)
    {
      penalty *= totalPenalty / total;
    }
  }

  /// This refiner with no penalty for the length of a border, and less weight on the features,
  /// which would else make the borders ragged.
  BorderRefiner WithoutPenalties() const
  {
    BorderRefiner relaxed = *this;
    relaxed.penalties_ = {};
    relaxed.dissimilarityWeight_ /= 4;
    return relaxed;
  }

  CF_HOST_DEVICE const RegionModelsView& Models() const { return models_; }

  /// Moves a border pixel to its cheapest region. No other thread may change its neighbourhood
  /// meanwhile.
  CF_HOST_DEVICE void Visit(Int3 at) const
  {
    const Index pixel = lattice_(at);
    const int own = ids_[pixel];
    bool isBorder = false;
    CF_UNROLL
    for (int face = 0; face < 2 * Dim; ++face)
    {
      const int other = NeighbourId(at, Window::Face(face));
      isBorder = isBorder || (other != own && other != Masked);
    }
    if (own == Masked || !isBorder)
    {
      return;
    }

    std::array<int, Window::Size> window{};
    std::uint32_t members = 0;
    CF_UNROLL
    for (int n = 0; n < Window::Size; ++n)
    {
      window[n] = NeighbourId(at, n);
      members |= window[n] == own ? 1U << n : 0;
    }
    int best = own;
    float least = Cost(at, own, window);
    for (int id = NextAdjacentId(window, Masked); id != own; id = NextAdjacentId(window, id))
    {
      const float cost = Cost(at, id, window);
      best = cost < least ? id : best;
      least = Min(cost, least);
    }
    if (best != own && Window::StaysConnectedWithoutCentre(members))
    {
      ids_[pixel] = best;
      models_.Add(own, { at, pixel, 1 }, -1);
      models_.Add(best, { at, pixel, 1 });
    }
  }

private:
  using Window = Neighbourhood<Dim>;
  using Ids = std::array<int, Window::Size>;

  CF_HOST_DEVICE int NeighbourId(Int3 at, int n) const
  {
    const Int3 step = Window::Step(n);
    const bool exists = (step.x == 0 || lattice_.HasNeighbour(at, 0, step.x)) &&
      (step.y == 0 || lattice_.HasNeighbour(at, 1, step.y)) &&
      (step.z == 0 || lattice_.HasNeighbour(at, 2, step.z));
    return exists ? ids_[lattice_(at) + lattice_(step)] : Masked;
  }

  /// The least id greater than `last` among the face neighbours in other regions. Returns the
  /// centre's id if there is none.
  CF_HOST_DEVICE static int NextAdjacentId(const Ids& window, int last)
  {
    const int own = window[Window::Centre];
    int next = own;
    CF_UNROLL
    for (int face = 0; face < 2 * Dim; ++face)
    {
      const int id = window[Window::Face(face)];
      next = id > last && id != own && (next == own || id < next) ? id : next;
    }
    return next;
  }

  CF_HOST_DEVICE float Cost(Int3 at, int id, const Ids& window) const
  {
    float cost = 0;
    CF_UNROLL
    for (int n = 0; n < Window::Size; ++n)
    {
      cost += window[n] != id ? penalties_[n] : 0;
    }
    return cost + dissimilarityWeight_ * models_.Dissimilarity(lattice_(at), id) +
      distanceWeight_ * lattice_.DistanceSquared(at, models_.centroids[id]);
  }

  Lattice lattice_;
  RegionModelsView models_;
  Span<int> ids_;
  float dissimilarityWeight_;
  float distanceWeight_;
  std::array<float, Window::Size> penalties_{};
};

/// The first pixel of one of a sweep's four passes in 2D, or eight in 3D. The pixels of a pass lie
/// two apart along every axis, so none is in another's neighbourhood.
CF_HOST_DEVICE inline Int3 FirstOfPass(int pass)
{
  return { pass & 1, pass >> 1 & 1, pass >> 2 };
}

/// The number of pixels along each axis in the pass that starts at `first`.
inline Int3 SizeOfPass(Int3 size, Int3 first)
{
  const Int3 twice = size - first + Int3{ 1, 1, 1 };
  return { twice.x / 2, twice.y / 2, twice.z / 2 };
}

template <class Exec, int Dim>
void SweepPass(Exec& executor, Int3 first, Int3 size, BorderRefiner<Dim> refiner)
{
  ParallelFor(executor, "Sweep", SizeOfPass(size, first),
    [=] CF_KERNEL(Int3 at) { refiner.Visit(first + 2 * at); }, { 32, 8 });
}

/// SweepBorders for a small image, in a single launch.
template <class Exec, int Dim>
void SweepAtOnce(Exec& executor, Int3 size, BorderRefiner<Dim> refiner, int sweeps)
{
  constexpr int passes = 1 << Dim;
  const Lattice grid{ SizeOfPass(size, {}), {} };
  RepeatFor(executor, "Sweep", sweeps * (passes + 1),
    static_cast<int>(Max(grid.Pixels(), refiner.Models().Regions())),
    [=] CF_KERNEL(int step, int i)
    {
      const int pass = step % (passes + 1);
      const Int3 at = FirstOfPass(pass) + 2 * grid.CoordinatesOf(i);
      if (pass == passes && i < refiner.Models().Regions())
      {
        refiner.Models().Update(i);
      }
      else if (pass < passes && at.x < size.x && at.y < size.y && at.z < size.z)
      {
        refiner.Visit(at);
      }
    });
}

/// In each sweep, visits each pixel once and then updates the models. Calls `report` with the
/// fraction done.
template <class Exec, int Dim, class Report>
void SweepBorders(Exec& executor, Int3 size, BorderRefiner<Dim> refiner, int sweeps, Report report)
{
  report(0);
  if (Count(SizeOfPass(size, {})) <= MaxRepeatForCount)
  {
    SweepAtOnce(executor, size, refiner, sweeps);
    return;
  }
  for (int sweep = 1; sweep <= sweeps; ++sweep)
  {
    for (int pass = 0; pass < 1 << Dim; ++pass)
    {
      SweepPass(executor, FirstOfPass(pass), size, refiner);
    }
    UpdateModels(executor, refiner.Models());
    report(static_cast<double>(sweep) / sweeps);
  }
}

} // namespace cudafilters::turbopix
