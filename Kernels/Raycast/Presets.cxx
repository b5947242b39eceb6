#include "Raycast/Presets.h"

#include "Raycast/MaterialLevels.h"

#include <cmath>
#include <map>
#include <vector>

namespace cudafilters::raycast
{
namespace
{

constexpr Double3 Black{ 0, 0, 0 };
constexpr Double3 White{ 1, 1, 1 };
constexpr Double3 Blue{ 0.35, 0.62, 0.95 };
constexpr Double3 Flesh{ 0.90, 0.35, 0.20 };
constexpr Double3 Skin{ 0.96, 0.72, 0.58 };
constexpr Double3 Amber{ 1.00, 0.78, 0.50 };
constexpr Double3 Ivory{ 1.00, 0.98, 0.92 };

/// Interpolates one member of the control points. Of two at the same value, the later one counts.
template <class Value>
TransferFunction<Value> FunctionOf(
  const std::vector<ControlPoint>& points, Value ControlPoint::*member)
{
  std::map<double, Value> byValue;
  for (const ControlPoint& point : points)
  {
    byValue.insert_or_assign(point.value, point.*member);
  }
  std::vector<double> nodes;
  std::vector<Value> results;
  for (const auto& [node, result] : byValue)
  {
    nodes.push_back(node);
    results.push_back(result);
  }
  return PiecewiseLinear(nodes, results);
}

double Lerp(double a, double b, double fraction)
{
  return (1 - fraction) * a + fraction * b;
}

std::vector<ControlPoint> CompositeControlPoints(Preset preset, const MaterialLevels& m)
{
  const double clear = Lerp(m.background, m.skinThreshold, 0.5);
  switch (preset)
  {
    case Preset::Bone:
      return { { Lerp(m.body, m.denseThreshold, 0.5), Amber, 0 }, { m.denseThreshold, Ivory, 0.8 },
        { m.dense, Ivory, 1 } };
    case Preset::Skin:
      return { { Lerp(m.background, m.skinThreshold, 0.8), Skin, 0 },
        { m.skinThreshold, Skin, 0.9 }, { m.body, Skin, 1 } };
    case Preset::XRay:
      return { { clear, White, 0 }, { m.body, White, 0.015 }, { m.denseThreshold, White, 0.1 },
        { m.dense, White, 0.22 } };
    default:
      // The body is transparent: its bulk would hide the dense material, and its noise would shade
      // it dark.
      return { { clear, Blue, 0 }, { m.skinThreshold, Blue, 0.2 },
        { Lerp(m.skinThreshold, m.body, 0.6), Blue, 0 },
        { Lerp(m.body, m.denseThreshold, 0.5), Flesh, 0 }, { m.denseThreshold, Amber, 0.5 },
        { m.dense, Ivory, 0.9 } };
  }
}

std::vector<ControlPoint> ControlPointsOf(Preset preset, Blend blend, const MaterialLevels& m)
{
  const double greatest = Max(m.inlierRange.high, m.dense);
  switch (blend)
  {
    case Blend::Composite:
      return CompositeControlPoints(preset, m);
    case Blend::Maximum:
      return { { m.background, Black, 0 }, { Lerp(m.background, greatest, 0.5), White, 0.5 },
        { greatest, White, 1 } };
    case Blend::Minimum:
      return { { Min(m.inlierRange.low, m.background), Black, 1 }, { m.body, White, 1 } };
    case Blend::Slice:
      return { { Min(m.inlierRange.low, m.background), Black, 1 }, { greatest, White, 1 } };
    case Blend::IsoSurface:
      return { { m.skinThreshold, Skin, 1 }, { m.denseThreshold, Ivory, 1 } };
    default:
      return { { m.background, White, 1 } };
  }
}

/// The channel's mean, on a scale from 0 at its least value to 1 at its greatest. A mean of 0 gives
/// 1, so that the result can scale a unit distance.
double MeanIntensity(const ChannelStatistics& channel)
{
  const std::vector<double>& sample = channel.distribution.Sample();
  double mean = 0;
  for (const double value : sample)
  {
    mean +=
      (value - channel.range.low) / channel.range.Width() / static_cast<double>(sample.size());
  }
  return mean > 0 ? mean : 1;
}

/// One length that stands for three: their mean, as long as that is at most `knee` times the least.
/// Beyond that it tends to the least, or a flat volume would be transparent from above.
double TypicalLength(Double3 lengths, double knee)
{
  const double least = Min(Min(lengths.x, lengths.y), lengths.z);
  const double mean = Dot(lengths, { 1, 1, 1 }) / 3;
  return mean <= knee * least ? mean : least * (1 + knee * (knee - 1) * least / mean);
}

Double3 SpacingOf(const PointGrid& grid)
{
  return { std::abs(grid.spacing.x), std::abs(grid.spacing.y), std::abs(grid.spacing.z) };
}

TransferFunction<Double3> SpreadOver(Range limits, const std::vector<Double3>& colors)
{
  const auto steps = static_cast<double>(Max<std::size_t>(colors.size() - 1, 1));
  std::vector<double> nodes(colors.size());
  for (std::size_t i = 0; i < nodes.size(); ++i)
  {
    nodes[i] = Lerp(limits.low, limits.high, static_cast<double>(i) / steps);
  }
  std::sort(nodes.begin(), nodes.end()); // between close limits, rounding can swap two
  return PiecewiseLinear(nodes, colors);
}

} // namespace

double SurfaceUnitDistance(const PointGrid& grid)
{
  return TypicalLength(SpacingOf(grid), 2);
}

double SeeThroughUnitDistance(Blend blend, const ChannelStatistics& channel, const PointGrid& grid)
{
  constexpr double unitsPerSide = 32;
  constexpr double additiveHeadroom = 3; // a ray of the mean intensity is a third of white
  const Double3 spacing = SpacingOf(grid);
  const Double3 cells = grid.CellCounts().As<double>();
  const double side =
    TypicalLength({ spacing.x * cells.x, spacing.y * cells.y, spacing.z * cells.z }, 4);
  return blend == Blend::Additive ? additiveHeadroom * MeanIntensity(channel) * side
                                  : side / unitsPerSide;
}

PresetLook FitPreset(
  Preset preset, Blend blend, const ChannelStatistics& statistics, const PointGrid& grid)
{
  const MaterialLevels materials = FindMaterialLevels(statistics);
  const bool isXRay = preset == Preset::XRay && blend == Blend::Composite;
  PresetLook look{ ControlPointsOf(preset, blend, materials),
    isXRay || blend == Blend::Additive ? SeeThroughUnitDistance(blend, statistics, grid)
                                       : SurfaceUnitDistance(grid),
    PresetMaterial, preset == Preset::Skin ? materials.skinThreshold : materials.denseThreshold,
    { materials.background, materials.dense } };
  look.material.shaded = !isXRay && blend != Blend::Slice;
  if (statistics.range.low == 0 && statistics.range.high == 0) // such as an empty mask
  {
    look.points = { { 0, Black, 0 } };
  }
  return look;
}

Scene PresetScene(Preset preset, Blend blend, const ChannelStatistics& fitted, Range values,
  const PointGrid& grid, const ColorMap& map)
{
  PresetLook look = FitPreset(preset, blend, fitted, grid);
  Scene scene;
  scene.blend = blend;
  scene.isoValues = { look.isoValue };
  const bool rampsOverLimits =
    preset == Preset::Auto && blend == Blend::Composite && map.limits && map.opacity.IsAbsent();
  if (rampsOverLimits)
  {
    look.unitDistance = SeeThroughUnitDistance(blend, fitted, grid);
  }
  else if (!map.opacity.IsAbsent() && blend != Blend::Additive)
  {
    look.unitDistance = SurfaceUnitDistance(grid);
  }

  TransferFunction<Double3> colors = FunctionOf(look.points, &ControlPoint::color);
  TransferFunction<double> opacity = FunctionOf(look.points, &ControlPoint::opacity);
  if (map.limits || !map.colors.empty())
  {
    // Surfaces show the values at which the materials start, which lie low in the whole range.
    const Range limits =
      map.limits.value_or(IgnoresTransparentValues(blend) ? look.materials : fitted.range);
    colors = SpreadOver(limits, map.colors.empty() ? std::vector{ Black, White } : map.colors);
    scene.colorsSums = true;
    if (rampsOverLimits)
    {
      // The lower half stays faint, or its bulk would hide the upper.
      opacity = PiecewiseLinear<double>(
        { limits.low, Lerp(limits.low, limits.high, 0.5), limits.high }, { 0, 0.05, 1 });
    }
    else if (blend != Blend::Composite)
    {
      opacity = PiecewiseLinear<double>({ limits.low }, { 1 });
    }
  }
  scene.properties.push_back(
    { TabulateTransfer(colors, map.opacity.IsAbsent() ? opacity : map.opacity, values),
      look.unitDistance, {}, look.material, 1, fitted.range });
  return scene;
}

} // namespace cudafilters::raycast
