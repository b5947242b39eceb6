#include "Resample/Grid.h"

#include "Core/Error.h"

#include <cmath>
#include <limits>

namespace cudafilters::resample
{
namespace
{

/// Keeps a product such as 100 × 0.29, which rounds to just under 29, from losing a sample.
constexpr double CountTolerance = 1e-6;

/// A box that reaches less far than this past a sample gets no further one, which would be blank.
constexpr double LeastOverhang = 0.25;

constexpr int LongestAxis = std::numeric_limits<int>::max();

double MagnifiedSize(double length, double factor, Alignment alignment)
{
  if (alignment == Alignment::Faces)
  {
    return Max(1.0, std::floor(length * factor + 0.5 + CountTolerance));
  }
  const double intervals = (length - 1) * factor;
  const bool isBox = length != std::floor(length);
  return 1 +
    (isBox ? std::ceil(intervals - LeastOverhang) : std::floor(intervals + CountTolerance));
}

} // namespace

Axis Magnify(double length, double factor, Alignment alignment, const char* setting)
{
  if (length == 1)
  {
    return {};
  }
  const double size = MagnifiedSize(length, factor, alignment);
  Require(size <= LongestAxis, "One axis would have ", size,
    " samples, but an image holds at most ", LongestAxis, ". Change ", setting, '.');
  if (alignment == Alignment::Faces || size == 1)
  {
    return Resize(length, static_cast<int>(size), alignment);
  }
  return { static_cast<int>(size), 0, 1 / factor };
}

Axis Resize(double length, int size, Alignment alignment)
{
  if (length == 1)
  {
    return {};
  }
  if (alignment == Alignment::Faces || size == 1)
  {
    const double step = length / size;
    return { size, (step - 1) / 2, step };
  }
  return { size, 0, (length - 1) / (size - 1) };
}

Mapping CellsOf(const Mapping& points)
{
  Mapping cells = points;
  Double3 inputCentre;
  Double3 outputCentre;
  for (int axis = 0; axis < 3; ++axis)
  {
    // An axis of one point has one layer of cells, which lies at that point.
    inputCentre[axis] = points.inputSize[axis] > 1 ? 0.5 : 0;
    outputCentre[axis] = points.outputSize[axis] > 1 ? 0.5 : 0;
    // Cells reach as far as the points do, but one that lies wholly beyond the input's is outside.
    cells.margin[axis] += inputCentre[axis] * (1 - CountTolerance);
    cells.inputSize[axis] = Max(points.inputSize[axis] - 1, 1);
    cells.outputSize[axis] = Max(points.outputSize[axis] - 1, 1);
  }
  cells.first = points.first + points.step * outputCentre - inputCentre;
  return cells;
}

} // namespace cudafilters::resample
