// Turns estimates into the arrays that the caller asked for.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Staging.h"
#include "Core/Sum.h"
#include "Curvature/PointShares.h"

namespace cudafilters::curvature
{

/// The convex and concave radii are capped at this many times the surface's RMS radius, which gives
/// about the diagonal of its bounds.
inline constexpr double RadiusCapFactor = 4;

/// Looks up the estimates by the input's point ids, undoing the merging and splitting of points,
/// and applies Settings::insideOut.
struct EstimateLookup
{
  Index inputPointCount;
  Span<const Estimate> estimates;
  Span<const Directions> directions;
  Span<const PointShare> shares;
  Span<const std::uint8_t> flags;
  Span<const int> mergedInto;
  Span<const int> firstInput;
  Span<const int> firstCopy;
  double unitLength;
  Settings settings;

  CF_HOST_DEVICE Index MergedPoint(Index point) const
  {
    return mergedInto.Empty() ? point : mergedInto[point];
  }

  /// The surface point whose estimate an input point shows. On a crease that is the flattest
  /// side's, so that a flat face is flat to its edge; where sheets meet, it is that of the largest
  /// fan.
  CF_HOST_DEVICE Index SourcePoint(Index point) const
  {
    const Index own = MergedPoint(point);
    if (firstCopy.Empty() || ((flags[own] & NonManifold) && estimates[own].known))
    {
      return own;
    }
    Index best = own;
    const Index originals = firstCopy.Size() - 1;
    for (Index copy = originals + firstCopy[own]; copy < originals + firstCopy[own + 1]; ++copy)
    {
      if (estimates[copy].known &&
        (!estimates[best].known || estimates[copy].Curvedness() < estimates[best].Curvedness()))
      {
        best = copy;
      }
    }
    return best;
  }

  CF_HOST_DEVICE Estimate EstimateAt(Index source) const
  {
    Estimate estimate = estimates[source];
    estimate.mean = settings.insideOut ? -estimate.mean : estimate.mean;
    if (settings.method != Method::Vtk)
    {
      // No surface has K > H², but separate estimates of the two can, near an umbilic.
      estimate.gaussian = Min(estimate.gaussian, estimate.mean * estimate.mean);
    }
    return estimate;
  }

  /// Of the input's points that were merged into one, the first has the whole share.
  CF_HOST_DEVICE PointShare ShareAt(Index point) const
  {
    const Index merged = MergedPoint(point);
    return (firstInput.Empty() ? merged : firstInput[merged]) == point ? shares[merged]
                                                                       : PointShare{};
  }

