#include "Raycast/ShadowGrid.h"

#include "Raycast/Raycast.h"
#include "Raycast/SceneLights.h"

#include <algorithm>

namespace cudafilters::raycast
{
namespace
{

/// A grid has one cell for each 2 × 2 × 2 voxels, within these bounds, but none finer than a voxel.
constexpr Range CellCounts{ 1 << 20, 1 << 23 };
constexpr double VoxelsPerCell = 8;

/// The lights share these rays by their brightness.
constexpr double LightRays = 16;
constexpr double MinRaysPerLight = 2;
constexpr int SkyRays = 32;

} // namespace

ShadowGrid ShadowGridAround(const std::vector<PlacedBox>& volumes)
{
  const Affine<double> finest = std::min_element(volumes.begin(), volumes.end(),
    [](const PlacedBox& a, const PlacedBox& b) {
      return a.toWorld.Scale() < b.toWorld.Scale();
    })->toWorld;
  Double3 low{ HUGE_VAL, HUGE_VAL, HUGE_VAL };
  Double3 high = -1.0 * low;
  for (const auto& [box, toWorld] : volumes)
  {
    const Affine<double> toFinest = Inverse(finest) * toWorld;
    for (int corner = 0; corner < 8; ++corner)
    {
      const Double3 voxel = toFinest(CornerOf(box, corner));
      for (int axis = 0; axis < 3; ++axis)
      {
        low[axis] = Min(low[axis], voxel[axis]);
        high[axis] = Max(high[axis], voxel[axis]);
      }
    }
  }
  const Double3 voxels = high - low;
  const double budget =
    Clamp(voxels.x * voxels.y * voxels.z / VoxelsPerCell, CellCounts.low, CellCounts.high);
  const Matrix3<double>& axes = finest.linear;
  constexpr double growth = 1.02;
  for (double side = Min(Min(Length(axes.x), Length(axes.y)), Length(axes.z));; side *= growth)
  {
    Affine<double> toVoxels;
    Double3 size;
    for (int axis = 0; axis < 3; ++axis)
    {
      const double stride = Max(side / Length(axes[axis]), 1.0);
      size[axis] = std::ceil(voxels[axis] / stride) + 2 * ShadowMargin;
      toVoxels.linear[axis][axis] = stride;
      toVoxels.offset[axis] = low[axis] + (0.5 - ShadowMargin) * stride;
    }
    if (!(size.x * size.y * size.z > budget || Max(Max(size.x, size.y), size.z) > MaxBrickSize))
    {
      return { size.As<int>(), finest * toVoxels, side };
    }
  }
}

std::vector<ShadowCone> ShadowConesOf(
  const Scene& scene, const std::vector<Light>& lights, const ShadowGrid& grid, double reach)
{
  const auto powerOf = [](const Light& light) { return Dot(light.diffuse, { 1, 1, 1 }); };
  double total = 0;
  for (const Light& light : lights)
  {
    total += powerOf(light);
  }
  const float cosRadius = CosLightRadiusOf(scene);
  const auto units = static_cast<float>(reach * scene.toWorld.Scale() / grid.unit);
  std::vector<ShadowCone> cones;
  for (const Light& light : lights)
  {
    const Double3 towards = light.position ? 1 / grid.unit * (*light.position - grid.toWorld.offset)
                                           : -1.0 * light.direction;
    const double rays = Max(std::round(LightRays * powerOf(light) / total), MinRaysPerLight);
    cones.push_back({ towards.As<float>(), light.position ? 1 : 0, cosRadius,
      cosRadius < 1 ? static_cast<int>(rays) : 1, units });
  }
  cones.push_back({ { 0, 0, 1 }, 0, -1, SkyRays, units });
  return cones;
}

} // namespace cudafilters::raycast
