#include "pqCudaViewCameraButton.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqPipelineFilter.h>
#include <pqRenderView.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <vtkCamera.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

#include <QHBoxLayout>
#include <QPushButton>

namespace
{

/// The active view, unless only another shows the filter's input.
pqRenderView* ViewOfVolume(vtkSMProxy* proxy)
{
  auto* active = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
  const auto* filter =
    pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineFilter*>(proxy);
  pqRenderView* found = nullptr;
  for (const pqDataRepresentation* shown : filter && filter->getAnyInput()
      ? filter->getAnyInput()->getRepresentations(nullptr)
      : QList<pqDataRepresentation*>())
  {
    auto* view = qobject_cast<pqRenderView*>(shown->getView());
    found = view && shown->isVisible() && (!found || view == active) ? view : found;
  }
  return found ? found : active;
}

} // namespace

pqCudaViewCameraButton::pqCudaViewCameraButton(
  vtkSMProxy* filter, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(filter, parent)
{
  auto* button = new QPushButton(property->GetXMLLabel(), this);
  button->setObjectName("Button");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(button);
  this->setShowLabel(false);
  connect(button, &QPushButton::clicked, this, &pqCudaViewCameraButton::takeCamera);
}

void pqCudaViewCameraButton::takeCamera()
{
  vtkSMProxy* filter = this->proxy();
  const pqRenderView* view = ViewOfVolume(filter);
  if (!view)
  {
    return;
  }
  vtkCamera* camera = view->getRenderViewProxy()->GetActiveCamera();
  vtkSMProxy* custom = filter->GetProperty("Camera")->FindDomain<vtkSMProxyListDomain>()->FindProxy(
    "cudafilters_raycast", "Camera");
  SCOPED_UNDO_SET(tr("Use view's camera"));
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", filter);
    vtkSMPropertyHelper(custom, "Position").Set(camera->GetPosition(), 3);
    vtkSMPropertyHelper(custom, "FocalPoint").Set(camera->GetFocalPoint(), 3);
    vtkSMPropertyHelper(custom, "ViewUp").Set(camera->GetViewUp(), 3);
    vtkSMPropertyHelper(custom, "ParallelProjection").Set(camera->GetParallelProjection());
    vtkSMPropertyHelper(custom, "ViewAngle").Set(camera->GetViewAngle());
    vtkSMPropertyHelper(custom, "ParallelScale").Set(camera->GetParallelScale());
    vtkSMPropertyHelper(filter, "Camera").Set(custom);
    vtkSMPropertyHelper(filter, "Azimuth").Set(0);
    vtkSMPropertyHelper(filter, "Elevation").Set(0);
    vtkSMPropertyHelper(filter, "Zoom").Set(1);
    custom->UpdateVTKObjects();
  }
  Q_EMIT this->changeAvailable();
  Q_EMIT this->changeFinished();
}
