#include "Raycast/PathScene.h"

#include "Core/Staging.h"
#include "Raycast/Optics.h"
#include "Raycast/SceneLights.h"

namespace cudafilters::raycast
{
namespace
{

/// Sky::axes. They stay at right angles, even if `toWorld` stretches.
Matrix3<double> AxesOf(const Environment& environment, const Affine<double>& toWorld)
{
  const Matrix3<double> fromWorld = Inverse(toWorld.linear);
  const Double3 up = Normalized(fromWorld * environment.up);
  const Double3 right = Normalized(Cross(fromWorld * environment.middle, up));
  Require(Length(right) > 0,
    "The environment's up and right are parallel. Give two directions at a right angle.");
  return { std::copysign(1.0, Determinant(fromWorld)) * right, up, Cross(up, right) };
}

} // namespace

PreparedPathScene::PreparedPathScene(
  Executor& executor, const Scene& scene, const Frame& frame, const Affine<double>& toWorld)
{
  for (const Light& light : WorldLightsOf(scene))
  {
    hostLights_.push_back(LightIn(light, toWorld));
  }
  lights_ = ToBackend(executor, SpanOf(hostLights_));
  const auto intensity = static_cast<float>(scene.illumination.skyIntensity);
  const EnvironmentMap* map = scene.environment.map.get();
  scene_ = { lights_.View(), CosLightRadiusOf(scene), { map ? 0 : intensity },
    static_cast<float>(ReachOf(scene, frame) / frame.step), scene.illumination.maxBounces };
  if (map && map->power * intensity > 0)
  {
    texels_ = ToBackend(executor, SpanOf(map->texels));
    cumulative_ = ToBackend(executor, SpanOf(map->cumulative));
    scene_.sky = { intensity, texels_.View(), cumulative_.View(), map->width,
      static_cast<int>(map->texels.size()) / map->width, map->power,
      AxesOf(scene.environment, toWorld).As<float>() };
  }
}

} // namespace cudafilters::raycast
