#include "ResidentVolume.h"

#include "VolumeAppearance.h"

#include "Core/CpuExecutor.h"
#include "Raycast/ChannelLook.h"
#include "Raycast/LabelLook.h"
#include "Raycast/Presets.h"
#include "Raycast/SceneSetup.h"
#include "Raycast/WholeStatistics.h"

#include <vtkImageData.h>
#include <vtkVolumeProperty.h>

namespace cudafilters
{
namespace
{

using raycast::ValueRole;

std::string SubjectOf(const ChosenArray& source)
{
  return Text("The array ", Quoted(source.array));
}

ChosenChannel LabelsIn(const ChosenArray& source)
{
  raycast::RequireLabels(source.array->GetNumberOfComponents(), SubjectOf(source));
  return { source, 0 };
}

/// A piece's boxes in the voxel coordinates of the extent that it holds.
raycast::Piece InVoxels(const PieceExtents& piece, const ImageExtent& held, bool onCells)
{
  const auto boxOf = [&](const ImageExtent& extent)
  {
    const Float3 shift = FirstOf(held).As<float>() + (onCells ? 0.5F : 0.0F) * Float3{ 1, 1, 1 };
    return raycast::Box{ FirstOf(extent).As<float>() - shift, LastOf(extent).As<float>() - shift };
  };
  return { boxOf(Intersection(piece.owned, held)), boxOf(piece.whole) };
}

} // namespace

ResidentVolume::Request::Key ResidentVolume::Request::ToKey() const
{
  Key key;
  for (const auto& [source, component] : channels)
  {
    key.emplace_back(source.array, source.array->GetMTime(), component, role);
  }
  return key;
}

ResidentVolume::LookKey ResidentVolume::LookKeyOf(const VolumeStyle& style)
{
  const raycast::RaySettings& settings = style.settings;
  return { style.property, style.property ? style.property->GetMTime() : 0, style.preset,
    style.blend, style.holdsPreset,
    { settings.channelColors, settings.channelWindows, settings.labelColors,
      settings.labelOpacities, { settings.labelOpacity } } };
}

ResidentVolume::Request ResidentVolume::RequestFor(
  const VolumeInput& input, const VolumeStyle& style) const
{
  const ChosenArray source = input.chooseArray(data_.First());
  const int count = source.array->GetNumberOfComponents();
  const bool showsChannels = ShowsChannels(style.settings);
  if (!showsChannels && IsCategorical(style.property))
  {
    return { { LabelsIn(source) }, ValueRole::Labels };
  }
  // The user's own functions and windows see the data as it is, with its fill values.
  Request request{ {},
    showsChannels || style.property ? ValueRole::Plain : ValueRole::WithFillValues };
  const bool hasSecond = !showsChannels && !style.second.name.empty();
  for (const int component : showsChannels
      ? ChannelComponents(style.settings, count, SubjectOf(source))
      : ComponentsFor(
          ComponentChoiceOf(style.property, count, hasSecond), count, SubjectOf(source)))
  {
    request.channels.push_back({ source, component });
  }
  if (hasSecond)
  {
    const auto& [name, component, setting] = style.second;
    const ChosenArray second = ArrayNamed(data_.First(), name.c_str(), source.onCells, setting);
    request.channels.push_back(
      { second, ComponentOrMagnitude(component, second.array->GetNumberOfComponents()) });
  }
  return request;
}

void ResidentVolume::MeasureWhole(
  const Ranks& ranks, const VolumeInput& input, const VolumeStyle& style)
{
  if (!input.piece)
  {
    return;
  }
  data_.Update(input, {}, [] {});
  const Request request = RequestFor(input, style);
  const auto key = std::pair(data_.Version(), request.ToKey());
  if (request.role == ValueRole::Labels || !ranks.Any(key != wholeStatisticsKey_))
  {
    return;
  }
  CpuExecutor executor;
  const ImageExtent& whole = input.piece->whole;
  const bool onCells = request.channels[0].source.onCells;
  wholeStatistics_ =
    raycast::MeasureWhole(data_.SourceOf(executor, request.channels, request.role).source,
      { SizeOf(onCells ? CellsOf(whole, whole) : whole),
        FirstOf(data_.Geometry().extent) - FirstOf(whole) },
      [&](const std::vector<double>& own) { return ranks.AllGatherV(own); });
  wholeStatisticsKey_ = key;
  values_ = {};
}

void ResidentVolume::Load(Executor& executor, const Request& request, Slot& slot) const
{
  const auto key = std::pair(data_.Version(), request.ToKey());
  if (slot.volume && key == slot.volumeKey && slot.volume->IsUsableBy(executor))
  {
    return;
  }
  slot = {}; // so that the old and the new volume need not fit at once
  HeldSource held = data_.SourceOf(executor, request.channels, request.role);
  held.source.recordsLayerRanges = recordsLayerRanges_;
  if (key == wholeStatisticsKey_)
  {
    held.source.wholeStatistics = wholeStatistics_;
  }
  slot.volume = raycast::Load(executor, held.source);
  if (slot.volume->IsStreamed())
  {
    slot.streamed = std::move(held);
  }
  slot.volumeKey = key;
}

const std::vector<raycast::ChannelStatistics>& ResidentVolume::Fit(
  const Request& request, bool holds)
{
  std::string key = Text(Quoted(request.channels[0].source.array), static_cast<int>(request.role));
  for (const ChosenChannel& channel : request.channels)
  {
    key += Text(' ', channel.component);
  }
  // What is held is the first volume that is drawn with the setting on.
  if (!holds || key != fittedKey_)
  {
    fitted_.assign(values_.volume->Channels().begin(), values_.volume->Channels().end());
  }
  fittedKey_ = holds ? key : "";
  return fitted_;
}

raycast::Scene ResidentVolume::LookOf(
  const Request& request, const VolumeStyle& style, const Slot& slot)
{
  const raycast::Volume& volume = *slot.volume;
  if (request.role == ValueRole::Labels)
  {
    raycast::RaySettings settings = style.settings;
    std::optional<raycast::VolumeProperty> property;
    if (style.property)
    {
      property = LookOfProperty(style.property, raycast::ComponentMode::One, 1);
    }
    if (&slot == &values_)
    {
      AddCategories(style.property, settings);
    }
    return LabelScene(settings, style.blend, property ? &*property : nullptr, volume, wholeGrid_);
  }
  if (ShowsChannels(style.settings))
  {
    return ChannelScene(
      style.settings, style.blend, Fit(request, style.holdsPreset), volume, wholeGrid_);
  }
  if (!style.property)
  {
    return PresetScene(style.preset, style.blend, Fit(request, style.holdsPreset)[0],
      volume.Channels()[0].range, wholeGrid_);
  }
  vtkDataArray* array = request.channels[0].source.array;
  const raycast::ComponentMode mode = style.second.name.empty()
    ? ComponentChoiceOf(style.property, array->GetNumberOfComponents(), false).mode
    : raycast::ComponentMode::Dependent;
  const bool isReal = array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE;
  return SceneOf(LookOfProperty(style.property, mode, request.channels.size()), style.blend, volume,
    isReal ? 1 : array->GetDataTypeMax());
}

raycast::Layer ResidentVolume::LayerOf(Executor& executor, const Request& request,
  const VolumeInput& input, const VolumeStyle& style, Slot& slot)
{
  const bool onCells = request.channels[0].source.onCells && !data_.IsMesh();
  raycast::VolumeGeometry geometry = raycast::VolumeGeometryOf(ToGrid(data_.Geometry()), onCells);
  if (input.piece)
  {
    geometry.piece = InVoxels(*input.piece, data_.Geometry().extent, onCells);
  }
  Load(executor, request, slot);
  if (!slot.look || LookKeyOf(style) != slot.lookKey)
  {
    slot.look.reset();
    slot.look = LookOf(request, style, slot);
    // Reading a property can create its missing functions, which changes its MTime.
    slot.lookKey = LookKeyOf(style);
  }
  raycast::Layer layer{ slot.volume, *slot.look };
  layer.scene.geometry = geometry;
  if (style.property)
  {
    // The property's MTime ignores its iso values and its slice.
    layer.scene.isoValues = IsoValuesOf(style.property);
    layer.scene.slice =
      style.blend == raycast::Blend::Slice ? SliceOf(style.property) : std::nullopt;
  }
  return layer;
}

std::vector<raycast::Layer> ResidentVolume::Prepare(
  Executor& executor, const VolumeInput& input, const VolumeStyle& style)
{
  data_.Update(input, style.settings.meshResolution, [&] { executor.Progress().Poll(); });
  ImageGeometry whole = data_.Geometry();
  whole.extent = input.piece ? input.piece->whole : whole.extent;
  wholeGrid_ = ToGrid(whole);

  const Request request = RequestFor(input, style);
  std::vector layers{ LayerOf(executor, request, input, style, values_) };
  if (style.labelArrayName.empty())
  {
    labels_ = {};
    return layers;
  }
  const ChosenArray labels = ArrayNamed(data_.First(), style.labelArrayName.c_str(),
    request.channels[0].source.onCells, "LabelArrayName");
  // Labels that are already drawn by a categorical colour map would only grow more opaque.
  if (request.role != ValueRole::Labels || labels.array != request.channels[0].source.array)
  {
    layers.push_back(
      LayerOf(executor, { { LabelsIn(labels) }, ValueRole::Labels }, input, style, labels_));
  }
  return layers;
}

} // namespace cudafilters
