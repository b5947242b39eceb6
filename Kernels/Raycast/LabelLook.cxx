#include "Raycast/LabelLook.h"

#include "Raycast/LabelCode.h"
#include "Raycast/Presets.h"

#include <map>

namespace cudafilters::raycast
{
namespace
{

/// A colour that depends on the label alone, so that it is the same in every piece and time step.
Double3 DefaultColorOf(double label)
{
  // Steps of the golden ratio keep the hues of neighbouring labels far apart. Labels 13 or 21 apart
  // have similar hues, and differ in the other two.
  const auto fractionOf = [](double number) { return number - std::floor(number); };
  const double hue = 6 * fractionOf(fractionOf(GoldenRatioFraction * label) - GoldenRatioFraction);
  const double saturation = 0.75 - 0.5 * fractionOf(fractionOf(label / 2) + 0.5);
  const double value = 0.95 - 0.24 * fractionOf(fractionOf(label / 4) + 0.75);
  const auto part = [&](double start)
  {
    const double sector = std::fmod(start + hue, 6);
    return value * (1 - saturation * Clamp(Min(sector, 4 - sector), 0.0, 1.0));
  };
  return { part(5), part(3), part(1) };
}

/// Reads a list in which each label is followed by `count` numbers from 0 to 1. The result points
/// to those numbers. Of a label that comes twice, the later entry counts.
std::map<double, const double*> ByLabel(
  const std::vector<double>& list, std::size_t count, const char* name)
{
  Require(list.size() % (count + 1) == 0, name, " holds ", list.size(),
    " numbers. Give a label and then ", count, " more, for each label.");
  std::map<double, const double*> entries;
  for (std::size_t first = 0; first < list.size(); first += count + 1)
  {
    Require(std::isfinite(list[first]), name, " holds the label ", list[first], ". Remove it.");
    for (std::size_t i = first + 1; i <= first + count; ++i)
    {
      Require(list[i] >= 0 && list[i] <= 1, name, " holds ", list[i], " for the label ",
        list[first], ". Set it between 0 and 1.");
    }
    entries[list[first]] = &list[first + 1];
  }
  return entries;
}

/// A table with an entry for each LabelCode::LabelIndex, which lies in the middle of its codes.
Table<Color> TableOf(const RaySettings& settings, const std::vector<double>& labels)
{
  RequireSharedInRange(settings, { "LabelOpacity" });
  const auto colors = ByLabel(settings.labelColors, 3, "LabelColors");
  const auto opacities = ByLabel(settings.labelOpacities, 1, "LabelOpacities");
  constexpr double middle = (LabelCode::DepthLevels - 1) / 2.0;
  Table<Color> table{
    { middle, middle + static_cast<double>(labels.size()) * LabelCode::DepthLevels }, { Color{} }
  };
  for (const double label : labels)
  {
    const auto color = colors.find(label);
    const auto opacity = opacities.find(label);
    const Double3 rgb = color == colors.end()
      ? DefaultColorOf(label)
      : Double3{ color->second[0], color->second[1], color->second[2] };
    const double usual = label == 0 ? 0 : settings.labelOpacity;
    const Float3 single = rgb.As<float>();
    table.entries.push_back({ single.x, single.y, single.z,
      static_cast<float>(opacity == opacities.end() ? usual : *opacity->second) });
  }
  return table;
}

} // namespace

void RequireLabels(int components, const std::string& subject)
{
  Require(components == 1, subject, " has ", components,
    " components, but labels have one. Choose another array.");
}

Scene LabelScene(const RaySettings& settings, Blend blend, const VolumeProperty* property,
  const Volume& volume, const PointGrid& grid)
{
  Scene scene;
  scene.channelMode = ChannelMode::Labels;
  scene.blend = blend == Blend::Slice ? Blend::Slice : Blend::Composite;
  scene.sampling = property && property->isNearest ? Sampling::Nearest : Sampling::Linear;
  Material material = property ? property->components[0].material : PresetMaterial;
  material.shaded = material.shaded && blend != Blend::Slice;
  scene.properties.push_back({ TableOf(settings, volume.Channels()[0].labels),
    property ? property->components[0].unitDistance : SurfaceUnitDistance(grid), {}, material });
  return scene;
}

} // namespace cudafilters::raycast
