#include "pqCudaVolumeRefiner.h"

#include <vtkSMCudaVolumeRepresentationProxy.h>

#include <pqApplicationCore.h>
#include <pqRenderView.h>
#include <pqRepresentation.h>
#include <pqServerManagerModel.h>
#include <vtkSMProperty.h>
#include <vtkSMRenderViewProxy.h>

#include <vector>

namespace
{

std::vector<vtkSMCudaVolumeRepresentationProxy*> PathTracedVolumesIn(const pqView* view)
{
  std::vector<vtkSMCudaVolumeRepresentationProxy*> volumes;
  for (const pqRepresentation* each : view->getRepresentations())
  {
    vtkSMProperty* lighting = each->getProxy()->GetProperty("Lighting");
    auto* volume =
      vtkSMCudaVolumeRepresentationProxy::SafeDownCast(lighting ? lighting->GetParent() : nullptr);
    if (volume && each->isVisible() && volume->IsPathTraced())
    {
      volumes.push_back(volume);
    }
  }
  return volumes;
}

} // namespace

void pqCudaVolumeRefiner::startup() const
{
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  connect(model, &pqServerManagerModel::viewAdded, this, &pqCudaVolumeRefiner::watch);
  for (pqView* view : model->findItems<pqView*>())
  {
    this->watch(view);
  }
}

void pqCudaVolumeRefiner::shutdown() const
{
  disconnect(pqApplicationCore::instance()->getServerManagerModel(), nullptr, this, nullptr);
}

void pqCudaVolumeRefiner::watch(pqView* view) const
{
  auto* renderView = qobject_cast<pqRenderView*>(view);
  if (!renderView)
  {
    return;
  }
  connect(view, &pqView::beginRender, this,
    [view]
    {
      for (vtkSMCudaVolumeRepresentationProxy* volume : PathTracedVolumesIn(view))
      {
        volume->MakeProgressive();
      }
    });
  connect(view, &pqView::endRender, this,
    [renderView]
    {
      for (vtkSMCudaVolumeRepresentationProxy* volume : PathTracedVolumesIn(renderView))
      {
        if (!renderView->getRenderViewProxy()->LastRenderWasInteractive() &&
          volume->GetMissingSamples() > 0)
        {
          renderView->render(); // it returns at once, and renders when the events have been handled
        }
      }
    });
}
