// The entry points of Turbopix.h and Patches.h. They share a file, so that the CPU's kernels are
// compiled once.
#include "Turbopix/Turbopix.h"

#include "Core/Error.h"
#include "Turbopix/PatchPipeline.h"
#include "Turbopix/Pipeline.h"

namespace cudafilters::turbopix
{
namespace
{

/// Checks the image's size, and puts its axes in the lattice's order.
Job MakeJob(const Image& image, const Settings& settings)
{
  Require(Count(image.size) <= MaxPixels, "The image has ", Count(image.size),
    " pixels, but the limit is ", MaxPixels, ". Shrink or split it.");
  Require(image.markers.Empty() || image.markers.Components() == 1, "The markers have ",
    image.markers.Components(), " components. Give each pixel one label, or 0 for none.");
  return { image.WithFlatAxesLast(), image.ToLattice(), settings };
}

/// Calls `stage(backend, job)`.
template <class Stage>
auto RunStage(
  Executor& executor, const Image& image, const Settings& settings, bool withOutlines, Stage stage)
{
  const Job job = MakeJob(image, settings);
  return DispatchWithMemoryEstimate(executor, WorkingBytes(image, settings, withOutlines),
    [&](auto& backend) { return stage(backend, job); });
}

} // namespace

double WorkingBytes(const Image& image, const Settings& settings, bool withOutlines)
{
  const auto pixels = static_cast<double>(Count(image.size));
  const double channels = image.pixels.Components();
  const auto regions = Min<double>(settings.count, pixels);
  const auto input = pixels * channels * static_cast<double>(image.pixels.ValueBytes());
  constexpr double perRefinedPixel = 15;
  constexpr double perLevelSetPixel = 26;
  constexpr double perPixelChannel = 4;
  constexpr double perRegion = 1000;
  constexpr double perRegionChannel = 110;
  constexpr double perOutlinedPixel = 13;
  constexpr double perFace = 52;
  constexpr double perMarkedPixel = 18;
  const double perPixel =
    (settings.method == Method::LevelSet ? perLevelSetPixel : perRefinedPixel) +
    (image.markers.Empty() ? 0 : perMarkedPixel);
  const double labelling = input + pixels * (perPixel + perPixelChannel * channels) +
    regions * (perRegion + perRegionChannel * channels);
  // Ragged superpixels have up to three times a cube's faces, and about as many corners as faces.
  const double axes = image.ToLattice().Dimensionality();
  const double faces = axes * Min(pixels, 3 * pixels / std::pow(pixels / regions, 1 / axes));
  return Max(labelling, withOutlines ? perOutlinedPixel * pixels + perFace * faces : 0);
}

void RequireValid(const Settings& settings, Int3 size, int components)
{
  RequireValid(settings, components);
  Require(settings.method == Method::Refined || Min(size.x, Min(size.y, size.z)) == 1,
    "The LevelSet method needs a 2D image, but this one is ", size.x, " x ", size.y, " x ", size.z,
    ". Set Method to Refined, or take one slice.");
}

Summary Run(Executor& executor, const Image& image, const Settings& settings,
  const Results& results, const ArrayView& givenIds)
{
  RequireValid(settings, image.size, image.pixels.Components());
  return RunStage(executor, image, settings, results.makeOutlines != nullptr,
    [&](auto& backend, const Job& job) { return Compute(backend, job, results, givenIds); });
}

void DrawRegions(Executor& executor, const Image& image, const SuperpixelIds& superpixels,
  const Grouping& grouping, const RegionResults& results)
{
  RunStage(executor, image, { Max(grouping.summary->Regions(), 1) },
    results.makeOutlines != nullptr,
    [&](auto& backend, const Job& job)
    { ComputeRegions(backend, job, superpixels, grouping, results); });
}

Sample TakeSample(Executor& executor, const Image& image, const Settings& settings,
  Quantity quantity, const Calibration& soFar)
{
  return RunStage(executor, image, settings, false,
    [&](auto& backend, const Job& job) { return ComputeSample(backend, job, quantity, soFar); });
}

SeedPlan WholeImage::PlanFor(Int3 offset) const
{
  return { settings.count, geometry.ToLattice(), Max<Index>(calibration.validPixels, 1),
    geometry.WithFlatAxesLast().cuts, geometry.InLatticeOrder(offset) };
}

std::array<Int3, 2> WholeImage::WithHalo(Int3 first, Int3 last) const
{
  // The superpixels that a patch claims seldom reach so many of their sides into its halo.
  constexpr double haloCells = 2.5;
  const double cellSize = PlanFor({}).CellSize();
  const double halo = Max(haloCells * cellSize, SmoothingRadiusInSigmas * calibration.sigma);
  const Double3 spacing = geometry.RelativeSpacing();
  for (int axis = 0; axis < 3; ++axis)
  {
    const int size = geometry.size[axis];
    const int pixels = RoundTo<int>(Min<double>(halo / spacing[axis] + 2, size));
    // Patches that start at a multiple of two of the coarsest pixels build the same pyramid, and
    // visit its pixels in the same order.
    const int alignment =
      1 << BitsToHold(RoundTo<int>(Min<double>(cellSize / spacing[axis], size) / 4));
    first[axis] = Max(first[axis] - pixels, 0) / alignment * alignment;
    last[axis] += Min(pixels, size - 1 - last[axis]);
  }
  return { first, last };
}

std::vector<int> SegmentPatch(Executor& executor, const WholeImage& whole, const Patch& patch)
{
  return RunStage(executor, patch.image, whole.settings, false,
    [&](auto& backend, const Job& job)
    {
      return ComputeSuperpixelsOfPatch(
        backend, job, whole.calibration, whole.PlanFor(patch.offset));
    });
}

PatchParts FindParts(Executor& executor, const Patch& patch, const std::vector<int>& labels,
  const std::vector<Origin>& origins)
{
  PatchParts own{ RunStage(executor, patch.image, {}, false,
                    [&](auto& backend, const Job& job)
                    { return ComputeParts(backend, job, SpanOf(labels), patch.foreign); }),
    {} };
  // The parts are numbered in the order of their first pixels.
  for (std::size_t pixel = 0; pixel < labels.size(); ++pixel)
  {
    if (own.parts[pixel] == own.Count())
    {
      own.origins.push_back(origins[labels[pixel]]);
    }
  }
  return own;
}

Summary MeasureParts(Executor& executor, const WholeImage& whole, const Patch& patch,
  const PatchParts& own, Span<const int> allParts, int total)
{
  return RunStage(executor, patch.image, whole.settings, false,
    [&](auto& backend, const Job& job)
    { return ComputeSummaryOfParts(backend, job, whole.calibration, own, allParts, total); });
}

void DrawPatch(Executor& executor, const WholeImage& whole, const Patch& patch,
  Span<const int> allParts, Span<const int> superpixelOf, const Summary& superpixels,
  const Results& results)
{
  RunStage(executor, patch.image, whole.settings, false,
    [&](auto& backend, const Job& job)
    { ComputePatchResults(backend, job, allParts, superpixelOf, superpixels, results); });
}

} // namespace cudafilters::turbopix
