#include "Raycast/VisibleBox.h"

#include "Raycast/Occupancy.h"
#include "Raycast/Sampling.h"

#include <algorithm>

namespace cudafilters::raycast
{
namespace
{

constexpr Range Nothing{ HUGE_VAL, -HUGE_VAL };

Range Joined(Range a, Range b)
{
  return { Min(a.low, b.low), Max(a.high, b.high) };
}

/// From the least to the greatest value that a look can show.
Range VisibleValues(const Scene& scene, const Look& look)
{
  if (scene.blend == Blend::IsoSurface)
  {
    Range values = Nothing;
    for (const double value : scene.isoValues)
    {
      values = Joined(values, { value, value });
    }
    return values;
  }
  const auto& [range, entries] = look.transfer;
  const auto shows = [](const Color& entry) { return entry.a > 0; };
  const auto clearBelow =
    static_cast<double>(std::find_if(entries.begin(), entries.end(), shows) - entries.begin());
  const auto clearAbove =
    static_cast<double>(std::find_if(entries.rbegin(), entries.rend(), shows) - entries.rbegin());
  const double pitch = range.Width() / Max(static_cast<double>(entries.size()) - 1, 1.0);
  return { clearBelow > 0 ? range.low + (clearBelow - 1) * pitch : -HUGE_VAL,
    clearAbove > 0 ? range.high - (clearAbove - 1) * pitch : HUGE_VAL };
}

/// The samples along one axis between which a channel shows.
Range VisibleSamples(const Scene& scene, const Look& look, const Channel& channel, int axis)
{
  const Range values = VisibleValues(scene, look);
  const Range visible{ channel.encoding.Read(values.low), channel.encoding.Read(values.high) };
  Range samples = Nothing;
  for (const auto& [where, readings] : channel.layers.at(axis))
  {
    const double beyond = scene.sampling == Sampling::Cubic ? CubicOvershoot * readings.Width() : 0;
    if (readings.low - beyond <= visible.high && readings.high + beyond >= visible.low)
    {
      samples = Joined(samples, where);
    }
  }
  return samples;
}

} // namespace

void AddLayers(Channel& channel, const BrickLayout& brick, Span<const float> ranges)
{
  const Int3 cells = CellsOf(brick.size);
  std::array<std::size_t, 3> firsts{};
  for (int axis = 0; axis < 3; ++axis)
  {
    firsts.at(axis) = channel.layers.at(axis).size();
    for (int layer = 0; layer < cells[axis]; ++layer)
    {
      const double first = brick.first[axis] + layer * CellSide;
      channel.layers.at(axis).push_back({ { first - 1, first + CellSide + 1 }, Nothing });
    }
  }
  for (Index cell = 0; cell < Count(cells); ++cell)
  {
    const Int3 place = PlaceOf(cells, cell);
    for (int axis = 0; axis < 3; ++axis)
    {
      Range& readings = channel.layers.at(axis)[firsts.at(axis) + place[axis]].readings;
      readings = Joined(readings, { ranges[2 * cell], ranges[2 * cell + 1] });
    }
  }
}

Box VisibleBox(const Volume& volume, const Scene& scene)
{
  Box box = BoundsOf(scene.placement, volume.Size());
  // A pre-integrated step reaches past its ends' layers.
  if (!IgnoresClearValues(scene.blend) || scene.preIntegration)
  {
    return box;
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    Range samples = Nothing;
    for (std::size_t c = 0; c < scene.looks.size(); ++c)
    {
      samples = Joined(samples, VisibleSamples(scene, scene.looks[c], volume.Channels()[c], axis));
    }
    box.low[axis] = Max(box.low[axis], static_cast<float>(samples.low));
    box.high[axis] = Min(box.high[axis], static_cast<float>(samples.high));
  }
  return box;
}

} // namespace cudafilters::raycast
