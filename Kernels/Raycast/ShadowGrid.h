// The coarse grid on which the lighting model Shadows keeps the extinction and the visibilities.
#pragma once

#include "Raycast/Scene.h"

#include <vector>

namespace cudafilters::raycast
{

/// A surface reads its visibility this many cells out along its normal, since the grid has blurred
/// the surface's own extinction about as far.
inline constexpr float ShadowClearance = 2;

/// No visibility is read farther than this many cells from any extinction.
inline constexpr int ShadowMargin = 3;

struct ShadowGrid
{
  Int3 size;
  Affine<double> toWorld; ///< cell (i, j, k) has its centre at the coordinates (i, j, k)
  double unit = 1;        ///< a cell's shortest side, in the world
};

/// A volume's box in its voxel coordinates, and the map from those to the world.
struct PlacedBox
{
  Box box;
  Affine<double> toWorld;
};

/// A grid along the axes of the finest volume, which holds all of them and ShadowMargin.
ShadowGrid ShadowGridAround(const std::vector<PlacedBox>& volumes);

/// The directions over which a cell averages the transmittance. All cells take the same pattern, so
/// there is no noise. Lengths are in ShadowGrid::unit, from the centre of the grid's first cell.
struct ShadowCone
{
  Float3 towardsLight; ///< a unit vector, or the light's position
  int isPositional;
  float cosHalfAngle; ///< −1 for the sky
  int rays;
  float reach;
};

/// A cone for each of the world's lights, and last the sky's. `reach` is in the scene's data units.
std::vector<ShadowCone> ShadowConesOf(
  const Scene& scene, const std::vector<Light>& lights, const ShadowGrid& grid, double reach);

} // namespace cudafilters::raycast
