#include "vtkSMCudaRaycastInitializationHelper.h"

#include "ArrayToShow.h"

#include <vtkBoundingBox.h>
#include <vtkCallbackCommand.h>
#include <vtkObjectFactory.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <array>
#include <cmath>

vtkStandardNewMacro(vtkSMCudaRaycastInitializationHelper);

namespace
{

/// The choice for one of the filter's properties that has the property's own name.
vtkSMProxy* CustomChoice(vtkSMProxy* filter, const char* name)
{
  auto* choices = filter->GetProperty(name)->FindDomain<vtkSMProxyListDomain>();
  return choices ? choices->FindProxy("cudafilters_raycast", name) : nullptr;
}

void FitCamera(vtkSMProxy* camera, const vtkBoundingBox& bounds)
{
  // At twice its diameter, a ball just fits in a view angle of 30°.
  const double diameter = bounds.GetDiagonalLength();
  std::array<double, 3> point{};
  bounds.GetCenter(point.data());
  vtkSMPropertyHelper(camera, "FocalPoint").Set(point.data(), 3);
  point[2] += 2 * diameter;
  vtkSMPropertyHelper(camera, "Position").Set(point.data(), 3);
  vtkSMPropertyHelper(camera, "ParallelScale").Set(diameter / 2);
  camera->UpdateVTKObjects();
}

void FitProperty(vtkSMProxy* property, vtkPVArrayInformation* array, double unitDistance)
{
  const vtkNew<vtkSMTransferFunctionManager> maps;
  vtkSMSessionProxyManager* proxies = property->GetSessionProxyManager();
  vtkSMProxy* colors = maps->GetColorTransferFunction(array->GetName(), proxies);
  vtkSMProxy* opacities = maps->GetOpacityTransferFunction(array->GetName(), proxies);
  std::array<double, 2> range{};
  array->GetComponentFiniteRange(array->GetNumberOfComponents() > 1 ? -1 : 0, range.data());
  // Maps that are already in use keep their ranges.
  if (vtkSMPropertyHelper(colors, "ScalarRangeInitialized").GetAsInt() == 0 && range[0] <= range[1])
  {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(colors, range.data());
    vtkSMTransferFunctionProxy::RescaleTransferFunction(opacities, range.data());
  }
  vtkSMPropertyHelper(property, "Color").Set(colors);
  vtkSMPropertyHelper(property, "ScalarOpacity").Set(opacities);
  vtkSMPropertyHelper(property, "ScalarOpacityUnitDistance").Set(unitDistance);
  property->UpdateVTKObjects();
}

/// Null if the input has no cells.
vtkPVDataInformation* InputOf(vtkSMProxy* filter)
{
  const vtkSMPropertyHelper input(filter, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  if (!source)
  {
    return nullptr;
  }
  source->UpdatePipeline();
  vtkPVDataInformation* data = source->GetDataInformation(input.GetOutputPort());
  return data->GetNumberOfCells() > 0 ? data : nullptr;
}

void FollowScalars(vtkSMProxy* filter)
{
  vtkPVDataInformation* data = InputOf(filter);
  vtkSMProxy* property = CustomChoice(filter, "VolumeProperty");
  if (!data || !property)
  {
    return;
  }
  const vtkSMPropertyHelper scalars(filter, "Scalars");
  const char* name = scalars.GetInputArrayNameToProcess();
  vtkPVArrayInformation* array = name && *name != '\0'
    ? data->GetArrayInformation(name, scalars.GetInputArrayAssociation())
    : cudafilters::ChooseArrayToShow(data).array;
  if (array)
  {
    // About a voxel's diagonal, as for ParaView's Volume.
    const double diagonal = vtkBoundingBox(data->GetBounds()).GetDiagonalLength();
    FitProperty(property, array, diagonal / std::cbrt(data->GetNumberOfCells()));
  }
}

} // namespace

void vtkSMCudaRaycastInitializationHelper::PostInitializeProxy(
  vtkSMProxy* filter, vtkPVXMLElement* /*xml*/, vtkMTimeType /*time*/)
{
  vtkPVDataInformation* data = InputOf(filter);
  vtkSMProxy* camera = CustomChoice(filter, "Camera");
  if (data && camera)
  {
    FitCamera(camera, vtkBoundingBox(data->GetBounds()));
  }
  FollowScalars(filter);
  // This helper is gone by then, but the filter outlives its own property.
  const vtkNew<vtkCallbackCommand> follow;
  follow->SetClientData(filter);
  follow->SetCallback([](vtkObject*, unsigned long, void* proxy, void*)
    { FollowScalars(static_cast<vtkSMProxy*>(proxy)); });
  filter->GetProperty("Scalars")->AddObserver(vtkCommand::ModifiedEvent, follow);
}
