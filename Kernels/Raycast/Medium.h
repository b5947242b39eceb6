// A brick as a medium that scatters light. Its colour is the albedo, and its opacity gives the
// extinction. The frame must have no Phong shading.
#pragma once

#include "Raycast/CutFaces.h"
#include "Raycast/LabelSampling.h"
#include "Raycast/Optics.h"
#include "Raycast/Pass.h"

namespace cudafilters::raycast
{

/// `Case` is General, or OneChannel for a layer that FastCompositeIntegrator could draw and that
/// has no gradient opacity.
template <class Sampler, SamplingCase Case>
struct Medium
{
  static constexpr bool IsPlain = Case == SamplingCase::OneChannel;

  CompositeIntegrator<Sampler, Case> channels;
  Optics optics;

  /// The straight colour and the opacity of a whole step around the ray's point t.
  CF_INLINE CF_KERNEL Color ColorAt(const Frame& frame, const Ray& ray, float t) const
  {
    if constexpr (IsPlain)
    {
      return frame.classifiers[0](SamplerOf(0)(ray.At(t)));
    }
    else
    {
      return GeneralColorAt(frame, ray.At(t), ray.voxelDirection);
    }
  }

  /// What scatters at the ray's point t, which has `color`. It is in the brick's render space.
  CF_INLINE CF_KERNEL Scatterer ScattererAt(
    const BrickPlace& brick, const Ray& ray, float t, Color color) const
  {
    const Frame& frame = brick.frame;
    Scatterer scatterer{ { color.r, color.g, color.b }, ray.direction, {}, 0, 0, optics.lobes };
    const float solidity = optics.solidity(color.a);
    const Float3 gradient = GradientAt(frame, ray.At(t));
    const float squared = Dot(gradient, gradient);
    bool hasNormal = squared >= std::numeric_limits<float>::min();
    if (hasNormal)
    {
      const Float3 uphill = FastRsqrt(squared) * gradient;
      scatterer.normal = (Dot(uphill, ray.direction) > 0 ? -1.0F : 1.0F) * uphill;
      const auto [front, back] = OpacitiesBeside(frame, ray.At(t), scatterer.normal, gradient);
      scatterer.surfaceShare =
        optics.surfaceByContrast(Max(std::abs(front - color.a), std::abs(back - color.a)));
      if (front > back && optics.solidity(front) == 1) // the ray grazes the far side of a crest
      {
        scatterer.normal = -1.0F * scatterer.normal;
      }
    }
    if (solidity > 0)
    {
      const bool isOnWall = std::isnan(squared) ||
        (scatterer.surfaceShare < 1 &&
          IsBlank(frame, ray.At(t - SurfaceDepthAlong(frame, ray.direction))));
      const Float3 face = isOnWall ? WallAt(frame, ray.At(t)) : CutFaceAt(brick, ray, t);
      if (Dot(face, face) > 0)
      {
        hasNormal = true;
        scatterer.normal = face;
        scatterer.surfaceShare = Max(scatterer.surfaceShare, solidity);
      }
    }
    if (hasNormal)
    {
      scatterer.clearance = SurfaceDepthAlong(frame, scatterer.normal);
      scatterer.surfaceShare = optics.Blended(scatterer.surfaceShare);
    }
    return scatterer;
  }

private:
  struct Opacities
  {
    float front;
    float back;
  };

  CF_HOST_DEVICE const Sampler& SamplerOf(int channel) const
  {
    return channels.samplers.channels[channel];
  }

  /// SurfaceVoxels in steps, along a unit normal.
  CF_HOST_DEVICE static float SurfaceDepthAlong(const Frame& frame, Float3 normal)
  {
    const Float3 voxels = frame.rays.toVoxels * normal;
    return SurfaceVoxels * FastRsqrt(Dot(voxels, voxels));
  }

  CF_NOINLINE CF_KERNEL Color GeneralColorAt(const Frame& frame, Float3 at, Float3 stride) const
  {
    const Ray ray{ {}, {}, at, stride, 1, 0 };
    if (frame.channelMode == ChannelMode::Labels)
    {
      return LabelColorAt(frame, SamplerOf(0), ray, 0, SamplerOf(0)(at));
    }
    const Color sum = channels.ColorOf(frame, ray, { -0.5F, 0.5F });
    const auto straight = [&](float part) { return sum.a > 0 ? Min(part / sum.a, 1.0F) : 0; };
    return { straight(sum.r), straight(sum.g), straight(sum.b), sum.a };
  }

