#include "VolumeAppearance.h"

#include "Common/Coordinates.h"

#include "Core/Error.h"
#include "Raycast/LightingChoice.h"
#include "Raycast/Source.h"

#include <vtkColorTransferFunction.h>
#include <vtkContourValues.h>
#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPlane.h>
#include <vtkPointData.h>
#include <vtkVolumeProperty.h>

#include <array>

namespace cudafilters
{
namespace
{

using raycast::ComponentMode;
using raycast::Pointwise;
using raycast::TransferFunction;

template <class Source>
std::vector<double> NodesOf(Source* source)
{
  std::vector<double> nodes;
  std::array<double, 6> node{};
  for (int i = 0; i < source->GetSize(); ++i)
  {
    source->GetNodeValue(i, node.data());
    nodes.push_back(node[0]);
  }
  return nodes;
}

TransferFunction<double> FunctionOf(vtkPiecewiseFunction* source)
{
  return Pointwise(NodesOf(source), [=](double value) { return source->GetValue(value); });
}

TransferFunction<Double3> ColorsOf(vtkVolumeProperty* property, int index)
{
  // Asking a property for the kind of colour function that it does not use would switch it over.
  if (property->GetColorChannels(index) == 1)
  {
    vtkPiecewiseFunction* grey = property->GetGrayTransferFunction(index);
    return Pointwise(NodesOf(grey),
      [=](double value) {
        return grey->GetValue(value) * Double3{ 1, 1, 1 };
      });
  }
  vtkColorTransferFunction* colors = property->GetRGBTransferFunction(index);
  colors->Build();
  return Pointwise(
    NodesOf(colors), [=](double value) { return ToDouble3(colors->GetColor(value)); });
}

raycast::ComponentProperty ComponentPropertyOf(vtkVolumeProperty* property, int index)
{
  const bool usesGradient =
    property->HasGradientOpacity(index) && property->GetDisableGradientOpacity(index) == 0;
  return { ColorsOf(property, index), FunctionOf(property->GetScalarOpacity(index)),
    usesGradient ? FunctionOf(property->GetGradientOpacity(index)) : TransferFunction<double>(),
    property->GetScalarOpacityUnitDistance(index),
    { property->GetShade(index) != 0, static_cast<float>(property->GetAmbient(index)),
      static_cast<float>(property->GetDiffuse(index)),
      static_cast<float>(property->GetSpecular(index)),
      static_cast<float>(property->GetSpecularPower(index)) },
    static_cast<float>(property->GetComponentWeight(index)) };
}

/// Whether a function is the default that vtkVolumeProperty creates as soon as anything, such as a
/// vtkVolume, asks for a missing one.
bool IsDefaultFunction(vtkPiecewiseFunction* function)
{
  constexpr double end = 1024;
  return NodesOf(function) == std::vector<double>{ 0, end } && function->GetValue(end) == 1;
}

bool HasFunctionsFor(vtkVolumeProperty* property, int index)
{
  return property->GetColorChannels(index) != 1 ||
    !IsDefaultFunction(property->GetGrayTransferFunction(index)) ||
    !IsDefaultFunction(property->GetScalarOpacity(index));
}

raycast::Transfer2D Transfer2DOf(vtkImageData* image)
{
  vtkDataArray* table = image->GetPointData()->GetScalars();
  raycast::Transfer2D transfer{ {}, {}, image->GetDimensions()[0], {} };
  for (vtkIdType i = 0; i < table->GetNumberOfTuples(); ++i)
  {
    const auto part = [&](int index) { return static_cast<float>(table->GetComponent(i, index)); };
    transfer.entries.push_back({ part(0), part(1), part(2), part(3) });
  }
  return transfer;
}

} // namespace

raycast::ComponentChoice ComponentChoiceOf(vtkVolumeProperty* property, int count, bool takesOne)
{
  if (!property || count == 1)
  {
    return {};
  }
  if (!takesOne && property->GetIndependentComponents() == 0)
  {
    return { ComponentMode::Dependent };
  }
  if (!takesOne && HasFunctionsFor(property, 1))
  {
    return { ComponentMode::Independent };
  }
  if (property->GetColorChannels() != 3)
  {
    return { ComponentMode::One };
  }
  vtkColorTransferFunction* colors = property->GetRGBTransferFunction();
  const bool isComponent = colors->GetVectorMode() == vtkScalarsToColors::COMPONENT;
  return { isComponent ? ComponentMode::One : ComponentMode::ByMagnitude,
    colors->GetVectorComponent() };
}

int ComponentOrMagnitude(int component, int count)
{
  const int fallback = count > 1 ? raycast::Magnitude : 0;
  return component >= 0 && component < count ? component : fallback;
}

raycast::VolumeProperty LookOfProperty(
  vtkVolumeProperty* property, ComponentMode mode, std::size_t channels)
{
  raycast::VolumeProperty look{ {}, mode,
    property->GetInterpolationType() == VTK_NEAREST_INTERPOLATION };
  for (std::size_t c = 0; c < (mode == ComponentMode::Independent ? channels : 1); ++c)
  {
    look.components.at(c) = ComponentPropertyOf(property, static_cast<int>(c));
  }
  if (UsesTransfer2D(property))
  {
    look.transfer2D = Transfer2DOf(property->GetTransferFunction2D());
  }
  return look;
}

bool UsesTransfer2D(vtkVolumeProperty* property)
{
  vtkImageData* image = property->GetTransferFunction2D();
  const vtkDataArray* table = image ? image->GetPointData()->GetScalars() : nullptr;
  return property->GetTransferFunctionMode() == vtkVolumeProperty::TF_2D && table &&
    table->GetNumberOfComponents() == 4 && table->GetNumberOfTuples() > 0 &&
    table->GetNumberOfTuples() == image->GetNumberOfPoints();
}

bool IsCategorical(vtkVolumeProperty* property)
{
  return property && property->GetColorChannels() == 3 &&
    property->GetRGBTransferFunction()->GetIndexedLookup() != 0;
}

void AddCategories(vtkVolumeProperty* property, raycast::RaySettings& settings)
{
  vtkColorTransferFunction* map = property->GetRGBTransferFunction();
  map->Build();
  std::vector<double> colors;
  std::vector<double> opacities;
  for (vtkIdType i = 0; i < map->GetNumberOfAnnotatedValues(); ++i)
  {
    bool isNumber = false;
    const double label = map->GetAnnotatedValue(i).ToDouble(&isNumber);
    std::array<double, 4> rgba{};
    map->GetIndexedColor(i, rgba.data());
    if (map->IsA("vtkDiscretizableColorTransferFunction") == 0) // no other kind has opacities
    {
      rgba[3] = property->GetScalarOpacity()->GetValue(label);
    }
    if (isNumber && std::isfinite(label))
    {
      colors.insert(colors.end(), { label, rgba[0], rgba[1], rgba[2] });
      if (label != 0 || rgba[3] < 1) // an opaque background would hide all else
      {
        opacities.insert(opacities.end(), { label, rgba[3] });
      }
    }
  }
  settings.labelColors.insert(settings.labelColors.begin(), colors.begin(), colors.end());
  settings.labelOpacities.insert(
    settings.labelOpacities.begin(), opacities.begin(), opacities.end());
}

void WarnOfIgnoredSettings(
  Run& run, vtkVolumeProperty* property, const raycast::Illumination& illumination)
{
  if (const char* warning = WarningOfIgnored(illumination))
  {
    run.Warn(warning);
  }
  if (!property)
  {
    return;
  }
  if (property->GetTransferFunctionMode() == vtkVolumeProperty::TF_2D && !UsesTransfer2D(property))
  {
    run.Warn("The property's 2D transfer function is no image of RGBA, so its colour and opacity "
             "functions are used.");
  }
  if (property->GetUseClippedVoxelIntensity() != 0)
  {
    run.Warn("The ray caster ignores UseClippedVoxelIntensity, so a cut is lit like its inside.");
  }
}

raycast::Plane PlaneOf(vtkPlane* plane)
{
  // ParaView's planes have an offset from their origin, which only their function tells.
  const Double3 origin = ToDouble3(plane->GetOrigin());
  const Double3 normal = ToDouble3(plane->GetNormal());
  const double height = plane->EvaluateFunction(origin.x, origin.y, origin.z);
  return { height == 0 ? origin : origin - height / Dot(normal, normal) * normal, normal };
}

std::optional<raycast::Plane> SliceOf(vtkVolumeProperty* property)
{
  vtkImplicitFunction* function = property->GetSliceFunction();
  if (!function)
  {
    return {};
  }
  auto* plane = vtkPlane::SafeDownCast(function);
  Require(plane, "The SliceFunction is a ", function->GetClassName(), ". Give it a vtkPlane.");
  return PlaneOf(plane);
}

std::vector<double> IsoValuesOf(vtkVolumeProperty* property)
{
  vtkContourValues* values = property->GetIsoSurfaceValues();
  return { values->GetValues(), values->GetValues() + values->GetNumberOfContours() };
}

} // namespace cudafilters
