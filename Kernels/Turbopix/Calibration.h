// Chooses the scale of an image's features and how much to smooth them, from samples of its pixels.
// The samples of an image's patches can be pooled, so that all patches get one calibration.
#pragma once

#include "Core/Statistics.h"
#include "Turbopix/SeedPlan.h"
#include "Turbopix/Settings.h"

#include <functional>
#include <vector>

namespace cudafilters::turbopix
{

struct PixelFormat
{
  int components;
  bool isUInt8;

  /// Eight-bit RGB and RGBA are taken for sRGB colour.
  bool IsColor() const { return isUInt8 && (components == 3 || components == 4); }
};

inline PixelFormat FormatOf(const ArrayView& pixels)
{
  return { pixels.Components(), pixels.Holds<std::uint8_t>() };
}

struct Calibration
{
  int channels = 1; ///< the number of leading components that become features
  Index validPixels = 0;
  float white = 0;             ///< the value of white if the features are CIELAB; otherwise 0
  std::vector<Range> ranges{}; ///< each channel's robust range, unless white is known without them
  double sigma = 0;            ///< of the Gaussian that smooths the features
};

/// What a Sample holds. Each needs only the members of Calibration that those before it decide.
enum class Quantity
{
  LastComponent, ///< the least and the greatest value of it at the pixels that are not hidden
  ValidPixels,   ///< no values
  /// For each sampled pixel its channels, and then their medians over it and its neighbours.
  Values,
  ForegroundValues, ///< the same, of the pixels that differ from the low ends of the ranges
  /// For each sampled pixel its squared Haar detail, or a negative number if that says nothing.
  Noise
};

/// The most pixels in a sample. The standard error of the 1st and 99th percentiles is then about
/// 0.15 percentage points.
inline constexpr Index MaxSamples = 4096;

struct Sample
{
  Index pixels = 0;             ///< how many it was drawn from
  std::vector<double> values{}; ///< equally many for each sampled pixel

  Index Rows() const { return Min(pixels, MaxSamples); }
};

/// A sample of all the pixels that the `samples` were drawn from.
Sample Pool(const std::vector<Sample>& samples);

using Sampler = std::function<Sample(Quantity, const Calibration& soFar)>;

/// The calibration of an image on `lattice`. Only `channels` is set if no pixel is valid.
Calibration Calibrate(
  const Lattice& lattice, PixelFormat format, const Settings& settings, const Sampler& sample);

} // namespace cudafilters::turbopix
