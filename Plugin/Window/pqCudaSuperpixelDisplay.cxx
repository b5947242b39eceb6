#include "pqCudaSuperpixelDisplay.h"

#include "TurbopixOutput.h"

#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqObjectBuilder.h>
#include <pqRenderView.h>
#include <pqTimer.h>
#include <vtkPVArrayInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMViewProxy.h>

#include <array>
#include <memory>

using cudafilters::TurbopixOutput;

namespace
{

/// The array that shows the result best. A volume has no outlines to show it.
std::string BestArray(const pqPipelineSource* filter, const TurbopixOutput& output)
{
  if (vtkSMPropertyHelper(filter->getProxy(), "ComputeColors").GetAsInt() != 0)
  {
    return output.Name("Color");
  }
  if (output.IsVolume() && output.isMerged)
  {
    return output.Name("Id");
  }
  const char* read =
    vtkSMPropertyHelper(filter->getProxy(), "Scalars").GetInputArrayNameToProcess();
  return !output.IsVolume() && read && output.Array(read) ? read : "Superpixel_Mean";
}

void ColorBy(pqDataRepresentation* shown, const TurbopixOutput& output, const std::string& name)
{
  auto* display = vtkSMPVRepresentationProxy::SafeDownCast(shown->getProxy());
  vtkSMViewProxy* view = shown->getView()->getViewProxy();
  vtkPVArrayInformation* array = output.Array(name);
  const bool isPicture = array->GetDataType() == VTK_UNSIGNED_CHAR &&
    (array->GetNumberOfComponents() == 3 || array->GetNumberOfComponents() == 4);
  display->SetScalarColoring(name.c_str(), output.association);
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
    vtkSMPropertyHelper(display, "MapScalars").Set(isPicture ? 0 : 1);
    display->UpdateVTKObjects();
  }
  display->RescaleTransferFunctionToDataRange(true, false);
  // Neither a picture's own colours nor those that tell neighbours apart stand for values.
  display->SetScalarBarVisibility(view, !isPicture && name != output.Name("Color"));
  vtkNew<vtkSMTransferFunctionManager>()->UpdateScalarBars(
    view, vtkSMTransferFunctionManager::HIDE_UNUSED_SCALAR_BARS);
}

/// Shows a display's colours as they are, without shading.
void TurnOffLighting(vtkSMProxy* display)
{
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
  vtkSMPropertyHelper(display, "Ambient").Set(1);
  vtkSMPropertyHelper(display, "Diffuse").Set(0);
  display->UpdateVTKObjects();
}

void ShowFirstResult(pqPipelineSource* filter, const TurbopixOutput& output, pqRenderView* view)
{
  // Slice cannot draw blocks, and draws a picture of cells in front of its outlines.
  const bool takesSlice = !output.data->IsCompositeDataSet() &&
    (output.IsVolume() || output.association == vtkDataObject::POINT);
  vtkSMProxy* image = filter->getRepresentation(TurbopixOutput::Image, view)->getProxy();
  vtkSMRepresentationProxy::SetRepresentationType(image, takesSlice ? "Slice" : "Surface");
  if (!takesSlice && !output.IsVolume())
  {
    TurnOffLighting(image);
  }
  const pqDataRepresentation* outlines = filter->getRepresentation(TurbopixOutput::Outlines, view);
  if (outlines && output.IsVolume())
  {
    vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->Hide(
      filter->getSourceProxy(), TurbopixOutput::Outlines, view->getViewProxy());
  }
  else if (outlines)
  {
    // Yellow stands out from most pictures, and from ParaView's usual colour maps.
    constexpr std::array yellow{ 1.0, 0.9, 0.0 };
    vtkSMProxy* display = outlines->getProxy();
    vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarColoring(
      nullptr, output.association);
    {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
      vtkSMPropertyHelper(display, "AmbientColor").Set(yellow.data(), 3);
    }
    TurnOffLighting(display);
  }
}

} // namespace

void pqCudaSuperpixelDisplay::startup() const
{
  // Only the menus make filters through pqObjectBuilder, so scripts and state files are unaffected.
  connect(pqApplicationCore::instance()->getObjectBuilder(), &pqObjectBuilder::filterCreated, this,
    &pqCudaSuperpixelDisplay::watch);
}

void pqCudaSuperpixelDisplay::shutdown() const
{
  disconnect(pqApplicationCore::instance()->getObjectBuilder(), nullptr, this, nullptr);
}

void pqCudaSuperpixelDisplay::watch(pqPipelineSource* filter) const
{
  if (!cudafilters::IsTurbopix(filter))
  {
    return;
  }
  // By the time this timer fires, Apply has shown the outputs in its own way.
  auto* afterApply = new pqTimer(filter);
  afterApply->setSingleShot(true);
  connect(filter, qOverload<pqPipelineSource*>(&pqPipelineSource::dataUpdated), afterApply,
    [=] { afterApply->start(0); });
  connect(
    filter, &pqPipelineSource::representationAdded, afterApply, [=] { afterApply->start(0); });
  // The array that was chosen here last. While that stays the best, the user's own choice stands.
  const auto chosen = std::make_shared<std::string>();
  connect(afterApply, &QTimer::timeout, this,
    [=]
    {
      const TurbopixOutput output(filter);
      const std::string best = BestArray(filter, output);
      const bool isFirst = chosen->empty();
      if (best == *chosen || !output.Array(best))
      {
        return;
      }
      for (pqDataRepresentation* shown : filter->getRepresentations(TurbopixOutput::Image, nullptr))
      {
        if (auto* view = qobject_cast<pqRenderView*>(shown->getView()))
        {
          *chosen = best;
          if (isFirst)
          {
            ShowFirstResult(filter, output, view);
          }
          ColorBy(shown, output, best);
          view->render();
        }
      }
    });
}
