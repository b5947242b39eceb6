// What is known of each region of an image, and of each border between two, on the host. The
// regions are superpixels, parts of them, or groups of them.
#pragma once

#include "Core/Span.h"
#include "Core/Vector.h"

#include <array>
#include <vector>

namespace cudafilters::turbopix
{

/// The statistics of one component over one region. Only finite values count, and the first four
/// are NaN if there is none.
struct Moments
{
  double mean;
  double deviation;
  double minimum;
  double maximum;
  double terms; ///< how many values are finite
};

/// The least and the greatest x, then y, then z.
using WorldBounds = std::array<double, 6>;

/// The faces that two regions share.
struct Border
{
  int first;
  int second; ///< greater than `first`
  Index faces;
  double contrastSum; ///< over the faces, of the distance between their two pixels' features

  double Contrast() const { return contrastSum / static_cast<double>(faces); }
};

/// The marker of a region that holds no marked pixel.
inline constexpr int NoMarker = 0;

/// Whether regions with these markers may be joined.
inline bool MarkersAgree(int a, int b)
{
  return a == b || a == NoMarker || b == NoMarker;
}

/// Which optional parts of a Summary to compute.
struct SummaryParts
{
  bool table = false;
  bool graph = false;
};

/// Each list but `borders` is in the order of the regions' numbers, or empty.
struct Summary
{
  std::vector<Index> sizes; ///< in pixels

  // The table.
  std::vector<Double3> centroids;  ///< in the world
  std::vector<WorldBounds> bounds; ///< of the region's outline
  /// For each region, one for each component of the image and then of its other arrays.
  std::vector<Moments> moments;

  // The region adjacency graph.
  std::vector<Border> borders;     ///< sorted by `first`, and then by `second`
  std::vector<double> featureSums; ///< for each region, one for each channel
  std::vector<int> markers;        ///< empty if the image has no markers

  int Regions() const { return static_cast<int>(sizes.size()); }
  Index MomentsPerRegion() const { return SpanOf(moments).Size() / Max(Regions(), 1); }
  Index Channels() const { return SpanOf(featureSums).Size() / Max(Regions(), 1); }
  int MarkerOf(int region) const { return markers.empty() ? NoMarker : markers[region]; }

  /// Calls `visit` with a pointer to each member.
  template <class Visit>
  static void ForEachList(Visit visit)
  {
    visit(&Summary::sizes);
    visit(&Summary::centroids);
    visit(&Summary::bounds);
    visit(&Summary::moments);
    visit(&Summary::borders);
    visit(&Summary::featureSums);
    visit(&Summary::markers);
  }
};

/// The summary of groups of regions. `groupOf` has each region's group, and numbers them from 0
/// without gaps. The borders of `regions` may be in any order, and repeat a pair.
Summary Contract(const Summary& regions, const std::vector<int>& groupOf);

/// For each region, the regions that it borders.
std::vector<std::vector<int>> NeighboursOf(const Summary& regions);

/// A small number from 1 on for each region, which differs from those of its neighbours. Numbers
/// above 12 appear only where the neighbours have taken all the others.
std::vector<int> ColorsOf(const Summary& regions);

/// Disjoint sets of regions, for one thread.
class RegionSets
{
public:
  explicit RegionSets(int regions);

  int Find(int region)
  {
    while (parents_[region] != region)
    {
      region = parents_[region] = parents_[parents_[region]];
    }
    return region;
  }

  /// Adds the set whose root is `from` to the one whose root is `into`.
  void Attach(int from, int into) { parents_[from] = into; }

  /// Each region's set, numbered from 0 in the order of the sets' first regions.
  std::vector<int> Numbered();

private:
  std::vector<int> parents_;
};

} // namespace cudafilters::turbopix
