#include "Raycast/Frame.h"

#include "Core/Error.h"
#include "Core/Staging.h"
#include "Raycast/Bricks.h"
#include "Raycast/ClassifierTables.h"
#include "Raycast/Settings.h"

#include <algorithm>
#include <cmath>

namespace cudafilters::raycast
{
namespace
{

/// The most steps across a volume. This far along a ray, float still resolves a sixteenth of a
/// step.
constexpr double MaxSteps = 1e6;

/// From inside a volume, one step spans many pixels of a nearby surface, and would show as rings
/// like the grain of wood. The default step is then shorter by this factor.
constexpr double RefinementInside = 4;

/// More than rounding can move the point where a ray meets a slice, in voxels.
constexpr float SliceTolerance = 1.0F / 64;

Double3 SpacingOf(const Scene& scene)
{
  const Matrix3<double>& axes = scene.geometry.axes;
  return { Length(axes.x), Length(axes.y), Length(axes.z) };
}

/// The scene's sample distance, or its default.
double SampleDistanceOf(const Scene& scene, const Box& bounds)
{
  const Double3 spacing = SpacingOf(scene);
  FindSetting(Settings::Table(), "SampleDistance").RequireInRange(scene.sampleDistance);
  const double diagonal = DiagonalOf(scene, bounds);
  const double shortest = diagonal / MaxSteps;
  const double step = scene.sampleDistance > 0
    ? scene.sampleDistance
    : Max(Min(Min(spacing.x, spacing.y), spacing.z) / 2, shortest);
  Require(step >= shortest, "A sample distance of ", step, " takes ", diagonal / step,
    " steps across the volume, but the limit is ", MaxSteps, ". Set SampleDistance to at least ",
    2 * diagonal / MaxSteps, '.');
  return step;
}

bool IsEyeInside(const Scene& scene, const Box& bounds)
{
  const Float3 eye = ViewpointOf(scene).towardsEye;
  bool isInside = !scene.camera.parallel;
  for (int axis = 0; axis < 3; ++axis)
  {
    isInside = isInside && eye[axis] > bounds.low[axis] && eye[axis] < bounds.high[axis];
  }
  return isInside;
}

double StepLengthOf(const Scene& scene, const Box& bounds)
{
  const double diagonal = DiagonalOf(scene, bounds);
  double step = SampleDistanceOf(scene, bounds);
  if (scene.sampleDistance == 0 && IsEyeInside(scene, bounds))
  {
    step = Max(step / RefinementInside, diagonal / MaxSteps);
  }
  if (scene.illumination.model == LightingModel::Local)
  {
    return Min(step * scene.coarsening, diagonal);
  }
  // A long step would put a ray's first sample deep under a surface, where it is dark.
  const Double3 spacing = SpacingOf(scene);
  const double median = Max(Min(spacing.x, spacing.y), Min(Max(spacing.x, spacing.y), spacing.z));
  return Min(Min(step * scene.coarsening, Max(median / 2, diagonal / MaxSteps)), diagonal);
}

/// The depth of the plane through the volume's centre that faces the camera.
double DepthOfCentre(const Scene& scene, const Box& whole)
{
  const Camera& camera = scene.camera;
  const Double3 middle = scene.geometry.origin +
    scene.geometry.axes * (0.5 * (whole.low.As<double>() + whole.high.As<double>()));
  const Double3 normal = Cross(Normalized(camera.right), Normalized(camera.up));
  return Dot(normal, middle - camera.eye) / Dot(normal, camera.forward);
}

/// Builds the ray generator for the scene's camera, with the rays' origins at `depth`, and sets
/// `space.centre`.
RayGenerator RayGeneratorOf(const Scene& scene, double depth, RenderSpace& space)
{
  const VolumeGeometry& geometry = scene.geometry;
  const Matrix3<double> toVoxels = Inverse(geometry.axes);
  Require(IsFinite(toVoxels.x + toVoxels.y + toVoxels.z),
    "The image's axes enclose no volume. Give it a direction matrix that can be inverted.");
  const Camera& camera = scene.camera;
  space.centre = camera.eye + depth * camera.forward;

  const double step = space.step;
  const double unit = Length(camera.forward); // the length of a unit of the camera's depth
  const double across = 2 / (camera.parallel ? step : unit);
  RayGenerator rays;
  rays.width = scene.width;
  rays.height = scene.height;
  rays.parallel = camera.parallel;
  rays.jitter = scene.jitter;
  rays.forward = (1 / unit * camera.forward).As<float>();
  rays.right = (across / scene.width * camera.right).As<float>();
  rays.up = (across / scene.height * camera.up).As<float>();
  rays.depth = static_cast<float>(depth * unit / step);
  rays.near = static_cast<float>(camera.clipping.low * unit / step);
  rays.far = static_cast<float>(camera.clipping.high * unit / step);
  rays.centreInVoxels = (toVoxels * (space.centre - geometry.origin)).As<float>();
  rays.toVoxels =
    Matrix3<double>{ step * toVoxels.x, step * toVoxels.y, step * toVoxels.z }.As<float>();
  Require(IsFinite(rays.centreInVoxels + rays.depth * (rays.forward + rays.right + rays.up)),
    "The camera is not finite, or absurdly far from the volume. Reset it.");
  return rays;
}

HalfSpace HalfSpaceOf(const Plane& plane, const RenderSpace& space)
{
  Require(IsFinite(plane.point) && IsFinite(plane.normal),
    "A clipping, cropping or slicing plane has a point or a normal that is not finite. Correct "
    "it.");
  const Double3 normal = Normalized(plane.normal);
  return { normal.As<float>(),
    static_cast<float>(Dot(normal, plane.point - space.centre) / space.step) };
}

HalfSpace SliceHalfSpaceOf(const Scene& scene, const RenderSpace& space)
{
  // Render space has its origin on the plane through the volume's centre that faces the camera.
  const Plane plane = scene.slice.value_or(Plane{ scene.sliceCentre.value_or(space.centre),
    Cross(Normalized(scene.camera.right), Normalized(scene.camera.up)) });
  const double length = Length(plane.normal);
  Require(length != 0 && !std::isinf(length), "The slice's normal has the length ", length,
    ". Give it a unit vector.");
  return HalfSpaceOf(plane, space);
}

/// A piece's bounds with their seams shifted, and with room for a slice on the volume's faces.
Box BoundsForSlice(Box bounds, const Box& whole)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    bounds.low[axis] -= SliceTolerance;
    bounds.high[axis] += bounds.high[axis] < whole.high[axis] ? -SliceTolerance : SliceTolerance;
  }
  return bounds;
}

