#pragma once

#include "Core/Portability.h"
#include "Curvature/Curvature.h"

#include <cmath>

namespace cudafilters::curvature
{

/// What a method finds at one point.
struct Estimate
{
  double gaussian = 0;
  double mean = 0;
  bool known = false;

  /// Half the gap between the principal curvatures: they are mean ± spread.
  CF_HOST_DEVICE double Spread() const { return std::sqrt(Max(mean * mean - gaussian, 0.0)); }

  /// The root mean square of the principal curvatures.
  CF_HOST_DEVICE double Curvedness() const { return std::hypot(mean, Spread()); }

  CF_HOST_DEVICE double Get(Quantity quantity) const
  {
    switch (quantity)
    {
      case Quantity::Gaussian:
        return gaussian;
      case Quantity::Maximum:
        return mean + Spread();
      case Quantity::Minimum:
        return mean - Spread();
      case Quantity::Mean:
        break;
    }
    return mean;
  }
};

/// Unit vectors, or zero where there is no estimate.
struct Directions
{
  Float3 maximum;
  Float3 minimum;
};

/// By the surface's points. Only Fit finds directions.
struct Estimates
{
  Buffer<Estimate> values;
  Buffer<Directions> directions;
};

/// An estimate, or none if it or its principal curvatures would not be finite.
CF_HOST_DEVICE inline Estimate FiniteEstimate(double gaussian, double mean)
{
  return std::isfinite(mean * mean - gaussian) ? Estimate{ gaussian, mean, true } : Estimate{};
}

} // namespace cudafilters::curvature
