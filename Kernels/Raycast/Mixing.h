// Casts several layers together. Where they overlap, they take the steps of the finest. Where one
// is alone, it takes the steps that it would take alone.
//
// Each layer has its own render space, and so its own parameter t along a pixel's ray. The
// parameter s that they share is the depth beyond the first layer's ray origins, in its steps.
#pragma once

#include "Raycast/MixedBricks.h"

namespace cudafilters::raycast
{

/// The most bricks that are cast together. A layer is one brick, unless it is very large.
inline constexpr int MaxMixedBricks = 2 * MaxMixedVolumes;

/// A number that is just greater than x. It is cheaper than std::nextafter.
CF_HOST_DEVICE inline float JustAbove(float x)
{
  constexpr float epsilon = std::numeric_limits<float>::epsilon();
  return x + (epsilon * std::abs(x) + epsilon * epsilon);
}

/// How far a ray has come in one brick.
struct BrickCursor
{
  Ray ray;
  LinearMap toT; ///< from s
  LinearMap toS;
  Interval rest;  ///< in t: what SkipTo has not looked at yet
  Interval part;  ///< in s: from where the brick may next show, to the end of what is kept
  float nextSkip; ///< the s from which SkipTo may find empty space again

  CF_INLINE CF_KERNEL void Begin(const MixedBrickView& brick, int x, int y, Index pixel)
  {
    ray = brick.RayThrough(x, y);
    toT = { brick.toOwnDepth.scale * ray.lengthPerDepth,
      brick.toOwnDepth.bias * ray.lengthPerDepth - ray.jitterOffset };
    toS = { 1 / toT.scale, -toT.bias / toT.scale };
    rest = brick.IntervalOf(ray, pixel);
    if (brick.IsOverlay() && rest.from < rest.to)
    {
      constexpr float lead = 1.0F / 64; // more than rounding can move the slice that it lies on
      rest = { rest.from - lead, JustAbove(rest.from - lead) };
    }
    nextSkip = -Infinity;
  }

  /// Updates `part` for a ray that has reached s.
  CF_INLINE CF_KERNEL void SkipTo(const BrickView& brick, float s)
  {
    if (s < nextSkip)
    {
      return;
    }
    rest.from = Max(rest.from, toT(s));
    while (rest.from < rest.to)
    {
      const RaySegment segment = KeptSegmentFrom(brick.frame, ray, rest.from);
      Interval kept{ rest.from, Min(segment.tExit, rest.to) };
      rest.from = kept.to;
      if (!segment.isEmpty)
      {
        const float tExit =
          SkipEmptySpace(brick.distanceMap, ray, InverseVoxelDirection(ray), kept);
        if (kept.from < kept.to)
        {
          // A slice is thinner than s resolves, and must not vanish.
          rest.from = Clamp(tExit, kept.from, kept.to);
          part.from = Max(toS(kept.from), s);
          nextSkip = Max(toS(rest.from), JustAbove(part.from));
          part.to = Max(toS(kept.to), nextSkip);
          return;
        }
      }
    }
    part.from = nextSkip = Infinity;
  }
};

/// Any number of bricks, in the backend's memory.
template <class AnyBrick>
struct BrickList
{
  using Brick = AnyBrick;
  static constexpr int Capacity = MaxMixedBricks;
  static constexpr bool MayHoldSlices = true;

  const Brick* bricks;
  int count;

  template <class Visit>
  CF_INLINE CF_KERNEL void ForEach(Visit visit) const
  {
    for (int i = 0; i < count; ++i)
    {
      visit(bricks[i], i);
    }
  }
};

/// One or two plain bricks, such as a scan and its labels. A GPU has them in its constant memory,
/// and their cursors in registers.
template <class Sampler>
struct BrickPair
{
  using Brick = PlainBrick<Sampler>;
  static constexpr int Capacity = 2;
  static constexpr bool MayHoldSlices = false;

  Brick bricks[Capacity];
  int count;

  template <class Visit>
  CF_INLINE CF_KERNEL void ForEach(Visit visit) const
  {
    visit(bricks[0], 0);
    if (count > 1)
    {
      visit(bricks[1], 1);
    }
  }
};

/// One pixel's ray through a BrickList or a BrickPair, whose bricks have ever longer steps.
template <class Bricks>
class MixedRay
{
public:
  CF_INLINE CF_KERNEL MixedRay(const Bricks& bricks, int x, int y, Index pixel)
    : bricks_(bricks)
  {
    bricks_.ForEach([&](const Brick& brick, int i) { cursors_[i].Begin(brick, x, y, pixel); });
  }

  /// Composites the whole ray. The state's depth is in s.
  CF_INLINE CF_KERNEL void March(Compositing::State& state)
  {
    for (float s = -Infinity; !Compositing::IsDone(state);)
    {
      float nearest = Infinity;
      bricks_.ForEach(
        [&](const Brick& brick, int i)
        {
          cursors_[i].SkipTo(brick, s);
          nearest = Min(nearest, cursors_[i].part.from);
        });
      if (nearest == Infinity)
      {
        return;
      }
      const Batch batch = BatchFrom(Max(s, nearest));
      Composite(batch, state);
      s = batch.extent.to;
    }
  }

