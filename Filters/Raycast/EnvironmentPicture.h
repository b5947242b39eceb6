// Reads a vtkTexture as the path tracer's sky.
#pragma once

#include "Raycast/Scene.h"

#include <vtkType.h>

class vtkTexture;

namespace cudafilters
{

/// When a texture, its image or that image's source was last modified; 0 for no texture.
vtkMTimeType ModifiedTimeOf(vtkTexture* texture);

/// Keeps the map of one texture until the texture changes.
class EnvironmentPicture
{
public:
  /// Null for no texture, and for a lighting model that takes none.
  std::shared_ptr<const raycast::EnvironmentMap> MapOf(
    vtkTexture* texture, raycast::LightingModel model);

private:
  std::shared_ptr<const raycast::EnvironmentMap> map_;
  std::pair<const vtkTexture*, vtkMTimeType> key_{};
};

} // namespace cudafilters
