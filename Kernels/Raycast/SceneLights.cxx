#include "Raycast/SceneLights.h"

#include "Raycast/SceneSetup.h"

#include <cmath>

namespace cudafilters::raycast
{
namespace
{

/// A renderer's lights are set to make a surface white by themselves. At this share they leave room
/// for the sky.
constexpr double RendererLightShare = 0.7;

Light Transformed(Light light, const Affine<double>& map)
{
  light.direction = Normalized(map.linear * light.direction);
  if (light.position)
  {
    light.position = map(*light.position);
  }
  light.attenuation.y /= map.Scale();
  light.attenuation.z /= map.Scale() * map.Scale();
  return light;
}

Light KeyLightOf(const Scene& scene)
{
  const Illumination& settings = scene.illumination;
  const Double3 right = Normalized(scene.toWorld.linear * scene.camera.right);
  const Double3 up = Normalized(scene.toWorld.linear * scene.camera.up);
  const double azimuth = settings.keyLightAzimuth * RadiansPerDegree;
  const double elevation = settings.keyLightElevation * RadiansPerDegree;
  const Double3 level = std::sin(azimuth) * right + std::cos(azimuth) * Cross(right, up);
  Light light;
  light.direction = -std::cos(elevation) * level - std::sin(elevation) * up;
  light.diffuse = settings.keyLightIntensity * Double3{ 1, 1, 1 };
  return light;
}

} // namespace

std::vector<Light> WorldLightsOf(const Scene& scene)
{
  std::vector<Light> lights;
  const auto add = [&](const Light& light)
  {
    if (Dot(light.diffuse, { 1, 1, 1 }) > 0 && (light.position || Length(light.direction) > 0))
    {
      lights.push_back(light);
    }
  };
  if (!scene.lighting.replacesKeyLight || !scene.lighting.lights)
  {
    add(KeyLightOf(scene));
    return lights;
  }
  for (Light light : *scene.lighting.lights)
  {
    light.diffuse = RendererLightShare * light.diffuse;
    add(Transformed(light, scene.toWorld));
  }
  return lights;
}

PointLight LightIn(const Light& light, const Affine<double>& toWorld)
{
  return PointLightOf(Transformed(light, Inverse(toWorld)), {});
}

float CosLightRadiusOf(const Scene& scene)
{
  return static_cast<float>(std::cos(scene.illumination.keyLightSize / 2 * RadiansPerDegree));
}

} // namespace cudafilters::raycast
