#include "Turbopix/Stitch.h"

#include <algorithm>
#include <cmath>

namespace cudafilters::turbopix
{
namespace
{

double SquaredDistanceOfMeans(const Summary& regions, int a, int b)
{
  double sum = 0;
  for (Index channel = 0; channel < regions.Channels(); ++channel)
  {
    const auto meanOf = [&](int region)
    {
      return regions.featureSums[region * regions.Channels() + channel] /
        static_cast<double>(regions.sizes[region]);
    };
    sum += std::pow(meanOf(a) - meanOf(b), 2);
  }
  return sum;
}

/// Joins each region with under half of its `fullSizes` to its most similar neighbour. Returns each
/// region's group.
std::vector<int> JoinScraps(const Summary& regions, const std::vector<Index>& fullSizes)
{
  const std::vector<std::vector<int>> neighbours = NeighboursOf(regions);
  RegionSets sets(regions.Regions());
  std::vector<int> markers = regions.markers; // of each set, at its root
  markers.resize(regions.sizes.size(), NoMarker);
  for (int region = 0; region < regions.Regions(); ++region)
  {
    if (2 * regions.sizes[region] >= fullSizes[region] || neighbours[region].empty())
    {
      continue;
    }
    const int own = sets.Find(region);
    const auto distanceTo = [&](int other)
    {
      return MarkersAgree(markers[own], markers[sets.Find(other)])
        ? SquaredDistanceOfMeans(regions, region, other)
        : HUGE_VAL;
    };
    const int nearest = *std::min_element(neighbours[region].begin(), neighbours[region].end(),
      [&](int a, int b) { return distanceTo(a) < distanceTo(b); });
    if (const int other = sets.Find(nearest); distanceTo(nearest) < HUGE_VAL)
    {
      markers[other] = Max(markers[other], markers[own]);
      sets.Attach(own, other);
    }
  }
  return sets.Numbered();
}

} // namespace

Claims::Claims(const Patch& patch, int number, std::vector<int> superpixels)
  : size_(patch.image.size)
  , offset_(patch.offset)
  , labels_(std::move(superpixels))
  , isClaimed_(*std::max_element(labels_.begin(), labels_.end()) + 1)
{
  for (int superpixel = 0; superpixel < static_cast<int>(isClaimed_.size()); ++superpixel)
  {
    origins_.push_back({ number, superpixel, 0 });
  }
  const Span<const std::uint8_t> foreign = patch.foreign.Values<std::uint8_t>();
  for (Index pixel = 0; pixel < foreign.Size(); ++pixel)
  {
    if (const int label = labels_[pixel]; label != Masked)
    {
      ++origins_[label].size;
      isClaimed_[label] = isClaimed_[label] || foreign[pixel] == 0;
    }
  }
}

std::vector<Claim> Claims::In(Int3 first, Int3 last) const
{
  std::vector<Claim> claims;
  for (int z = first.z; z <= last.z; ++z)
  {
    for (int y = first.y; y <= last.y; ++y)
    {
      int previous = Masked;
      for (int x = first.x; x <= last.x; ++x)
      {
        const int label = labels_[Offset(size_, Int3{ x, y, z } - offset_)];
        if (label != Masked && isClaimed_[label])
        {
          if (label != previous)
          {
            claims.push_back({ { x, y, z }, 0, origins_[label] });
          }
          ++claims.back().length;
        }
        previous = label;
      }
    }
  }
  return claims;
}

void Claims::Yield(const Claim& claim)
{
  const auto [entry, isNew] = otherLabels_.try_emplace(
    { claim.origin.patch, claim.origin.superpixel }, static_cast<int>(origins_.size()));
  if (isNew)
  {
    origins_.push_back(claim.origin);
  }
  const Index first = Offset(size_, claim.first - offset_);
  for (Index pixel = first; pixel < first + claim.length; ++pixel)
  {
    int& label = labels_[pixel];
    label = label != Masked && claim.origin.patch < origins_[label].patch ? entry->second : label;
  }
}

std::vector<int> Stitch(const Summary& parts, const std::vector<Origin>& origins)
{
  RegionSets sets(parts.Regions());
  for (const Border& border : parts.borders)
  {
    const Origin& a = origins[border.first];
    const Origin& b = origins[border.second];
    if (a.patch == b.patch && a.superpixel == b.superpixel)
    {
      sets.Attach(sets.Find(border.second), sets.Find(border.first));
    }
  }
  std::vector<int> superpixelOf = sets.Numbered();
  while (true)
  {
    const Summary regions = Contract(parts, superpixelOf);
    std::vector<Index> fullSizes(regions.sizes.size());
    for (std::size_t part = 0; part < origins.size(); ++part)
    {
      Index& size = fullSizes[superpixelOf[part]];
      size = Max<Index>(size, origins[part].size);
    }
    const std::vector<int> groupOf = JoinScraps(regions, fullSizes);
    if (groupOf == RegionSets(regions.Regions()).Numbered())
    {
      return superpixelOf;
    }
    for (int& superpixel : superpixelOf)
    {
      superpixel = groupOf[superpixel];
    }
  }
}

} // namespace cudafilters::turbopix
