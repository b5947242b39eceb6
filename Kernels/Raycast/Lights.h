// Phong lighting, in render space.
#pragma once

#include "Raycast/FastMath.h"
#include "Raycast/Scene.h"

#include <limits>

namespace cudafilters::raycast
{

/// The kind of lighting that a kernel is compiled for. `Any` handles every kind, but more slowly.
enum class Shading
{
  None,
  Headlight,
  Directional,
  Any ///< also handles point lights and gradient opacity
};

/// A point or spot light, or a directional light beyond the first MaxDirectionalLights.
struct PointLight
{
  Float3 direction; ///< a unit vector
  Float3 diffuse;
  Float3 specular;
  bool isPositional = false;
  Float3 position;
  Float3 attenuation;
  float cosConeAngle = -2; ///< the cosine of a spot light's half angle; below −1 without a cone
  float exponent = 0;

  /// The fraction of the light that reaches a point. `incident` is set to the unit direction in
  /// which the light travels there.
  CF_HOST_DEVICE float AttenuationAt(Float3 point, Float3& incident) const
  {
    incident = direction;
    if (!isPositional)
    {
      return 1;
    }
    const float squared = Dot(point - position, point - position);
    incident = FastRsqrt(squared) * (point - position);
    const float falloff =
      FastDivide(1, Dot(attenuation, { 1, squared * FastRsqrt(squared), squared }));
    const float cosine = Dot(incident, direction);
    if (cosConeAngle < -1)
    {
      return falloff;
    }
    return cosine > cosConeAngle ? falloff * FastPow(cosine, exponent) : 0;
  }
};

/// The most directional lights that are kept in the kernel's parameters, which a GPU reads from its
/// fast constant memory. A vtkLightKit has five.
inline constexpr int MaxDirectionalLights = 5;

struct DirectionalLight
{
  Float3 direction;
  Float3 diffuse;
  Float3 specular;
};

struct Lights
{
  Float3 eye;
  bool isHeadlight = true;
  Float3 headlight;
  Float3 ambient;
  bool twoSided = true;
  int directionalCount = 0;
  DirectionalLight directionals[MaxDirectionalLights];
  Span<const PointLight> pointLights; ///< all the lights that are not in `directionals`

  /// Lights a colour by the Phong model, with a normal that points down the gradient. A gradient
  /// that is zero or NaN gets ambient light alone.
  template <Shading Kind>
  CF_INLINE CF_HOST_DEVICE Color Shade(
    const Material& material, Color color, Float3 gradient, Float3 point) const
  {
    const bool usesHeadlight = Kind == Shading::Headlight || (Kind == Shading::Any && isHeadlight);
    // The modulated light is multiplied by the sample's colour, and the additive light is not.
    Float3 modulated = (usesHeadlight ? material.ambient : 0) * Float3{ 1, 1, 1 };
    Float3 additive = usesHeadlight ? Float3{} : material.ambient * ambient;
    float squared = Dot(gradient, gradient);
    const auto add = [&](float falloff, float nDotL, float rDotV, Float3 diffuse, Float3 specular)
    {
      nDotL = twoSided ? std::abs(nDotL) : nDotL;
      if (nDotL > 0)
      {
        modulated = modulated + falloff * material.diffuse * nDotL * diffuse;
        if (rDotV > 0 && material.specular > 0)
        {
          additive = additive +
            falloff * material.specular * FastPow(Min(rDotV, 1.0F), material.specularPower) *
              specular;
        }
      }
    };
    const Float3 view = point - eye;
    // A sample beside a blank one, as on a mesh's wall, must not turn black.
    if (std::isnan(squared))
    {
      gradient = view;
      squared = Dot(view, view);
    }
    if (squared >= std::numeric_limits<float>::min())
    {
      const float inverseGradientLength = FastRsqrt(squared);
      const float inverseViewLength = FastRsqrt(Dot(view, view));
      const float nDotV = Dot(gradient, view) * inverseGradientLength * inverseViewLength;
      if (usesHeadlight)
      {
        // With the light at the eye, R·V is the cosine of twice the angle to the normal.
        add(1, nDotV, 2 * nDotV * nDotV - 1, headlight, headlight);
      }
      const auto addFrom = [&](Float3 incident, float falloff, Float3 diffuse, Float3 specular)
      {
        const float nDotL = Dot(gradient, incident) * inverseGradientLength;
        add(falloff, nDotL, 2 * nDotL * nDotV - Dot(incident, view) * inverseViewLength, diffuse,
          specular);
      };
      if constexpr (Kind != Shading::Headlight)
      {
        CF_UNROLL
        for (int i = 0; i < MaxDirectionalLights; ++i)
        {
          if (i < directionalCount)
          {
            addFrom(
              directionals[i].direction, 1, directionals[i].diffuse, directionals[i].specular);
          }
        }
      }
      if constexpr (Kind == Shading::Any)
      {
        for (const PointLight& pointLight : pointLights)
        {
          Float3 incident;
          const float falloff = pointLight.AttenuationAt(point, incident);
          addFrom(incident, falloff, pointLight.diffuse, pointLight.specular);
        }
      }
    }
    return { Min(modulated.x * color.r + additive.x, 1.0F),
      Min(modulated.y * color.g + additive.y, 1.0F), Min(modulated.z * color.b + additive.z, 1.0F),
      color.a };
  }
};

} // namespace cudafilters::raycast
