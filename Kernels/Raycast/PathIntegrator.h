// The path tracer's kernel. It works in the render space of the first brick.
#pragma once

#include "Raycast/Denoiser.h"
#include "Raycast/PathScene.h"
#include "Raycast/Tracking.h"

namespace cudafilters::raycast
{

/// So many consecutive samples share a ray from the eye, and the march that finds its opacity.
inline constexpr int SamplesPerEyeRay = 4;

/// Whether a condition holds for any thread of a warp, all of which must ask. It makes them wait
/// for each other, so that they take the next part of a path in step.
CF_HOST_DEVICE inline bool AnyInWarp(bool condition)
{
#ifdef __CUDA_ARCH__
  return __any_sync(~0U, condition) != 0;
#else
  return condition;
#endif
}

/// One brick, which a GPU has in its constant memory.
template <class AnyBrick>
struct SingleBrick
{
  using Brick = AnyBrick;
  static constexpr int Capacity = 1;
  static constexpr int count = 1; // NOLINT(readability-identifier-naming): as BrickList's member

  Brick bricks[1];
};

/// Traces the paths of one pixel through a SingleBrick or a BrickList of TrackedBrick.
template <class Bricks>
class PathIntegrator
{
public:
  CF_INLINE CF_KERNEL PathIntegrator(const Bricks& bricks, const PathScene& scene, int x, int y)
    : bricks_(bricks)
    , scene_(scene)
    , x_(x)
    , y_(y)
  {
  }

  /// Adds the samples from `first` to `end`. The sums do not depend on how samples are split among
  /// calls.
  CF_INLINE CF_KERNEL void AddSamples(int first, int end, PixelSums& sums) const
  {
    for (int sample = first; sample < end;)
    {
      const int group = sample / SamplesPerEyeRay;
      const int groupEnd = Min((group + 1) * SamplesPerEyeRay, end);
      const Survey survey = SurveyOf(group);
      sample = survey.opacity > 0 ? sample : groupEnd;
      // A new path begins as soon as the last has ended, so that a GPU's threads stay busy.
      Path path{ SampleSequence(0, 0) };
      for (bool isAlive = false; AnyInWarp(sample < groupEnd);)
      {
        const bool hasPath = sample < groupEnd;
        if (hasPath && !isAlive)
        {
          path = BeginPath(survey, sample);
        }
        // Rounding may have lost the only step that the survey saw.
        isAlive = Bounce(hasPath && path.collision.distance < Infinity, path, survey.opacity, sums);
        if (hasPath && !isAlive)
        {
          sums.AddRadiance(survey.opacity, path.radiance, path.firstBrightness);
          ++sample;
        }
      }
      sample = groupEnd;
    }
  }

private:
  using Brick = typename Bricks::Brick;

  /// A path with less throughput than this plays Russian roulette, and so does a shadow ray.
  static constexpr float LeastThroughput = 0.3F;
  static constexpr float LeastTransmittance = 0.1F;

  struct Collision
  {
    float distance = Infinity; ///< Infinity if there is none
    int brick = 0;
  };

  /// What a ray from the eye meets.
  struct Survey
  {
    float opacity = 0;
    float opacities[Bricks::Capacity] = {};
    float firsts[Bricks::Capacity] = {}; ///< where each brick begins to show
    int group = 0;
  };

  struct Path
  {
    SampleSequence sequence;
    RandomSequence random{};
    Float3 origin{};
    Float3 direction{};
    Collision collision{};
    Spectrum throughput{};
    Spectrum radiance{};
    float firstBrightness = 0; ///< of the first scatterer's albedo
    int bounces = 0;
  };

  CF_INLINE CF_KERNEL const Brick& BrickAt(int index) const
  {
    return bricks_.bricks[Bricks::Capacity == 1 ? 0 : index];
  }

  CF_INLINE CF_KERNEL Index PixelIndex() const
  {
    return Index{ y_ } * BrickAt(0).frame.rays.width + x_;
  }

  /// The first group takes Composite's ray. The others spread over the pixel and along a step, by
  /// the Kronecker sequence of the root of x⁴ = x + 1.
  CF_INLINE CF_KERNEL typename Brick::EyeRay EyeRayOf(int group) const
  {
    const auto fractionFor = [&](std::uint32_t stride, std::uint32_t start)
    { return FractionOf(start + stride * static_cast<std::uint32_t>(group)); };
    constexpr std::uint32_t half = 1U << 31U;
    const RayGenerator& rays = BrickAt(0).frame.rays;
    const float x = static_cast<float>(2 * x_ - rays.width) / 2 + fractionFor(0xD1B54A33U, half);
    const float y = static_cast<float>(2 * y_ - rays.height) / 2 + fractionFor(0xABC98389U, half);
    const Ray ray = rays.RayAcross(x * rays.right + y * rays.up, 0, {});
    return { ray.origin, ray.direction, BrickAt(0).ExtentOf(ray, PixelIndex()),
      fractionFor(0x8CB92BA7U, 0) + rays.JitterOf(x_, y_) };
  }

