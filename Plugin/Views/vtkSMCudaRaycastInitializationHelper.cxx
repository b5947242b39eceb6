#include "vtkSMCudaRaycastInitializationHelper.h"

#include "ArrayToShow.h"

#include <vtkBoundingBox.h>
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

} // namespace

void vtkSMCudaRaycastInitializationHelper::PostInitializeProxy(
  vtkSMProxy* filter, vtkPVXMLElement* /*xml*/, vtkMTimeType /*time*/)
{
  const vtkSMPropertyHelper input(filter, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  vtkSMProxy* camera = CustomChoice(filter, "Camera");
  vtkSMProxy* property = CustomChoice(filter, "VolumeProperty");
  if (!source || !camera || !property)
  {
    return;
  }
  source->UpdatePipeline();
  vtkPVDataInformation* data = source->GetDataInformation(input.GetOutputPort());
  if (data->GetNumberOfCells() == 0)
  {
    return;
  }
  const vtkBoundingBox bounds(data->GetBounds());
  FitCamera(camera, bounds);
  if (vtkPVArrayInformation* array = cudafilters::ChooseArrayToShow(data).array)
  {
    // About a voxel's diagonal, as for ParaView's Volume.
    FitProperty(property, array, bounds.GetDiagonalLength() / std::cbrt(data->GetNumberOfCells()));
  }
}
