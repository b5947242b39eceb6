// The lights and the sky, as the path tracer's kernel reads them.
#pragma once

#include "Raycast/EnvironmentMap.h"
#include "Raycast/Frame.h"

namespace cudafilters::raycast
{

/// It is in the render space of the first layer.
struct PathScene
{
  Span<const PointLight> lights;
  float cosLightRadius = 1;
  Sky sky;
  float reach = Infinity; ///< the longest scattered ray
  int maxBounces = 1;
};

/// Builds a PathScene, and owns the backend's arrays that it points to.
class PreparedPathScene
{
public:
  /// `toWorld` places the frame's render space. The scene must outlive the result.
  PreparedPathScene(
    Executor& executor, const Scene& scene, const Frame& frame, const Affine<double>& toWorld);

  const PathScene& Get() const { return scene_; }

private:
  std::vector<PointLight> hostLights_;
  Buffer<const PointLight> lights_;
  Buffer<const Spectrum> texels_;
  Buffer<const float> cumulative_;
  PathScene scene_;
};

} // namespace cudafilters::raycast
