#include "vtkSMCudaVolumeRepresentationProxy.h"

#include "ArrayToShow.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkPVXMLElement.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>
#include <vtkSMPropertyHelper.h>

#include <string>
#include <vector>

vtkStandardNewMacro(vtkSMCudaVolumeRepresentationProxy);

namespace
{

constexpr const char* OwnName = "CUDA Volume";

bool Has(vtkPVXMLElement* element, const char* attribute, const std::string& value)
{
  return element->GetAttributeOrEmpty(attribute) == value;
}

/// The conditions "the representation is Volume" within some hints.
std::vector<vtkPVXMLElement*> VolumeConditions(vtkPVXMLElement* hints)
{
  std::vector<vtkPVXMLElement*> found;
  std::vector<vtkPVXMLElement*> waiting{ hints };
  while (!waiting.empty())
  {
    vtkPVXMLElement* element = waiting.back();
    waiting.pop_back();
    if (!element || Has(element, "admits", OwnName))
    {
      continue;
    }
    if (Has(element, "property", "Representation") && Has(element, "value", "Volume"))
    {
      found.push_back(element);
    }
    for (unsigned i = 0; i < element->GetNumberOfNestedElements(); ++i)
    {
      waiting.push_back(element->GetNestedElement(i));
    }
  }
  return found;
}

/// Makes such a condition hold for ours too.
void Admit(vtkPVXMLElement* element)
{
  const vtkNew<vtkPVXMLElement> either;
  either->SetName("Expression");
  either->AddAttribute("type", "or");
  for (const char* name : { "Volume", OwnName })
  {
    const vtkNew<vtkPVXMLElement> condition;
    element->CopyTo(condition);
    condition->SetAttribute("value", name);
    either->AddNestedElement(condition);
  }
  element->SetAttribute("type", "CompositeDecorator");
  element->AddAttribute("admits", OwnName); // all proxies of a kind share their hints
  element->AddNestedElement(either);
}

} // namespace

void vtkSMCudaVolumeRepresentationProxy::CreateVTKObjects()
{
  if (this->ObjectsCreated != 0)
  {
    return;
  }
  this->Superclass::CreateVTKObjects();
  vtkSMProxy* parent = this->GetTrueParentProxy();
  vtkSMProperty* choice = parent->GetProperty("Representation");
  if (!choice)
  {
    return;
  }
  choice->AddObserver(
    vtkCommand::ModifiedEvent, this, &vtkSMCudaVolumeRepresentationProxy::PickArray);
  for (std::size_t i = 0; i < parent->GetNumberOfPropertyGroups(); ++i)
  {
    for (vtkPVXMLElement* condition : VolumeConditions(parent->GetPropertyGroup(i)->GetHints()))
    {
      Admit(condition);
    }
  }
  if (vtkSMProperty* shade = parent->GetProperty("Shade"))
  {
    shade->SetPanelVisibility("default"); // its group shows only for the two anyway
  }
}

void vtkSMCudaVolumeRepresentationProxy::PickArray()
{
  auto* parent = vtkSMPVRepresentationProxy::SafeDownCast(this->GetTrueParentProxy());
  const char* choice = vtkSMPropertyHelper(parent, "Representation").GetAsString();
  const vtkSMPropertyHelper input(parent, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  if (!choice || std::string(choice) != OwnName || !source || parent->GetUsingScalarColoring())
  {
    return;
  }
  const auto [array, association] =
    cudafilters::ChooseArrayToShow(source->GetDataInformation(input.GetOutputPort()));
  if (array)
  {
    parent->SetScalarColoring(array->GetName(), association);
    parent->RescaleTransferFunctionToDataRange(array->GetName(), association, true, false);
  }
}
