// The constants that turn a layer's colours and opacities into a scattering medium.
#pragma once

#include "Raycast/Frame.h"
#include "Raycast/Scattering.h"

namespace cudafilters::raycast
{

/// Rises from 0 to 1 between two opacities of one step.
struct OpacityRamp
{
  LinearMap map;

  CF_HOST_DEVICE float operator()(float opacity) const { return Clamp(map(opacity), 0.0F, 1.0F); }
};

/// An extinction is in halvings of the light for each step.
struct Optics
{
  Lobes lobes;
  float maxExtinction = 1;
  OpacityRamp surfaceByContrast; ///< the share of surface, by the change in opacity nearby
  OpacityRamp solidity;          ///< how far a material is solid enough for its cut to be a surface
  float blending = 1;            ///< as Illumination::blending

  CF_HOST_DEVICE float Blended(float surfaceShare) const
  {
    return blending < 1 ? 1 - blending * (1 - surfaceShare) : (2 - blending) * surfaceShare;
  }

  CF_HOST_DEVICE float ExtinctionOf(float stepOpacity) const
  {
    return Min(maxExtinction, -FastLog2(Max(1 - stepOpacity, 0.0F)));
  }
};

Optics OpticsOf(const Scene& scene, const Frame& frame);

/// How far shadows fall, in the data's units. It may be infinite.
double ReachOf(const Scene& scene, const Frame& frame);

} // namespace cudafilters::raycast
