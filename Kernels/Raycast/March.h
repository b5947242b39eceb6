// Walks a ray through a brick, and hands its steps to a tracer, which is a blend mode's rule:
//
//   void Bind(samplers)                gives it the brick
//   struct State                       what a ray has gathered so far, in all bricks
//   void Step(frame, ray, Interval, State&)   takes in a step, or the part of one
//   bool IsDone(State)                 whether the rest of the ray is hidden
//   Result Finish(frame, State)
//   int Registers                      how many a GPU's thread may have
//   int Batch                          how many whole steps Steps(frame, ray, t, State&) takes, or
//   0
#pragma once

#include "Raycast/Frame.h"
#include "Raycast/Occupancy.h"

namespace cudafilters::raycast
{

inline constexpr float NoDepth = std::numeric_limits<float>::quiet_NaN();

struct Result
{
  Color color;           ///< premultiplied
  float depth = NoDepth; ///< along the ray
};

/// The part of a stretch where height + t · slope is not negative.
CF_HOST_DEVICE inline Interval Above(Interval stretch, float height, float slope)
{
  if (slope > 0)
  {
    stretch.from = Max(stretch.from, -height / slope);
  }
  else if (slope < 0)
  {
    stretch.to = Min(stretch.to, -height / slope);
  }
  else if (!(height >= 0))
  {
    stretch.to = -Infinity;
  }
  return stretch;
}

/// The part of a stretch that lies in a box of a brick's samples, and in every half space.
CF_HOST_DEVICE inline Interval Clip(
  Interval stretch, const Frame& frame, const Ray& ray, const Box& box)
{
  CF_UNROLL
  for (int axis = 0; axis < 3; ++axis)
  {
    const float belowTop = box.high[axis] - ray.start[axis];
    stretch = Above(stretch, ray.start[axis] - box.low[axis], ray.stride[axis]);
    // A ray that runs along the upper face belongs to the next brick.
    stretch =
      Above(stretch, ray.stride[axis] == 0 && belowTop == 0 ? -1 : belowTop, -ray.stride[axis]);
  }
  for (const HalfSpace& half : frame.halfSpaces)
  {
    stretch =
      Above(stretch, Dot(half.normal, ray.origin) - half.offset, Dot(half.normal, ray.direction));
  }
  return stretch;
}

/// The run through one of the 27 regions. It is empty if that is cropped away.
CF_HOST_DEVICE inline Run RegionFrom(const Regions& regions, const Ray& ray, float t)
{
  if (regions.kept == AllRegions)
  {
    return { false, Infinity };
  }
  float until = Infinity;
  int region = 0;
  CF_UNROLL
  for (int axis = 2; axis >= 0; --axis)
  {
    const float slope = ray.direction[axis];
    const auto isAbove = [&](float plane)
    {
      const float height = ray.origin[axis] - plane;
      if (slope == 0)
      {
        return height >= 0;
      }
      const float crossing = -height / slope;
      until = crossing > t ? Min(until, crossing) : until;
      return (t >= crossing) == (slope > 0);
    };
    region =
      3 * region + (isAbove(regions.low[axis]) ? 1 : 0) + (isAbove(regions.high[axis]) ? 1 : 0);
  }
  return { (regions.kept >> region & 1) == 0, until };
}

CF_HOST_DEVICE inline Float3 PerStride(const Ray& ray)
{
  return { 1 / ray.stride.x, 1 / ray.stride.y, 1 / ray.stride.z };
}

/// Moves the start of a stretch past the steps that lie wholly in empty space. Returns how far it
/// is worth stepping before the next look.
CF_INLINE CF_HOST_DEVICE float SkipEmptySpace(
  const Occupancy& occupancy, const Ray& ray, Float3 perStride, Interval& stretch)
{
  while (stretch.from < stretch.to)
  {
    const Run run = occupancy.RunFrom(ray, perStride, stretch.from);
    const float landing = std::floor(run.until);
    if (!run.isEmpty || landing <= stretch.from)
    {
      return run.until;
    }
    stretch.from = landing;
  }
  return stretch.to;
}

/// A step that an end of the stretch cuts counts by what is left of it. So cutting a ray anywhere
/// leaves its colour as it was.
template <class Tracer>
CF_INLINE CF_KERNEL void March(const Frame& frame, const Occupancy& occupancy, const Tracer& tracer,
  const Ray& ray, Interval stretch, typename Tracer::State& state)
{
  const Float3 perStride = PerStride(ray);
  float& t = stretch.from;
  float until = -Infinity;
  while (!tracer.IsDone(state))
  {
    if (t >= until)
    {
      until = SkipEmptySpace(occupancy, ray, perStride, stretch);
    }
    if (!(t < stretch.to))
    {
      return;
    }
    const float whole = std::floor(t);
    if constexpr (Tracer::Batch > 0)
    {
      if (t == whole && t + Tracer::Batch <= stretch.to)
      {
        tracer.Steps(frame, ray, t, state);
        t += Tracer::Batch;
        continue;
      }
    }
    const float next = Min(whole + 1, stretch.to);
    tracer.Step(frame, ray, { t, next }, state);
    t = next;
  }
}

} // namespace cudafilters::raycast
