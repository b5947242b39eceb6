#include "Raycast/Fingerprint.h"

#include "Raycast/EnvironmentMap.h"
#include "Raycast/SceneLights.h"

namespace cudafilters::raycast
{

Fingerprint& Fingerprint::AddExtinctionOf(const Volume& volume, const Scene& scene)
{
  const auto addTable = [&](const auto& table)
  { Add(table.range, table.entries, table.octaveBits); };
  for (const ChannelProperty& channel : scene.properties)
  {
    addTable(channel.transfer);
    addTable(channel.gradientOpacity);
    Add(channel.unitDistance, channel.weight);
  }
  if (scene.cropping)
  {
    Add(scene.cropping->low, scene.cropping->high, scene.cropping->keptRegions);
  }
  const Transfer2D& transfer2D = scene.transfer2D;
  return Add(volume.Id(), scene.geometry.origin, scene.geometry.axes, scene.geometry.cellCentred,
    scene.toWorld, scene.channelMode, transfer2D.x, transfer2D.y, transfer2D.width,
    transfer2D.entries, scene.clippingPlanes, scene.cutAway, scene.sampleDistance, scene.sampling);
}

Fingerprint& Fingerprint::AddViewOf(const Scene& scene)
{
  for (const ChannelProperty& channel : scene.properties)
  {
    Add(channel.material.shaded, channel.material.specular, channel.material.specularPower);
  }
  for (const Light& light : WorldLightsOf(scene))
  {
    Add(light.direction, light.diffuse, light.position, light.attenuation, light.coneAngle,
      light.exponent);
  }
  if (const Environment& environment = scene.environment; environment.map)
  {
    Add(environment.map->width, environment.map->texels, environment.up, environment.middle);
  }
  const Camera& camera = scene.camera;
  const Illumination& settings = scene.illumination;
  return Add(camera.eye, camera.forward, camera.right, camera.up, camera.parallel, camera.clipping,
    scene.width, scene.height, scene.jitter, scene.coarsening, settings.keyLightSize,
    settings.skyIntensity, settings.maxBounces, settings.anisotropy, settings.blending,
    settings.reach);
}

void Fingerprint::AddBytes(const void* bytes, std::size_t count)
{
  value_ =
    MixBits(value_ + std::hash<std::string_view>()({ static_cast<const char*>(bytes), count }));
}

} // namespace cudafilters::raycast
