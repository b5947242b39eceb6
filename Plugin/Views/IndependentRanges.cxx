#include "IndependentRanges.h"

#include "VolumePanels.h"

#include <vtkPVArrayInformation.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace cudafilters
{
namespace
{

using Range = std::array<double, 2>;

Range RangeOf(vtkPVArrayInformation* array, int component)
{
  Range range{};
  array->GetComponentFiniteRange(component, range.data());
  vtkSMCoreUtilities::AdjustRange(range.data());
  return range;
}

Range Union(Range a, Range b)
{
  return { std::min(a[0], b[0]), std::max(a[1], b[1]) };
}

bool IsAlike(Range a, Range b)
{
  constexpr double rounding = 1e-12;
  return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) <=
    rounding * (std::abs(b[0]) + std::abs(b[1]));
}

bool MapsComponentsApart(vtkSMProxy* representation)
{
  const auto isOn = [&](const char* name)
  { return vtkSMPropertyHelper(representation, name, /*quiet=*/true).GetAsInt() != 0; };
  return IsCudaVolume(representation) && isOn("MapScalars") && isOn("MultiComponentsMapping") &&
    !isOn("UseSeparateOpacityArray");
}

} // namespace

void IndependentRange::Follow(vtkSMProxy* representation, const char* property, int component)
{
  Release();
  representation_ = representation;
  component_ = component;
  map_ = vtkSMPropertyHelper(representation, property).GetAsProxy();
  if (map_)
  {
    vtkSMTransferFunctionProxy::GetRange(map_, range_.data());
    map_->AddObserver(vtkCommand::UpdateEvent, this);
    // A rescale to the range that the map has already would send no event.
    if (!map_->GetSessionProxyManager()->GetInLoadXMLState())
    {
      Correct(std::nullopt);
    }
  }
}

void IndependentRange::Release()
{
  if (map_)
  {
    map_->RemoveObserver(this);
  }
}

void IndependentRange::Execute(vtkObject* /*map*/, unsigned long /*event*/, void* /*data*/)
{
  const Range before = range_;
  vtkSMTransferFunctionProxy::GetRange(map_, range_.data());
  if (range_ != before)
  {
    Correct(before);
  }
}

void IndependentRange::Correct(std::optional<Range> before)
{
  auto* representation = vtkSMPVRepresentationProxy::SafeDownCast(representation_);
  if (!representation || !MapsComponentsApart(representation))
  {
    return;
  }
  vtkPVArrayInformation* array = representation->GetArrayInformationForColorArray();
  vtkSMProxy* colors = vtkSMPropertyHelper(representation, "LookupTable").GetAsProxy();
  if (!array || !colors || array->GetNumberOfComponents() < 2)
  {
    return;
  }
  const bool takesComponent = vtkSMPropertyHelper(colors, "VectorMode").GetAsInt() != 0;
  const Range wrong =
    RangeOf(array, takesComponent ? vtkSMPropertyHelper(colors, "VectorComponent").GetAsInt() : -1);
  const Range right =
    RangeOf(array, component_ < 0 ? array->GetNumberOfComponents() - 1 : component_);
  const bool isRescaled = IsAlike(range_, wrong);
  if (isRescaled || (before && IsAlike(range_, Union(*before, wrong))))
  {
    range_ = isRescaled ? right : Union(*before, right);
    vtkSMTransferFunctionProxy::RescaleTransferFunction(map_, range_[0], range_[1]);
  }
}

} // namespace cudafilters
