#include "Private/VolumeAppearance.h"

#include "Core/Error.h"
#include "Raycast/Materials.h"

#include <vtkColorTransferFunction.h>
#include <vtkNew.h>
#include <vtkPiecewiseFunction.h>
#include <vtkVolumeProperty.h>

#include <array>
#include <cmath>

namespace cudafilters
{
namespace
{

/// One for each level of a 12-bit scan.
constexpr int TableEntries = 4096;

/// Where the functions vary and the volume has values, so that neither a stray value nor a far
/// control point costs the table its resolution.
Range TableRange(const double* colors, const double* opacities, Range values)
{
  const auto within = [&](double value) { return Clamp(value, values.low, values.high); };
  const Range varying{ within(Min(colors[0], opacities[0])), within(Max(colors[1], opacities[1])) };
  // One entry beyond each end gets what the functions give outside their control points.
  const double pitch = varying.high / (TableEntries - 3) - varying.low / (TableEntries - 3);
  return { within(varying.low - pitch), within(varying.high + pitch) };
}

raycast::TransferFunction TransferOf(vtkVolumeProperty* property, Range values)
{
  // Asking a property for the kind of colour function that it does not use would switch it over.
  const bool isGray = property->GetColorChannels() == 1;
  vtkPiecewiseFunction* grays = isGray ? property->GetGrayTransferFunction() : nullptr;
  vtkColorTransferFunction* colors = isGray ? nullptr : property->GetRGBTransferFunction();
  vtkPiecewiseFunction* opacities = property->GetScalarOpacity();
  Require((isGray ? grays->GetSize() : colors->GetSize()) > 0 && opacities->GetSize() > 0,
    "A transfer function of the volume property has no points. Add some, or use a preset.");
  if (colors)
  {
    colors->Build();
  }

  const Range range =
    TableRange(isGray ? grays->GetRange() : colors->GetRange(), opacities->GetRange(), values);
  raycast::TransferFunction transfer{ range, {}, property->GetScalarOpacityUnitDistance() };
  for (int entry = 0; entry < TableEntries; ++entry)
  {
    const double share = static_cast<double>(entry) / (TableEntries - 1);
    const double value = Clamp((1 - share) * range.low + share * range.high, range.low, range.high);
    std::array<double, 3> rgb{};
    if (isGray)
    {
      rgb.fill(grays->GetValue(value));
    }
    else
    {
      colors->GetColor(value, rgb.data());
    }
    transfer.entries.push_back({ static_cast<float>(rgb[0]), static_cast<float>(rgb[1]),
      static_cast<float>(rgb[2]), static_cast<float>(opacities->GetValue(value)) });
  }
  return transfer;
}

} // namespace

VolumeAppearance AppearanceOf(vtkVolumeProperty* property, Range values)
{
  const raycast::Material material{ property->GetShade() != 0,
    static_cast<float>(property->GetAmbient()), static_cast<float>(property->GetDiffuse()),
    static_cast<float>(property->GetSpecular()), static_cast<float>(property->GetSpecularPower()) };
  return { TransferOf(property, values), material,
    property->GetInterpolationType() != VTK_NEAREST_INTERPOLATION };
}

vtkSmartPointer<vtkVolumeProperty> AutoProperty(const raycast::Volume& volume, Double3 spacing)
{
  struct Stop
  {
    double value;
    Double3 color;
    double opacity;
  };
  constexpr Double3 skinColor{ 0.35, 0.62, 0.95 };
  constexpr Double3 bodyColor{ 0.90, 0.35, 0.20 };
  constexpr Double3 coreColor{ 1.00, 0.78, 0.50 };
  constexpr Double3 denseColor{ 1.00, 0.98, 0.92 };

  // The body itself is clear: its bulk would hide the core, and its noise would shade it dark.
  const raycast::Materials m = raycast::FindMaterials(volume);
  const auto between = [](double a, double b, double share) { return (1 - share) * a + share * b; };
  const std::array<Stop, 6> stops{ {
    { between(m.background, m.skin, 0.5), skinColor, 0 },
    { m.skin, skinColor, 0.2 },
    { between(m.skin, m.body, 0.6), skinColor, 0 },
    { between(m.body, m.core, 0.5), bodyColor, 0 },
    { m.core, coreColor, 0.5 },
    { m.dense, denseColor, 0.9 },
  } };
  vtkNew<vtkColorTransferFunction> colors;
  vtkNew<vtkPiecewiseFunction> opacities;
  for (const Stop& stop : stops)
  {
    colors->AddRGBPoint(stop.value, stop.color.x, stop.color.y, stop.color.z);
    opacities->AddPoint(stop.value, stop.opacity);
  }

  auto property = vtkSmartPointer<vtkVolumeProperty>::New();
  property->SetColor(colors);
  property->SetScalarOpacity(opacities);
  property->SetScalarOpacityUnitDistance(
    (std::abs(spacing.x) + std::abs(spacing.y) + std::abs(spacing.z)) / 3);
  property->SetInterpolationTypeToLinear();
  property->ShadeOn();
  property->SetAmbient(0.25);
  property->SetDiffuse(0.75);
  property->SetSpecular(0.2);
  property->SetSpecularPower(20);
  return property;
}

} // namespace cudafilters
