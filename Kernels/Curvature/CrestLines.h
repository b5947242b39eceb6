// Ridge and valley lines, as a caller gets them.
#pragma once

#include "Core/Vector.h"

#include <array>
#include <cstdint>
#include <vector>

namespace cudafilters::curvature
{

/// Polylines. A closed one ends with the id of its first point.
struct CrestLines
{
  std::vector<Double3> points;
  std::vector<double> curvatures; ///< at each point, the principal curvature across the line
  std::vector<Index> connectivity;
  std::vector<Index> offsets{ 0 }; ///< where each line starts in `connectivity`, and then its size
  std::vector<std::uint8_t> isRidge; ///< for each line; 0 for a valley
  std::vector<double> strengths; ///< for each line, the integral of Crossing::sharpness along it
};

/// Where a crest line crosses an edge of the mesh.
struct Crossing
{
  Double3 position;
  double curvature; ///< the magnitude of the principal curvature across the line

  /// That magnitude, but less where the curvature hardly falls to either side.
  double sharpness;

  std::array<int, 2> next; ///< the line's crossings in the edge's two triangles, or −1
};

/// Chains the crossings of the ridges, or of the valleys, into lines, and appends those.
void AppendLines(const std::vector<Crossing>& crossings, bool isRidge, CrestLines& lines);

inline constexpr const char* CrestsOfCloudWarning =
  "Crest lines are traced over polygons, and a point cloud has none. Reconstruct its surface "
  "first, or turn ComputeCrestLines off.";

} // namespace cudafilters::curvature
