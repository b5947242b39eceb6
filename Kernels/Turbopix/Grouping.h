// The regions that a run's outlines and tables describe: the superpixels, or groups of them.
#pragma once

#include "Turbopix/Settings.h"
#include "Turbopix/Summary.h"

#include <functional>
#include <memory>
#include <string>

namespace cudafilters::turbopix
{

struct Grouping
{
  std::shared_ptr<const Summary> summary; ///< of the regions
  std::vector<int> regionOf{};            ///< each superpixel's region
  std::vector<int> ids{};                 ///< each region's id, ascending
  std::vector<int> colors{};              ///< from ColorsOf, if they were asked for
  std::string warning{};                  ///< about a setting that has not had its effect
};

/// How the regions' ids are written.
struct IdFormat
{
  int first = 0;   ///< the id of region 0
  int masked = -1; ///< the id of a masked pixel; in 16 bits, −1 becomes 65535
  bool asUInt16 = false;

  /// Ids that start at the settings' label, after `earlier` ones of other images.
  static IdFormat For(const Settings& settings, bool asUInt16, int earlier = 0)
  {
    return { settings.startLabel + earlier, settings.startLabel - 1, asUInt16 };
  }

  CF_HOST_DEVICE int IdOf(int region) const { return region < 0 ? masked : first + region; }

  /// How many ids the type holds from `first` on, beside that of a masked pixel.
  Index Room() const;

  /// Throws an Error unless there is room for this many.
  void RequireRoomFor(Index count) const;
};

/// Whether the superpixels are merged into larger regions.
inline bool Merges(const Settings& settings, bool hasMarkers)
{
  return settings.regions != 0 || hasMarkers;
}

/// Groups the superpixels as the settings or the markers say. With markers, a region's id is its
/// marker. Without either, each superpixel is a region. Merging and colours need the graph of
/// `superpixels`. `poll` is called now and then, and may throw.
Grouping GroupSuperpixels(std::shared_ptr<const Summary> superpixels, const Settings& settings,
  IdFormat format, bool wantsColors, const std::function<void()>& poll);

} // namespace cudafilters::turbopix
