// Grows all regions from their seeds at once, each slowed by what differs from its own mean.
//
// A front's time of arrival solves the eikonal equation. A clock moves on in steps, and each step
// gives the pixels that a front has reached by then to that front's region, for good. A pixel thus
// joins the region of a face neighbour, which keeps every region in one piece.
//
// Steps take the two colours of a chessboard in turn. A pixel's face neighbours then stand still
// while it looks at them, so the result does not depend on the order of the threads.
#pragma once

#include "Core/RepeatTeams.h"
#include "Turbopix/RegionModels.h"

#include <array>
#include <limits>

namespace cudafilters::turbopix
{

/// A front's slowness, the inverse of its speed, is 1 + SlownessWeight |f − μ|² at compactness 1.
inline constexpr float SlownessWeight = 0.15F;

/// Stands in a list of seeds for a region that has none.
inline constexpr int NoSeed = -1;

/// An arrival time truncated to the upper 16 bits of its float (bfloat16), and so accurate to 1%.
/// These integers sort as the times do.
using QuantizedTime = std::uint16_t;
inline constexpr QuantizedTime Immediately = 0;
inline constexpr QuantizedTime Never = 0xFFFF;

CF_HOST_DEVICE inline QuantizedTime QuantizeTime(float time)
{
  return static_cast<QuantizedTime>(BitsOf(time) >> 16U);
}

/// The time that each step of the growth advances to. At first the time rises linearly, which keeps
/// pace with the fastest fronts, a pixel a step, until they have crossed a grid cell. Only slow
/// fronts are left after that, and the time rises geometrically, at a rate that rises too. A faster
/// clock would save steps, but would lose thin objects, and the sooner the longer they are.
class GrowthClock
{
public:
  GrowthClock(const Lattice& lattice, double cellSize)
  {
    constexpr double minLinearSteps = 8;
    constexpr double linearStepsPerCell = 0.6;
    constexpr double maxAcceleration = 1.5;
    const double width = Max(lattice.size.x, Max(lattice.size.y, lattice.size.z));
    linearSteps_ = static_cast<int>(Max(minLinearSteps, linearStepsPerCell * Min(cellSize, width)));
    quantaPerStep_ = static_cast<float>(QuantaPerDoubling * std::log2(1 + 1.0 / linearSteps_));
    acceleration_ =
      static_cast<float>(maxAcceleration * std::pow(minLinearSteps / linearSteps_, 3));
  }

  /// The time at the end of `step`, as a QuantizedTime.
  CF_HOST_DEVICE int At(int step) const
  {
    const int linear = Min(step + 1, linearSteps_);
    const auto laterSteps = static_cast<float>(step + 1 - linear);
    const float later = laterSteps * (quantaPerStep_ + acceleration_ * laterSteps / 2);
    return Min(
      QuantizeTime(static_cast<float>(linear)) + static_cast<int>(Min<float>(later, Never)),
      Never - 1);
  }

private:
  static constexpr float QuantaPerDoubling = 128;

  int linearSteps_;
  float quantaPerStep_;
  float acceleration_; ///< what each step adds to `quantaPerStep_`
};

/// The time at which each pixel must next be visited. The pixels of each chessboard colour are
/// stored together, in one page for each team of threads, so a step finds its work by reading one
/// byte for each pixel of the image.
class VisitSchedule
{
public:
  static constexpr int PacketSlots = 8;

  /// The times that one thread reads with a single 16-byte load.
  struct alignas(PacketSlots * sizeof(QuantizedTime)) Packet
  {
    std::array<QuantizedTime, PacketSlots> times;
  };

  explicit VisitSchedule(const Lattice& lattice)
    : oneColor_{ { DivideRoundingUp(lattice.size.x, 2), lattice.size.y, lattice.size.z }, {} }
  {
    // A small image gets small pages, down to a slot for each thread, so that it fills a GPU.
    constexpr Index enoughPages = 256;
    const auto packets = DivideRoundingUp<Index>(oneColor_.Pixels(), PacketSlots);
    pagePackets_ = static_cast<int>(
      Clamp<Index>(DivideRoundingUp(packets, enoughPages), TeamSize / PacketSlots, TeamSize));
    pages_ = static_cast<int>(DivideRoundingUp<Index>(packets, pagePackets_));
  }

  int Pages() const { return pages_; }
  CF_HOST_DEVICE int PagePackets() const { return pagePackets_; }
  CF_HOST_DEVICE int PageSlots() const { return pagePackets_ * PacketSlots; }
  Index Packets() const { return Index{ 2 } * pages_ * pagePackets_; }
  void SetStorage(Span<Packet> packets) { packets_ = packets; }

  CF_HOST_DEVICE static int ColorOf(Int3 at) { return (at.x + at.y + at.z) & 1; }

  CF_HOST_DEVICE Packet PacketOf(int color, int page, int member) const
  {
    return packets_[(Index{ color } * pages_ + page) * pagePackets_ + member];
  }

