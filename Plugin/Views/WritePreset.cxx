#include "WritePreset.h"

#include <vtkCudaVolumePreset.h>
#include <vtkPVCudaValuesInformation.h>

#include <vtkBoundingBox.h>
#include <vtkColorTransferFunction.h>
#include <vtkContourValues.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPiecewiseFunction.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkVolumeProperty.h>

#include <array>
#include <cmath>
#include <vector>

namespace cudafilters
{
namespace
{

/// An image without arrays that has the data's bounds, and voxels of about its cells' size.
vtkNew<vtkImageData> GridLike(vtkPVDataInformation* data)
{
  const vtkBoundingBox bounds(data->GetBounds());
  const bool isImage = data->GetDataSetType() == VTK_IMAGE_DATA && !data->IsCompositeDataSet();
  const auto cellsAlong = [&](std::ptrdiff_t axis)
  {
    const int* extent = data->GetExtent() + 2 * axis;
    return isImage ? extent[1] - extent[0]
                   : static_cast<int>(std::ceil(std::cbrt(data->GetNumberOfCells())));
  };
  const auto spacing = [&](int axis)
  { return bounds.GetLength(axis) / std::max(cellsAlong(axis), 1); };
  vtkNew<vtkImageData> grid;
  grid->SetDimensions(cellsAlong(0) + 1, cellsAlong(1) + 1, cellsAlong(2) + 1);
  grid->SetSpacing(spacing(0), spacing(1), spacing(2));
  return grid;
}

/// The first four numbers of each node, as ParaView's RGBPoints and Points hold them.
template <class Function>
void SetPoints(vtkSMProxy* proxy, const char* name, Function* function)
{
  std::vector<double> points;
  std::array<double, 6> node{};
  for (int i = 0; i < function->GetSize(); ++i)
  {
    function->GetNodeValue(i, node.data());
    points.insert(points.end(), node.begin(), node.begin() + 4);
  }
  vtkSMPropertyHelper(proxy, name).Set(points.data(), static_cast<unsigned>(points.size()));
  vtkSMPropertyHelper(proxy, "ScalarRangeInitialized").Set(1);
  vtkSMPropertyHelper(proxy, "UseLogScale").Set(0);
  proxy->UpdateVTKObjects();
}

} // namespace

void WritePreset(vtkSMProxy* representation, int preset)
{
  const vtkSMPropertyHelper input(representation, "Input");
  const vtkSMPropertyHelper coloring(representation, "ColorArrayName");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  vtkSMProxy* colors = vtkSMPropertyHelper(representation, "LookupTable").GetAsProxy();
  vtkSMProxy* opacities = vtkSMPropertyHelper(representation, "ScalarOpacityFunction").GetAsProxy();
  const char* name = coloring.GetInputArrayNameToProcess();
  vtkPVDataInformation* data = source ? source->GetDataInformation(input.GetOutputPort()) : nullptr;
  vtkPVArrayInformation* array =
    data && name ? data->GetArrayInformation(name, coloring.GetInputArrayAssociation()) : nullptr;
  if (!colors || !opacities || !array)
  {
    return;
  }
  const bool takesComponent = vtkSMPropertyHelper(colors, "VectorMode").GetAsInt() != 0;
  const vtkNew<vtkPVCudaValuesInformation> values;
  values->Select({ name, coloring.GetInputArrayAssociation(),
    takesComponent ? vtkSMPropertyHelper(colors, "VectorComponent").GetAsInt() : -1,
    static_cast<int>(input.GetOutputPort()), static_cast<double>(array->GetNumberOfTuples()) });
  source->GatherInformation(values);

  const vtkNew<vtkCudaVolumePreset> fitter;
  const vtkNew<vtkVolumeProperty> look;
  fitter->SetPreset(preset);
  fitter->SetBlendMode(vtkSMPropertyHelper(representation, "BlendMode").GetAsInt());
  if (!fitter->Fit(look, GridLike(data), values->GetSample()))
  {
    return;
  }
  // Under any other rescale mode, ParaView would stretch the preset to the data's range.
  vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode").Set(vtkSMTransferFunctionManager::NEVER);
  vtkSMPropertyHelper(colors, "ColorSpace").Set(VTK_CTF_RGB);
  vtkSMPropertyHelper(colors, "Discretize").Set(0);
  vtkSMPropertyHelper(colors, "IndexedLookup").Set(0);
  SetPoints(colors, "RGBPoints", look->GetRGBTransferFunction());
  SetPoints(opacities, "Points", look->GetScalarOpacity());
  vtkSMPropertyHelper(representation, "ScalarOpacityUnitDistance")
    .Set(look->GetScalarOpacityUnitDistance());
  vtkSMPropertyHelper(representation, "Shade").Set(look->GetShade());
  const double isoValue = look->GetIsoSurfaceValues()->GetValue(0);
  vtkSMPropertyHelper(representation, "IsosurfaceValues").Set(&isoValue, 1);
  representation->UpdateVTKObjects();
}

} // namespace cudafilters
