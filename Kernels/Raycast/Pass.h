// A pass renders one brick into the picture. This file also has the kernel that does so ray by ray.
#pragma once

#include "Raycast/March.h"
#include "Raycast/Raycast.h"

namespace cudafilters::raycast
{

struct alignas(4) Pixel
{
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  std::uint8_t a;
};

/// A Picture's arrays on the backend.
struct Film
{
  Span<Pixel> pixels;
  Span<float> depths;
  bool isPremultiplied = true;
  Color background;

  /// Converts a ray's premultiplied colour to bytes, over the background if there is one.
  CF_HOST_DEVICE Pixel ToPixel(Color color) const
  {
    const float behind = (1 - color.a) * background.a;
    const float alpha = color.a + behind;
    const auto channel = [&](float front, float back)
    {
      const float straight = alpha > 0 ? (front + behind * back) / alpha : back;
      return RoundTo<std::uint8_t>(255 * (isPremultiplied ? front : straight));
    };
    return { channel(color.r, background.r), channel(color.g, background.g),
      channel(color.b, background.b), RoundTo<std::uint8_t>(255 * alpha) };
  }
};

/// The kernel parameters for one brick. Each ray continues from the state in which the bricks in
/// front have left it.
template <class Integrator>
struct Pass
{
  using State = typename Integrator::State;

  Frame frame;
  Integrator integrator;
  Int3 corner; ///< the brick's first voxel
  Box box;     ///< the part to render, in the brick's voxel coordinates
  DistanceMap distanceMap;
  DepthLimits depths;
  const State* stateIn; ///< each ray's state so far; null in the first brick
  State* stateOut;      ///< null in the last brick, which writes to the film instead
  Film film;

  CF_HOST_DEVICE Index PixelAt(int x, int y) const { return Index{ y } * frame.rays.width + x; }

  CF_HOST_DEVICE Ray RayThrough(int x, int y) const { return frame.rays.RayThrough(x, y, corner); }

  CF_HOST_DEVICE State Begin(Index pixel) const { return stateIn ? stateIn[pixel] : State{}; }

  /// The interval of a pixel's ray to render, before any cropping by regions.
  CF_HOST_DEVICE Interval IntervalOf(const Ray& ray, Index pixel) const
  {
    const RayGenerator& rays = frame.rays;
    const float near = depths.near.Empty() ? rays.near : rays.EyeDepth(depths.near[pixel]);
    const float far = depths.far.Empty() ? rays.far : rays.EyeDepth(depths.far[pixel]);
    Interval interval =
      Clip({ rays.ParameterAtDepth(ray, near), rays.ParameterAtDepth(ray, far) }, frame, ray, box);
    if (frame.blend == Blend::Slice)
    {
      interval = CrossingOf(frame.slice, ray, interval);
    }
    // Beyond 2²³, float cannot resolve a step. Only a ray that rounding has spoilt gets that far.
    constexpr float maxT = 1 << 23;
    return interval.from > -maxT && interval.to < maxT ? interval : Interval{ 0, 0 };
  }

  /// Saves a ray's state for the next brick, or after the last brick writes its pixel.
  CF_HOST_DEVICE void End(const Ray& ray, Index pixel, const State& state) const
  {
    if (stateOut)
    {
      stateOut[pixel] = state;
      return;
    }
    const RayResult result = Integrator::Finish(frame, state);
    film.pixels[pixel] = film.ToPixel(result.color);
    if (!film.depths.Empty())
    {
      film.depths[pixel] = frame.step * frame.rays.DistanceTo(ray, result.depth);
    }
  }
};

/// A rectangle of the picture, in pixels. Its size is 1 along z.
struct PixelRectangle
{
  Int3 corner;
  Int3 size;
};

/// The block shape of CastRays. A warp covers 8 × 4 pixels, whose rays share texels and end at
/// about the same depth. A CPU thread takes few enough rays at a time to notice an abort soon.
inline BlockShape RayBlockShape(double readsPerRay)
{
  constexpr double readsPerTask = 4e6;
  return { 8, 16, static_cast<int>(Clamp<double>(readsPerTask / readsPerRay, 1, CpuGrain)) };
}

/// Renders a pass with one thread for each ray.
template <class Exec, class Integrator>
void CastRays(Exec& executor, const Pass<Integrator>& pass, PixelRectangle pixels)
{
  ParallelFor<Integrator::MaxRegisters>(
    executor, "Cast rays", pixels.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = pass.PixelAt(pixels.corner.x + at.x, pixels.corner.y + at.y);
      const Ray ray = pass.RayThrough(pixels.corner.x + at.x, pixels.corner.y + at.y);
      const Interval interval = pass.IntervalOf(ray, pixel);
      auto state = pass.Begin(pixel);
      for (float t = interval.from; t < interval.to;)
      {
        const RaySegment region = CroppingSegmentFrom(pass.frame.regions, ray, t);
        if (!region.isEmpty)
        {
          March(pass.frame, pass.distanceMap, pass.integrator, ray,
            { t, Min(region.tExit, interval.to) }, state);
        }
        t = region.tExit;
      }
      pass.End(ray, pixel, state);
    },
    RayBlockShape(pass.frame.readsPerRay));
}

} // namespace cudafilters::raycast
