#include "pqCudaVolumeLegend.h"

#include <vtkSMCudaVolumeRepresentationProxy.h>

#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqDisplayColorWidget.h>
#include <pqRepresentation.h>
#include <pqServerManagerModel.h>
#include <pqView.h>

void pqCudaVolumeLegend::startup() const
{
  connect(pqApplicationCore::instance()->getServerManagerModel(),
    &pqServerManagerModel::representationAdded, this, &pqCudaVolumeLegend::watch);
}

void pqCudaVolumeLegend::shutdown() const
{
  disconnect(pqApplicationCore::instance()->getServerManagerModel(), nullptr, this, nullptr);
}

void pqCudaVolumeLegend::watch(pqRepresentation* representation)
{
  pqCoreUtilities::connect(representation->getProxy(),
    vtkSMCudaVolumeRepresentationProxy::PickedArrayEvent, this, SLOT(show(vtkObject*)));
}

void pqCudaVolumeLegend::show(vtkObject* representation)
{
  auto* proxy = vtkSMProxy::SafeDownCast(representation);
  const auto* shown =
    pqApplicationCore::instance()->getServerManagerModel()->findItem<pqRepresentation*>(proxy);
  if (shown && shown->getView())
  {
    pqDisplayColorWidget::updateScalarBarVisibility(shown->getView()->getViewProxy(), proxy);
  }
}
