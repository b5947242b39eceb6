#include "Turbopix/Turbopix.h"

#include "Core/Error.h"
#include "Turbopix/Pipeline.h"

#include <algorithm>
#include <array>
#include <limits>

namespace cudafilters::turbopix
{
namespace
{

/// Sizes and tallies are 32-bit, and a blur adds up to an axis's length to a coordinate.
constexpr Index MostPixels = std::numeric_limits<int>::max() / 2;

/// Far beyond any useful setting, and small enough that nothing computed from one overflows.
constexpr double LargestSetting = 1e6;

/// Refined divides by the compactness.
constexpr double LeastRefinedCompactness = 1e-3;

/// A blur's time grows with its sigma.
constexpr double WidestSmoothing = 100;

void RequireSetting(const char* name, double value, double least = 0, double most = LargestSetting)
{
  Require(value >= least && value <= most, name, " is ", value, ". Set it between ", least, " and ",
    most, '.');
}

void RequireValid(const Parameters& parameters)
{
  Require(
    parameters.count > 0, "NumberOfSuperpixels is ", parameters.count, ". Set it to at least 1.");
  RequireSetting("Compactness", parameters.compactness,
    parameters.method == Method::Refined ? LeastRefinedCompactness : 0);
  RequireSetting("Smoothing", parameters.smoothing.value_or(0), 0, WidestSmoothing);
  Require(!std::isnan(parameters.background.value_or(0)),
    "BackgroundThreshold is nan. Set it to a number.");
  RequireSetting("Alpha", parameters.alpha);
  RequireSetting("Beta", parameters.beta);
  RequireSetting("MaximumIterations", parameters.maximumIterations);
}

void RequireValid(const Image& image)
{
  Require(Count(image.size) <= MostPixels, "The image has ", Count(image.size),
    " pixels, but the limit is ", MostPixels, ". Shrink or split it.");
}

/// The same pixels, with the axes of one pixel last.
Image Turned(const Image& image)
{
  std::array order{ 0, 1, 2 };
  std::stable_partition(order.begin(), order.end(), [&](int axis) { return image.size[axis] > 1; });
  Image turned = image;
  for (int axis = 0; axis < 3; ++axis)
  {
    turned.size[axis] = image.size[order[axis]];
    turned.axes[axis] = image.axes[order[axis]];
  }
  return turned;
}

Lattice LatticeOf(const Image& turned)
{
  Double3 lengths;
  double finest = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3 && turned.size[axis] > 1; ++axis)
  {
    const Double3 step = turned.axes[axis];
    lengths[axis] = std::hypot(step.x, step.y, step.z);
    finest = Min(finest, lengths[axis]);
  }
  Lattice lattice{ turned.size, { 1, 1, 1 } };
  for (int axis = 0; axis < 3 && turned.size[axis] > 1; ++axis)
  {
    Require(lengths[axis] / finest <= LargestSetting, "The image's spacings, ", finest, " and ",
      lengths[axis], ", differ by more than a factor of ", LargestSetting, ". Correct them.");
    lattice.spacing[axis] = static_cast<float>(lengths[axis] / finest);
  }
  return lattice;
}

/// The most that a run takes, unless a mask or the outlines are extremely ragged.
double WorkingBytes(const Job& job)
{
  const auto pixels = static_cast<double>(job.lattice.Pixels());
  const double channels = job.image.pixels.components;
  const auto regions = Min<double>(job.parameters.count, pixels);
  const auto input = static_cast<double>(
    std::visit([](auto values) { return values.Bytes(); }, job.image.pixels.values));
  constexpr double ofRefinedPixel = 14;
  constexpr double ofLevelSetPixel = 26;
  constexpr double ofPixelChannel = 4;
  constexpr double ofRegion = 100;
  constexpr double ofRegionChannel = 80;
  constexpr double ofOutlinedPixel = 9;
  constexpr double ofFace = 44;
  const double ofPixel =
    job.parameters.method == Method::LevelSet ? ofLevelSetPixel : ofRefinedPixel;
  const double labelling = input + pixels * (ofPixel + ofPixelChannel * channels) +
    regions * (ofRegion + ofRegionChannel * channels);
  // Ragged cells have up to three times a cube's faces, and about as many corners.
  const double axes = job.lattice.Axes();
  const double faces = axes * Min(pixels, 3 * pixels / std::pow(pixels / regions, 1 / axes));
  return Max(labelling, job.results.makeOutlines ? ofOutlinedPixel * pixels + ofFace * faces : 0);
}

} // namespace

int Run(Executor& executor, const Image& image, const Parameters& parameters,
  const Results& results, Table* table)
{
  RequireValid(parameters);
  RequireValid(image);
  const Image turned = Turned(image);
  const Job job{ turned, LatticeOf(turned), parameters, results, table };
  Require(parameters.method == Method::Refined || !job.lattice.IsVolume(),
    "The LevelSet method needs a 2D image, but this one is ", image.size.x, " x ", image.size.y,
    " x ", image.size.z, ". Set Method to Refined, or take one slice.");
  return DispatchNeeding(
    executor, WorkingBytes(job), [&](auto& backend) { return Compute(backend, job); });
}

Index CountKept(const Image& image, const Parameters& parameters)
{
  RequireValid(image);
  CpuExecutor executor;
  return std::visit(
    [&](auto values)
    {
      const Field<const typename decltype(values)::Value> field{ values, image.pixels.components };
      return FindMask(executor, { image.size, {} }, field, image.hidden, parameters.background)
        .domain.keptPixels;
    },
    image.pixels.values);
}

} // namespace cudafilters::turbopix
