// The settings of the superpixel methods.
#pragma once

#include "Core/SettingTable.h"

#include <optional>
#include <vector>

namespace cudafilters::turbopix
{

enum class Method
{
  Refined,
  LevelSet
};

/// Whether an image is taken for sRGB, and compared in CIELAB.
enum class LabConversion
{
  Auto, ///< for 8-bit RGB and RGBA, unless the channels are equalised or weighted
  Always,
  Never
};

/// A background threshold of this or less masks nothing. It is VTK_DOUBLE_MIN.
inline constexpr double NoBackground = -1e299;

/// The upper limit of most settings, and of the ratio between an image's spacings. It is far beyond
/// any useful value, and small enough that nothing computed from it overflows.
inline constexpr double MaxSetting = 1e6;

struct Settings
{
  int count = 500; ///< the number of superpixels to aim for
  Method method = Method::Refined;
  double compactness = 1;
  /// The sigma of the Gaussian blur, in pixels of the finest spacing. If it is negative, a sigma is
  /// chosen from the image's noise.
  double smoothing = -1;
  double background = NoBackground; ///< pixels with no component above this are masked
  double alpha = 0.3;               ///< how much a level set's curvature slows it
  double beta = 1;                  ///< how much an edge that a level set has passed pulls it back
  int maximumIterations = 500;
  int startLabel = 0; ///< the first id, 0 or 1; a masked pixel gets one less
  LabConversion labConversion = LabConversion::Auto;
  /// Whether each channel is scaled by its own range, and not by that of the widest.
  bool equalizesChannels = false;
  std::vector<double>
    channelWeights{}; ///< empty, or a factor for each channel; only their ratios count
  int regions = 0;    ///< how many regions to merge the superpixels into; 0 for no merging

  bool IsWeighted() const { return equalizesChannels || !channelWeights.empty(); }

  std::optional<double> Background() const
  {
    return background <= NoBackground ? std::nullopt : std::optional(background);
  }

  static const SettingTable<Settings>& Table();
};

/// Throws an Error for a setting that is out of its range, or that an image of this many channels
/// cannot take.
void RequireValid(const Settings& settings, int channels);

} // namespace cudafilters::turbopix
