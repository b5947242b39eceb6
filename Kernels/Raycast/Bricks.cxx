#include "Raycast/Bricks.h"

#include <algorithm>
#include <numeric>

namespace cudafilters::raycast
{
namespace
{

using Indices = std::vector<std::size_t>;

/// The boxes between two planes across an axis.
struct Slab
{
  float low;
  float high;
  Indices boxes;
};

/// Splits some of the boxes at every plane across an axis that cuts none of them.
std::vector<Slab> SlabsBackToFront(
  const std::vector<Box>& boxes, Indices some, int axis, Viewpoint viewpoint)
{
  std::sort(some.begin(), some.end(),
    [&](std::size_t a, std::size_t b) { return boxes[a].low[axis] < boxes[b].low[axis]; });
  std::vector<Slab> slabs;
  for (const std::size_t index : some)
  {
    const Box& box = boxes[index];
    if (slabs.empty() || box.low[axis] >= slabs.back().high)
    {
      slabs.push_back({ box.low[axis], box.high[axis], {} });
    }
    slabs.back().high = Max(slabs.back().high, box.high[axis]);
    slabs.back().boxes.push_back(index);
  }
  // Along each axis a ray only ever moves away from the eye. An eye beyond the slabs is moved up to
  // them, so that its distance does not round theirs away.
  const float towardsEye = viewpoint.towardsEye[axis];
  const float eye = slabs.empty()
    ? 0
    : Clamp(viewpoint.parallel ? std::copysign(HUGE_VALF, towardsEye) : towardsEye,
        slabs.front().low, slabs.back().high);
  const auto distanceOf = [&](const Slab& slab) { return Max(slab.low - eye, eye - slab.high); };
  std::stable_sort(slabs.begin(), slabs.end(),
    [&](const Slab& a, const Slab& b) { return distanceOf(a) > distanceOf(b); });
  return slabs;
}

} // namespace

std::vector<BrickLayout> CutIntoBricks(Int3 size, int brickSize)
{
  std::vector<BrickLayout> bricks(1);
  for (int axis = 0; axis < 3; ++axis)
  {
    const int last = size[axis] - 1;
    const int intervals = size[axis] <= brickSize ? Max(last, 1) : brickSize - 3;
    std::vector<BrickLayout> cut;
    for (BrickLayout brick : bricks)
    {
      for (int low = 0; low < Max(last, 1); low += intervals)
      {
        // The outer bricks reach past the outer voxels, as cell data does.
        const int high = Min(low + intervals, last);
        brick.owned.low[axis] = static_cast<float>(low == 0 ? -1 : low);
        brick.owned.high[axis] = static_cast<float>(high == last ? last + 1 : high);
        brick.first[axis] = Max(low - 1, 0);
        brick.size[axis] = Min(high + 1, last) - brick.first[axis] + 1;
        cut.push_back(brick);
      }
    }
    bricks = std::move(cut);
  }
  return bricks;
}

Viewpoint ViewpointOf(const Scene& scene)
{
  const Camera& camera = scene.camera;
  const Double3 towardsEye =
    camera.parallel ? -1.0 * Normalized(camera.forward) : camera.eye - scene.geometry.origin;
  const Double3 inVoxels = Inverse(scene.geometry.axes) * towardsEye;
  return { (camera.parallel ? Normalized(inVoxels) : inVoxels).As<float>(), camera.parallel };
}

std::vector<std::size_t> FrontToBack(const std::vector<Box>& boxes, Viewpoint viewpoint)
{
  std::vector<std::size_t> order;
  std::vector<Indices> pending{ Indices(boxes.size()) }; // the nearest is last
  std::iota(pending[0].begin(), pending[0].end(), 0);
  while (!pending.empty())
  {
    const Indices node = std::move(pending.back());
    pending.pop_back();
    std::vector<Slab> slabs;
    for (int axis = 0; axis < 3 && slabs.size() < 2; ++axis)
    {
      slabs = SlabsBackToFront(boxes, node, axis, viewpoint);
    }
    if (slabs.size() < 2)
    {
      order.insert(order.end(), node.begin(), node.end());
      continue;
    }
    for (Slab& slab : slabs)
    {
      pending.push_back(std::move(slab.boxes));
    }
  }
  return order;
}

} // namespace cudafilters::raycast
