// How vtkCudaVolumeRaycast makes one picture of its volumes, on one rank or on several.
#pragma once

#include "VolumePartition.h"

#include "Raycast/SceneSetup.h"

namespace cudafilters
{

/// The output image's grid, which is empty if `size` is invalid.
PointGrid PictureGrid(const int* size);

/// What a picture takes from the filter, apart from its volumes.
struct PictureSetup
{
  raycast::Settings settings; ///< each volume's style overrides its RaySettings
  std::optional<raycast::CameraPose> camera;
  PointGrid grid;
  std::shared_ptr<const raycast::EnvironmentMap> sky{};
};

/// Keeps the volumes of one picture on the backend from one run to the next.
class PictureMaker
{
public:
  /// Fills `output` on the rank `root`; elsewhere it may be null. Some rank must have a leaf of
  /// each volume. Returns the traversal that this rank has used, or Auto if it has cast no ray.
  /// Collective.
  raycast::Traversal Make(Run& run, const std::vector<PipelineVolume>& volumes,
    const PictureSetup& setup, int root, vtkImageData* output);

private:
  std::vector<int> FrontToBack(const PictureSetup& setup) const;
  std::vector<raycast::Layer> LayersOf(
    Executor& executor, const std::vector<PipelineVolume>& volumes, const PictureSetup& setup);

  VolumePartition partition_;
  std::deque<ResidentVolume> resident_;
  raycast::LightingCache cache_;
};

} // namespace cudafilters
