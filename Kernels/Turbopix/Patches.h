// Segments an image in patches, such as one on each MPI rank. The caller moves the data.
//
// A patch is a box around the pixels that it owns, with a halo of other patches' pixels. All
// patches take one calibration and one grid of seeds, so they find nearly the same superpixels
// where they overlap. Their Claims decide between those. Each patch then measures the *parts* of
// superpixels that lie on its own pixels, and Stitch joins the parts across the cuts.
#pragma once

#include "Turbopix/Calibration.h"
#include "Turbopix/Turbopix.h"

namespace cudafilters::turbopix
{

/// A sample of the pixels that are not hidden, for Calibrate.
Sample TakeSample(Executor& executor, const Image& image, const Settings& settings,
  Quantity quantity, const Calibration& soFar);

/// What all the patches of an image share.
struct WholeImage
{
  Image geometry; ///< without arrays
  Settings settings;
  Calibration calibration;

  /// The plan for a patch that starts at the pixel `offset`.
  SeedPlan PlanFor(Int3 offset) const;

  /// The first and the last pixel of the patch around the box from `first` to `last`.
  std::array<Int3, 2> WithHalo(Int3 first, Int3 last) const;
};

struct Patch
{
  Image image;
  Int3 offset;       ///< of its first pixel in the whole image
  ArrayView foreign; ///< bytes that are not 0 at the pixels that it does not own
};

/// The superpixel of each pixel, as this patch sees it, or Masked.
std::vector<int> SegmentPatch(Executor& executor, const WholeImage& whole, const Patch& patch);

/// A superpixel as one patch has found it.
struct Origin
{
  int patch;
  int superpixel;
  int size; ///< in pixels, with those in the halo
};

struct PatchParts
{
  std::vector<int> parts;      ///< for each pixel, from 0; Masked at the foreign pixels too
  std::vector<Origin> origins; ///< for each part

  int Count() const { return static_cast<int>(origins.size()); }
};

/// The connected parts of the patch's own pixels, each with one of `labels`, which index `origins`.
PatchParts FindParts(Executor& executor, const Patch& patch, const std::vector<int>& labels,
  const std::vector<Origin>& origins);

/// The table and the graph of a patch's parts. `allParts` has the parts of all patches at this
/// one's pixels, numbered in a row up to `total`. The borders are given in those numbers.
Summary MeasureParts(Executor& executor, const WholeImage& whole, const Patch& patch,
  const PatchParts& own, Span<const int> allParts, int total);

/// Fills `results`, but not their outlines. `superpixelOf` has the superpixel of each of
/// `allParts`.
void DrawPatch(Executor& executor, const WholeImage& whole, const Patch& patch,
  Span<const int> allParts, Span<const int> superpixelOf, const Summary& superpixels,
  const Results& results);

} // namespace cudafilters::turbopix
