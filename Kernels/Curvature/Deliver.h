// Turns estimates into the arrays that the caller asked for.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Outputs.h"
#include "Core/ParallelFor.h"
#include "Curvature/Estimate.h"
#include "Curvature/Surface.h"

namespace cudafilters::curvature
{

/// A few outliers would otherwise paint a real scan one colour.
inline constexpr double ClampQuantile = 0.98;

/// Estimates as the parameters ask to see them.
struct Reading
{
  Span<const Estimate> estimates;
  Parameters parameters;

  CF_HOST_DEVICE Estimate operator[](Index point) const
  {
    Estimate estimate = estimates[point];
    estimate.mean = parameters.insideOut ? -estimate.mean : estimate.mean;
    if (parameters.method != Method::Vtk)
    {
      // No surface has K > H², but separate estimates of the two can, near an umbilic.
      estimate.gaussian = Min(estimate.gaussian, estimate.mean * estimate.mean);
    }
    return estimate;
  }
};

/// The magnitude that ClampQuantile of the points with an estimate do not pass.
template <class Exec>
double ClampLimit(Exec& executor, Reading reading)
{
  const Index count = reading.estimates.Size();
  const Buffer<double> magnitudeBuffer = executor.template Allocate<double>(count);
  const Buffer<int> unknownBuffer = executor.template AllocateZeroed<int>(1);
  const Span<double> magnitudes = magnitudeBuffer.View();
  const Span<int> unknown = unknownBuffer.View();
  ParallelFor(executor, "Magnitudes", count,
    [=] CF_KERNEL(Index point)
    {
      const Estimate estimate = reading[point];
      magnitudes[point] = std::abs(estimate.Get(reading.parameters.shown));
      if (!estimate.known)
      {
        AtomicAdd(unknown[0], 1);
      }
    });
  // Points without an estimate hold 0, so they sort first.
  const Index known = count - executor.Read(unknown);
  const auto above = static_cast<Index>((1 - ClampQuantile) * static_cast<double>(known));
  return NthSmallest(executor, magnitudes, count - 1 - above);
}

template <class T>
CF_HOST_DEVICE void StoreIfWanted(Span<T> array, Index point, T value)
{
  if (!array.Empty())
  {
    array[point] = value;
  }
}

template <class Exec>
void Deliver(Exec& executor, const SurfaceView& surface, Reading reading, const Results& host)
{
  const double limit = host.clamped.Empty() ? 0 : ClampLimit(executor, reading);
  Outputs outputs(executor);
  const Results results{ outputs.Add(host.gaussian), outputs.Add(host.mean),
    outputs.Add(host.maximum), outputs.Add(host.minimum), outputs.Add(host.clamped),
    outputs.Add(host.flags) };
  ParallelFor(executor, "Write results", surface.positions.Size(),
    [=] CF_KERNEL(Index point)
    {
      const Estimate estimate = reading[point];
      StoreIfWanted(results.gaussian, point, estimate.gaussian);
      StoreIfWanted(results.mean, point, estimate.mean);
      StoreIfWanted(results.maximum, point, estimate.Get(Quantity::Maximum));
      StoreIfWanted(results.minimum, point, estimate.Get(Quantity::Minimum));
      StoreIfWanted(
        results.clamped, point, Clamp(estimate.Get(reading.parameters.shown), -limit, limit));
      StoreIfWanted(results.flags, point,
        static_cast<std::uint8_t>(surface.flags[point] | (estimate.known ? 0 : NoEstimate)));
    });
  outputs.Download();
}

} // namespace cudafilters::curvature
