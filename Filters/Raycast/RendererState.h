// Converts a renderer's camera and lights, and a mapper's planes, to the data's coordinates.
#pragma once

#include "Common/Run.h"
#include "WindowCompositor.h"

#include "Raycast/Settings.h"

class vtkRenderer;
class vtkTexture;
class vtkVolume;
class vtkVolumeMapper;

namespace cudafilters
{

/// The region of the viewport in which a layer may show anything. It may be empty.
ViewportRegion RegionOf(
  const raycast::Layer& layer, vtkRenderer* renderer, vtkVolume* actor, int coarsening);

/// The smallest region that holds two regions of one coarsening.
ViewportRegion Union(const ViewportRegion& a, const ViewportRegion& b);

/// Gives a scene the renderer's lights, and its camera for a picture of `region`.
void ApplyRendererState(
  raycast::Scene& scene, vtkRenderer* renderer, vtkVolume* actor, const ViewportRegion& region);

/// Gives a scene the mapper's cropping, clipping and range for averages, and takes its slice from
/// the world to the data's coordinates.
void ApplyMapperState(raycast::Scene& scene, const raycast::RaySettings& settings,
  vtkVolumeMapper* mapper, vtkVolume* actor);

/// The mapper's `own` texture, or else the one that lights the renderer. It may be null.
vtkTexture* EnvironmentOf(vtkRenderer* renderer, vtkTexture* own);

/// Warns if a scene's key light has been adjusted, though the renderer's lights replace it.
void WarnOfUnusedKeyLight(Run& run, const raycast::Scene& scene);

} // namespace cudafilters
