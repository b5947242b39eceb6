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

/// The proxy of some kind that holds the custom settings for the filter's property `name`, or null.
vtkSMProxy* CustomProxyFor(vtkSMProxy* filter, const char* name, const char* kind)
{
  auto* choices = filter->GetProperty(name)->FindDomain<vtkSMProxyListDomain>();
  return choices ? choices->FindProxy("cudafilters_raycast", kind) : nullptr;
}

void FitCamera(vtkSMProxy* camera, const vtkBoundingBox& bounds)
{
  // From a distance of twice its diameter, the bounding sphere just fits in a view angle of 30°.
  const double diameter = bounds.GetDiagonalLength();
  std::array<double, 3> point{};
  bounds.GetCenter(point.data());
  vtkSMPropertyHelper(camera, "FocalPoint").Set(point.data(), 3);
  point[2] += 2 * diameter;
  vtkSMPropertyHelper(camera, "Position").Set(point.data(), 3);
  vtkSMPropertyHelper(camera, "ParallelScale").Set(diameter / 2);
  camera->UpdateVTKObjects();
}

void FitVolumeProperty(vtkSMProxy* property, vtkPVArrayInformation* array, double unitDistance)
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

/// Updates an input of the filter and returns its data information, or null if it has no cells.
vtkPVDataInformation* InputDataInformation(vtkSMProxy* filter, unsigned index)
{
  const vtkSMPropertyHelper input(filter, index == 0 ? "Input" : "FurtherInputs");
  index -= index == 0 ? 0 : 1;
  auto* source = vtkSMSourceProxy::SafeDownCast(
    index < input.GetNumberOfElements() ? input.GetAsProxy(index) : nullptr);
  if (!source)
  {
    return nullptr;
  }
  source->UpdatePipeline();
  vtkPVDataInformation* data = source->GetDataInformation(input.GetOutputPort(index));
  return data->GetNumberOfCells() > 0 ? data : nullptr;
}

void FitVolumePropertyToScalars(vtkSMProxy* filter, unsigned input, const char* propertyName)
{
  vtkPVDataInformation* data = InputDataInformation(filter, input);
  vtkSMProxy* property = CustomProxyFor(filter, propertyName, "VolumeProperty");
  if (!data || !property)
  {
    return;
  }
  const vtkSMPropertyHelper scalars(filter, "Scalars");
  const char* name = scalars.GetInputArrayNameToProcess();
  vtkPVArrayInformation* array = name && *name != '\0'
    ? data->GetArrayInformation(name, scalars.GetInputArrayAssociation())
    : nullptr;
  array = array ? array : cudafilters::ChooseArrayToShow(data).array;
  if (array)
  {
    // The opacity's unit distance is about a voxel's diagonal, as for ParaView's Volume.
    const double diagonal = vtkBoundingBox(data->GetBounds()).GetDiagonalLength();
    FitVolumeProperty(property, array, diagonal / std::cbrt(data->GetNumberOfCells()));
  }
}

void FitVolumeProperties(vtkSMProxy* filter)
{
  unsigned input = 0;
  for (const char* name :
    { "VolumeProperty", "VolumeProperty2", "VolumeProperty3", "VolumeProperty4" })
  {
    FitVolumePropertyToScalars(filter, input++, name);
  }
}

} // namespace

void vtkSMCudaRaycastInitializationHelper::PostInitializeProxy(
  vtkSMProxy* filter, vtkPVXMLElement* xml, vtkMTimeType created)
{
  this->Superclass::PostInitializeProxy(filter, xml, created); // chooses MergeBlocks
  vtkPVDataInformation* data = InputDataInformation(filter, 0);
  vtkSMProxy* camera = CustomProxyFor(filter, "Camera", "Camera");
  if (data && camera)
  {
    FitCamera(camera, vtkBoundingBox(data->GetBounds()));
  }
  FitVolumeProperties(filter);
  // The observer holds the filter and not this helper, which is deleted after initialisation. The
  // filter outlives its properties, so the raw pointer is safe.
  const vtkNew<vtkCallbackCommand> onArraysChanged;
  onArraysChanged->SetClientData(filter);
  onArraysChanged->SetCallback([](vtkObject*, unsigned long, void* proxy, void*)
    { FitVolumeProperties(static_cast<vtkSMProxy*>(proxy)); });
  for (const char* name : { "Scalars", "FurtherInputs" })
  {
    filter->GetProperty(name)->AddObserver(vtkCommand::ModifiedEvent, onArraysChanged);
  }
}