  /// The gradient, in render space, of whatever gives most of the opacity.
  CF_INLINE CF_KERNEL Float3 GradientAt(const Frame& frame, Float3 at) const
  {
    if constexpr (IsPlain)
    {
      return GradientOf(SamplerOf(0), frame.rays, at);
    }
    if (frame.channelMode == ChannelMode::Labels)
    {
      const LabelCell cell(frame, SamplerOf(0), at);
      return Transposed(frame.rays.toVoxels) * cell.BorderOf(cell.Winner()).gradient;
    }
    int densest = frame.mainChannel;
    float most = 0;
    for (int c = 0; c < frame.channels && frame.channels > 1; ++c)
    {
      const Classifier& classifier = frame.classifiers[c];
      const float opacity =
        frame.GivesOpacity(c) ? classifier.weight * classifier(SamplerOf(c)(at)).a : 0;
      densest = opacity > most ? c : densest;
      most = Max(most, opacity);
    }
    return GradientOf(SamplerOf(densest), frame.rays, at);
  }

  /// The opacities one surface's depth to either side of a point. `normal` is parallel to
  /// `gradient`, and points to the front.
  CF_INLINE CF_KERNEL Opacities OpacitiesBeside(
    const Frame& frame, Float3 at, Float3 normal, [[maybe_unused]] Float3 gradient) const
  {
    const float depth = SurfaceDepthAlong(frame, normal);
    if constexpr (IsPlain)
    {
      const float sample = SamplerOf(0)(at);
      const float rise = 0.5F * depth * Dot(gradient, normal);
      const LookupTable<Color>& colors = frame.classifiers[0].colors;
      return { colors(sample + rise).a, colors(sample - rise).a };
    }
    else
    {
      const Float3 stride = frame.rays.toVoxels * normal;
      return { GeneralColorAt(frame, at + depth * stride, {}).a,
        GeneralColorAt(frame, at - depth * stride, {}).a };
    }
  }

  CF_INLINE CF_KERNEL bool IsBlank(const Frame& frame, Float3 at) const
  {
    return std::isnan(SamplerOf(IsPlain ? 0 : frame.mainChannel)(at));
  }

  /// The unit normal that points to the blank samples around a point, as on a mesh's wall. There
  /// the gradient is NaN. It is zero if they lie evenly all round.
  CF_INLINE CF_KERNEL Float3 WallAt(const Frame& frame, Float3 at) const
  {
    constexpr int side = 5; // wide enough to smooth the voxels' steps
    Float3 sum;
    CF_NO_UNROLL
    for (int i = 0; i < side * side * side; ++i)
    {
      const Float3 offset =
        Int3{ i % side - side / 2, i / side % side - side / 2, i / (side * side) - side / 2 }
          .As<float>();
      if (Dot(offset, offset) <= side + 1 && IsBlank(frame, at + offset))
      {
        sum = sum + offset;
      }
    }
    return Normalized(Transposed(frame.rays.toVoxels) * sum);
  }
};

/// A brick's medium, for rays in a space that all bricks share.
template <class Sampler, SamplingCase Case>
struct MediumBrick : BrickView
{
  Medium<Sampler, Case> medium;
  Affine<float> fromShared; ///< to the brick's render space

  /// A ray in the brick's render space.
  struct OwnRay : Ray
  {
    float stepsPerUnit; ///< for a unit of length along the shared ray
  };

  /// `direction` is a unit vector.
  CF_INLINE CF_HOST_DEVICE OwnRay RayFrom(Float3 origin, Float3 direction) const
  {
    const Float3 along = fromShared.linear * direction;
    const float inverse = FastRsqrt(Dot(along, along));
    OwnRay ray{ { fromShared(origin), inverse * along, {}, {}, 1, 0 }, FastDivide(1, inverse) };
    ray.voxelOrigin =
      frame.rays.centreInVoxels - corner.template As<float>() + frame.rays.toVoxels * ray.origin;
    ray.voxelDirection = frame.rays.toVoxels * ray.direction;
    return ray;
  }
};

} // namespace cudafilters::raycast
