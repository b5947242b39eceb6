#include "Private/VolumeCamera.h"

#include "Core/Error.h"

#include <vtkCamera.h>

#include <cmath>

namespace cudafilters
{
namespace
{

constexpr double RadiansPerDegree = Pi / 180;

/// vtkCamera's own bound.
constexpr double WidestViewAngle = 179;

Double3 VectorAt(const double* xyz)
{
  return { xyz[0], xyz[1], xyz[2] };
}

/// Rodrigues' formula, about a unit axis.
Double3 Rotated(Double3 vector, Double3 axis, double degrees)
{
  const double cosine = std::cos(degrees * RadiansPerDegree);
  return cosine * vector + std::sin(degrees * RadiansPerDegree) * Cross(axis, vector) +
    (1 - cosine) * Dot(axis, vector) * axis;
}

raycast::Camera Fitted(const PointGrid& grid, double aspect)
{
  const Double3 diagonal = grid.Axes() * (grid.size - Int3{ 1, 1, 1 }).As<double>();
  raycast::Camera camera;
  const double halfAngle =
    std::atan(std::tan(camera.viewAngle / 2 * RadiansPerDegree) * Min(aspect, 1.0));
  camera.focalPoint = grid.first + 0.5 * diagonal;
  camera.position = camera.focalPoint + Double3{ 0, 0, Length(diagonal) / 2 / std::sin(halfAngle) };
  return camera;
}

raycast::Camera Copied(vtkCamera* camera, double aspect)
{
  double viewAngle = camera->GetViewAngle();
  if (camera->GetUseHorizontalViewAngle())
  {
    viewAngle =
      2 * std::atan(std::tan(viewAngle / 2 * RadiansPerDegree) / aspect) / RadiansPerDegree;
  }
  return { VectorAt(camera->GetPosition()), VectorAt(camera->GetFocalPoint()),
    VectorAt(camera->GetViewUp()), camera->GetParallelProjection() != 0, viewAngle,
    camera->GetParallelScale() };
}

} // namespace

raycast::Camera CameraOf(vtkCamera* given, const PointGrid& grid, const Orbit& orbit, double aspect)
{
  Require(std::isfinite(orbit.azimuth) && std::isfinite(orbit.elevation), "Azimuth is ",
    orbit.azimuth, " and Elevation is ", orbit.elevation, ". Set both to finite angles.");
  Require(std::isfinite(orbit.zoom) && orbit.zoom > 0, "Zoom is ", orbit.zoom,
    ". Set it to a positive number.");

  raycast::Camera camera = given ? Copied(given, aspect) : Fitted(grid, aspect);
  const Double3 up = Normalized(camera.viewUp);
  const Double3 back = Rotated(camera.position - camera.focalPoint, up, orbit.azimuth);
  // The view-up vector turns too, so that the view can pass over a pole.
  const Double3 left = Normalized(Cross(back, up));
  camera.position = camera.focalPoint + Rotated(back, left, orbit.elevation);
  camera.viewUp = Rotated(up, left, orbit.elevation);
  camera.viewAngle = Min(camera.viewAngle / orbit.zoom, WidestViewAngle);
  camera.parallelScale /= orbit.zoom;
  return camera;
}

} // namespace cudafilters