  CF_INLINE CF_KERNEL Survey SurveyOf(int group) const
  {
    Survey survey;
    survey.group = group;
    const auto eyeRay = EyeRayOf(group);
    for (int i = 0; i < bricks_.count; ++i)
    {
      const auto marched = BrickAt(i).MarchUntil(eyeRay, -Infinity, TerminationOpacity);
      survey.opacities[i] = marched.opacity;
      survey.firsts[i] = marched.first;
      survey.opacity += (1 - survey.opacity) * marched.opacity;
    }
    return survey;
  }

  /// Draws a collision of the eye's ray, given that it has one.
  CF_INLINE CF_KERNEL Path BeginPath(const Survey& survey, int sample) const
  {
    const auto eyeRay = EyeRayOf(survey.group);
    Path path{ SampleSequence(PixelIndex(), sample) };
    path.random = path.sequence.Independent();
    path.origin = eyeRay.origin;
    path.direction = eyeRay.direction;
    path.throughput = Grey(1);

    // Find the first brick in the list that collides. The later ones then may or may not.
    float goal = path.sequence.Next().u * survey.opacity;
    int leader = 0;
    float leaderGoal = goal;
    for (int i = 0; i < bricks_.count && goal >= 0; ++i)
    {
      const float opacity = survey.opacities[i];
      leader = opacity > 0 ? i : leader;
      leaderGoal = opacity > 0 ? goal : leaderGoal;
      goal = goal < opacity || opacity == 1 ? -1 : (goal - opacity) / (1 - opacity);
    }
    for (int i = Bricks::Capacity == 1 ? 0 : leader; i < bricks_.count; ++i)
    {
      const float own = i == leader ? leaderGoal : path.random.Next();
      if (i == leader || own < survey.opacities[i])
      {
        const float distance = BrickAt(i).MarchUntil(eyeRay, survey.firsts[i], own).last;
        path.collision =
          distance < path.collision.distance ? Collision{ distance, i } : path.collision;
      }
    }
    return path;
  }

  /// Scatters a path at its collision, and finds the next. Returns whether the path goes on. All
  /// threads of a warp must call it, and those that are not `isAlive` wait.
  CF_INLINE CF_KERNEL bool Bounce(bool isAlive, Path& path, float opacity, PixelSums& sums) const
  {
    Scatterer scatterer;
    UnitPoint choices{};
    if (AnyInWarp(isAlive) && isAlive)
    {
      scatterer = BrickAt(path.collision.brick)
                    .ScattererAt(path.origin, path.direction, path.collision.distance);
      if (path.bounces++ == 0)
      {
        sums.AddGuides(opacity, scatterer);
        path.firstBrightness = Brightness(scatterer.albedo);
      }
      choices = path.sequence.Next();
      scatterer.surfaceShare = choices.u < scatterer.surfaceShare ? 1 : 0;
      path.origin = path.origin + path.collision.distance * path.direction +
        scatterer.surfaceShare * scatterer.clearance * scatterer.normal;
    }
    if (AnyInWarp(isAlive) && isAlive)
    {
      AddDirectLight(path, scatterer, choices.v);
    }
    return AnyInWarp(isAlive) && isAlive && Continue(path, scatterer);
  }

  /// Sends a path on to its next collision, or to the sky. Returns whether it goes on.
  CF_INLINE CF_KERNEL bool Continue(Path& path, const Scatterer& scatterer) const
  {
    path.direction = scatterer.Sample(path.sequence.Next());
    const Scatterer::Densities densities = scatterer.DensitiesAlong(path.direction);
    const float density = densities.Sum();
    if (!(density > 0))
    {
      return false;
    }
    path.throughput =
      Tinted(path.throughput, FastDivide(1, density) * scatterer.ValueOf(densities));
    const UnitPoint fates = path.sequence.Next();
    const Spectrum& throughput = path.throughput;
    const float survival = PeakOf(throughput) / LeastThroughput;
    if (fates.v >= survival)
    {
      return false;
    }
    path.throughput = FastDivide(1, Min(survival, 1.0F)) * throughput;

    path.collision = NextCollision(path, fates.u);
    if (path.collision.distance < Infinity)
    {
      return path.bounces < scene_.maxBounces;
    }
    // Multiple importance sampling, by the balance heuristic.
    const Sky::Beam beam = scene_.sky.Along(path.direction);
    path.radiance =
      path.radiance + density / (density + beam.density) * Tinted(throughput, beam.radiance);
    return false;
  }