  CF_INLINE CF_KERNEL float DistanceTo(float s) const
  {
    return bricks_.bricks[0].DistanceTo(cursors_[0].ray, cursors_[0].toT(s));
  }

private:
  using Brick = typename Bricks::Brick;
  static constexpr int BatchSize = Brick::BatchSize;

  /// Up to BatchSize steps, in s.
  struct Batch
  {
    Interval extent; ///< it may cut the first and the last step short
    float first;     ///< where the first step would begin if it were whole
    float stepLength;
  };

  /// The steps from s on, which are those of the finest brick that may show there. They end where a
  /// finer one begins.
  CF_INLINE CF_KERNEL Batch BatchFrom(float s) const
  {
    constexpr float rounding = 1.0F / 256; // in steps
    Batch batch{ { s, Infinity }, 0, 0 };
    bricks_.ForEach(
      [&](const Brick& /*brick*/, int i)
      {
        const BrickCursor& cursor = cursors_[i];
        if (batch.stepLength == 0 && cursor.part.from > s + rounding * cursor.toS.scale)
        {
          batch.extent.to = Min(batch.extent.to, cursor.part.from);
        }
        else if (batch.stepLength == 0)
        {
          batch.first = cursor.toS(std::floor(cursor.toT(s) + rounding));
          batch.stepLength = cursor.toS.scale;
          batch.extent.to = Min(batch.extent.to, batch.first + BatchSize * batch.stepLength);
        }
        // A cursor knows only its current part, so the batch must not reach into its next.
        if (cursor.part.from < batch.extent.to && cursor.part.to < cursor.toS(cursor.rest.to))
        {
          batch.extent.to = Min(batch.extent.to, cursor.part.to);
        }
      });
    batch.extent.to = Max(batch.extent.to, JustAbove(s));
    return batch;
  }

  CF_INLINE CF_KERNEL void Composite(const Batch& batch, Compositing::State& state)
  {
    unsigned anyMayShow = 0;
    bricks_.ForEach(
      [&](const Brick& brick, int i)
      {
        const BrickCursor& cursor = cursors_[i];
        mayShow_[i] = 0;
        if (cursor.part.from < batch.extent.to)
        {
          Ray bySteps = cursor.ray; // its parameter counts the batch's steps
          bySteps.voxelOrigin = cursor.ray.At(cursor.toT(batch.first));
          bySteps.voxelDirection = cursor.toT.scale * batch.stepLength * cursor.ray.voxelDirection;
          mayShow_[i] = brick.Look(bySteps, lookaheads_[i]);
        }
        anyMayShow |= mayShow_[i];
      });
    const auto startOf = [&](int k)
    { return Min(batch.first + static_cast<float>(k) * batch.stepLength, batch.extent.to); };
    for (int k = 0; anyMayShow != 0 && !Compositing::IsDone(state); ++k, anyMayShow >>= 1U)
    {
      if ((anyMayShow & 1U) != 0)
      {
        CompositeStep({ k == 0 ? batch.extent.from : startOf(k),
                        k == BatchSize - 1 ? batch.extent.to : startOf(k + 1) },
          k, state);
      }
    }
  }

  CF_INLINE CF_KERNEL void CompositeStep(Interval step, int k, Compositing::State& state) const
  {
    Mixture mixture;
    Mixture overlays;
    bricks_.ForEach(
      [&](const Brick& brick, int i)
      {
        const BrickCursor& cursor = cursors_[i];
        const Interval own{ Max(step.from, cursor.part.from), Min(step.to, cursor.part.to) };
        if ((mayShow_[i] >> k & 1U) != 0 && own.from < own.to)
        {
          brick.AddStep(cursor.ray, { cursor.toT(own.from), cursor.toT(own.to) }, lookaheads_[i], k,
            Bricks::MayHoldSlices && brick.IsOverlay() ? overlays : mixture);
        }
      });
    overlays.CompositeUnder(state, step);
    mixture.CompositeUnder(state, step);
  }

  const Bricks& bricks_;
  BrickCursor cursors_[Bricks::Capacity];
  unsigned mayShow_[Bricks::Capacity]; ///< a bit for each step of the current batch
  typename Brick::Lookahead lookaheads_[Bricks::Capacity];
};

/// Renders several bricks together, with one thread for each ray.
template <class Exec, class Bricks>
void CastMixedRays(Exec& executor, const Bricks& bricks, const RayStates& states, const Film& film,
  int width, double readsPerRay, PixelRectangle pixels)
{
  constexpr int maxRegisters = 128;
  ParallelFor<maxRegisters>(
    executor, "Cast mixed rays", pixels.size,
    [=] CF_KERNEL(Int3 inRectangle)
    {
      const Int3 at = pixels.corner + inRectangle;
      const Index pixel = Index{ at.y - film.firstRow } * width + at.x;
      auto state = states.template Load<Compositing::State>(pixel);
      MixedRay<Bricks> ray(bricks, at.x, at.y, pixel);
      ray.March(state);
      if (states.out)
      {
        states.Store(pixel, state);
      }
      else
      {
        film.Expose(pixel, state.sum, ray.DistanceTo(state.depth));
      }
    },
    RayBlockShape(readsPerRay));
}

} // namespace cudafilters::raycast
