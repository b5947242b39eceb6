#include "Raycast/ClassifierTables.h"

#include "Core/Error.h"

namespace cudafilters::raycast
{
namespace
{

/// This value replaces the infinite extinction of a wholly opaque step.
constexpr double MaxExtinction = 30;

/// The map that takes `from` to `offset`, and `to` to `offset + length`. It is constant if `from`
/// and `to` coincide.
LinearMap LinearMapBetween(double from, double to, double length, double offset)
{
  const double scale = length / (to - from);
  if (!std::isfinite(static_cast<float>(scale)))
  {
    return { 0, static_cast<float>(offset) };
  }
  return { static_cast<float>(scale), static_cast<float>(offset - from * scale) };
}

/// A lookup table without its entries yet. `low` and `high` are the table's range in the kernel's
/// units.
template <class Entry>
LookupTable<Entry> LookupTableOf(const Table<Entry>& table, double low, double high)
{
  constexpr int mantissaBits = std::numeric_limits<float>::digits - 1;
  const int last = Max(static_cast<int>(table.entries.size()) - 1, 0);
  LookupTable<Entry> lookup;
  if (table.octaveBits > 0)
  {
    lookup.shift = mantissaBits - table.octaveBits;
    lookup.toKey = LinearMapBetween(low, high, table.range.high / table.range.low - 1, 1);
  }
  else
  {
    // The range's ends map to the middles of the end entries.
    lookup.shift = mantissaBits - 1 - std::ilogb(Max(last, 1));
    const double width = lookup.WidthOf(0);
    lookup.toKey = LinearMapBetween(low, high, last * width, 1 + width / 2);
  }
  lookup.lastKey = lookup.FirstKeyOf(last);
  return lookup;
}

/// The opacity that a blend mode uses for a step that is `units` unit distances long.
float OpacityOfStep(Blend blend, float opacity, double units)
{
  if (!(opacity > 0))
  {
    return 0;
  }
  opacity = Min(opacity, 1.0F);
  if (blend == Blend::Composite)
  {
    return -std::expm1(static_cast<float>(units) * std::log1p(-opacity));
  }
  return blend == Blend::Additive ? static_cast<float>(units) * opacity : opacity;
}

std::vector<Integral> IntegralsOf(
  const std::vector<Color>& colors, const LookupTable<Color>& lookup)
{
  std::vector<Integral> integrals(1);
  for (const Color& color : colors)
  {
    const double extinction = Min(-std::log1p(-double{ color.a }), MaxExtinction) *
      lookup.WidthOf(static_cast<int>(integrals.size()) - 1);
    const Integral sum = integrals.back();
    integrals.push_back({ sum.color + extinction * Double3{ color.r, color.g, color.b },
      sum.extinction + extinction });
  }
  return integrals;
}

/// The kernel's gradient, which is the change in the samples over two steps, for a change of 1 in
/// the values over the mean spacing.
double GradientScaleOf(const Scene& scene, const Encoding& encoding, double step)
{
  const Matrix3<double>& axes = scene.geometry.axes;
  const double meanSpacing = (Length(axes.x) + Length(axes.y) + Length(axes.z)) / 3;
  return 2 * step / meanSpacing * encoding.gain / encoding.fullScale;
}

void Validate(const ChannelProperty& channelProperty)
{
  Require(std::isfinite(channelProperty.unitDistance) && channelProperty.unitDistance > 0,
    "ScalarOpacityUnitDistance is ", channelProperty.unitDistance,
    ". Set it to a positive length.");
  const Material& material = channelProperty.material;
  const auto requireFinite = [](const char* name, double value)
  {
    Require(
      std::isfinite(value), "The volume property's ", name, " is ", value, ". Set it to a number.");
  };
  requireFinite("Ambient", material.ambient);
  requireFinite("Diffuse", material.diffuse);
  requireFinite("Specular", material.specular);
  requireFinite("SpecularPower", material.specularPower);
  requireFinite("ComponentWeight", channelProperty.weight);
}

} // namespace

ClassifierTables BuildClassifierTables(
  const Scene& scene, const ChannelProperty& channelProperty, const Channel& channel, double step)
{
  Validate(channelProperty);
  ClassifierTables tables{ {}, channelProperty.transfer.entries, { 0 }, {} };
  for (Color& entry : tables.colors)
  {
    entry.a = OpacityOfStep(scene.blend, entry.a, step / channelProperty.unitDistance);
    tables.visibleBefore.push_back(tables.visibleBefore.back() + (entry.a > 0 ? 1 : 0));
  }

  const Encoding& encoding = channel.encoding;
  Classifier& classifier = tables.classifier;
  classifier.colors =
    LookupTableOf(channelProperty.transfer, encoding.Encode(channelProperty.transfer.range.low),
      encoding.Encode(channelProperty.transfer.range.high));
  if (scene.preIntegration && scene.blend == Blend::Composite &&
    scene.channelMode == ChannelMode::Independent &&
    scene.illumination.model != LightingModel::PathTraced) // which has no fixed steps
  {
    tables.integrals = IntegralsOf(tables.colors, classifier.colors);
  }

  const double toGradient = GradientScaleOf(scene, encoding, step);
  const Range magnitudes = channelProperty.gradientOpacity.range;
  classifier.gradientOpacity = LookupTableOf(
    channelProperty.gradientOpacity, toGradient * magnitudes.low, toGradient * magnitudes.high);

  classifier.material = channelProperty.material;
  classifier.material.shaded =
    classifier.material.shaded && scene.illumination.model == LightingModel::Local;
  classifier.weight = channelProperty.weight;
  const Range range = channelProperty.intensityRange.value_or(channel.range);
  // A constant volume has intensity 1 everywhere, unless its value is 0.
  const double offset = range.Width() == 0 && range.low != 0 ? 1 : 0;
  classifier.intensity =
    LinearMapBetween(encoding.Encode(range.low), encoding.Encode(range.high), 1, offset);
  classifier.lowestAveraged = static_cast<float>(encoding.Encode(scene.averagedValues.low));
  classifier.highestAveraged = static_cast<float>(encoding.Encode(scene.averagedValues.high));
  return tables;
}

LookupTable2D LookupTable2DOf(const Scene& scene, const std::vector<Channel>& channels, double step)
{
  const Transfer2D& transfer = scene.transfer2D;
  const int height = static_cast<int>(transfer.entries.size()) / transfer.width;
  const Encoding& first = channels[0].encoding;
  const auto encodeY = [&](double y)
  {
    return channels.size() > 1 ? channels[1].encoding.Encode(y)
                               : GradientScaleOf(scene, first, step) * y;
  };
  return { nullptr,
    LinearMapBetween(
      first.Encode(transfer.x.low), first.Encode(transfer.x.high), transfer.width - 1, 0),
    LinearMapBetween(encodeY(transfer.y.low), encodeY(transfer.y.high), height - 1, 0),
    transfer.width, height };
}

} // namespace cudafilters::raycast