  CF_HOST_DEVICE Directions DirectionsAt(Index source) const
  {
    const Directions found = directions[source];
    return settings.insideOut ? Directions{ found.minimum, found.maximum } : found;
  }
};

/// The ClampQuantile quantile of the chosen curvature's magnitude, over the points with an
/// estimate.
template <class Exec>
double ClampLimit(Exec& executor, EstimateLookup lookup)
{
  const Index count = lookup.inputPointCount;
  const Buffer<double> magnitudeBuffer = executor.template Allocate<double>(count);
  const Buffer<int> unknownBuffer = executor.template AllocateZeroed<int>(1);
  const Span<double> magnitudes = magnitudeBuffer.View();
  const Span<int> unknown = unknownBuffer.View();
  ParallelFor(executor, "Magnitudes", count,
    [=] CF_KERNEL(Index point)
    {
      const Estimate estimate = lookup.EstimateAt(lookup.SourcePoint(point));
      magnitudes[point] = std::abs(estimate.Get(lookup.settings.curvatureType));
      if (!estimate.known)
      {
        AtomicAdd(unknown[0], 1);
      }
    });
  // The points that are left out have a magnitude of 0, so they sort first.
  const auto quantileWithout = [&](Index leftOut)
  { return NthSmallest(executor, magnitudes, count - 1 - NumberAboveClamp(count - leftOut)); };
  const double limit = quantileWithout(ReadValue(executor, unknown));
  if (limit > 0)
  {
    return limit;
  }
  // On a plate with one small bump, a limit of 0 would hide the bump, so flat points are left out.
  const auto [flat] = Sum<1>(executor, "Count flat points", count,
    [=] CF_KERNEL(Index i) { return Sums<1>{ magnitudes[i] == 0 ? 1.0 : 0.0 }; });
  return quantileWithout(static_cast<Index>(flat));
}

template <class T>
CF_HOST_DEVICE void StoreIfWanted(Span<T> array, Index point, T value)
{
  if (!array.Empty())
  {
    array[point] = value;
  }
}

/// The arrays of Results as spans in the backend's memory.
struct ResultSpans
{
  Span<double> gaussian;
  Span<double> mean;
  Span<double> maximum;
  Span<double> minimum;
  Span<double> clamped;
  Span<std::uint8_t> flags;
  Span<Float3> maximumDirection;
  Span<Float3> minimumDirection;
  Span<double> shapeIndex;
  Span<double> curvedness;
  Span<double> convexRadius;
  Span<double> concaveRadius;
  Span<double> pointArea;
  Span<double> angleDefect;
  Span<double> fitRadius;
  Span<std::uint8_t> surfaceType;
  Span<Float3> normals;
};

/// Divides the shape index among five types, unless both radii of curvature exceed `cap`.
CF_HOST_DEVICE inline SurfaceType TypeOf(Estimate estimate, double shapeIndex, double cap)
{
  const bool isFlat = (std::abs(estimate.mean) + estimate.HalfDifference()) * cap <= 1;
  return isFlat ? SurfaceType::Flat
                : static_cast<SurfaceType>(static_cast<int>(SurfaceType::Saddle) -
                    static_cast<int>(std::round(2 * shapeIndex)));
}

/// Stores the shape index and the curvedness (Koenderink and van Doorn 1992), the type, and the
/// radii of curvature up to `cap`.
CF_HOST_DEVICE inline void StoreDescriptors(
  const ResultSpans& results, Index point, Estimate estimate, double cap)
{
  const auto radius = [&](double curvature) { return curvature * cap > 1 ? 1 / curvature : cap; };
  const double shapeIndex = 2 / Pi * std::atan2(estimate.mean, estimate.HalfDifference());
  StoreIfWanted(results.shapeIndex, point, shapeIndex);
  StoreIfWanted(
    results.surfaceType, point, static_cast<std::uint8_t>(TypeOf(estimate, shapeIndex, cap)));
  StoreIfWanted(results.curvedness, point, estimate.Curvedness());
  StoreIfWanted(results.convexRadius, point, radius(estimate.Get(Quantity::Maximum)));
  StoreIfWanted(results.concaveRadius, point, radius(-estimate.Get(Quantity::Minimum)));
}

/// Fills `arrays` from the estimates. `rmsRadius` is the surface's, and sets the cap on the radii.
template <class Exec>
void WriteResults(Exec& executor, EstimateLookup lookup, double rmsRadius, const Results& arrays)
{
  const double limit = arrays.clamped.Empty() ? 0 : ClampLimit(executor, lookup);
  const double cap = rmsRadius > 0 ? RadiusCapFactor * rmsRadius : 1;
  Outputs outputs(executor);
  const auto numbers = [&](const WritableArrayView& array) { return outputs.Add<double>(array); };
  const auto vectors = [&](const WritableArrayView& array)
  { return outputs.Add<float, Float3>(array); };
  const ResultSpans results{ numbers(arrays.gaussian), numbers(arrays.mean),
    numbers(arrays.maximum), numbers(arrays.minimum), numbers(arrays.clamped),
    outputs.Add<std::uint8_t>(arrays.flags), vectors(arrays.maximumDirection),
    vectors(arrays.minimumDirection), numbers(arrays.shapeIndex), numbers(arrays.curvedness),
    numbers(arrays.convexRadius), numbers(arrays.concaveRadius), numbers(arrays.pointArea),
    numbers(arrays.angleDefect), numbers(arrays.fitRadius),
    outputs.Add<std::uint8_t>(arrays.surfaceType), vectors(arrays.normals) };
  const bool hasDescriptors = !results.shapeIndex.Empty() || !results.curvedness.Empty() ||
    !results.convexRadius.Empty() || !results.concaveRadius.Empty() || !results.surfaceType.Empty();
  ParallelFor(executor, "Write results", lookup.inputPointCount,
    [=] CF_KERNEL(Index point)
    {
      const Index source = lookup.SourcePoint(point);
      const Estimate estimate = lookup.EstimateAt(source);
      StoreIfWanted(results.gaussian, point, estimate.gaussian);
      StoreIfWanted(results.mean, point, estimate.mean);
      StoreIfWanted(results.maximum, point, estimate.Get(Quantity::Maximum));
      StoreIfWanted(results.minimum, point, estimate.Get(Quantity::Minimum));
      StoreIfWanted(
        results.clamped, point, Clamp(estimate.Get(lookup.settings.curvatureType), -limit, limit));
      StoreIfWanted(results.flags, point,
        static_cast<std::uint8_t>(lookup.flags[lookup.MergedPoint(point)] |
          (estimate.known ? 0 : NoEstimate) | (estimate.isUndersampled ? Undersampled : 0)));
      StoreIfWanted(results.fitRadius, point, lookup.unitLength * estimate.fitRadius);
      if (!lookup.directions.Empty())
      {
        const Directions directions = lookup.DirectionsAt(source);
        StoreIfWanted(results.maximumDirection, point, directions.maximum);
        StoreIfWanted(results.minimumDirection, point, directions.minimum);
        StoreIfWanted(results.normals, point, Cross(directions.maximum, directions.minimum));
      }
      if (!lookup.shares.Empty())
      {
        StoreIfWanted(results.pointArea, point, lookup.ShareAt(point).area);
        StoreIfWanted(results.angleDefect, point, lookup.ShareAt(point).angleDefect);
      }
      if (hasDescriptors)
      {
        StoreDescriptors(results, point, estimate, cap);
      }
    });
  outputs.Deliver();
}

} // namespace cudafilters::curvature
