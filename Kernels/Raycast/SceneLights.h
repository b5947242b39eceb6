// The lights of the models Shadows and PathTraced.
#pragma once

#include "Raycast/Frame.h"

namespace cudafilters::raycast
{

/// The renderer's lights or else the key light, in the world, without those that are off.
std::vector<Light> WorldLightsOf(const Scene& scene);

/// A light of the world, in the space that `toWorld` places.
PointLight LightIn(const Light& light, const Affine<double>& toWorld);

/// The cosine of the angle between a light's middle and its rim.
float CosLightRadiusOf(const Scene& scene);

} // namespace cudafilters::raycast