/// The scene's clipping planes, and those of a cropping that keeps a box.
std::vector<Plane> ClippingPlanesOf(const Scene& scene)
{
  std::vector<Plane> planes = scene.clippingPlanes;
  if (scene.cropping && scene.cropping->keptRegions == Cropping::CentralRegionOnly)
  {
    const Matrix3<double> unit;
    for (int axis = 0; axis < 3; ++axis)
    {
      planes.push_back({ scene.cropping->low, unit[axis] });
      planes.push_back({ scene.cropping->high, -1.0 * unit[axis] });
    }
  }
  return planes;
}

std::vector<HalfSpace> HalfSpacesOf(const std::vector<Plane>& planes, const RenderSpace& space)
{
  std::vector<HalfSpace> halfSpaces(planes.size());
  std::transform(planes.begin(), planes.end(), halfSpaces.begin(),
    [&](const Plane& plane) { return HalfSpaceOf(plane, space); });
  return halfSpaces;
}

CroppingRegions CroppingRegionsOf(const Scene& scene, const RenderSpace& space)
{
  if (!scene.cropping || scene.cropping->keptRegions == Cropping::CentralRegionOnly)
  {
    return {};
  }
  return { space.FromData(scene.cropping->low), space.FromData(scene.cropping->high),
    scene.cropping->keptRegions };
}

/// Fills in `lights`, except for `pointLights`, which are returned for the caller to upload.
std::vector<PointLight> SetLights(
  const Lighting& lighting, const RenderSpace& space, Lights& lights)
{
  lights.eye = space.FromData(lighting.eye);
  lights.isHeadlight = !lighting.lights;
  lights.headlight = lighting.headlight.As<float>();
  lights.ambient = lighting.ambient.As<float>();
  lights.twoSided = lighting.twoSided;
  std::vector<PointLight> pointLights;
  for (const Light& light : lighting.lights.value_or(std::vector<Light>{}))
  {
    const PointLight pointLight = PointLightOf(light, space);
    if (!light.position && lights.directionalCount < MaxDirectionalLights)
    {
      lights.directionals[lights.directionalCount++] = { pointLight.direction, pointLight.diffuse,
        pointLight.specular };
      continue;
    }
    pointLights.push_back(pointLight);
  }
  return pointLights;
}

