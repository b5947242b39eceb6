#include "pqCudaSuperpixelPicker.h"

#include "TurbopixOutput.h"

#include <vtkPVCudaPixelInformation.h>

#include <pqActiveObjects.h>
#include <pqDataRepresentation.h>
#include <pqPVApplicationCore.h>
#include <pqRenderView.h>
#include <pqSelectionManager.h>
#include <pqServerManagerModel.h>
#include <vtkPVRenderView.h>
#include <vtkRenderer.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSelectionHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSelectionNode.h>
#include <vtkStructuredData.h>

#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QWidget>

#include <array>
#include <optional>
#include <vector>

using cudafilters::TurbopixOutput;

namespace
{

/// The plane in which the coordinate `axis` has the value `position`.
struct Plane
{
  std::size_t axis;
  double position;
};

/// The plane of a picture, or of the slice that `display` shows of a volume.
std::optional<Plane> ShownPlane(vtkSMProxy* display, const TurbopixOutput& output)
{
  const double* bounds = output.data->GetBounds();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (bounds[2 * axis] == bounds[2 * axis + 1])
    {
      return Plane{ axis, bounds[2 * axis] };
    }
  }
  if (qstrcmp(vtkSMPropertyHelper(display, "Representation").GetAsString(), "Slice") != 0)
  {
    return {};
  }
  const int mode = vtkSMPropertyHelper(display, "SliceMode").GetAsInt();
  const std::size_t axis = mode == VTK_YZ_PLANE ? 0 : (mode == VTK_XZ_PLANE ? 1 : 2);
  const int* extent = output.data->GetExtent();
  const double fraction =
    vtkSMPropertyHelper(display, "Slice").GetAsDouble() / (extent[2 * axis + 1] - extent[2 * axis]);
  return Plane{ axis, bounds[2 * axis] + fraction * (bounds[2 * axis + 1] - bounds[2 * axis]) };
}

/// Where the ray through a place in the view's widget meets the plane.
std::array<double, 3> PointUnder(pqRenderView* view, QPoint place, Plane plane)
{
  vtkRenderer* renderer = view->getRenderViewProxy()->GetRenderer();
  const QSize size = view->widget()->size();
  const auto pointAt = [&](double depth)
  {
    std::array point{ 2 * (place.x() + 0.5) / size.width() - 1,
      1 - 2 * (place.y() + 0.5) / size.height(), depth };
    renderer->ViewToWorld(point[0], point[1], point[2]);
    return point;
  };
  std::array point = pointAt(0);
  const std::array far = pointAt(1);
  const double along = (plane.position - point[plane.axis]) / (far[plane.axis] - point[plane.axis]);
  for (std::size_t axis = 0; axis < point.size(); ++axis)
  {
    point[axis] += along * (far[axis] - point[axis]);
  }
  return point;
}

/// Selects the points, cells or rows of a port at which the array `name` has one of the `ids`.
void SelectIds(
  pqOutputPort* port, int association, const std::string& name, const std::set<double>& ids)
{
  std::vector<double> ranges;
  for (const double id : ids)
  {
    ranges.insert(ranges.end(), { id, id });
  }
  const auto source = vtk::TakeSmartPointer(
    vtkSMSourceProxy::SafeDownCast(port->getSourceProxy()->GetSessionProxyManager()->NewProxy(
      "sources", "ThresholdSelectionSource")));
  vtkSMPropertyHelper(source, "FieldType")
    .Set(vtkSelectionNode::ConvertAttributeTypeToSelectionField(association));
  vtkSMPropertyHelper(source, "ArrayName").Set(name.c_str());
  vtkSMPropertyHelper(source, "Thresholds")
    .Set(ranges.data(), static_cast<unsigned>(ranges.size()));
  source->UpdateVTKObjects();
  const auto selection =
    vtk::TakeSmartPointer(vtkSMSelectionHelper::NewAppendSelectionsFromSelectionSource(source));
  port->setSelectionInput(vtkSMSourceProxy::SafeDownCast(selection), 0);
}

pqSelectionManager* Selections()
{
  return pqPVApplicationCore::instance()->selectionManager();
}

} // namespace

