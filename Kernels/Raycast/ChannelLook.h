// Draws an array's components as channels, as in fluorescence microscopy: each glows in its own
// colour, from the low end of its window to the high end.
#pragma once

#include "Core/PointGrid.h"
#include "Raycast/Settings.h"
#include "Raycast/Volume.h"

#include <string>

namespace cudafilters::raycast
{

inline bool ShowsChannels(const RaySettings& settings)
{
  return !settings.channelColors.empty() || !settings.channelWindows.empty();
}

/// The colour of a channel for which the settings give none.
Double3 DefaultChannelColor(int channel);

/// The components to load of an array that has `count`. Throws an Error, which starts with
/// `subject`, unless the settings fit it.
std::vector<int> ChannelComponents(
  const RaySettings& settings, int count, const std::string& subject);

/// A scene for a volume of ChannelComponents. The windows that the settings leave open are the
/// ranges of `fitted`, which may be another time step's.
Scene ChannelScene(const RaySettings& settings, Blend blend,
  const std::vector<ChannelStatistics>& fitted, const Volume& volume, const PointGrid& grid);

} // namespace cudafilters::raycast
