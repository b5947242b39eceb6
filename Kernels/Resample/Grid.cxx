// Where the output's samples lie.
#include "Core/Error.h"
#include "Resample/Resample.h"

#include <cmath>
#include <limits>

namespace cudafilters::resample
{
namespace
{

/// Keeps a product such as 100 × 0.29, which rounds to just under 29, from losing a sample.
constexpr double CountTolerance = 1e-6;

constexpr int LongestAxis = std::numeric_limits<int>::max();

} // namespace

Axis Magnify(int points, double factor)
{
  Require(std::isfinite(factor) && factor > 0, "A magnification factor is ", factor,
    ". Set MagnificationFactors to three positive numbers.");
  if (points == 1)
  {
    return {};
  }
  const double size = std::floor((points - 1) * factor + CountTolerance) + 1;
  Require(size <= LongestAxis, "A magnification factor of ", factor, " gives ", size,
    " samples along one axis, but an image holds at most ", LongestAxis,
    ". Lower MagnificationFactors.");
  if (size == 1)
  {
    return { points, 1, (points - 1) / 2.0, static_cast<double>(points) };
  }
  return { points, static_cast<int>(size), 0, 1 / factor };
}

Axis CellsOf(const Axis& points)
{
  // An axis of one point has one layer of cells, which lies at that point.
  const auto centreOfFirstCell = [](int size) { return size > 1 ? 0.5 : 0.0; };
  const double first = points.first + centreOfFirstCell(points.outputSize) * points.step -
    centreOfFirstCell(points.inputSize);
  return { Max(points.inputSize - 1, 1), Max(points.outputSize - 1, 1), first, points.step };
}

} // namespace cudafilters::resample
