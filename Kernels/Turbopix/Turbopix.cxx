#include "Turbopix/Turbopix.h"

#include "Core/Error.h"
#include "Turbopix/Pipeline.h"

#include <cmath>
#include <limits>

namespace cudafilters::turbopix
{
namespace
{

/// Sizes and tallies are 32-bit, and a blur adds up to an axis's length to a coordinate.
constexpr Index MostPixels = std::numeric_limits<int>::max() / 2;

/// Far beyond any useful setting, and small enough that nothing computed from one overflows.
constexpr double LargestSetting = 1e6;

void RequireSetting(const char* name, double value)
{
  Require(value >= 0 && value <= LargestSetting, name, " is ", value, ". Set it between 0 and ",
    LargestSetting, '.');
}

Lattice LatticeOf(const Image& image)
{
  Require(Count(image.size) <= MostPixels, "The image has ", Count(image.size),
    " pixels, but the limit is ", MostPixels, ". Shrink or split it.");
  Int3 size{ 1, 1, 1 };
  Double3 spacing;
  int axes = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    if (image.size[axis] > 1)
    {
      size[axes] = image.size[axis];
      spacing[axes++] = std::abs(image.spacing[axis]);
    }
  }
  Require(axes < 3, "The LevelSet method needs a 2D image, but this one is ", size.x, " x ", size.y,
    " x ", size.z, ". Take one slice of it, for example with Extract Subset.");
  if (axes < 2)
  {
    return { size, { 1, 1, 1 } };
  }
  const double finest = Min(spacing.x, spacing.y);
  Require(Max(spacing.x, spacing.y) <= LargestSetting * finest, "The image's spacings, ", spacing.x,
    " and ", spacing.y, ", differ by more than a factor of ", LargestSetting, ". Correct them.");
  return { size, Double3{ spacing.x / finest, spacing.y / finest, 1 }.As<float>() };
}

} // namespace

int Run(
  Executor& executor, const Image& image, const Parameters& parameters, const Results& results)
{
  Require(
    parameters.count > 0, "NumberOfSuperpixels is ", parameters.count, ". Set it to at least 1.");
  RequireSetting("Compactness", parameters.compactness);
  RequireSetting("Smoothing", parameters.smoothing);
  RequireSetting("Alpha", parameters.alpha);
  RequireSetting("Beta", parameters.beta);
  RequireSetting("MaximumIterations", parameters.maximumIterations);

  const Lattice lattice = LatticeOf(image);
  const Job job{ image.pixels, lattice, SeedGrid(lattice, parameters.count), parameters };
  Dispatch(executor, [&](auto& backend) { Compute(backend, job, results); });
  return job.seeds.Count();
}

} // namespace cudafilters::turbopix
