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

/// A scene with a preset's transfer function, blend mode and iso value, for a volume of one
/// channel. The intensity projections and Slice get a grey scale under every preset.
///
/// Under a colour map with colours or limits, a projection is opaque and shows the map's colour for
/// its value. Limits also replace the preset's colours by a grey scale, and Auto's opacity by a
/// ramp.
Scene PresetScene(Preset preset, Blend blend, const Channel& channel, const PointGrid& grid,
  const ColorMap& map = {});

} // namespace cudafilters::raycast
