#include "Raycast/LightingChoice.h"

#include <algorithm>

namespace cudafilters::raycast
{

const char* WarningOfIgnored(const Illumination& illumination)
{
  const bool asksForScattering =
    illumination.anisotropy != 0 || illumination.blending != 0 || illumination.reach != 0;
  return illumination.model == LightingModel::Local && asksForScattering
    ? "Local lighting has no scattering, and ignores ScatteringAnisotropy, "
      "VolumetricScatteringBlending and GlobalIlluminationReach. Set Lighting to Shadows or "
      "PathTraced."
    : nullptr;
}

bool IsAnyIlluminated(const std::vector<Layer>& layers)
{
  return std::any_of(layers.begin(), layers.end(),
    [](const Layer& layer) { return layer.scene.illumination.model != LightingModel::Local; });
}

std::string ChooseLighting(std::vector<Layer>& layers)
{
  const Scene& lead = std::max_element(layers.begin(), layers.end(),
    [](const Layer& a, const Layer& b) {
      return a.scene.illumination.model < b.scene.illumination.model;
    })->scene;
  const Illumination shared = lead.illumination;
  const Environment environment = lead.environment;
  const std::string needsComposite = "only the blend mode Composite has shadows.";
  for (auto& [volume, scene] : layers)
  {
    if (IsProjection(scene.blend))
    {
      scene.illumination.model = LightingModel::Local;
      continue;
    }
    if (scene.blend != Blend::Composite)
    {
      return FallBackToLocal(layers, needsComposite);
    }
    if (scene.geometry.piece)
    {
      return FallBackToLocal(layers, "shadows do not cross ranks. Use one rank.");
    }
    if (volume->IsStreamed())
    {
      return FallBackToLocal(
        layers, "shadows need the whole volume in the GPU's memory. Use a smaller one.");
    }
    const Illumination own = std::exchange(scene.illumination, shared);
    scene.illumination.anisotropy = own.anisotropy;
    scene.illumination.blending = own.blending;
    scene.environment = environment;
  }
  return IsAnyIlluminated(layers) ? "" : FallBackToLocal(layers, needsComposite);
}

std::string FallBackToLocal(std::vector<Layer>& layers, const std::string& reason)
{
  for (Layer& layer : layers)
  {
    layer.scene.illumination.model = LightingModel::Local;
  }
  return "The picture has Local lighting, since " + reason;
}

} // namespace cudafilters::raycast
