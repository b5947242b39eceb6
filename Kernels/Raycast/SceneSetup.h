// Sets up a scene's volume geometry and camera.
#pragma once

#include "Core/PointGrid.h"
#include "Raycast/Settings.h"

#include <optional>

namespace cudafilters::raycast
{

inline constexpr double RadiansPerDegree = Pi / 180;

inline constexpr int MaxPictureSide = 32768;

/// A camera in vtkCamera's terms.
struct CameraPose
{
  Double3 position{ 0, 0, 1 };
  Double3 focalPoint;
  Double3 viewUp{ 0, 1, 0 };
  bool parallel = false;
  double viewAngle = 30;    ///< in perspective: degrees from the picture's bottom to its top
  double parallelScale = 1; ///< in parallel: half the picture's height
  /// The shift of the picture's centre, as vtkCamera's WindowCenter; 1 is half the picture.
  Double3 windowCentre{};
};

inline bool IsPictureSize(int width, int height)
{
  return Min(width, height) > 0 && Max(width, height) <= MaxPictureSide;
}

/// Throws an Error unless IsPictureSize holds.
void RequirePictureSize(int width, int height);

/// Throws an Error for a flat grid.
void RequireVolume(const PointGrid& grid);

/// Places the voxels at a grid's points, or at its cells' centres. It calls RequireVolume.
VolumeGeometry VolumeGeometryOf(const PointGrid& grid, bool onCells);

/// Sets the camera, the headlight and the environment's axes in a scene whose width and height are
/// set. The settings move the camera from `start`. Without `start`, the view starts from just far
/// enough that the grids fit the picture however it is turned. Then x points to the right or, if x
/// is the axis that points up, the view is down the z axis.
void AimCamera(const Settings& settings, const std::optional<CameraPose>& start,
  const std::vector<PointGrid>& grids, Scene& scene);

} // namespace cudafilters::raycast
