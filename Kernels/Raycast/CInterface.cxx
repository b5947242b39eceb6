#include "Core/CInterface.h"
#include "Core/ScratchArray.h"
#include "Raycast/ChannelLook.h"
#include "Raycast/EnvironmentMap.h"
#include "Raycast/LabelLook.h"
#include "Raycast/LightingChoice.h"
#include "Raycast/Presets.h"
#include "Raycast/Raycast.h"
#include "Raycast/SceneSetup.h"
#include "Raycast/VolumeProperty.h"

using namespace cudafilters;

namespace
{

static_assert(static_cast<int>(raycast::ComponentMode::Dependent) == CF_DEPENDENT);

std::optional<raycast::CameraPose> PoseOf(const cfCamera* camera)
{
  if (!camera)
  {
    return {};
  }
  return raycast::CameraPose{ ToVector(camera->position), ToVector(camera->focalPoint),
    ToVector(camera->viewUp), camera->isParallel != 0, camera->viewAngle, camera->parallelScale,
    { camera->windowCenter[0], camera->windowCenter[1], 0 } };
}

/// Copies `count` numbers, or as many colours if `Value` is Double3.
template <class Value>
std::vector<Value> FiniteValues(const double* numbers, int count, const char* name)
{
  if (count <= 0)
  {
    return {};
  }
  const Span<const double> all(
    &Required(numbers, name), Index{ count } * (std::is_class_v<Value> ? 3 : 1));
  Require(std::all_of(all.begin(), all.end(), [](double number) { return std::isfinite(number); }),
    "One of a transfer function's ", name, " is not finite. Correct it.");
  std::vector<Value> values(static_cast<std::size_t>(count));
  std::copy(all.begin(), all.end(), reinterpret_cast<double*>(values.data()));
  return values;
}

template <class Value>
raycast::TransferFunction<Value> FunctionOf(const Call& call, const cfTransferFunction& function)
{
  if (function.evaluate && function.nodeCount > 0)
  {
    return { { &Required(function.nodes, "nodes"), function.nodes + function.nodeCount },
      [function, user = call.User()](Span<const double> values, Span<Value> results)
      {
        function.evaluate(
          user, values.Data(), values.Size(), reinterpret_cast<double*>(results.Data()));
      } };
  }
  const auto nodes = FiniteValues<double>(function.nodes, function.nodeCount, "nodes");
  Require(std::is_sorted(nodes.begin(), nodes.end()),
    "A transfer function's nodes do not ascend. Sort them.");
  return raycast::PiecewiseLinear(
    nodes, FiniteValues<Value>(function.results, function.nodeCount, "results"));
}

raycast::ColorMap ColorMapOf(const Call& call, const cfColorMap* map)
{
  if (!map)
  {
    return {};
  }
  const Range limits{ map->limits[0], map->limits[1] };
  const bool hasLimits = limits.low != 0 || limits.high != 0;
  Require(!hasLimits || (limits.low < limits.high && std::isfinite(limits.Width())),
    "The colour map's limits are ", limits.low, " and ", limits.high,
    ". Give a lower and then a higher number.");
  return { FiniteValues<Double3>(map->colors, map->colorCount, "colors"),
    hasLimits ? std::optional(limits) : std::nullopt, FunctionOf<double>(call, map->opacity) };
}

raycast::ComponentChoice ChoiceOf(const cfVolumeProperty* property)
{
  if (!property)
  {
    return {};
  }
  Require(static_cast<unsigned>(property->mode) <= CF_DEPENDENT, "The property's mode is ",
    property->mode, ". Set it to one of cfComponentMode.");
  return { static_cast<raycast::ComponentMode>(property->mode), property->component };
}

raycast::VolumeProperty PropertyOf(const Call& call, const cfVolumeProperty& given)
{
  raycast::VolumeProperty property{ {}, ChoiceOf(&given).mode, given.isNearest != 0 };
  std::transform(std::begin(given.components), std::end(given.components),
    property.components.begin(),
    [&](const cfComponentProperty& component) -> raycast::ComponentProperty
    {
      return { FunctionOf<Double3>(call, component.color),
        FunctionOf<double>(call, component.opacity),
        FunctionOf<double>(call, component.gradientOpacity), component.unitDistance,
        { component.isShaded != 0, static_cast<float>(component.ambient),
          static_cast<float>(component.diffuse), static_cast<float>(component.specular),
          static_cast<float>(component.specularPower) },
        static_cast<float>(component.weight) };
    });
  return property;
}

raycast::Transfer2D Transfer2DOf(Call& call, const cfArray& given)
{
  const ArrayView table = call.Input(given, "transferFunction2D");
  if (table.Empty())
  {
    return {};
  }
  Require(table.Holds<float>() && table.format == ValueFormat::Native && table.Components() == 4 &&
      table.location == Location::Host && table.IsPacked(),
    "The 2D transfer function is no packed array of RGBA as floats on the host. Make it one.");
  raycast::Transfer2D transfer{ {}, {}, static_cast<int>(table.shape[1]),
    std::vector<raycast::Color>(static_cast<std::size_t>(table.Tuples())) };
  const Span<const float> values = table.Values<float>();
  std::copy(values.begin(), values.end(), reinterpret_cast<float*>(transfer.entries.data()));
  return transfer;
}

/// One of the caller's layers, checked.
class LayerInput
{
public:
  LayerInput(Call& call, const cfRaycastLayer& given)
    : settings_(call.ReadSettings<raycast::Settings>(given.settings))
    , image_(call.Input(given.volume))
    , fittedTo_(call.Input(given.fittedTo, "fittedTo"))
    , colorMap_(ColorMapOf(call, given.colorMap))
    , isLabels_(given.isLabels != 0)
  {
    image_.RequireOneLocation();
    geometry_ = raycast::VolumeGeometryOf(image_.grid, image_.onCells);
    Require(!given.property || !given.colorMap,
      "The input has both a property and a colour map. Leave one out.");
    const int count = image_.values.Components();
    Require(fittedTo_.Empty() || fittedTo_.Components() == count, "The volume has ", count,
      " components, but the one that its look is fitted to has ", fittedTo_.Components(),
      ". Give two of a kind.");
    if (isLabels_)
    {
      raycast::RequireLabels(count, "The array of labels");
    }
    else
    {
      components_ = ShowsChannels(settings_)
        ? ChannelComponents(settings_, count, "The volume")
        : ComponentsFor(ChoiceOf(given.property), count, "The volume");
    }
    if (given.property)
    {
      property_ = PropertyOf(call, *given.property);
      property_->transfer2D = Transfer2DOf(call, given.transferFunction2D);
    }
  }

