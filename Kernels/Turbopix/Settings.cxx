#include "Turbopix/Settings.h"

namespace cudafilters::turbopix
{

const SettingTable<Settings>& Settings::Table()
{
  constexpr Range upToMax{ 0, MaxSetting };
  static const SettingTable<Settings> table{
    { "NumberOfSuperpixels", &Settings::count, Range{ 1, HUGE_VAL }, "Set it to at least 1." },
    { "Method", &Settings::method, { "Refined", "LevelSet" } },
    { "Compactness", &Settings::compactness, upToMax },
    // A blur's time grows with its sigma.
    { "Smoothing", &Settings::smoothing, Range{ -HUGE_VAL, 100 },
      "Set it between 0 and 100, or to -1 for automatic." },
    { "BackgroundThreshold", &Settings::background, AnyNumber, "Set it to a number." },
    { "Alpha", &Settings::alpha, upToMax },
    { "Beta", &Settings::beta, upToMax },
    { "MaximumIterations", &Settings::maximumIterations, upToMax },
    { "StartLabel", &Settings::startLabel, Range{ 0, 1 }, "Set it to 0 or 1." },
    { "ConvertToLab", &Settings::labConversion, { "Auto", "Always", "Never" } },
    { "EqualizeChannels", &Settings::equalizesChannels },
    { "ChannelWeights", &Settings::channelWeights, Range{ 0, LargestNumber },
      "Make each 0 or more." },
    { "NumberOfRegions", &Settings::regions, Range{ 0, HUGE_VAL },
      "Set it to 1 or more, or to 0 for no merging." },
  };
  return table;
}

void RequireValid(const Settings& settings, int channels)
{
  RequireInRange(settings, { "NumberOfSuperpixels" });
  // Refined divides by the compactness.
  constexpr double minCompactness = 1e-3;
  Require(settings.method != Method::Refined ||
      (settings.compactness >= minCompactness && settings.compactness <= MaxSetting),
    "Compactness is ", settings.compactness, ". Set it between ", minCompactness, " and ",
    MaxSetting, '.');
  RequireInRange(settings,
    { "Compactness", "Smoothing", "BackgroundThreshold", "Alpha", "Beta", "MaximumIterations",
      "StartLabel", "ChannelWeights", "NumberOfRegions" });
  Require(settings.labConversion != LabConversion::Always || channels == 3 || channels == 4,
    "ConvertToLab needs RGB or RGBA, but the image has ", channels,
    channels == 1 ? " channel" : " channels", ". Leave it at its default.");
  const Span<const double> weights = SpanOf(settings.channelWeights);
  Require(weights.Empty() || weights.Size() == channels, "ChannelWeights has ", weights.Size(),
    " numbers. Give it ", channels, ": one for each channel.");
  Require(weights.Empty() || *std::max_element(weights.begin(), weights.end()) > 0,
    "ChannelWeights holds only zeros. Make one positive.");
}

} // namespace cudafilters::turbopix
