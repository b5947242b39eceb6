#include "CurvatureColors.h"

#include <vtkCallbackCommand.h>
#include <vtkDataObject.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMViewProxy.h>
#include <vtkVariant.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>

namespace cudafilters
{
namespace
{

constexpr const char* ArrayName = "Clamped_Curvature";

/// On a colour map, the limit that this file last gave it. A map without one, as in an older state
/// file, is left alone. On a view, what the view showed at that time.
constexpr const char* Annotation = "CudaCurvatureColors";

/// The legend's title for each value of CurvatureType.
constexpr std::array Titles{ "Gaussian Curvature", "Mean Curvature", "Maximum Curvature",
  "Minimum Curvature" };

bool ShowsCurvature(vtkSMProxy* display)
{
  if (!display || !display->GetProperty("ColorArrayName") || !display->GetProperty("LookupTable"))
  {
    return false;
  }
  const char* name = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess();
  return name && name == std::string(ArrayName) &&
    vtkSMPropertyHelper(display, "LookupTable").GetAsProxy() &&
    vtkSMPropertyHelper(display, "Visibility").GetAsInt() != 0;
}

/// The title for what the nearest CUDA Curvature upstream has chosen.
std::string TitleOf(vtkSMProxy* proxy)
{
  while (proxy && proxy->GetXMLName() != std::string("CudaCurvature"))
  {
    proxy =
      proxy->GetProperty("Input") ? vtkSMPropertyHelper(proxy, "Input").GetAsProxy() : nullptr;
  }
  const int type = proxy ? vtkSMPropertyHelper(proxy, "CurvatureType").GetAsInt() : -1;
  return type >= 0 && type < static_cast<int>(Titles.size()) ? Titles.at(type) : ArrayName;
}

using Range = std::array<double, 2>;

/// Widens `range` to hold the curvatures that a display shows.
void IncludeDataOf(vtkSMProxy* display, Range& range)
{
  const vtkSMPropertyHelper input(display, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  if (const vtkPVArrayInformation* array = source
      ? source->GetDataInformation(input.GetOutputPort())
          ->GetArrayInformation(ArrayName, vtkDataObject::POINT)
      : nullptr)
  {
    Range own{};
    array->GetComponentFiniteRange(0, own.data());
    range = { std::min(range[0], own[0]), std::max(range[1], own[1]) };
  }
}

/// Makes the colour map's range symmetric around `data`, if ParaView has just fitted it to that, or
/// if it is still the one that was set here for something else.
void CentreRange(vtkSMProxy* colors, Range data, bool showsSomethingElse)
{
  Range range{};
  if (data[0] > data[1] || !vtkSMTransferFunctionProxy::GetRange(colors, range.data()) ||
    vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode").GetAsInt() ==
      vtkSMTransferFunctionManager::NEVER ||
    vtkSMPropertyHelper(colors, "UseLogScale").GetAsInt() != 0)
  {
    return;
  }
  vtkSMCoreUtilities::AdjustRange(data.data()); // as ParaView widens a range of one value
  const auto isAbout = [](double a, double b) { return std::abs(a - b) <= 1e-5 * std::abs(b); };
  const double limit = std::max(-data[0], data[1]);
  const double last = vtkVariant(colors->GetAnnotation(Annotation)).ToDouble();
  // ParaView only grows a range, so each end is the data's or the last limit.
  const bool isAutomatic = (isAbout(range[0], data[0]) || isAbout(range[0], -last)) &&
    (isAbout(range[1], data[1]) || isAbout(range[1], last));
  if (isAutomatic && (showsSomethingElse || !isAbout(-range[0], range[1]) || last == 0))
  {
    colors->SetAnnotation(Annotation, vtkVariant(limit).ToString().c_str());
    vtkSMTransferFunctionProxy::RescaleTransferFunction(colors, -limit, limit);
    if (vtkSMProxy* opacities = vtkSMPropertyHelper(colors, "ScalarOpacityFunction").GetAsProxy())
    {
      vtkSMTransferFunctionProxy::RescaleTransferFunction(opacities, -limit, limit);
    }
  }
}

void Retitle(vtkSMProxy* legend, const std::string& title)
{
  const char* shown = vtkSMPropertyHelper(legend, "Title").GetAsString();
  const std::string old = shown ? shown : "";
  if (old != title &&
    (old.empty() || old == ArrayName || std::count(Titles.begin(), Titles.end(), old) > 0))
  {
    vtkSMPropertyHelper(legend, "Title").Set(title.c_str());
    legend->UpdateVTKObjects();
  }
}

/// `adopts` is set when something has been added to the view.
void Refresh(vtkSMProxy* view, bool adopts)
{
  const vtkSMPropertyHelper displays(view, "Representations");
  vtkSMProxy* shownColors = nullptr;
  std::set<std::string> titles;
  std::string shown;
  Range data{ HUGE_VAL, -HUGE_VAL };
  for (unsigned i = 0; i < displays.GetNumberOfElements(); ++i)
  {
    vtkSMProxy* display = displays.GetAsProxy(i);
    vtkSMProxy* colors =
      ShowsCurvature(display) ? vtkSMPropertyHelper(display, "LookupTable").GetAsProxy() : nullptr;
    if (colors && adopts && !colors->HasAnnotation(Annotation))
    {
      colors->SetAnnotation(Annotation, "0");
    }
    if (colors && colors->HasAnnotation(Annotation))
    {
      IncludeDataOf(display, data);
      const std::string title = TitleOf(display);
      shown += title + ' ' + display->GetGlobalIDAsString() + ' ';
      titles.insert(title);
      shownColors = colors;
    }
  }
  if (!shownColors)
  {
    return;
  }
  const bool isNew = !view->HasAnnotation(Annotation) || shown != view->GetAnnotation(Annotation);
  if (isNew)
  {
    view->SetAnnotation(Annotation, shown.c_str());
  }
  CentreRange(shownColors, data, isNew);
  if (vtkSMProxy* legend =
        vtkSMTransferFunctionProxy::FindScalarBarRepresentation(shownColors, view))
  {
    Retitle(legend, titles.size() == 1 ? *titles.begin() : ArrayName);
  }
}

void OnViewEvent(vtkObject* /*caller*/, unsigned long event, void* client, void* /*data*/)
{
  auto* view = static_cast<vtkSMProxy*>(client);
  if (view->GetSession() && !view->GetSessionProxyManager()->GetInLoadXMLState())
  {
    Refresh(view, event == vtkCommand::ModifiedEvent);
  }
}

void Watch(vtkSMProxy* view)
{
  if (vtkSMProperty* displays = view->GetProperty("Representations"))
  {
    vtkNew<vtkCallbackCommand> observer;
    observer->SetCallback(OnViewEvent);
    observer->SetClientData(view);
    view->AddObserver(vtkCommand::StartEvent, observer); // of each render
    displays->AddObserver(vtkCommand::ModifiedEvent, observer);
  }
}

void OnRegister(vtkObject* /*caller*/, unsigned long /*event*/, void* /*client*/, void* data)
{
  const auto* registered = static_cast<vtkSMProxyManager::RegisteredProxyInformation*>(data);
  if (registered->Type == vtkSMProxyManager::RegisteredProxyInformation::PROXY &&
    vtkSMViewProxy::SafeDownCast(registered->Proxy))
  {
    Watch(registered->Proxy);
  }
}

} // namespace

void WatchCurvatureColors()
{
  vtkSMProxyManager* manager = vtkSMProxyManager::GetProxyManager();
  vtkNew<vtkCallbackCommand> observer;
  observer->SetCallback(OnRegister);
  manager->AddObserver(vtkCommand::RegisterEvent, observer);
  if (vtkSMSessionProxyManager* proxies = manager->GetActiveSessionProxyManager())
  {
    for (unsigned i = 0; i < proxies->GetNumberOfProxies("views"); ++i)
    {
      Watch(proxies->GetProxy("views", proxies->GetProxyName("views", i)));
    }
  }
}

} // namespace cudafilters
