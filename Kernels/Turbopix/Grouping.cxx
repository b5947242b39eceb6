#include "Turbopix/Grouping.h"

#include "Turbopix/Ward.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>

namespace cudafilters::turbopix
{
namespace
{

Index HighestId(bool asUInt16)
{
  return asUInt16 ? std::numeric_limits<std::uint16_t>::max() - 1
                  : std::numeric_limits<int>::max() - 1;
}

/// Makes one region of all the groups in `grouping.regionOf` that have the same marker.
void NameByMarkers(const Summary& superpixels, IdFormat format, Grouping& grouping)
{
  std::vector<int> markerOfGroup(superpixels.markers.size(), NoMarker);
  for (std::size_t i = 0; i < markerOfGroup.size(); ++i)
  {
    int& marker = markerOfGroup[grouping.regionOf[i]];
    marker = Max(marker, superpixels.markers[i]);
  }
  std::vector<int>& ids = grouping.ids;
  ids.assign(markerOfGroup.begin(),
    markerOfGroup.begin() + 1 +
      *std::max_element(grouping.regionOf.begin(), grouping.regionOf.end()));
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  for (int& region : grouping.regionOf)
  {
    region = static_cast<int>(
      std::lower_bound(ids.begin(), ids.end(), markerOfGroup[region]) - ids.begin());
  }
  Require(ids.back() <= HighestId(format.asUInt16), "A marker is ", ids.back(),
    ", but the ids' type holds ", HighestId(format.asUInt16), ". Set IdType to Int32.");
}

std::string WarningOfMarkers(const Settings& settings, const std::vector<int>& ids)
{
  if (ids.front() == NoMarker)
  {
    return ids.size() == 1
      ? "No pixel that takes part has a marker, so all get the id 0. Mark some with 1 or more."
      : Text("A part of the image is cut off from all markers, and gets the id 0",
          settings.startLabel == 1 ? ", as do the pixels that are left out." : ".");
  }
  return settings.regions > 0 ? "NumberOfRegions is ignored, since the markers decide the regions."
                              : "";
}

} // namespace

Index IdFormat::Room() const
{
  return HighestId(asUInt16) + 1 - first;
}

void IdFormat::RequireRoomFor(Index count) const
{
  Require(count <= Room(), "There are ", first + count - (masked + 1),
    " superpixels, but the ids' type holds ", HighestId(asUInt16) - masked, ". ",
    asUInt16 ? "Set IdType to Int32, or ask for fewer." : "Ask for fewer.");
}

Grouping GroupSuperpixels(std::shared_ptr<const Summary> superpixels, const Settings& settings,
  IdFormat format, bool wantsColors, const std::function<void()>& poll)
{
  RequireInRange(settings, { "NumberOfRegions" });
  const bool hasMarkers = !superpixels->markers.empty();
  Grouping grouping{ std::move(superpixels) };
  if (!Merges(settings, hasMarkers))
  {
    grouping.regionOf = RegionSets(grouping.summary->Regions()).Numbered();
  }
  else
  {
    grouping.regionOf = JoinByWard(*grouping.summary, hasMarkers ? 1 : settings.regions, poll);
    if (hasMarkers)
    {
      NameByMarkers(*grouping.summary, format, grouping);
      grouping.warning = WarningOfMarkers(settings, grouping.ids);
    }
    grouping.summary = std::make_shared<Summary>(Contract(*grouping.summary, grouping.regionOf));
  }
  if (const int count = grouping.summary->Regions(); !hasMarkers)
  {
    grouping.ids.resize(count);
    std::iota(grouping.ids.begin(), grouping.ids.end(), format.first);
    if (settings.regions > 0 && count > settings.regions)
    {
      grouping.warning = Text("NumberOfRegions is ", settings.regions,
        ", but the pixels that take part form ", count, " separate islands, which stay apart.");
    }
  }
  if (wantsColors)
  {
    grouping.colors = ColorsOf(*grouping.summary);
  }
  return grouping;
}

} // namespace cudafilters::turbopix
