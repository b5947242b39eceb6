#include "Raycast/ChannelLook.h"

#include "Raycast/Presets.h"

#include <array>
#include <numeric>

namespace cudafilters::raycast
{
namespace
{

Double3 ColorOf(const RaySettings& settings, std::size_t channel)
{
  const std::vector<double>& colors = settings.channelColors;
  return colors.empty()
    ? DefaultChannelColor(static_cast<int>(channel))
    : Double3{ colors[3 * channel], colors[3 * channel + 1], colors[3 * channel + 2] };
}

Range WindowOf(const RaySettings& settings, std::size_t channel, Range values)
{
  const std::vector<double>& windows = settings.channelWindows;
  const std::size_t first = windows.size() == 2 ? 0 : 2 * channel;
  const Range given = windows.empty() ? Range{} : Range{ windows[first], windows[first + 1] };
  if (given.low != 0 || given.high != 0)
  {
    Require(given.low < given.high && std::isfinite(given.Width()), "ChannelWindows holds ",
      given.low, " and ", given.high, ". Give each channel a lower and then a higher number.");
    return given;
  }
  // A constant channel has its full colour, unless it is 0.
  const double size = std::abs(values.high);
  return values.Width() > 0 ? values
                            : Range{ values.high - size, values.high + (size > 0 ? 0 : 1) };
}

Table<Color> TransferOf(Blend blend, Double3 color, Range window, Range values)
{
  const std::vector<double> ends{ window.low, window.high };
  const auto ramp = PiecewiseLinear<double>(ends, { 0, 1 });
  const auto constant = PiecewiseLinear<Double3>(ends, { color, color });
  if (blend == Blend::Composite)
  {
    // Under the ramp's square, a faint background does not add up to a fog.
    const auto square = [=](double value)
    { return std::pow(Clamp((value - window.low) / window.Width(), 0.0, 1.0), 2); };
    return TabulateTransfer(constant, Pointwise(ends, square), values);
  }
  if (blend == Blend::Maximum || blend == Blend::Minimum)
  {
    return TabulateTransfer(constant, ramp, values);
  }
  return TabulateTransfer(
    PiecewiseLinear<Double3>(ends, { {}, color }), PiecewiseLinear<double>(ends, { 1, 1 }), values);
}

} // namespace

Double3 DefaultChannelColor(int channel)
{
  // Green and magenta come first, since they stay apart under the common colour blindness.
  static const std::array<Double3, MaxChannels> colors{ { { 0, 1, 0 }, { 1, 0, 1 }, { 0, 0.6, 1 },
    { 1, 1, 0 }, { 1, 0, 0 }, { 0, 1, 1 }, { 1, 0.5, 0 }, { 1, 1, 1 } } };
  return colors.at(channel % MaxChannels);
}

std::vector<int> ChannelComponents(
  const RaySettings& settings, int count, const std::string& subject)
{
  Require(count <= MaxChannels, subject, " has ", count, " components, but at most ", MaxChannels,
    " can be drawn as channels. Extract some.");
  RequireSharedInRange(settings, { "ChannelColors" });
  const auto colors = static_cast<double>(settings.channelColors.size()) / 3;
  const auto windows = static_cast<double>(settings.channelWindows.size()) / 2;
  Require(colors == 0 || colors == count, subject, " has ", count,
    count == 1 ? " component" : " components", ", but ChannelColors holds ", colors,
    ". Give one colour for each, or none.");
  Require(windows == 0 || windows == 1 || windows == count, subject, " has ", count,
    count == 1 ? " component" : " components", ", but ChannelWindows holds ", windows,
    ". Give one pair for each, or for all.");
  std::vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Scene ChannelScene(const RaySettings& settings, Blend blend,
  const std::vector<ChannelStatistics>& fitted, const Volume& volume, const PointGrid& grid)
{
  Require(blend != Blend::IsoSurface,
    "BlendMode is IsoSurface, which draws no channels. Choose another, or clear ChannelColors and "
    "ChannelWindows.");
  Scene scene;
  scene.blend = blend;
  scene.colorsSums = true;
  for (std::size_t c = 0; c < volume.Channels().size(); ++c)
  {
    const Double3 color = ColorOf(settings, c);
    const ChannelStatistics& statistics = fitted.at(c);
    scene.properties.push_back({ TransferOf(blend, color, WindowOf(settings, c, statistics.range),
                                   volume.Channels()[c].range),
      SeeThroughUnitDistance(blend, statistics, grid), {}, {},
      Length(color) > 0 ? 1.0F : 0.0F }); // a black channel would hide the others
  }
  return scene;
}

} // namespace cudafilters::raycast