  CF_INLINE CF_KERNEL Collision NextCollision(Path& path, float threshold) const
  {
    Collision nearest;
    for (int i = 0; i < bricks_.count; ++i)
    {
      float transmittance = 1;
      const float distance =
        BrickAt(i).Track(path.origin, path.direction, Min(nearest.distance, scene_.reach),
          i == 0 ? threshold : path.random.Next(), transmittance, path.random);
      nearest = distance < nearest.distance ? Collision{ distance, i } : nearest;
    }
    return nearest;
  }

  /// A ray towards a light, and what it adds to the path unless it is shadowed.
  struct ShadowRay
  {
    Float3 direction;
    float length = Infinity;
    Spectrum radiance;
  };

  /// Next-event estimation: one ray to one of the lights, and one to an environment map.
  CF_INLINE CF_KERNEL void AddDirectLight(
    Path& path, const Scatterer& scatterer, float choice) const
  {
    const int sources = scene_.sky.texels.Empty() ? 1 : 2;
    CF_NO_UNROLL
    for (int source = 0; source < sources; ++source)
    {
      const UnitPoint point = path.sequence.Next();
      const ShadowRay ray = source == 0 ? RayToLight(path.origin, scatterer, choice, point)
                                        : RayToSky(scatterer, point);
      if (Brightness(ray.radiance) > 0)
      {
        path.radiance =
          path.radiance + TransmittanceOf(path, ray) * Tinted(path.throughput, ray.radiance);
      }
    }
  }

  /// Chooses a light by about what it would add, and then a direction on it.
  CF_INLINE CF_KERNEL ShadowRay RayToLight(
    Float3 origin, const Scatterer& scatterer, float choice, UnitPoint point) const
  {
    constexpr float leastDensity = 0.02F; // a light's rim may shine where its middle does not
    ShadowRay ray;
    float total = 0;
    for (const PointLight& light : scene_.lights)
    {
      Float3 incident;
      const Spectrum irradiance = PiF * light.AttenuationAt(origin, incident) * light.diffuse;
      const float weight = scene_.lights.Size() == 1 ? Brightness(irradiance)
                                                     : Brightness(irradiance) *
          (scatterer.DensitiesAlong(-1.0F * incident).Sum() + leastDensity);
      if (weight > 0 && std::isfinite(weight))
      {
        // Reservoir sampling, which uses one number again and again.
        total += weight;
        const float chance = weight / total;
        const bool isChosen = choice < chance || chance == 1;
        choice = isChosen ? choice / chance : (choice - chance) / (1 - chance);
        if (isChosen)
        {
          ray = { -1.0F * incident, light.isPositional ? Length(light.position - origin) : Infinity,
            FastDivide(1, weight) * irradiance };
        }
      }
    }
    if (total > 0)
    {
      ray.direction = DirectionInCone(ray.direction, scene_.cosLightRadius, point);
      ray.radiance =
        total * Tinted(ray.radiance, scatterer.ValueOf(scatterer.DensitiesAlong(ray.direction)));
    }
    return ray;
  }

  CF_INLINE CF_KERNEL ShadowRay RayToSky(const Scatterer& scatterer, UnitPoint point) const
  {
    const Sky::Beam beam = scene_.sky.Sample(point);
    const Scatterer::Densities densities = scatterer.DensitiesAlong(beam.direction);
    return { beam.direction, Infinity,
      1 / (beam.density + densities.Sum()) * Tinted(beam.radiance, scatterer.ValueOf(densities)) };
  }

  CF_INLINE CF_KERNEL float TransmittanceOf(Path& path, const ShadowRay& ray) const
  {
    const float threshold = LeastTransmittance * path.random.Next();
    float transmittance = 1;
    for (int i = 0; i < bricks_.count && transmittance > threshold; ++i)
    {
      BrickAt(i).Track(path.origin, ray.direction, Min(ray.length, scene_.reach), threshold,
        transmittance, path.random);
    }
    return transmittance > threshold ? Max(transmittance, LeastTransmittance) : 0;
  }

  const Bricks& bricks_;
  const PathScene& scene_;
  int x_;
  int y_;
};

/// Adds the samples from `first` to `end` to the sums of some pixels. Sample 0 starts them afresh.
template <class Exec, class Bricks>
void TracePaths(Exec& executor, const Bricks& bricks, const PathScene& scene, int first, int end,
  Span<PixelSums> sums, int width, double readsPerPixel, PixelRectangle pixels)
{
  constexpr int maxRegisters = Bricks::Capacity == 1 ? 80 : 128;
  ParallelFor<maxRegisters>(
    executor, "Trace paths", pixels.size,
    [=] CF_KERNEL(Int3 inRectangle)
    {
      const Int3 at = pixels.corner + inRectangle;
      PixelSums& own = sums[Index{ at.y } * width + at.x];
      if (first == 0)
      {
        own = {};
      }
      PathIntegrator<Bricks>(bricks, scene, at.x, at.y).AddSamples(first, end, own);
    },
    RayBlockShape(readsPerPixel));
}

} // namespace cudafilters::raycast