/// Frame::mainChannel: the independent channel with the greatest weight, or the dependent one that
/// gives the opacity.
int MainChannelOf(const Scene& scene)
{
  if (scene.channelMode == ChannelMode::TwoDimensional)
  {
    return 0;
  }
  const auto isLighter = [](const ChannelProperty& a, const ChannelProperty& b)
  { return a.weight < b.weight; };
  const auto& properties = scene.properties;
  const auto channelProperty = scene.channelMode == ChannelMode::Independent
    ? std::max_element(properties.begin(), properties.end(), isLighter)
    : properties.end() - 1;
  return static_cast<int>(channelProperty - properties.begin());
}

std::vector<float> EncodedIsoValues(const Scene& scene, const Encoding& encoding)
{
  if (scene.blend != Blend::IsoSurface)
  {
    return {};
  }
  Require(!scene.isoValues.empty(), "BlendMode is IsoSurface, but there is no iso value. Add one.");
  std::vector<float> samples;
  for (const double value : scene.isoValues)
  {
    Require(std::isfinite(value), "An iso value is ", value, ". Set it to a finite number.");
    samples.push_back(static_cast<float>(encoding.Encode(value)));
  }
  std::sort(samples.begin(), samples.end());
  samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
  return samples;
}

/// An upper bound on a ray's steps. No ray is longer than the volume's diagonal, or than its path
/// between two opposite faces.
double MaxStepsPerRay(const Frame& frame, double diagonalSteps)
{
  const RayGenerator& rays = frame.rays;
  const Double3 forward = (rays.toVoxels * rays.forward).As<double>();
  const Float3 halfRight =
    rays.parallel ? Float3{} : 0.5F * static_cast<float>(rays.width) * rays.right;
  const Float3 halfUp = rays.parallel ? Float3{} : 0.5F * static_cast<float>(rays.height) * rays.up;
  const double longestDirection = Length(rays.forward) + Length(halfRight) + Length(halfUp);
  double steps = diagonalSteps;
  for (int axis = 0; axis < 3; ++axis)
  {
    const double slowest = std::abs(forward[axis]) - std::abs((rays.toVoxels * halfRight)[axis]) -
      std::abs((rays.toVoxels * halfUp)[axis]);
    const double voxels = frame.bounds.high[axis] - frame.bounds.low[axis];
    steps = slowest > 0 ? Min(steps, voxels * longestDirection / slowest) : steps;
  }
  return Max(steps, 1.0);
}

/// Estimates the cost of a step that is not transparent, in texture reads.
double ReadsPerStep(const Scene& scene)
{
  constexpr double readsPerCubicSample = 28;
  constexpr double readsPerGradient = 6;
  constexpr double readsPerLight = 2;
  const bool readsBothEnds = scene.preIntegration || scene.blend == Blend::IsoSurface;
  const double sampleReads =
    (scene.sampling == Sampling::Cubic ? readsPerCubicSample : 1) * (readsBothEnds ? 2 : 1);
  const auto lights =
    static_cast<double>(scene.lighting.lights ? scene.lighting.lights->size() : 0);
  double reads = scene.blend == Blend::IsoSurface ? static_cast<double>(scene.isoValues.size()) : 0;
  for (const ChannelProperty& channelProperty : scene.properties)
  {
    const LightingModel model = scene.illumination.model;
    const bool needsGradient = !channelProperty.gradientOpacity.entries.empty() ||
      (model == LightingModel::Local ? channelProperty.material.shaded
                                     : model == LightingModel::Shadows);
    reads += sampleReads + (needsGradient ? readsPerGradient + readsPerLight * lights : 0);
  }
  return reads;
}

} // namespace

Box BoundsOf(const VolumeGeometry& geometry, Int3 size)
{
  if (geometry.piece)
  {
    return geometry.piece->owned;
  }
  const float margin = geometry.cellCentred ? 0.5F : 0.0F;
  const Float3 margins{ margin, margin, margin };
  return { Float3{} - margins, (size - Int3{ 1, 1, 1 }).As<float>() + margins };
}

double DiagonalOf(const Scene& scene, const Box& bounds)
{
  const Double3 spacing = SpacingOf(scene);
  const Double3 voxels = (bounds.high - bounds.low).As<double>();
  return Length(Double3{ voxels.x * spacing.x, voxels.y * spacing.y, voxels.z * spacing.z });
}

