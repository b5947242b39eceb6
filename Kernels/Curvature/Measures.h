// Lengths and areas of a whole surface.
#pragma once

#include "Core/Sum.h"
#include "Curvature/Curvature.h"
#include "Curvature/Surface.h"

#include <algorithm>
#include <vector>

namespace cudafilters::curvature
{

/// Downloads `valueAt(i)` for an even sample of the indices below `count`.
template <class T, class Exec, class ValueAt>
std::vector<T> SampleOf(Exec& executor, Index count, ValueAt valueAt)
{
  constexpr Index sampleSize = 1021; // a prime, so that it does not alias with a regular grid
  const Buffer<T> buffer = executor.template Allocate<T>(Min(count, sampleSize));
  const Span<T> sample = buffer.View();
  ParallelFor(executor, "Sample", sample.Size(),
    [=] CF_KERNEL(Index k) { sample[k] = valueAt(static_cast<int>(k * count / sample.Size())); });
  return ReadAll(executor, sample);
}

/// The median of `lengthAt(i)` over a sample of the indices below `count` at which it is not 0; 1
/// if there is none.
template <class Exec, class LengthAt>
double TypicalLength(Exec& executor, Index count, LengthAt lengthAt)
{
  std::vector<double> host = SampleOf<double>(executor, count, lengthAt);
  const auto end =
    std::partition(host.begin(), host.end(), [](double length) { return std::isnormal(length); });
  const auto median = host.begin() + (end - host.begin()) / 2;
  std::nth_element(host.begin(), median, end);
  return median == end ? 1 : *median;
}

template <class Exec>
double TypicalEdgeLength(Exec& executor, SurfaceView surface)
{
  return TypicalLength(executor, surface.pointOf.Size(),
    [=] CF_KERNEL(int corner) -> double { return Length(surface.Edge(corner)); });
}

/// The terms of a surface's moments for a share of its area, which lies at `offset` from an origin.
CF_HOST_DEVICE inline Sums<5> MomentTerms(double area, Double3 offset)
{
  return { area, area * offset.x, area * offset.y, area * offset.z, area * Dot(offset, offset) };
}

/// The moments from the sums of MomentTerms. An origin near the surface keeps their digits.
inline SurfaceMoments MomentsFrom(const Sums<5>& sums, Double3 origin)
{
  const auto [area, x, y, z, squares] = sums;
  if (!std::isnormal(area))
  {
    return {};
  }
  const Double3 centroid = 1 / area * Double3{ x, y, z };
  return { area, centroid + origin, std::sqrt(Max(squares / area - Dot(centroid, centroid), 0.0)) };
}

template <class Exec>
SurfaceMoments MomentsOfSurface(Exec& executor, SurfaceView surface)
{
  if (surface.pointOf.Empty())
  {
    return {};
  }
  const Double3 origin =
    ReadValue(executor, surface.positions, ReadValue(executor, surface.pointOf));
  const auto termsOfTriangle = [=] CF_KERNEL(Index triangle) -> Sums<5>
  {
    const int first = 3 * static_cast<int>(triangle);
    const double share = Length(surface.AreaNormal(first)) / 6;
    Sums<5> sums = MomentTerms(share, surface.PositionOf(first) - origin);
    AddTo(sums, MomentTerms(share, surface.PositionOf(first + 1) - origin));
    AddTo(sums, MomentTerms(share, surface.PositionOf(first + 2) - origin));
    return sums;
  };
  return MomentsFrom(
    Sum<5>(executor, "Measure", surface.pointOf.Size() / 3, termsOfTriangle), origin);
}

} // namespace cudafilters::curvature
