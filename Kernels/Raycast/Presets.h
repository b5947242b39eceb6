// The presets: transfer functions that are fitted to the materials in a volume's histogram.
#pragma once

#include "Core/PointGrid.h"
#include "Raycast/Settings.h"
#include "Raycast/TransferFunction.h"
#include "Raycast/Volume.h"

namespace cudafilters::raycast
{

/// A caller's changes to a preset, in the terms of matplotlib. Each part is optional.
struct ColorMap
{
  std::vector<Double3> colors; ///< at even steps from one limit to the other
  /// By default, from the background to the dense material; for a projection, the whole range.
  std::optional<Range> limits;
  TransferFunction<double> opacity;
};

/// A node of a piecewise linear transfer function.
struct ControlPoint
{
  double value;
  Double3 color;
  double opacity;
};

/// A preset as it is fitted to one volume. The intensity projections and Slice get a grey scale
/// under every preset.
struct PresetLook
{
  std::vector<ControlPoint> points;
  double unitDistance;
  Material material;
  double isoValue;
  Range materials; ///< from the background to the dense material
};

PresetLook FitPreset(
  Preset preset, Blend blend, const ChannelStatistics& statistics, const PointGrid& grid);

/// A scene with a preset's transfer function, blend mode and iso value, for a volume of one channel
/// that has the range `values`. The preset is fitted to `fitted`, which may be another time step's.
///
/// Under a colour map with colours or limits, a projection is opaque and shows the map's colour for
/// its value. Limits also replace the preset's colours by a grey scale, and Auto's opacity by a
/// ramp.
Scene PresetScene(Preset preset, Blend blend, const ChannelStatistics& fitted, Range values,
  const PointGrid& grid, const ColorMap& map = {});

/// The material of the presets that show surfaces.
inline constexpr Material PresetMaterial{ true, 0.25F, 0.75F, 0.2F, 20 };

/// The unit distance of a look that shows surfaces, which is about the voxels' size.
double SurfaceUnitDistance(const PointGrid& grid);

/// The unit distance of a look that sees through the volume, which follows the volume's size.
double SeeThroughUnitDistance(Blend blend, const ChannelStatistics& channel, const PointGrid& grid);

} // namespace cudafilters::raycast
