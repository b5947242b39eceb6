#include "Raycast/VisibleBox.h"

#include "Raycast/Frame.h"
#include "Raycast/Macrocells.h"

#include <algorithm>

namespace cudafilters::raycast
{
namespace
{

constexpr Range EmptyRange{ HUGE_VAL, -HUGE_VAL };

Range Union(Range a, Range b)
{
  return { Min(a.low, b.low), Max(a.high, b.high) };
}

/// The range of the values that can be visible.
Range VisibleValues(const Scene& scene, const ChannelProperty& channelProperty)
{
  if (scene.blend == Blend::IsoSurface)
  {
    Range values = EmptyRange;
    for (const double value : scene.isoValues)
    {
      values = Union(values, { value, value });
    }
    return values;
  }
  const Table<Color>& table = channelProperty.transfer;
  const std::vector<Color>& entries = table.entries;
  const auto isVisible = [](const Color& entry) { return entry.a > 0; };
  const auto clearBelow =
    static_cast<double>(std::find_if(entries.begin(), entries.end(), isVisible) - entries.begin());
  const auto clearAbove = static_cast<double>(
    std::find_if(entries.rbegin(), entries.rend(), isVisible) - entries.rbegin());
  return { clearBelow > 0 ? table.ValueAt(clearBelow - 1) : -HUGE_VAL,
    clearAbove > 0 ? table.ValueAt(static_cast<double>(entries.size()) - clearAbove) : HUGE_VAL };
}

/// The range of voxel coordinates along one axis in which a channel can be visible.
Range VisibleVoxels(
  const Scene& scene, const ChannelProperty& channelProperty, const Channel& channel, int axis)
{
  const Range values = VisibleValues(scene, channelProperty);
  const Range visible{ channel.encoding.Encode(values.low), channel.encoding.Encode(values.high) };
  Range voxels = EmptyRange;
  for (const auto& [where, samples] : channel.layerRanges.at(axis))
  {
    const double overshoot =
      scene.sampling == Sampling::Cubic ? CubicOvershoot * samples.Width() : 0;
    if (samples.low - overshoot <= visible.high && samples.high + overshoot >= visible.low)
    {
      voxels = Union(voxels, where);
    }
  }
  return voxels;
}

} // namespace

void AddLayerRanges(Channel& channel, const BrickLayout& brick, Span<const float> ranges)
{
  const Int3 cells = MacrocellCounts(brick.size);
  std::array<std::size_t, 3> firsts{};
  for (int axis = 0; axis < 3; ++axis)
  {
    firsts.at(axis) = channel.layerRanges.at(axis).size();
    for (int layer = 0; layer < cells[axis]; ++layer)
    {
      const double first = brick.first[axis] + layer * MacrocellSide;
      channel.layerRanges.at(axis).push_back(
        { { first - 1, first + MacrocellSide + 1 }, EmptyRange });
    }
  }
  const auto include = [&](int axis, Index layer, Range range)
  {
    Range& samples = channel.layerRanges[axis][firsts[axis] + layer].samples;
    samples = Union(samples, range);
  };
  for (Index row = 0; row < Index{ cells.y } * cells.z; ++row)
  {
    Range inRow = EmptyRange;
    for (Index x = 0, cell = row * cells.x; x < cells.x; ++x, ++cell)
    {
      const Range range{ ranges[2 * cell], ranges[2 * cell + 1] };
      include(0, x, range);
      inRow = Union(inRow, range);
    }
    include(1, row % cells.y, inRow);
    include(2, row / cells.y, inRow);
  }
}

Box VisibleBox(const Volume& volume, const Scene& scene)
{
  Box box = BoundsOf(scene.geometry, volume.Size());
  // A pre-integrated step can be visible outside the layers that hold visible values.
  if (!IgnoresTransparentValues(scene.blend) || scene.preIntegration)
  {
    return box;
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    Range voxels = EmptyRange;
    for (std::size_t c = 0; c < scene.properties.size(); ++c)
    {
      voxels = Union(voxels, VisibleVoxels(scene, scene.properties[c], volume.Channels()[c], axis));
    }
    box.low[axis] = Max(box.low[axis], static_cast<float>(voxels.low));
    box.high[axis] = Min(box.high[axis], static_cast<float>(voxels.high));
  }
  return box;
}

} // namespace cudafilters::raycast