PointLight PointLightOf(const Light& light, const RenderSpace& space)
{
  const Double3 a = light.attenuation;
  PointLight pointLight{ Normalized(light.direction).As<float>(), light.diffuse.As<float>(),
    light.specular.As<float>(), light.position.has_value(),
    space.FromData(light.position.value_or(space.centre)),
    Double3{ a.x, a.y * space.step, a.z * space.step * space.step }.As<float>() };
  if (light.coneAngle <= 90)
  {
    pointLight.cosConeAngle = static_cast<float>(std::cos(light.coneAngle * Pi / 180));
    pointLight.exponent = static_cast<float>(light.exponent);
  }
  return pointLight;
}

template <class T>
Span<const T> PreparedFrame::Upload(const std::vector<T>& values)
{
  if (values.empty())
  {
    return {};
  }
  const Span<const T> host = SpanOf(values);
  arrays_.push_back(executor_.Allocate<std::byte>(static_cast<Index>(host.Bytes())));
  const Span<T> target(reinterpret_cast<T*>(arrays_.back().View().Data()), host.Size());
  CopyToBackend(executor_, target, host);
  return target;
}

PreparedFrame::PreparedFrame(Executor& executor, const Scene& scene, const Volume& volume)
  : executor_(executor)
{
  const std::vector<Channel>& channels = volume.Channels();
  Require(scene.properties.size() == channels.size(), "Each channel needs one ChannelProperty.");
  frame_.bounds = BoundsOf(scene.geometry, volume.Size());
  const Box whole = scene.geometry.piece ? scene.geometry.piece->whole : frame_.bounds;
  RenderSpace space{ {}, StepLengthOf(scene, whole) };
  depths_ = { Length(scene.camera.forward) / space.step, DepthOfCentre(scene, whole) };
  frame_.rays = RayGeneratorOf(scene, depths_.origin, space);
  space_ = space;
  frame_.step = static_cast<float>(space.step);
  frame_.readsPerRay =
    ReadsPerStep(scene) * MaxStepsPerRay(frame_, DiagonalOf(scene, frame_.bounds) / space.step);
  frame_.regions = CroppingRegionsOf(scene, space);
  if (scene.blend == Blend::Slice)
  {
    frame_.slice = SliceHalfSpaceOf(scene, space);
    frame_.readsPerRay = ReadsPerStep(scene);
    frame_.seamShift = SliceTolerance;
    frame_.bounds = BoundsForSlice(frame_.bounds, whole);
  }
  frame_.skipsEmptySpace = scene.skipsEmptySpace;
  frame_.blend = scene.blend;
  frame_.colorsSums = scene.colorsSums;
  frame_.sampling = scene.sampling;
  frame_.channelMode = scene.channelMode;
  frame_.channels = static_cast<int>(channels.size());
  frame_.mainChannel = MainChannelOf(scene);
  frame_.codesPerSample = static_cast<float>(channels[0].encoding.fullScale);
  std::vector<ClassifierTables> tables;
  tables.reserve(channels.size());
  for (std::size_t c = 0; c < channels.size(); ++c)
  {
    tables.push_back(BuildClassifierTables(scene, scene.properties[c], channels[c], space.step));
  }

  // The uploads come last, because the first of them starts the clock for kernel time.
  for (std::size_t c = 0; c < channels.size(); ++c)
  {
    Classifier& classifier = frame_.classifiers[c];
    classifier = tables[c].classifier;
    classifier.colors.entries = Upload(tables[c].colors).Data();
    classifier.visibleBefore = Upload(tables[c].visibleBefore).Data();
    classifier.integrals = Upload(tables[c].integrals).Data();
    classifier.gradientOpacity.entries = Upload(scene.properties[c].gradientOpacity.entries).Data();
  }
  if (scene.channelMode == ChannelMode::TwoDimensional)
  {
    frame_.transfer2D = LookupTable2DOf(scene, channels, space.step);
    frame_.transfer2D.entries = Upload(scene.transfer2D.entries).Data();
    frame_.stepsPerSample2D = static_cast<float>(space.step / SampleDistanceOf(scene, whole));
  }
  frame_.halfSpaces = Upload(HalfSpacesOf(ClippingPlanesOf(scene), space));
  frame_.cutAway = Upload(HalfSpacesOf(scene.cutAway, space));
  frame_.encodedIsoValues = Upload(EncodedIsoValues(scene, channels[frame_.mainChannel].encoding));
  const std::vector<PointLight> pointLights = SetLights(scene.lighting, space, frame_.lights);
  frame_.lights.pointLights = Upload(pointLights);
}

} // namespace cudafilters::raycast
