#include "VolumeAppearance.h"

#include "Common/Arrays.h"
#include "Common/Coordinates.h"

#include "Core/Error.h"
#include "Raycast/VolumeProperty.h"

#include <vtkColorTransferFunction.h>
#include <vtkContourValues.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPlane.h>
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

raycast::ComponentChoice ChoiceOf(vtkVolumeProperty* property, vtkDataArray* array)
{
  if (!property || array->GetNumberOfComponents() == 1)
  {
    return {};
  }
  if (property->GetIndependentComponents() == 0)
  {
    return { ComponentMode::Dependent };
  }
  if (HasFunctionsFor(property, 1))
  {
    return { ComponentMode::Independent };
  }
  if (property->GetColorChannels() != 3)
  {
    return { ComponentMode::One };
  }
  vtkColorTransferFunction* colors = property->GetRGBTransferFunction();
  const bool takesOne = colors->GetVectorMode() == vtkScalarsToColors::COMPONENT;
  return { takesOne ? ComponentMode::One : ComponentMode::ByMagnitude,
    colors->GetVectorComponent() };
}

} // namespace

std::vector<int> ComponentsFor(vtkVolumeProperty* property, vtkDataArray* array)
{
  return raycast::ComponentsFor(
    ChoiceOf(property, array), array->GetNumberOfComponents(), Text("The array ", Quoted(array)));
}

raycast::Scene AppearanceOf(
  vtkVolumeProperty* property, const raycast::Volume& volume, vtkDataArray* array)
{
  raycast::VolumeProperty look{ {}, ChoiceOf(property, array).mode,
    property->GetInterpolationType() == VTK_NEAREST_INTERPOLATION };
  const std::size_t used = look.mode == ComponentMode::Independent ? volume.Channels().size() : 1;
  for (std::size_t c = 0; c < used; ++c)
  {
    look.components.at(c) = ComponentPropertyOf(property, static_cast<int>(c));
  }
  const bool isReal = array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE;
  return SceneOf(look, volume, isReal ? 1 : array->GetDataTypeMax());
}

void WarnOfIgnoredSettings(Run& run, vtkVolumeProperty* property)
{
  if (!property)
  {
    return;
  }
  if (property->GetTransferFunctionMode() != vtkVolumeProperty::TF_1D)
  {
    run.Warn("The ray caster has no 2D transfer functions, and uses the property's colour and "
             "opacity functions.");
  }
  if (property->GetScatteringAnisotropy() != 0)
  {
    run.Warn("The ray caster has no scattering, and ignores ScatteringAnisotropy.");
  }
  if (property->GetUseClippedVoxelIntensity() != 0)
  {
    run.Warn("The ray caster ignores UseClippedVoxelIntensity, so a cut is lit like its inside.");
  }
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
  return raycast::Plane{ ToDouble3(plane->GetOrigin()), ToDouble3(plane->GetNormal()) };
}

std::vector<double> IsoValuesOf(vtkVolumeProperty* property)
{
  vtkContourValues* values = property->GetIsoSurfaceValues();
  return { values->GetValues(), values->GetValues() + values->GetNumberOfContours() };
}

} // namespace cudafilters