  const PointGrid& Grid() const { return image_.grid; }
  const raycast::Illumination& Lighting() const { return settings_; }

  /// The layer, still without its size and camera. `values` gets what the layer may stream from.
  raycast::Layer Load(Executor& executor, OwnedArray& values) const
  {
    values = AsNative(executor, image_.values);
    raycast::Layer layer{
      raycast::Load(executor, SourceOf(values.view, image_.Size(), image_.hidden)), {}
    };
    layer.scene = SceneOf(executor, *layer.volume, raycast::FullIntensityOf(values.view));
    layer.scene.geometry = geometry_;
    Apply(settings_, layer.scene);
    return layer;
  }

private:
  raycast::Source SourceOf(const ArrayView& values, Int3 size, const ArrayView& hidden) const
  {
    if (isLabels_)
    {
      return { { { values } }, size, hidden, raycast::ValueRole::Labels, false };
    }
    // The caller's own functions and windows see the data as it is, with its fill values.
    const bool isPlain = property_ || ShowsChannels(settings_);
    return { raycast::ChannelsOf(values, components_), size, hidden,
      isPlain ? raycast::ValueRole::Plain : raycast::ValueRole::WithFillValues, false };
  }

  std::vector<raycast::ChannelStatistics> Fitted(
    Executor& executor, const raycast::Volume& volume) const
  {
    if (fittedTo_.Empty())
    {
      return { volume.Channels().begin(), volume.Channels().end() };
    }
    const OwnedArray values = AsNative(executor, fittedTo_);
    const Vector3<Index> size{ fittedTo_.shape[1], fittedTo_.shape[2], fittedTo_.shape[3] };
    return raycast::Measure(executor, SourceOf(values.view, size.As<int>(), {}));
  }

  raycast::Scene SceneOf(
    Executor& executor, const raycast::Volume& volume, double fullIntensity) const
  {
    const raycast::Blend blend = settings_.blend;
    if (isLabels_)
    {
      return LabelScene(settings_, blend, property_ ? &*property_ : nullptr, volume, Grid());
    }
    if (ShowsChannels(settings_))
    {
      return ChannelScene(settings_, blend, Fitted(executor, volume), volume, Grid());
    }
    return property_ ? raycast::SceneOf(*property_, blend, volume, fullIntensity)
                     : PresetScene(settings_.preset, blend, Fitted(executor, volume)[0],
                         volume.Channels()[0].range, Grid(), colorMap_);
  }

