#include "VolumePanels.h"

#include <vtkCommand.h>
#include <vtkNew.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
#include <vtkSMEnumerationDomain.h>
#include <vtkSMPropertyGroup.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkType.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace cudafilters
{
namespace
{

bool AttributeEquals(vtkPVXMLElement* element, const char* attribute, const std::string& value)
{
  return element->GetAttributeOrEmpty(attribute) == value;
}

/// Finds the widget decorators in `hints` that test "Representation is Volume", except those that
/// ExtendToCudaVolume has already changed.
std::vector<vtkPVXMLElement*> VolumeConditions(vtkPVXMLElement* hints)
{
  std::vector<vtkPVXMLElement*> found;
  std::vector<vtkPVXMLElement*> stack{ hints };
  while (!stack.empty())
  {
    vtkPVXMLElement* element = stack.back();
    stack.pop_back();
    if (!element || AttributeEquals(element, "admits", CudaVolumeName))
    {
      continue;
    }
    if (AttributeEquals(element, "property", "Representation") &&
      AttributeEquals(element, "value", "Volume"))
    {
      found.push_back(element);
    }
    for (unsigned i = 0; i < element->GetNumberOfNestedElements(); ++i)
    {
      stack.push_back(element->GetNestedElement(i));
    }
  }
  return found;
}

/// Rewrites a decorator that tests "Representation is Volume" so that it accepts CUDA Volume too.
void ExtendToCudaVolume(vtkPVXMLElement* element)
{
  const vtkNew<vtkPVXMLElement> either;
  either->SetName("Expression");
  either->AddAttribute("type", "or");
  for (const char* name : { "Volume", CudaVolumeName })
  {
    const vtkNew<vtkPVXMLElement> condition;
    element->CopyTo(condition);
    condition->SetAttribute("value", name);
    either->AddNestedElement(condition);
  }
  element->SetAttribute("type", "CompositeDecorator");
  // All proxies of a type share their hints, so this mark keeps the next from rewriting them again.
  element->AddAttribute("admits", CudaVolumeName);
  element->AddNestedElement(either);
}

/// Adds an element with these attributes to `hints`, unless that has been done for another proxy.
void AddHint(vtkPVXMLElement* hints, const char* name,
  const std::vector<std::pair<const char*, const char*>>& attributes)
{
  if (!AttributeEquals(hints, "extended_for", CudaVolumeName))
  {
    hints->AddAttribute("extended_for", CudaVolumeName);
    const vtkNew<vtkPVXMLElement> hint;
    hint->SetName(name);
    for (const auto& [attribute, value] : attributes)
    {
      hint->AddAttribute(attribute, value);
    }
    hints->AddNestedElement(hint);
  }
}

void HideUnderCudaVolume(vtkSMProperty* property)
{
  if (!property->GetHints())
  {
    const vtkNew<vtkPVXMLElement> hints;
    hints->SetName("Hints");
    property->SetHints(hints);
  }
  AddHint(property->GetHints(), "PropertyWidgetDecorator",
    { { "type", "GenericDecorator" }, { "mode", "visibility" }, { "property", "Representation" },
      { "value", CudaVolumeName }, { "inverse", "1" } });
}

} // namespace

bool IsCudaVolume(vtkSMProxy* representation)
{
  const char* choice = vtkSMPropertyHelper(representation, "Representation").GetAsString();
  return choice && std::string(choice) == CudaVolumeName;
}

void ShareVolumePanels(vtkSMProxy* representation)
{
  for (std::size_t i = 0; i < representation->GetNumberOfPropertyGroups(); ++i)
  {
    for (vtkPVXMLElement* condition :
      VolumeConditions(representation->GetPropertyGroup(i)->GetHints()))
    {
      ExtendToCudaVolume(condition);
    }
  }
  if (vtkSMProperty* shade = representation->GetProperty("Shade"))
  {
    // Shade's group shows only for Volume and CUDA Volume, so it need not be an advanced property.
    shade->SetPanelVisibility("default");
  }
  for (const char* name :
    { "VolumeRenderingMode", "SelectMapper", "SamplingDimensions", "UseFloatingPointFrameBuffer",
      "ResamplingMode", "StreamingRequestSize", "NumberOfSamples" })
  {
    // The name NumberOfSamples is CUDA Volume's own, except for AMR.
    vtkSMProperty* property = representation->GetProperty(name);
    if (property && !property->GetParent()->IsA("vtkSMCudaVolumeRepresentationProxy"))
    {
      HideUnderCudaVolume(property);
    }
  }
  if (vtkPVXMLElement* hints = representation->GetHints())
  {
    AddHint(hints, "NoSolidColor", { { "representation", CudaVolumeName } });
  }
}

void ListBlendModes(vtkSMProxy* representation)
{
  vtkSMProperty* property = representation->GetProperty("BlendMode");
  auto* domain = property ? property->FindDomain<vtkSMEnumerationDomain>() : nullptr;
  const bool listsAll = IsCudaVolume(representation);
  if (!domain || (domain->GetEntryTextForValue(1) != nullptr) == listsAll)
  {
    return;
  }
  // In the order of vtkVolumeMapper::BlendModes. Volume has the first and the last two.
  const std::array names{ "Composite", "MaximumIntensity", "MinimumIntensity", "AverageIntensity",
    "Additive", "Isosurface", "Slice" };
  domain->RemoveAllEntries();
  for (std::size_t mode = 0; mode < names.size(); ++mode)
  {
    if (listsAll || mode == 0 || mode + 2 >= names.size())
    {
      domain->AddEntry(names.at(mode), static_cast<int>(mode));
    }
  }
  domain->InvokeEvent(vtkCommand::DomainModifiedEvent);
}

void OfferOnlyForVolumes(vtkSMProxy* representation)
{
  const vtkSMPropertyHelper input(representation, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  auto* types =
    vtkSMStringVectorProperty::SafeDownCast(representation->GetProperty("RepresentationTypesInfo"));
  if (!source || !types ||
    source->GetDataInformation(input.GetOutputPort())->GetDataSetType() != VTK_POLY_DATA)
  {
    return;
  }
  std::vector<std::string> names = types->GetElements();
  names.erase(std::remove(names.begin(), names.end(), CudaVolumeName), names.end());
  types->SetElements(names);
}

} // namespace cudafilters
