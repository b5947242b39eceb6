// Which values of which arrays become a volume's channels.
#pragma once

#include "Core/ArrayView.h"
#include "Raycast/FillValues.h"

#include <optional>
#include <vector>

namespace cudafilters::raycast
{

/// The component index that selects the magnitude of the whole tuple.
inline constexpr int Magnitude = -1;

/// The number of values in a channel's Distribution. It is enough to find a material that fills a
/// thousandth of the volume.
inline constexpr Index DistributionSize = 1 << 15;

struct ChannelStatistics
{
  Range range;
  Distribution distribution;
  std::optional<FillValues> fills{}; ///< those that were replaced before the rest was measured
  bool hasHidden = false;
};

struct SourceChannel
{
  ArrayView array;   ///< with x varying fastest
  int component = 0; ///< or Magnitude
};

/// What a volume's values stand for.
enum class ValueRole
{
  Plain,
  WithFillValues, ///< any that stand for "no data" are replaced; see FillValues.h
  Labels          ///< of one channel; see LabelCode.h
};

/// The arrays that Load uploads, and how to make channels of them.
struct Source
{
  std::vector<SourceChannel> channels;
  Int3 size;
  /// A byte for each tuple, which is not 0 if the tuple is hidden (transparent). The mask may be
  /// empty; otherwise it is in the same memory, host or device, as the arrays.
  ArrayView hidden = {};
  ValueRole role = ValueRole::Plain;
  /// Whether to fill Channel::layerRanges, which VisibleBox needs. It costs a download of one byte
  /// for every 64 voxels.
  bool recordsLayerRanges = true;
  bool mayStream = true; ///< false if the arrays do not outlive Load
  /// For a piece of a larger volume: that volume's statistics, from MeasureWhole.
  std::vector<ChannelStatistics> wholeStatistics{};
};

/// A channel for each of some components of an array.
inline std::vector<SourceChannel> ChannelsOf(
  const ArrayView& array, const std::vector<int>& components)
{
  std::vector<SourceChannel> channels;
  channels.reserve(components.size());
  for (const int component : components)
  {
    channels.push_back({ array, component });
  }
  return channels;
}

} // namespace cudafilters::raycast
