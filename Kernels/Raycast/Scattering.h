// How one point of a medium scatters light: as a cloud, as a surface, or as a mixture of both.
// Directions are unit vectors that follow the path from the eye.
#pragma once

#include "Raycast/FastMath.h"
#include "Raycast/SampleSequence.h"

namespace cudafilters::raycast
{

inline constexpr float PiF = static_cast<float>(Pi);

/// A factor on red, green and blue, or their radiance.
using Spectrum = Float3;

CF_HOST_DEVICE inline Spectrum Tinted(Spectrum a, Spectrum b)
{
  return { a.x * b.x, a.y * b.y, a.z * b.z };
}

CF_HOST_DEVICE inline Spectrum Grey(float level)
{
  return { level, level, level };
}

CF_HOST_DEVICE inline float Brightness(Spectrum spectrum)
{
  return (spectrum.x + spectrum.y + spectrum.z) * (1.0F / 3);
}

CF_HOST_DEVICE inline float PeakOf(Spectrum spectrum)
{
  return Max(Max(spectrum.x, spectrum.y), spectrum.z);
}

/// The direction with this cosine to a unit axis, and turned about it by a fraction of a circle.
/// The basis is that of Duff et al., Building an Orthonormal Basis, Revisited, 2017.
CF_HOST_DEVICE inline Float3 DirectionAbout(Float3 axis, float cosine, float turn)
{
  const Float3 across = std::sqrt(Max(1 - cosine * cosine, 0.0F)) * FastCirclePoint(2 * PiF * turn);
  const float sign = std::copysign(1.0F, axis.z);
  const float a = FastDivide(-1, sign + axis.z);
  const float b = axis.x * axis.y * a;
  return across.x * Float3{ 1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x } +
    across.y * Float3{ b, sign + axis.y * axis.y * a, -axis.y } + cosine * axis;
}

/// Maps the unit square evenly onto the directions in a cone about a unit axis.
CF_HOST_DEVICE inline Float3 DirectionInCone(Float3 axis, float cosHalfAngle, UnitPoint point)
{
  return DirectionAbout(axis, 1 - point.u * (1 - cosHalfAngle), point.v);
}

/// The phase function of Henyey and Greenstein, for a turn with this cosine.
CF_HOST_DEVICE inline float HenyeyGreenstein(float g, float cosine)
{
  const float inverseRoot = FastRsqrt(1 + g * g - 2 * g * cosine);
  return (1 - g * g) * inverseRoot * inverseRoot * inverseRoot * (1 / (4 * PiF));
}

/// The inverse of HenyeyGreenstein's distribution of cosines, in a form that holds at g = 0 too.
CF_HOST_DEVICE inline float HenyeyGreensteinCosine(float g, float u)
{
  const float even = 2 * u - 1;
  const float root = 1 + g * even;
  const float turned = FastDivide(even + g, root);
  return Clamp(turned + 0.5F * g * (1 - turned * turned), -1.0F, 1.0F);
}

/// The shapes of a material's lobes.
struct Lobes
{
  float anisotropy = 0; ///< the cloud's g
  float gloss = 0;      ///< the share of a surface's light that goes into its white highlight
  float exponent = 1;   ///< that of the highlight's Phong lobe
};

/// Each lobe integrates to 1, so a white scatterer loses no light.
struct Scatterer
{
  Spectrum albedo;
  Float3 arrival; ///< the path's direction before it scatters
  Float3 normal;
  float surfaceShare = 0;
  float clearance = 0; ///< how far along the normal a path must start to be free of the surface
  Lobes lobes;

  /// The densities over directions with which the light leaves, by lobe.
  struct Densities
  {
    float cloud;
    float diffuse;
    float glossy;

    CF_HOST_DEVICE float Sum() const { return cloud + diffuse + glossy; }
  };

  CF_INLINE CF_HOST_DEVICE Densities DensitiesAlong(Float3 departure) const
  {
    const float toMirror = Dot(Mirrored(), departure);
    const float highlight = toMirror > 0 && lobes.gloss > 0
      ? (lobes.exponent + 1) * (0.5F / PiF) * FastPow(Min(toMirror, 1.0F), lobes.exponent)
      : 0;
    return { (1 - surfaceShare) * HenyeyGreenstein(lobes.anisotropy, Dot(arrival, departure)),
      surfaceShare * (1 - lobes.gloss) * Max(Dot(normal, departure), 0.0F) * (1 / PiF),
      surfaceShare * lobes.gloss * highlight };
  }

  /// The scattering function, which for a surface includes the cosine.
  CF_HOST_DEVICE Spectrum ValueOf(Densities densities) const
  {
    return (densities.cloud + densities.diffuse) * albedo + Grey(densities.glossy);
  }

  /// Draws a direction by the sum of the densities. `surfaceShare` must be 0 or 1.
  CF_INLINE CF_HOST_DEVICE Float3 Sample(UnitPoint point) const
  {
    Float3 axis = arrival;
    float cosine = 0;
    if (surfaceShare == 0)
    {
      cosine = HenyeyGreensteinCosine(lobes.anisotropy, point.u);
    }
    else if (point.u < lobes.gloss)
    {
      axis = Mirrored();
      cosine = FastPow(1 - FastDivide(point.u, lobes.gloss), FastDivide(1, lobes.exponent + 1));
    }
    else
    {
      axis = normal;
      cosine = std::sqrt(FastDivide(1 - point.u, 1 - lobes.gloss));
    }
    return DirectionAbout(axis, cosine, point.v);
  }

private:
  CF_HOST_DEVICE Float3 Mirrored() const
  {
    return arrival - 2 * Min(Dot(arrival, normal), 0.0F) * normal;
  }
};

} // namespace cudafilters::raycast
