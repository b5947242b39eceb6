// From VTK's camera to the ray caster's.
#pragma once

#include "Private/ImageInput.h"

#include "Raycast/Scene.h"

class vtkCamera;
class vtkMatrix4x4;

namespace cudafilters
{

/// Angles are in degrees.
struct Orbit
{
  double azimuth;
  double elevation;
  double zoom;
};

/// The camera after the orbit. Without one, the view starts down the z axis, from just far enough
/// that the volume fits a picture of this width over height however it is turned.
raycast::Camera CameraOf(
  vtkCamera* given, const PointGrid& grid, const Orbit& orbit, double aspect);

/// The camera for a part of OpenGL's clip space, given the matrix from there to the data.
raycast::Camera CameraOf(vtkMatrix4x4* fromClip, Range x, Range y);

} // namespace cudafilters
