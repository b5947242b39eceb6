#include "Core/CInterface.h"
#include "Core/ScratchArray.h"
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

/// The value of the brightest colour in an array of RGBA.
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

/// The width and height of the pictures, and their number.
Int3 SizeOf(const cfPicture& picture, const cfRaycastInput& input)
{
  Require(picture.rgba.data, "The picture has no data. Allocate its array rgba.");
  const auto side = [&](int axis)
  { return RoundTo<int>(static_cast<double>(picture.rgba.shape[axis])); };
  raycast::RequirePictureSize(side(1), side(2));
  return { side(1), side(2), input.views ? side(3) : 1 };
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
      auto settings = call.ReadSettings<raycast::Settings>();
      const Call::Image image = call.Input(Required(input, "input").volume);
      image.RequireOneLocation();
      const raycast::VolumeGeometry geometry = raycast::VolumeGeometryOf(image.grid, image.onCells);
      const cfVolumeProperty* property = input->property;
      Require(!property || !input->colorMap,
        "The input has both a property and a colour map. Leave one out.");
      const std::vector<int> components =
        ComponentsFor(ChoiceOf(property), image.values.Components(), "The volume");
      const raycast::ColorMap colorMap = ColorMapOf(call, input->colorMap);

      const Int3 size = SizeOf(Required(picture, "picture"), *input);
      const auto shaped = [&](const WritableArrayView& array)
      { return array.Empty() ? array : array.Reshaped(size); };
      const WritableArrayView rgba =
        shaped(call.Output(picture->rgba, "rgba", size, 4, { CF_UINT8 }));
      const WritableArrayView depth =
        shaped(call.Output(picture->depth, "depth", size, 1, { CF_FLOAT32, CF_FLOAT64 }));
      const raycast::Color background = BackgroundOf(settings);

      call.RunOnBackend(
        [&](Executor& executor)
        {
          const OwnedArray values = AsNative(executor, image.values);
          // A property's functions see the data as it is, with its fill values.
          const std::unique_ptr<raycast::Volume> volume = raycast::Load(
            executor, { values.view, image.Size(), components, image.hidden, !property, false });
          raycast::Scene scene = property
            ? SceneOf(PropertyOf(call, *property), *volume, FullIntensityOf(values.view))
            : PresetScene(
                settings.preset, settings.blend, volume->Channels()[0], image.grid, colorMap);
          scene.geometry = geometry;
          scene.width = size.x;
          scene.height = size.y;
          Apply(settings, scene);
          for (int view = 0; view < size.z; ++view)
          {
            if (input->views)
            {
              settings.azimuth = input->views[view].azimuth;
              settings.elevation = input->views[view].elevation;
              settings.zoom = input->views[view].zoom;
            }
            executor.Progress().BeginPart(view, size.z);
            AimCamera(settings, PoseOf(input->camera), image.grid, scene);
            Render(
              executor, *volume, scene, {}, { rgba.Slice(view), depth.Slice(view), background });
          }
        });
    });
}
