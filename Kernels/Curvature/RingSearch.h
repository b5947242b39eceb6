// Finds the points around a centre, ring by ring along edges and so never through a thin wall.
#pragma once

#include "Core/ThreadScratch.h"
#include "Curvature/Graph.h"
#include "Curvature/Settings.h"

namespace cudafilters::curvature
{

/// Past the first ring, the cosine between a point's normal and the centre's must exceed this.
/// Where it is lower, the surface is no longer a height field over the centre's tangent plane.
inline constexpr float MinNormalCosine = 0.2F;

class RingSearch
{
public:
  static constexpr unsigned SlotBits = 7;
  static constexpr int Slots = 1 << SlotBits; ///< of the hash set that holds the nodes seen

  /// `slots` has Slots entries. The search writes up to MaxFitPoints nodes to `ids`.
  CF_HOST_DEVICE RingSearch(
    const GraphView& graph, ThreadScratch<int> slots, ThreadScratch<int> ids)
    : graph_(graph)
    , slots_(slots)
    , ids_(ids)
  {
    for (int slot = 0; slot < Slots; ++slot)
    {
      slots_[slot] = Vacant;
    }
  }

  /// Adds the nodes at which `isWanted` is true, ring by ring around `centre`, until there is no
  /// room or `goesOn(rings)` is false. That is asked after each ring, and may call MarkInner.
  template <class GoesOn, class Predicate>
  CF_HOST_DEVICE void Run(int centre, GoesOn goesOn, Predicate isWanted)
  {
    const Float3 centreNormal = graph_.normals[centre];
    constexpr float anyCosine = -2;
    Insert(centre);
    ids_[count_++] = centre;
    // One loop serves all rings, so that a GPU's threads do not wait for each other's.
    int rings = 0;
    int ringEnd = 1;
    for (int k = 0; k < count_ && count_ < MaxFitPoints; ++k)
    {
      AddNeighbors(ids_[k], centreNormal, k == 0 ? anyCosine : MinNormalCosine, isWanted);
      if (k + 1 == ringEnd)
      {
        ringEnd = count_;
        if (!goesOn(++rings))
        {
          break;
        }
      }
    }
  }

  template <class GoesOn>
  CF_HOST_DEVICE void Run(int centre, GoesOn goesOn)
  {
    Run(centre, goesOn, [](int) { return true; });
  }

  /// Notes the nodes so far as the inner ones, for a narrower fit. Without that, all are.
  CF_HOST_DEVICE void MarkInner() { innerCount_ = count_; }
  CF_HOST_DEVICE bool HasInner() const { return innerCount_ > 0; }

  CF_HOST_DEVICE int Count() const { return count_; }
  CF_HOST_DEVICE int InnerCount() const { return HasInner() ? innerCount_ : count_; }

private:
  static constexpr int Vacant = -1;

  /// Each step is taken for several neighbours before the next, so that their loads overlap.
  template <class Predicate>
  CF_HOST_DEVICE void AddNeighbors(
    int node, Float3 centreNormal, float minCosine, Predicate isWanted)
  {
    constexpr int batch = 8;
    const Span<const int> neighbors = graph_.neighbors[node];
    for (int first = 0; first < neighbors.Size() && seen_ + batch < Slots; first += batch)
    {
      std::array<int, batch> fresh;
      std::array<float, batch> cosines;
      CF_UNROLL
      for (int i = 0; i < batch; ++i)
      {
        fresh[i] = first + i < neighbors.Size() ? neighbors[first + i] : Vacant;
      }
      CF_UNROLL
      for (int i = 0; i < batch; ++i)
      {
        fresh[i] = fresh[i] != Vacant && Insert(fresh[i]) ? fresh[i] : Vacant;
      }
      CF_UNROLL
      for (int i = 0; i < batch; ++i)
      {
        cosines[i] = Dot(fresh[i] != Vacant ? graph_.normals[fresh[i]] : Float3{}, centreNormal);
      }
      CF_UNROLL
      for (int i = 0; i < batch; ++i)
      {
        if (fresh[i] != Vacant && cosines[i] > minCosine && count_ < MaxFitPoints &&
          isWanted(fresh[i]))
        {
          ids_[count_++] = fresh[i];
        }
      }
    }
  }

  /// Puts a node into the hash set, by linear probing. Returns false if it was there already.
  CF_HOST_DEVICE bool Insert(int node)
  {
    constexpr std::uint32_t fibonacciFactor = 0x9E3779B9U; // 2³² over the golden ratio
    auto slot =
      static_cast<int>(static_cast<std::uint32_t>(node) * fibonacciFactor >> (32U - SlotBits));
    int held = slots_[slot];
    while (held != node && held != Vacant)
    {
      slot = (slot + 1) & (Slots - 1);
      held = slots_[slot];
    }
    slots_[slot] = node;
    seen_ += held == Vacant ? 1 : 0;
    return held == Vacant;
  }

  GraphView graph_;
  ThreadScratch<int> slots_;
  ThreadScratch<int> ids_;
  int seen_ = 0; ///< the nodes in the hash set, with those that were not wanted
  int count_ = 0;
  int innerCount_ = 0;
};

} // namespace cudafilters::curvature