  raycast::Settings settings_;
  Call::Image image_;
  ArrayView fittedTo_;
  raycast::ColorMap colorMap_;
  bool isLabels_;
  raycast::VolumeGeometry geometry_;
  std::vector<int> components_;
  std::optional<raycast::VolumeProperty> property_;
};

/// The width and height of the pictures, and their number.
Int3 SizeOf(const cfPicture& picture, const cfRaycastScene& scene)
{
  Require(picture.rgba.data, "The picture has no data. Allocate its array rgba.");
  const auto side = [&](int axis)
  { return RoundTo<int>(static_cast<double>(picture.rgba.shape[axis])); };
  raycast::RequirePictureSize(side(1), side(2));
  return { side(1), side(2), scene.views ? side(3) : 1 };
}

void Raycast(Call& call, const cfRaycastScene& scene, const cfPicture* picture)
{
  auto settings = call.ReadSettings<raycast::Settings>();
  constexpr int maxLayers = 2 * raycast::MaxMixedVolumes;
  Require(scene.layerCount >= 1 && scene.layerCount <= maxLayers, "There are ", scene.layerCount,
    " volumes, counting labels. Give from 1 to ", maxLayers, '.');
  std::vector<LayerInput> inputs;
  std::vector<PointGrid> grids;
  for (const cfRaycastLayer& layer : Span(&Required(scene.layers, "layers"), scene.layerCount))
  {
    grids.push_back(inputs.emplace_back(call, layer).Grid());
  }

  for (const LayerInput& input : inputs)
  {
    if (const char* warning = WarningOfIgnored(input.Lighting()))
    {
      call.Warn(warning);
      break;
    }
  }

  const Int3 size = SizeOf(Required(picture, "picture"), scene);
  const auto shaped = [&](const WritableArrayView& array)
  { return array.Empty() ? array : array.Reshaped(size); };
  const WritableArrayView rgba = shaped(call.Output(picture->rgba, "rgba", size, 4, { CF_UINT8 }));
  const WritableArrayView depth =
    shaped(call.Output(picture->depth, "depth", size, 1, { CF_FLOAT32, CF_FLOAT64 }));
  const raycast::Color background = BackgroundOf(settings);
  const ArrayView sky = call.Input(scene.environment, "environment");
  const auto environment = sky.Empty() ? nullptr : raycast::MakeEnvironmentMap(sky);

  call.RunOnBackend(
    [&](Executor& executor)
    {
      std::vector<OwnedArray> values(inputs.size());
      std::vector<raycast::Layer> layers;
      layers.reserve(inputs.size());
      for (std::size_t i = 0; i < inputs.size(); ++i)
      {
        layers.push_back(inputs[i].Load(executor, values[i]));
        layers.back().scene.environment.map = environment;
      }
      raycast::LightingCache cache;
      std::string warning;
      for (int view = 0; view < size.z; ++view)
      {
        if (scene.views)
        {
          settings.azimuth = scene.views[view].azimuth;
          settings.elevation = scene.views[view].elevation;
          settings.zoom = scene.views[view].zoom;
        }
        executor.Progress().BeginPart(view, size.z);
        for (raycast::Layer& layer : layers)
        {
          layer.scene.width = size.x;
          layer.scene.height = size.y;
          AimCamera(settings, PoseOf(scene.camera), grids, layer.scene);
        }
        const raycast::Picture own{ rgba.Slice(view), depth.Slice(view), background };
        const raycast::Outcome outcome = Render(executor, layers, {}, own, {}, { &cache });
        if (warning.empty() && !outcome.warning.empty())
        {
          call.Warn(warning = outcome.warning);
        }
      }
    });
}

} // namespace

const cfSettingInfo* cfRaycastSettings()
{
  return SettingInfos<raycast::Settings>();
}

cfStatus cfRaycast(
  const cfRaycastInput* input, const cfPicture* picture, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const cfRaycastLayer layer{ Required(input, "input").volume, 0, input->property,
        input->colorMap, {}, {}, nullptr };
      Raycast(call, { &layer, 1, input->camera, input->views, {} }, picture);
    });
}

cfStatus cfRaycastLayers(
  const cfRaycastScene* scene, const cfPicture* picture, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(
    options, report, [&](Call& call) { Raycast(call, Required(scene, "scene"), picture); });
}
