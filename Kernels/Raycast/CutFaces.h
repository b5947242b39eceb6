// Where the volume ends or is cut, solid material has a surface that its gradient does not show.
#pragma once

#include "Raycast/March.h"

namespace cudafilters::raycast
{

/// A surface is taken to be this many voxels thick.
inline constexpr float SurfaceVoxels = 1.5F;

/// A brick's frame, and its first voxel.
struct BrickPlace
{
  const Frame& frame;
  Int3 corner;
};

/// The outward normal of the volume's face or the cut through which the ray has just entered, if
/// its point t lies within a surface's depth of one. Otherwise it is zero.
CF_INLINE CF_HOST_DEVICE Float3 CutFaceAt(const BrickPlace& brick, const Ray& ray, float t)
{
  const Frame& frame = brick.frame;
  Float3 face;
  float nearest = SurfaceVoxels;
  const auto consider = [&](Float3 outward, float voxels)
  {
    if (voxels < nearest && Dot(outward, ray.direction) < 0)
    {
      face = outward;
      nearest = voxels;
    }
  };
  const Float3 at = ray.At(t) + brick.corner.As<float>();
  const Float3 below = at - frame.bounds.low;
  const Float3 above = frame.bounds.high - at;
  if (frame.halfSpaces.Empty() && frame.cutAway.Empty() && frame.regions.kept == AllRegions &&
    Min(Min(Min(below.x, above.x), Min(below.y, above.y)), Min(below.z, above.z)) >= nearest)
  {
    return face;
  }
  const Matrix3<float> inward = Transposed(frame.rays.toVoxels);
  CF_UNROLL
  for (int axis = 0; axis < 3; ++axis)
  {
    consider(-1.0F * inward[axis], below[axis]);
    consider(inward[axis], above[axis]);
  }
  const Float3 point = ray.origin + t * ray.direction;
  const auto voxelsInside = [&](const HalfSpace& half)
  { return (Dot(half.normal, point) - half.offset) * Length(frame.rays.toVoxels * half.normal); };
  for (const HalfSpace& half : frame.halfSpaces)
  {
    consider(-1.0F * half.normal, voxelsInside(half));
  }
  const int croppingPlanes = frame.regions.kept == AllRegions ? 0 : 6;
  CF_NO_UNROLL
  for (int plane = 0; plane < croppingPlanes; ++plane)
  {
    constexpr float beyond = 0.01F; // in steps
    const Float3 axis = Matrix3<float>()[plane / 2];
    const float ahead =
      Dot(axis, (plane % 2 == 0 ? frame.regions.low : frame.regions.high) - point);
    const Float3 outward = std::copysign(1.0F, ahead) * axis;
    if (CroppingSegmentFrom(
          frame.regions, { point, outward, {}, {}, 1, 0 }, std::abs(ahead) + beyond)
          .isEmpty)
    {
      consider(outward, std::abs(ahead) * Length(frame.rays.toVoxels * axis));
    }
  }
  // Outside the wedge, the plane that is farthest behind the point is the wedge's nearest face.
  Float3 wedgeFace;
  float fromWedge = -Infinity;
  for (const HalfSpace& half : frame.cutAway)
  {
    wedgeFace = voxelsInside(half) > fromWedge ? -1.0F * half.normal : wedgeFace;
    fromWedge = Max(fromWedge, voxelsInside(half));
  }
  consider(wedgeFace, fromWedge);
  return nearest < SurfaceVoxels ? FastRsqrt(Dot(face, face)) * face : face;
}

} // namespace cudafilters::raycast
