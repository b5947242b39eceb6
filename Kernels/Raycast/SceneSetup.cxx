#include "Raycast/SceneSetup.h"

#include <cmath>

namespace cudafilters::raycast
{
namespace
{

/// vtkCamera clamps its view angle to this many degrees.
constexpr double MaxViewAngle = 179;

/// The sine of the least angle between the view-up vector and the line of sight.
constexpr double MinUpSine = 1e-9;

/// Rotates a vector about a unit axis, by Rodrigues' formula.
Double3 Rotated(Double3 vector, Double3 axis, double degrees)
{
  const double cosine = std::cos(degrees * RadiansPerDegree);
  return cosine * vector + std::sin(degrees * RadiansPerDegree) * Cross(axis, vector) +
    (1 - cosine) * Dot(axis, vector) * axis;
}

struct Sphere
{
  Double3 centre;
  double radius;
};

/// A sphere around all the grids, whatever their order.
Sphere SphereAround(const std::vector<PointGrid>& grids)
{
  std::vector<Sphere> spheres;
  Double3 low{ HUGE_VAL, HUGE_VAL, HUGE_VAL };
  Double3 high = -1.0 * low;
  for (const PointGrid& grid : grids)
  {
    const Double3 diagonal = grid.Axes() * (grid.size - Int3{ 1, 1, 1 }).As<double>();
    const Sphere& own =
      spheres.emplace_back(Sphere{ grid.first + 0.5 * diagonal, Length(diagonal) / 2 });
    for (int axis = 0; axis < 3; ++axis)
    {
      low[axis] = Min(low[axis], own.centre[axis] - own.radius);
      high[axis] = Max(high[axis], own.centre[axis] + own.radius);
    }
  }
  Sphere all{ spheres.size() == 1 ? spheres[0].centre : 0.5 * (low + high), 0 };
  for (const Sphere& own : spheres)
  {
    all.radius = Max(all.radius, Length(own.centre - all.centre) + own.radius);
  }
  return all;
}

/// The direction that points up, and the one from which the camera looks at first.
std::pair<Double3, Double3> UpAndFrontOf(const Settings& settings)
{
  const int axis = static_cast<int>(settings.up) / 2;
  Double3 up;
  up[axis] = static_cast<int>(settings.up) % 2 == 0 ? 1 : -1;
  return { up, axis == 0 ? Double3{ 0, 0, 1 } : Cross(Double3{ 1, 0, 0 }, up) };
}

CameraPose PoseThatFits(const Settings& settings, const Sphere& sphere, double aspect)
{
  CameraPose camera;
  const double halfAngle =
    std::atan(std::tan(camera.viewAngle / 2 * RadiansPerDegree) * Min(aspect, 1.0));
  camera.focalPoint = sphere.centre;
  const auto [up, towardsEye] = UpAndFrontOf(settings);
  camera.viewUp = up;
  const double radius = sphere.radius;
  camera.position = camera.focalPoint + radius / std::sin(halfAngle) * towardsEye;
  camera.parallel = settings.projection == Projection::Parallel;
  camera.parallelScale = radius / Min(aspect, 1.0);
  return camera;
}

Camera CameraOf(const CameraPose& pose, double aspect)
{
  const Double3 forward = Normalized(pose.focalPoint - pose.position);
  const Double3 side = Cross(forward, Normalized(pose.viewUp));
  Require(IsFinite(side) && Length(side) > MinUpSine,
    "The camera has no orientation. Give it a finite position apart from its focal point, and a "
    "view-up vector that is not along the line between them.");
  const double halfHeight =
    pose.parallel ? pose.parallelScale : std::tan(pose.viewAngle / 2 * RadiansPerDegree);
  Require(std::isfinite(halfHeight) && halfHeight > 0,
    "The camera sees nothing. Give it a positive view angle or parallel scale.");
  const Double3 right = aspect * halfHeight * Normalized(side);
  const Double3 up = halfHeight * Cross(Normalized(side), forward);
  const Double3 shift = pose.windowCentre.x * right + pose.windowCentre.y * up;
  return { pose.parallel ? pose.position + shift : pose.position,
    pose.parallel ? forward : forward + shift, right, up, pose.parallel };
}

} // namespace

void RequirePictureSize(int width, int height)
{
  Require(IsPictureSize(width, height), "ImageSize is ", width, " x ", height,
    ". Set both between 1 and ", MaxPictureSide, '.');
}

void RequireVolume(const PointGrid& grid)
{
  const Int3 size = grid.size;
  Require(Min(Min(size.x, size.y), size.z) > 1, "The image has ", size.x, " x ", size.y, " x ",
    size.z, " points, so it is flat. Ray casting needs a 3D volume.");
}

VolumeGeometry VolumeGeometryOf(const PointGrid& grid, bool onCells)
{
  RequireVolume(grid);
  const Double3 firstVoxel = onCells ? Double3{ 0.5, 0.5, 0.5 } : Double3{};
  return { grid.first + grid.Axes() * firstVoxel, grid.Axes(), onCells };
}

void AimCamera(const Settings& settings, const std::optional<CameraPose>& start,
  const std::vector<PointGrid>& grids, Scene& scene)
{
  RequireInRange(settings, { "Azimuth", "Elevation", "Zoom" });
  if (grids.size() > 1)
  {
    scene.sliceCentre = SphereAround({ grids[0] }).centre;
  }
  const double aspect = static_cast<double>(scene.width) / scene.height;
  CameraPose camera = start ? *start : PoseThatFits(settings, SphereAround(grids), aspect);
  const Double3 up = Normalized(camera.viewUp);
  const Double3 back = Rotated(camera.position - camera.focalPoint, up, settings.azimuth);
  // The view-up vector turns too, so that the view can pass over a pole.
  const Double3 left = Normalized(Cross(back, up));
  camera.position = camera.focalPoint + Rotated(back, left, settings.elevation);
  camera.viewUp = Rotated(up, left, settings.elevation);
  camera.viewAngle = Min(camera.viewAngle / settings.zoom, MaxViewAngle);
  camera.parallelScale /= settings.zoom;
  scene.camera = CameraOf(camera, aspect);
  scene.lighting.eye = scene.camera.eye;
  const auto [zenith, front] = UpAndFrontOf(settings);
  scene.environment.up = zenith;
  scene.environment.middle = Cross(zenith, front);
}

} // namespace cudafilters::raycast