  CF_HOST_DEVICE Int3 PixelOf(int color, int slot) const
  {
    const Int3 at = oneColor_.CoordinatesOf(slot);
    return { 2 * at.x + ((color + at.y + at.z) & 1), at.y, at.z };
  }

  CF_HOST_DEVICE void Set(Int3 at, QuantizedTime time) const
  {
    const auto slot = static_cast<std::size_t>(
      Index{ ColorOf(at) } * pages_ * PageSlots() + oneColor_({ at.x >> 1, at.y, at.z }));
    AtomicStore(packets_[static_cast<Index>(slot / PacketSlots)].times[slot % PacketSlots], time);
  }

private:
  Lattice oneColor_; ///< the pixels of one colour: every second one along x
  int pagePackets_;
  int pages_;
  Span<Packet> packets_;
};

inline constexpr float Unreached = std::numeric_limits<float>::infinity();

/// Solves Σ max(0, (t − timeᵢ) / spacingᵢ)² = slowness² for a pixel's arrival time t, which is the
/// upwind update of fast marching. `times` holds the earlier neighbour's time along each axis.
template <int Dim>
CF_HOST_DEVICE float SolveEikonal(std::array<float, Dim> times, Float3 spacing, float slowness)
{
  std::array<float, 3> steps{ spacing.x, spacing.y, spacing.z };
  CF_UNROLL
  for (int pair = 0; pair < 2 * Dim - 3; ++pair) // a sorting network for two or three times
  {
    const int i = pair % 2;
    const bool swaps = times[i + 1] < times[i];
    const float step = steps[i];
    const float time = times[i];
    steps[i] = swaps ? steps[i + 1] : step;
    times[i] = swaps ? times[i + 1] : time;
    steps[i + 1] = swaps ? step : steps[i + 1];
    times[i + 1] = swaps ? time : times[i + 1];
  }
  // Times are relative to the earliest and divided by the slowness, so that nothing overflows.
  float solution = steps[0];
  float a = 1 / (solution * solution);
  float b = 0;
  float c = -1;
  CF_UNROLL
  for (int i = 1; i < Dim; ++i)
  {
    const float delay = (times[i] - times[0]) / slowness;
    if (delay < solution)
    {
      const float weight = 1 / (steps[i] * steps[i]);
      a += weight;
      b += weight * delay;
      c += weight * delay * delay;
      solution = (b + std::sqrt(Max(b * b - a * c, 0.0F))) / a;
    }
  }
  return times[0] + slowness * solution;
}

template <int Dim>
struct Fronts
{
  static constexpr int Faces = 2 * Dim;

  Lattice lattice;
  RegionModelsView models;
  float slownessWeight; ///< the slowness is 1 + slownessWeight × |f − μ|²
  VisitSchedule schedule;
  Span<int> ids;
  Span<float> times; ///< arrival times; meaningful only at pixels with an id

  /// Assigns the pixel to the first front to reach it if that happens by the time `clock`.
  /// Otherwise schedules another visit for the time of arrival.
  CF_HOST_DEVICE void Visit(Int3 at, int clock) const
  {
    const Index pixel = lattice(at);
    std::array<int, Faces> nearIds{};
    std::array<float, Faces> nearTimes{};
    CF_UNROLL
    for (int face = 0; face < Faces; ++face)
    {
      const bool exists = lattice.HasNeighbour(at, face / 2, SideOf(face));
      const Index other = exists ? pixel + SideOf(face) * lattice.Stride(face / 2) : pixel;
      nearIds[face] = exists ? ids[other] : Masked;
      nearTimes[face] = times[other];
    }

    int winner = Unassigned;
    float earliest = Unreached;
    for (int id = NextId(nearIds, Masked); id != NoId; id = NextId(nearIds, id))
    {
      std::array<float, Dim> upwind{};
      CF_UNROLL
      for (int axis = 0; axis < Dim; ++axis)
      {
        upwind[axis] = Min(nearIds[2 * axis] == id ? nearTimes[2 * axis] : Unreached,
          nearIds[2 * axis + 1] == id ? nearTimes[2 * axis + 1] : Unreached);
      }
      const float time = SolveEikonal<Dim>(
        upwind, lattice.spacing, 1 + slownessWeight * models.Dissimilarity(pixel, id));
      winner = time < earliest ? id : winner;
      earliest = Min(time, earliest);
    }

    const bool isReached = QuantizeTime(earliest) <= clock;
    schedule.Set(at, isReached ? Never : QuantizeTime(earliest));
    if (isReached)
    {
      ids[pixel] = winner;
      times[pixel] = earliest;
      CF_UNROLL
      for (int face = 0; face < Faces; ++face)
      {
        if (nearIds[face] == Unassigned)
        {
          ScheduleNeighbour(at, face);
        }
      }
    }
  }

  /// Starts the pixel's time at 0, and schedules it if it is unassigned and beside a region.
  CF_HOST_DEVICE void Start(Int3 at) const
  {
    times[lattice(at)] = 0;
    bool isBesideRegion = false;
    lattice.ForEachFaceNeighbour(at, [&](Index other) { isBesideRegion |= ids[other] >= 0; });
    if (isBesideRegion && ids[lattice(at)] == Unassigned)
    {
      schedule.Set(at, Immediately);
    }
  }

private:
  static constexpr int NoId = std::numeric_limits<int>::max();

