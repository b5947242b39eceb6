// Defines what Illuminate.h declares.
#pragma once

#include "Raycast/PathTracing.h"
#include "Raycast/Shadowing.h"

namespace cudafilters::raycast
{

template <class Exec>
SampleCounts Illuminate(
  Exec& executor, const LayerList<Exec>& layers, const IlluminatedExposure& exposure)
{
  if (layers[0]->GetScene().illumination.model == LightingModel::PathTraced)
  {
    return PathTracing<Exec>(executor, layers, exposure).Render();
  }
  Shadowing<Exec>(executor, layers, exposure).Render();
  return {};
}

} // namespace cudafilters::raycast
