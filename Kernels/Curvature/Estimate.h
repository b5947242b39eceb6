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
  bool isUndersampled = false; ///< see Support.h
  float fitRadius = 0;         ///< LocalShape::fitRadius, in units of Graph::unitLength

  /// Half the difference between the principal curvatures, which are the mean ± this.
  CF_HOST_DEVICE double HalfDifference() const
  {
    return std::sqrt(Max(mean * mean - gaussian, 0.0));
  }

  /// The root mean square of the principal curvatures.
  CF_HOST_DEVICE double Curvedness() const { return std::hypot(mean, HalfDifference()); }

  CF_HOST_DEVICE double Get(Quantity quantity) const
  {
    switch (quantity)
    {
      case Quantity::Gaussian:
        return gaussian;
      case Quantity::Maximum:
        return mean + HalfDifference();
      case Quantity::Minimum:
        return mean - HalfDifference();
      case Quantity::Mean:
        break;
    }
    return mean;
  }
};

/// The principal directions at a point: unit vectors whose cross product is the normal, or zero
/// where there is no estimate.
struct Directions
{
  Float3 maximum;
  Float3 minimum;
};

/// The estimates at each point of a Surface. Only the Fit method fills in the directions.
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
