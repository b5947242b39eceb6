#include "Raycast/Frame.h"

#include "Core/Error.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cudafilters::raycast
{
namespace
{

/// Float resolves an eighth of a step this far along a ray.
constexpr double MostSteps = 1e6;

/// Float resolves a tenth of a sample this many samples from the volume.
constexpr double FarthestEye = 1e6;

/// The sine of the least angle between the view-up vector and the line of sight.
constexpr double LeastUpSine = 1e-9;

Box BoundsOf(const Placement& placement, Int3 size)
{
  const float margin = placement.cellCentred ? 0.5F : 0.0F;
  const Float3 margins{ margin, margin, margin };
  return { Float3{} - margins, (size - Int3{ 1, 1, 1 }).As<float>() + margins };
}

double StepOf(const Scene& scene, const Box& bounds)
{
  const Matrix3<double>& axes = scene.placement.axes;
  const Double3 spacing{ Length(axes.x), Length(axes.y), Length(axes.z) };
  Require(std::isfinite(scene.sampleDistance) && scene.sampleDistance >= 0, "SampleDistance is ",
    scene.sampleDistance, ". Set it to a positive length, or to 0 for half the finest spacing.");
  const double step =
    scene.sampleDistance > 0 ? scene.sampleDistance : Min(Min(spacing.x, spacing.y), spacing.z) / 2;
  const Double3 samples = (bounds.high - bounds.low).As<double>();
  const double diagonal =
    Length(Double3{ samples.x * spacing.x, samples.y * spacing.y, samples.z * spacing.z });
  Require(diagonal / step <= MostSteps, "A sample distance of ", step, " takes ", diagonal / step,
    " steps across the volume, but the limit is ", MostSteps, ". Set SampleDistance to at least ",
    2 * diagonal / MostSteps, '.');
  return Min(step, diagonal);
}

Lens LensOf(const Scene& scene, const Matrix3<double>& toSamples, double step)
{
  const Camera& camera = scene.camera;
  const Double3 forward = Normalized(camera.focalPoint - camera.position);
  const Double3 side = Cross(forward, Normalized(camera.viewUp));
  Require(IsFinite(side) && Length(side) > LeastUpSine,
    "The camera has no orientation. Give it a finite position apart from its focal point, and a "
    "view-up vector that is not along the line between them.");
  const double halfHeight =
    camera.parallel ? camera.parallelScale / step : std::tan(camera.viewAngle * Pi / 360);
  Require(std::isfinite(static_cast<float>(halfHeight)) && halfHeight > 0,
    "The camera sees nothing. Give it a positive view angle or parallel scale.");
  const Double3 eye = toSamples * (camera.position - scene.placement.origin);
  Require(Length(eye) < FarthestEye, "The camera is ", Length(eye),
    " voxels from the volume, but the limit is ", FarthestEye, ". Move it closer.");

  const double pixel = 2 * halfHeight / scene.height;
  const Double3 right = Normalized(side);
  return { eye.As<float>(), forward.As<float>(), (pixel * right).As<float>(),
    (pixel * Cross(right, forward)).As<float>(), camera.parallel };
}

/// Opacities for one step: 1 − (1 − a)^(step / unit).
std::vector<Color> TableOf(const TransferFunction& transfer, double step)
{
  Require(std::isfinite(transfer.unitDistance) && transfer.unitDistance > 0,
    "ScalarOpacityUnitDistance is ", transfer.unitDistance, ". Set it to a positive length.");
  const double units = step / transfer.unitDistance;
  std::vector<Color> table = transfer.entries;
  for (Color& entry : table)
  {
    const auto opacity = Min<double>(entry.a, 1);
    entry.a = opacity > 0 ? static_cast<float>(1 - std::pow(1 - opacity, units)) : 0;
  }
  return table;
}

Classifier ClassifierOf(const std::vector<Color>& table, Range range, const Encoding& encoding)
{
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const double low = encoding.Read(range.low);
  const double high = encoding.Read(range.high);
  const auto last = static_cast<Index>(table.size()) - 1;
  const double pitch = (high - low) / static_cast<double>(last);
  const double scale = std::isnormal(static_cast<float>(pitch)) ? 1 / pitch : 0;
  const auto readingAt = [&](Index entry)
  { return static_cast<float>(low + static_cast<double>(entry) * pitch); };

  const auto isVisible = [](const Color& entry) { return entry.a > 0; };
  const Index clearBelow = std::find_if(table.begin(), table.end(), isVisible) - table.begin();
  const Index clearAbove = std::find_if(table.rbegin(), table.rend(), isVisible) - table.rbegin();
  return { {}, static_cast<float>(scale), static_cast<float>(-low * scale),
    clearBelow > 0 ? readingAt(clearBelow - 1) : -infinity,
    clearAbove > 0 ? readingAt(last - clearAbove + 1) : infinity };
}

} // namespace

PreparedFrame Prepare(const Scene& scene, Int3 volumeSize, const Encoding& encoding)
{
  const Matrix3<double> toSamples = Inverse(scene.placement.axes);
  Require(IsFinite(toSamples.x + toSamples.y + toSamples.z),
    "The image's axes enclose no volume. Give it a direction matrix that can be inverted.");
  const Material& material = scene.material;
  Require(
    std::isfinite(material.ambient + material.diffuse + material.specular + material.specularPower),
    "A lighting coefficient is not finite. Set Ambient, Diffuse, Specular and SpecularPower.");

  PreparedFrame prepared;
  Frame& frame = prepared.frame;
  frame.width = scene.width;
  frame.height = scene.height;
  frame.bounds = BoundsOf(scene.placement, volumeSize);
  const double step = StepOf(scene, frame.bounds);
  frame.lens = LensOf(scene, toSamples, step);
  frame.worldToSamples =
    Matrix3<double>{ step * toSamples.x, step * toSamples.y, step * toSamples.z }.As<float>();
  frame.stepsPerUnit = static_cast<float>(1 / step);
  frame.linear = scene.linear;
  frame.material = material;
  prepared.table = TableOf(scene.transfer, step);
  frame.classifier = ClassifierOf(prepared.table, scene.transfer.range, encoding);
  return prepared;
}

} // namespace cudafilters::raycast
