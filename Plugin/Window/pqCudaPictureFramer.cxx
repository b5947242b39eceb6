#include "pqCudaPictureFramer.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqObjectBuilder.h>
#include <pqPipelineFilter.h>
#include <pqRenderView.h>
#include <pqTimer.h>
#include <vtkBoundingBox.h>
#include <vtkCamera.h>
#include <vtkMath.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMViewLayoutProxy.h>
#include <vtkVector.h>

#include <QPointer>

#include <cmath>
#include <memory>

namespace
{

/// Whether a camera is where ParaView puts it for some data: looking down z at its bounding sphere.
bool IsAutomatic(vtkCamera* camera, const vtkBoundingBox& bounds)
{
  constexpr double tolerance = 0.01;
  const double radius = bounds.GetDiagonalLength() / 2;
  const double distance =
    radius / std::sin(vtkMath::RadiansFromDegrees(camera->GetViewAngle() / 2));
  vtkVector3d focus;
  bounds.GetCenter(focus.GetData());
  const vtkVector3d eye(focus[0], focus[1], focus[2] + distance);
  const auto isNear = [&](const double* a, const double* b)
  { return std::sqrt(vtkMath::Distance2BetweenPoints(a, b)) < tolerance * radius; };
  return isNear(camera->GetFocalPoint(), focus.GetData()) &&
    isNear(camera->GetPosition(), eye.GetData()) && camera->GetViewUp()[1] > 1 - tolerance &&
    (camera->GetParallelProjection() == 0 ||
      std::abs(camera->GetParallelScale() - radius) < tolerance * radius);
}

/// A view as it is just before the first Apply shows the picture in it.
struct ViewBefore
{
  QPointer<pqRenderView> view;
  vtkNew<vtkCamera> camera;
  int interactionMode = 0;
  bool wasUsed = false; ///< whether the view has shown any data
  QList<QPointer<pqOutputPort>> shownInputs;

  void Record(pqRenderView* shownIn, const pqPipelineFilter* filter)
  {
    view = shownIn;
    camera->DeepCopy(view->getRenderViewProxy()->GetActiveCamera());
    interactionMode = vtkSMPropertyHelper(view->getProxy(), "InteractionMode").GetAsInt();
    for (pqRepresentation* each : view->getRepresentations())
    {
      const auto* data = qobject_cast<pqDataRepresentation*>(each);
      wasUsed = wasUsed || (data && data->getInput() != filter);
    }
    for (pqOutputPort* input : filter->getAllInputs())
    {
      if (const pqDataRepresentation* shown = input->getRepresentation(view);
          shown && shown->isVisible())
      {
        shownInputs << input;
      }
    }
  }

  bool HasUsersCamera(const pqPipelineFilter* filter) const
  {
    return wasUsed &&
      !IsAutomatic(
        camera, vtkBoundingBox(filter->getAnyInput()->getDataInformation()->GetBounds()));
  }

  void Restore(vtkSMParaViewPipelineControllerWithRendering* controller) const
  {
    vtkSMRenderViewProxy* proxy = view->getRenderViewProxy();
    for (const QPointer<pqOutputPort>& input : shownInputs)
    {
      controller->Show(input->getSourceProxy(), input->getPortNumber(), proxy);
    }
    vtkSMPropertyHelper(proxy, "InteractionMode").Set(interactionMode);
    proxy->UpdateVTKObjects();
    proxy->GetActiveCamera()->DeepCopy(camera);
    proxy->SynchronizeCameraProperties();
    vtkSMPropertyHelper(proxy, "CenterOfRotation").Set(camera->GetFocalPoint(), 3);
    proxy->UpdateVTKObjects();
    view->render();
  }
};

void ShowPicture(pqPipelineFilter* filter, const ViewBefore& before)
{
  const vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  pqRenderView* view = before.view;
  // The picture has its own colours, which no legend describes.
  if (auto* picture =
        vtkSMPVRepresentationProxy::SafeDownCast(filter->getRepresentation(view)->getProxy()))
  {
    picture->SetScalarBarVisibility(view->getProxy(), false);
  }
  if (before.HasUsersCamera(filter))
  {
    controller->Hide(filter->getSourceProxy(), 0, view->getViewProxy());
    before.Restore(controller);
    vtkSMViewLayoutProxy* layout = vtkSMViewLayoutProxy::FindLayout(view->getViewProxy());
    const int place = layout ? layout->GetViewLocation(view->getViewProxy()) : 0;
    view =
      qobject_cast<pqRenderView*>(pqApplicationCore::instance()->getObjectBuilder()->createView(
        pqRenderView::renderViewType(), filter->getServer()));
    controller->AssignViewToLayout(view->getViewProxy(), layout, place);
    controller->Show(filter->getSourceProxy(), 0, view->getViewProxy());
    pqActiveObjects::instance().setActiveView(view);
  }
  view->resetViewDirection(0, 0, -1, 0, 1, 0);
}

} // namespace

void pqCudaPictureFramer::startup() const
{
  // Only the menus make filters through pqObjectBuilder, so scripts and state files are unaffected.
  connect(pqApplicationCore::instance()->getObjectBuilder(), &pqObjectBuilder::filterCreated, this,
    &pqCudaPictureFramer::watch);
}

void pqCudaPictureFramer::shutdown() const
{
  disconnect(pqApplicationCore::instance()->getObjectBuilder(), nullptr, this, nullptr);
}

void pqCudaPictureFramer::watch(pqPipelineSource* source) const
{
  auto* filter = qobject_cast<pqPipelineFilter*>(source);
  if (!filter || qstrcmp(filter->getProxy()->GetXMLName(), "CudaVolumeRaycast") != 0)
  {
    return;
  }
  // By the time this timer fires, Apply has shown the picture and hidden the volume.
  auto* afterApply = new pqTimer(filter);
  afterApply->setSingleShot(true);
  const auto before = std::make_shared<ViewBefore>();
  connect(filter, &pqPipelineSource::representationAdded, afterApply,
    [=]
    {
      auto* view = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
      if (view && !before->view)
      {
        before->Record(view, filter);
        afterApply->start(0);
      }
    });
  connect(afterApply, &QTimer::timeout, this,
    [=]
    {
      afterApply->deleteLater();
      if (before->view && filter->getRepresentation(before->view))
      {
        ShowPicture(filter, *before);
      }
    });
}
