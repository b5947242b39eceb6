#include "Raycast/VolumeProperty.h"

#include "Raycast/Source.h"

#include <numeric>

namespace cudafilters::raycast
{
namespace
{

constexpr Double3 White{ 1, 1, 1 };

ChannelProperty Tabulate(const ComponentProperty& property, Range values)
{
  constexpr double defaultOpacity = 0.5;
  return { TabulateTransfer(property.color.IsAbsent() ? RampTo(White, values) : property.color,
             property.opacity.IsAbsent() ? RampTo(defaultOpacity, values) : property.opacity,
             values),
    property.unitDistance,
    property.gradientOpacity.IsAbsent() ? Table<float>()
                                        : TabulateGradientOpacity(property.gradientOpacity),
    property.material };
}

/// A table that is opaque wherever a 2D transfer function may show anything, for empty-space
/// skipping.
Table<Color> EnvelopeOf(const Transfer2D& transfer)
{
  Table<Color> envelope{ transfer.x, std::vector<Color>(static_cast<std::size_t>(transfer.width)) };
  for (std::size_t i = 0; i < transfer.entries.size(); ++i)
  {
    const int column = static_cast<int>(i) % transfer.width;
    for (int x = Max(column - 1, 0); x <= Min(column + 1, transfer.width - 1); ++x)
    {
      envelope.entries[x].a = transfer.entries[i].a > 0 ? 1 : envelope.entries[x].a;
    }
  }
  return envelope;
}

void SetTransfer2D(
  const VolumeProperty& property, const std::vector<Channel>& channels, Scene& scene)
{
  Require(channels.size() <= 2, "The volume has ", channels.size(),
    " components, but a 2D transfer function takes one or two. Extract some.");
  scene.channelMode = ChannelMode::TwoDimensional;
  Transfer2D& transfer = scene.transfer2D = property.transfer2D;
  transfer.x = channels[0].range;
  transfer.y = channels.size() > 1 ? channels[1].range : Range{ 0, transfer.x.Width() / 4 };
  for (Color& entry : transfer.entries)
  {
    entry = entry.a > 0 ? Color{ entry.r, entry.g, entry.b, Min(entry.a, 1.0F) }
                        : Color{ entry.r, entry.g, entry.b, 0 };
  }
  scene.properties.assign(
    channels.size(), { EnvelopeOf(transfer), 1, {}, property.components[0].material });
}

} // namespace

std::vector<int> ComponentsFor(ComponentChoice choice, int count, const std::string& subject)
{
  if (count == 1 || choice.mode == ComponentMode::One)
  {
    return { Clamp(choice.component, 0, count - 1) };
  }
  if (choice.mode == ComponentMode::ByMagnitude)
  {
    return { Magnitude };
  }
  Require(choice.mode != ComponentMode::Dependent || count == 2 || count == 4, subject, " has ",
    count,
    " components, but dependent ones come as two or four. Turn IndependentComponents on (in "
    "ParaView, Map Scalars).");
  Require(count <= MaxComponents, subject, " has ", count,
    " components, but a volume property blends at most four. Draw them as channels, or extract "
    "some.");
  std::vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

double FullIntensityOf(const ArrayView& array)
{
  return std::visit(
    [](auto* first)
    {
      using T = Pointee<decltype(first)>;
      return std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1;
    },
    array.data);
}

Scene SceneOf(
  const VolumeProperty& property, Blend blend, const Volume& volume, double fullIntensity)
{
  Scene scene;
  scene.blend = blend;
  scene.sampling = property.isNearest ? Sampling::Nearest : Sampling::Linear;
  if (!property.transfer2D.entries.empty() && blend == Blend::Composite)
  {
    SetTransfer2D(property, volume.Channels(), scene);
    return scene;
  }
  const std::size_t count = volume.Channels().size();
  const bool isDependent = count > 1 && property.mode == ComponentMode::Dependent;
  if (isDependent)
  {
    scene.channelMode = count == 2 ? ChannelMode::ColorOpacity : ChannelMode::Rgba;
  }
  for (std::size_t c = 0; c < count; ++c)
  {
    const ComponentProperty& component = property.components.at(isDependent ? 0 : c);
    ChannelProperty& channel =
      scene.properties.emplace_back(Tabulate(component, volume.Channels()[c].range));
    if (scene.channelMode == ChannelMode::Rgba && c < 3)
    {
      const Range full{ 0, fullIntensity };
      channel.transfer = TabulateTransfer(RampTo(White, full), RampTo(1.0, full), full);
    }
    channel.weight = count > 1 && !isDependent ? component.weight : 1;
  }
  return scene;
}

} // namespace cudafilters::raycast
