// Simple reference measurements of label images, for tests.
#pragma once

#include "Core/Vector.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

namespace cudafilters::test
{

inline std::vector<Index> FaceNeighbours(Index pixel, Int3 size)
{
  std::vector<Index> neighbours;
  for (int face = 0; face < 6; ++face)
  {
    Int3 at = UnravelIndex(size, pixel);
    at[face / 2] += face % 2 == 0 ? -1 : 1;
    if (at[face / 2] >= 0 && at[face / 2] < size[face / 2])
    {
      neighbours.push_back(Offset(size, at));
    }
  }
  return neighbours;
}

/// The label of each face-connected component, in ascending order. A label that is split appears
/// once for each component. Pixels with negative labels are ignored.
template <class Id>
std::vector<int> ComponentLabels(const std::vector<Id>& ids, Int3 size)
{
  std::vector<int> pieces;
  std::vector<bool> seen(ids.size());
  for (Index start = 0; start < Count(size); ++start)
  {
    if (seen[start] || ids[start] < 0)
    {
      continue;
    }
    pieces.push_back(static_cast<int>(ids[start]));
    seen[start] = true;
    for (std::vector<Index> stack{ start }; !stack.empty();)
    {
      const Index pixel = stack.back();
      stack.pop_back();
      for (const Index other : FaceNeighbours(pixel, size))
      {
        if (!seen[other] && ids[other] == ids[start])
        {
          seen[other] = true;
          stack.push_back(other);
        }
      }
    }
  }
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

/// The number of faces between each pair of labels, with the lower first. Negative labels are
/// ignored.
template <class Id>
std::map<std::pair<int, int>, Index> SharedFaces(const std::vector<Id>& ids, Int3 size)
{
  std::map<std::pair<int, int>, Index> faces;
  for (Index pixel = 0; pixel < Count(size); ++pixel)
  {
    for (const Index other : FaceNeighbours(pixel, size))
    {
      if (ids[pixel] >= 0 && ids[pixel] < ids[other])
      {
        ++faces[{ static_cast<int>(ids[pixel]), static_cast<int>(ids[other]) }];
      }
    }
  }
  return faces;
}

/// Returns 0, 1, ..., count - 1.
inline std::vector<int> IdsUpTo(int count)
{
  std::vector<int> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

/// The undersegmentation error: the fraction of pixels that lie outside the true segment that
/// covers most of their superpixel.
template <class Id, class Segment>
double UndersegmentationError(const std::vector<Id>& ids, const std::vector<Segment>& segments)
{
  std::map<std::pair<Id, Segment>, int> overlaps;
  std::map<Id, int> largest;
  for (std::size_t i = 0; i < ids.size(); ++i)
  {
    largest[ids[i]] = Max(largest[ids[i]], ++overlaps[{ ids[i], segments[i] }]);
  }
  double inside = 0;
  for (const auto& [id, overlap] : largest)
  {
    inside += overlap;
  }
  return 1 - inside / static_cast<double>(ids.size());
}

/// Generates the values of an image by calling `valueAt(at)` for each pixel, with x fastest.
template <class ValueAt>
auto GenerateImage(Int3 size, ValueAt valueAt)
{
  std::vector<decltype(valueAt(Int3{}))> values;
  values.reserve(Count(size));
  for (Index pixel = 0; pixel < Count(size); ++pixel)
  {
    values.push_back(valueAt(UnravelIndex(size, pixel)));
  }
  return values;
}

} // namespace cudafilters::test
