#include "Turbopix/Summary.h"

#include "Core/Hash.h"
#include "Turbopix/Extremes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace cudafilters::turbopix
{
namespace
{

/// The statistics of the union of two sets of values. Differences are taken in units of the range,
/// so that nothing overflows.
Moments Combined(const Moments& a, const Moments& b)
{
  if (a.terms == 0 || b.terms == 0)
  {
    return b.terms == 0 ? a : b;
  }
  Moments both{ 0, 0, Min(a.minimum, b.minimum), Max(a.maximum, b.maximum), a.terms + b.terms };
  const double shareOfA = a.terms / both.terms;
  const double shareOfB = b.terms / both.terms;
  both.mean = Clamp(shareOfA * a.mean + shareOfB * b.mean, both.minimum, both.maximum);
  if (const double unit = HalfWidth({ both.minimum, both.maximum }); unit > 0)
  {
    const auto square = [](double x) { return x * x; };
    both.deviation = unit *
      std::sqrt(shareOfA * square(a.deviation / unit) + shareOfB * square(b.deviation / unit) +
        shareOfA * shareOfB * square(2 * (HalfWidth({ a.mean, b.mean }) / unit)));
  }
  return both;
}

WorldBounds Combined(WorldBounds a, const WorldBounds& b)
{
  for (std::size_t low = 0; low < a.size(); low += 2)
  {
    a[low] = Min(a[low], b[low]);
    a[low + 1] = Max(a[low + 1], b[low + 1]);
  }
  return a;
}

/// Folds the entries of each group's regions with `combine(total, entry)`. `list` has equally many
/// entries for each region.
template <class T, class Combine>
std::vector<T> Fold(
  const std::vector<T>& list, const std::vector<int>& groupOf, std::size_t groups, Combine combine)
{
  const std::size_t width = list.size() / groupOf.size();
  std::vector<T> totals(groups * width);
  std::vector<bool> isStarted(groups);
  for (std::size_t region = 0; region < groupOf.size(); ++region)
  {
    const auto group = static_cast<std::size_t>(groupOf[region]);
    for (std::size_t k = 0; k < width; ++k)
    {
      T& total = totals[group * width + k];
      const T& entry = list[region * width + k];
      total = isStarted[group] ? combine(total, entry) : entry;
    }
    isStarted[group] = true;
  }
  return totals;
}

std::vector<Border> ContractBorders(
  const std::vector<Border>& borders, const std::vector<int>& groupOf)
{
  std::vector<Border> outer;
  for (const Border& border : borders)
  {
    if (const int a = groupOf[border.first], b = groupOf[border.second]; a != b)
    {
      outer.push_back({ Min(a, b), Max(a, b), border.faces, border.contrastSum });
    }
  }
  const auto pairOf = [](const Border& border) { return std::pair(border.first, border.second); };
  // The contrasts are multiples of a power of two, so their sum does not depend on the order.
  std::sort(outer.begin(), outer.end(),
    [&](const Border& a, const Border& b) { return pairOf(a) < pairOf(b); });
  std::vector<Border> joined;
  for (const Border& border : outer)
  {
    if (joined.empty() || pairOf(joined.back()) != pairOf(border))
    {
      joined.push_back({ border.first, border.second, 0, 0 });
    }
    joined.back().faces += border.faces;
    joined.back().contrastSum += border.contrastSum;
  }
  return joined;
}

} // namespace

Summary Contract(const Summary& regions, const std::vector<int>& groupOf)
{
  if (groupOf.empty())
  {
    return {};
  }
  const std::size_t count = *std::max_element(groupOf.begin(), groupOf.end()) + std::size_t{ 1 };
  const auto combined = [](const auto& a, const auto& b) { return Combined(a, b); };
  Summary groups;
  groups.sizes = Fold(regions.sizes, groupOf, count, std::plus<>());
  std::vector<Double3> shares = regions.centroids;
  for (std::size_t region = 0; region < shares.size(); ++region)
  {
    const auto whole = static_cast<double>(groups.sizes[groupOf[region]]);
    shares[region] = static_cast<double>(regions.sizes[region]) / whole * shares[region];
  }
  groups.centroids = Fold(shares, groupOf, count, std::plus<>());
  groups.bounds = Fold(regions.bounds, groupOf, count, combined);
  groups.moments = Fold(regions.moments, groupOf, count, combined);
  groups.borders = ContractBorders(regions.borders, groupOf);
  groups.featureSums = Fold(regions.featureSums, groupOf, count, std::plus<>());
  groups.markers = Fold(regions.markers, groupOf, count, Max<int>);
  return groups;
}

std::vector<std::vector<int>> NeighboursOf(const Summary& regions)
{
  std::vector<std::size_t> counts(regions.sizes.size());
  for (const Border& border : regions.borders)
  {
    ++counts[border.first];
    ++counts[border.second];
  }
  std::vector<std::vector<int>> neighbours(counts.size());
  for (std::size_t region = 0; region < counts.size(); ++region)
  {
    neighbours[region].reserve(counts[region]);
  }
  for (const Border& border : regions.borders)
  {
    neighbours[border.first].push_back(border.second);
    neighbours[border.second].push_back(border.first);
  }
  return neighbours;
}

std::vector<int> ColorsOf(const Summary& regions)
{
  constexpr std::size_t palette = 12;
  const std::vector<std::vector<int>> neighbours = NeighboursOf(regions);
  // Regions with many neighbours go first, while they still have a choice (Welsh and Powell 1967).
  std::vector<int> order(neighbours.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](int a, int b) { return neighbours[a].size() > neighbours[b].size(); });
  std::vector<int> colors(order.size());
  std::vector<int> takenBeside(palette + order.size() + 1, -1); // the last region to find it taken
  for (const int region : order)
  {
    for (const int other : neighbours[region])
    {
      takenBeside[colors[other]] = region;
    }
    // Each region tries the palette from another place on, so that all colours appear.
    const std::size_t start = MixBits(region) % palette;
    for (std::size_t k = 0; colors[region] == 0; ++k)
    {
      const std::size_t color = 1 + (k < palette ? (start + k) % palette : k);
      colors[region] = takenBeside[color] == region ? 0 : static_cast<int>(color);
    }
  }
  return colors;
}

RegionSets::RegionSets(int regions)
  : parents_(regions)
{
  std::iota(parents_.begin(), parents_.end(), 0);
}

std::vector<int> RegionSets::Numbered()
{
  std::vector<int> numbers(parents_.size(), -1);
  int count = 0;
  for (int region = 0; region < SpanOf(numbers).Size(); ++region)
  {
    int& ofRoot = numbers[Find(region)];
    ofRoot = ofRoot < 0 ? count++ : ofRoot;
    numbers[region] = ofRoot;
  }
  return numbers;
}

} // namespace cudafilters::turbopix
