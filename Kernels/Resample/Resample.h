// Resamples an image along its own axes, one pass for each axis.
#pragma once

#include "Core/Executor.h"
#include "Core/Scalars.h"

#include <array>

namespace cudafilters::resample
{

enum class Kernel
{
  Nearest,
  Linear,
  Cubic,
  BSpline,
  Lagrange
};

struct Interpolation
{
  Kernel kernel = Kernel::Cubic;
  double cubicA = -0.5;
};

/// Output sample j lies at the input index first + j · step.
struct Axis
{
  int inputSize = 1;
  int outputSize = 1;
  double first = 0;
  double step = 1;
};

using Axes = std::array<Axis, 3>;

struct Plan
{
  Axes axes;
  Interpolation interpolation;
};

/// `factor` times as many intervals between an axis's points, from the same first point.
Axis Magnify(int points, double factor);

/// The mapping between the centres of the cells that lie between an axis's points.
Axis CellsOf(const Axis& points);

/// Both are host arrays of the same type, with x varying fastest. Beyond the input's edge, the
/// edge's value holds. Integers round as floor(x + 0.5) and saturate.
void Run(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableScalars& output);

} // namespace cudafilters::resample