  CF_HOST_DEVICE static int SideOf(int face) { return face % 2 * 2 - 1; }

  /// The least id in `nearIds` that is greater than `last`, or NoId.
  CF_HOST_DEVICE static int NextId(const std::array<int, Faces>& nearIds, int last)
  {
    int next = NoId;
    CF_UNROLL
    for (int face = 0; face < Faces; ++face)
    {
      next = nearIds[face] > last ? Min(next, nearIds[face]) : next;
    }
    return next;
  }

  CF_HOST_DEVICE void ScheduleNeighbour(Int3 at, int face) const
  {
    at[face / 2] += SideOf(face);
    schedule.Set(at, Immediately);
  }
};

/// Makes each valid pixel Unassigned, and the others Masked.
template <class Exec>
void ClearIds(Exec& executor, Domain domain, Span<int> ids)
{
  ParallelFor(executor, "Clear", ids.Size(),
    [=] CF_KERNEL(Index pixel) { ids[pixel] = domain.valid[pixel] ? Unassigned : Masked; });
}

/// Gives each seed's pixel, which must be unassigned, the seed's number. Of several seeds in one
/// pixel, the first wins.
template <class Exec>
void PlantSeeds(Exec& executor, Span<const int> seeds, Span<int> ids)
{
  ParallelFor(executor, "Plant seeds", seeds.Size(),
    [=] CF_KERNEL(Index seed)
    {
      const auto id = static_cast<int>(seed);
      for (int held = Unassigned; seeds[seed] != NoSeed && (held == Unassigned || held > id);)
      {
        const int found = AtomicCompareExchange(ids[seeds[seed]], held, id);
        held = found == held ? id : found;
      }
    });
}

/// Advances the fronts until no pixel is scheduled. In each step a team first compacts the pixels
/// of its page that are due into a list, so that its threads share the visits evenly.
template <class Exec, int Dim>
void AdvanceFronts(Exec& executor, Fronts<Dim> fronts, GrowthClock clock)
{
  // Small regions are full after some ten steps, which visit each pixel a few times.
  const double readsPerPixel = Fronts<Dim>::Faces + fronts.models.features.channels;
  RepeatTeams<int>(executor, "Grow",
    { fronts.schedule.Pages(), 1 + fronts.schedule.PageSlots(), 2,
      readsPerPixel * static_cast<double>(fronts.ids.Size()) },
    [=] CF_KERNEL(Team<Exec> team, int page, int step, int* scratch) -> bool
    {
      const int color = step % 2;
      const int now = clock.At(step);
      int& count = scratch[0];
      int* due = scratch + 1;
      team.template ForEach<1>(1, 1, [&](int, int) { count = 0; });
      const bool isBusy = team.Any(fronts.schedule.PagePackets(),
        [&](int member)
        {
          const VisitSchedule::Packet packet = fronts.schedule.PacketOf(color, page, member);
          QuantizedTime least = Never;
          CF_UNROLL
          for (const QuantizedTime time : packet.times)
          {
            least = Min(least, time);
          }
          if (least <= now)
          {
            CF_UNROLL
            for (int slot = 0; slot < VisitSchedule::PacketSlots; ++slot)
            {
              if (packet.times[slot] <= now)
              {
                due[team.FetchIncrement(count)] =
                  page * fronts.schedule.PageSlots() + member * VisitSchedule::PacketSlots + slot;
              }
            }
          }
          return least != Never;
        });
      team.template ForEach<1>(
        1, count, [&](int, int k) { fronts.Visit(fronts.schedule.PixelOf(color, due[k]), now); });
      return isBusy;
    });
}

/// Grows the regions in `ids` into all the unassigned pixels that they can reach.
template <int Dim, class Exec>
void Grow(Exec& executor, const Lattice& lattice, RegionModelsView models, float slownessWeight,
  GrowthClock clock, Span<int> ids)
{
  VisitSchedule schedule(lattice);
  const Buffer<VisitSchedule::Packet> buffer =
    executor.template Allocate<VisitSchedule::Packet>(schedule.Packets());
  const Span<VisitSchedule::Packet> packets = buffer.View();
  ParallelFor(executor, "Clear schedule", packets.Size(),
    [=] CF_KERNEL(Index packet) {
      packets[packet] = { { Never, Never, Never, Never, Never, Never, Never, Never } };
    });
  schedule.SetStorage(packets);

  const Buffer<float> times = executor.template Allocate<float>(lattice.Pixels());
  const Fronts<Dim> fronts{ lattice, models, slownessWeight, schedule, ids, times.View() };
  ParallelFor(executor, "Start fronts", lattice.size, [=] CF_KERNEL(Int3 at) { fronts.Start(at); });
  AdvanceFronts(executor, fronts, clock);
}

} // namespace cudafilters::turbopix