void pqCudaSuperpixelPicker::startup()
{
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  connect(model, &pqServerManagerModel::viewAdded, this, &pqCudaSuperpixelPicker::watch);
  for (pqView* view : model->findItems<pqView*>())
  {
    this->watch(view);
  }
}

void pqCudaSuperpixelPicker::shutdown()
{
  disconnect(pqApplicationCore::instance()->getServerManagerModel(), nullptr, this, nullptr);
}

void pqCudaSuperpixelPicker::watch(pqView* view)
{
  if (qobject_cast<pqRenderView*>(view))
  {
    view->widget()->installEventFilter(this);
  }
}

bool pqCudaSuperpixelPicker::eventFilter(QObject* watched, QEvent* event)
{
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (!mouse || mouse->button() != Qt::LeftButton)
  {
    return false;
  }
  auto* view = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
  if (event->type() == QEvent::MouseButtonPress)
  {
    this->PressedAt = mouse->pos();
  }
  else if (event->type() == QEvent::MouseButtonRelease && view && view->widget() == watched &&
    (mouse->pos() - this->PressedAt).manhattanLength() < QApplication::startDragDistance() / 2)
  {
    this->click(view, mouse->pos(), mouse->modifiers().testFlag(Qt::ControlModifier));
  }
  return false;
}

void pqCudaSuperpixelPicker::click(pqRenderView* view, QPoint place, bool toggles)
{
  pqPipelineSource* filter = pqActiveObjects::instance().activeSource();
  const pqDataRepresentation* shown = cudafilters::IsTurbopix(filter)
    ? filter->getRepresentation(TurbopixOutput::Image, view)
    : nullptr;
  const int mode = vtkSMPropertyHelper(view->getProxy(), "InteractionMode").GetAsInt();
  // In the other modes, ParaView's own tools for selecting and zooming have the mouse.
  if (!shown || !shown->isVisible() ||
    (mode != vtkPVRenderView::INTERACTION_MODE_2D && mode != vtkPVRenderView::INTERACTION_MODE_3D))
  {
    return;
  }
  const TurbopixOutput output(filter);
  const std::optional<Plane> plane = ShownPlane(shown->getProxy(), output);
  if (!plane)
  {
    return;
  }
  const auto gather = [&](const std::string& name)
  {
    auto pixel = vtkSmartPointer<vtkPVCudaPixelInformation>::New();
    pixel->Select({ name, output.association, PointUnder(view, place, *plane) });
    filter->getProxy()->GatherInformation(pixel);
    return pixel;
  };
  std::set<double> ids = toggles && filter == this->Filter ? this->Ids : std::set<double>();
  // A pixel that is left out has the size 0.
  if (const auto size = gather("Superpixel_Size"); size->GetIsFound() && size->GetValue() > 0)
  {
    if (const double id = gather(output.Name("Id"))->GetValue(); ids.erase(id) == 0)
    {
      ids.insert(id);
    }
  }

  Selections()->clearSelection();
  this->forgetUnlessOwn();
  if (!ids.empty())
  {
    const QScopedValueRollback<bool> selecting(this->IsSelecting, true);
    pqOutputPort* image = filter->getOutputPort(TurbopixOutput::Image);
    pqOutputPort* table = filter->getOutputPort(TurbopixOutput::Table);
    SelectIds(table, vtkDataObject::ROW, output.Name("Id"), ids);
    SelectIds(image, output.association, output.Name("Id"), ids);
    Selections()->select(image);
    table->renderAllViews();
    // ParaView has no selection manager yet when it loads a plugin at its start.
    connect(Selections(), &pqSelectionManager::selectionChanged, this,
      &pqCudaSuperpixelPicker::forgetUnlessOwn, Qt::UniqueConnection);
    this->Filter = filter;
    this->Ids = ids;
  }
  view->render();
}

/// ParaView keeps track of one selected port, and so would leave the table's rows selected.
void pqCudaSuperpixelPicker::forgetUnlessOwn()
{
  if (!this->IsSelecting && this->Filter)
  {
    pqOutputPort* table = this->Filter->getOutputPort(TurbopixOutput::Table);
    this->Filter.clear();
    if (Selections()->getSelectedPort() != table)
    {
      table->setSelectionInput(nullptr, 0);
      table->renderAllViews();
    }
  }
}
