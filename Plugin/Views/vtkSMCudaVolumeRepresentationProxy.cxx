#include "vtkSMCudaVolumeRepresentationProxy.h"

#include "ArrayToShow.h"
#include "IndependentRanges.h"
#include "VolumePanels.h"
#include "WritePreset.h"

#include <vtkCudaVolumeMapper.h>

#include <vtkClientServerStream.h>
#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>

vtkStandardNewMacro(vtkSMCudaVolumeRepresentationProxy);

using namespace cudafilters;

namespace
{

/// The value of Preset that leaves the colour map alone.
constexpr int NoPreset = -1;

std::string ColorArrayOf(vtkSMProxy* representation)
{
  const char* name =
    vtkSMPropertyHelper(representation, "ColorArrayName").GetInputArrayNameToProcess();
  return name ? name : "";
}

} // namespace

class vtkSMCudaVolumeRepresentationProxy::vtkInternals
{
public:
  vtkNew<IndependentRange> ColorRange;
  vtkNew<IndependentRange> OpacityRange;
  std::string PresetArray; ///< the array that the preset is written for; empty if it is not written
};

vtkSMCudaVolumeRepresentationProxy::vtkSMCudaVolumeRepresentationProxy()
  : Internals(std::make_unique<vtkInternals>())
{
}

vtkSMCudaVolumeRepresentationProxy::~vtkSMCudaVolumeRepresentationProxy()
{
  this->Internals->ColorRange->Release();
  this->Internals->OpacityRange->Release();
}

bool vtkSMCudaVolumeRepresentationProxy::IsPathTraced()
{
  return IsCudaVolume(this->GetTrueParentProxy()) &&
    vtkSMPropertyHelper(this, "Lighting").GetAsInt() == vtkCudaVolumeMapper::LIGHTING_PATH_TRACED;
}

void vtkSMCudaVolumeRepresentationProxy::MakeProgressive()
{
  // It is no property, since it must stay out of state files and traces. ParaView 5.11 cannot read
  // a bool from a stream.
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "SetProgressive" << 1
         << vtkClientServerStream::End;
  this->ExecuteStream(stream);
}

int vtkSMCudaVolumeRepresentationProxy::GetMissingSamples()
{
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "GetMissingSamples"
         << vtkClientServerStream::End;
  this->ExecuteStream(stream, false, vtkPVSession::RENDER_SERVER_ROOT);
  int samples = 0;
  this->GetLastResult(vtkPVSession::RENDER_SERVER_ROOT).GetArgument(0, 0, &samples);
  return samples;
}

void vtkSMCudaVolumeRepresentationProxy::CreateVTKObjects()
{
  if (this->ObjectsCreated != 0)
  {
    return;
  }
  this->Superclass::CreateVTKObjects();
  vtkSMProxy* parent = this->GetTrueParentProxy();
  if (!parent->GetProperty("Representation"))
  {
    return;
  }
  using Self = vtkSMCudaVolumeRepresentationProxy;
  const auto observe = [&](const char* name, void (Self::*method)())
  { parent->GetProperty(name)->AddObserver(vtkCommand::ModifiedEvent, this, method); };
  observe("Representation", &Self::OnRepresentation);
  observe("RepresentationTypesInfo", &Self::OnInput);
  observe("Input", &Self::OnInput);
  observe("Preset", &Self::OnPreset);
  observe("ColorArrayName", &Self::OnColorArray);
  observe("LookupTable", &Self::OnMaps);
  observe("ScalarOpacityFunction", &Self::OnMaps);
  if (parent->GetProperty("MultiComponentsMapping"))
  {
    observe("MultiComponentsMapping", &Self::OnMaps);
  }
  ShareVolumePanels(parent);
  // A state file sets the properties before the objects are created.
  ListBlendModes(parent);
  this->OnMaps();
  if (vtkSMPropertyHelper(parent, "Preset").GetAsInt() != NoPreset)
  {
    this->Internals->PresetArray = ColorArrayOf(parent);
  }
}

void vtkSMCudaVolumeRepresentationProxy::OnRepresentation()
{
  ListBlendModes(this->GetTrueParentProxy());
  if (IsCudaVolume(this->GetTrueParentProxy()))
  {
    this->PickArray();
    this->OnMaps();
    if (this->Internals->PresetArray.empty())
    {
      this->OnPreset();
    }
  }
}

void vtkSMCudaVolumeRepresentationProxy::OnInput()
{
  OfferOnlyForVolumes(this->GetTrueParentProxy());
}

void vtkSMCudaVolumeRepresentationProxy::OnPreset()
{
  vtkSMProxy* parent = this->GetTrueParentProxy();
  const int preset = vtkSMPropertyHelper(parent, "Preset").GetAsInt();
  this->Internals->PresetArray.clear();
  if (preset == NoPreset || !IsCudaVolume(parent))
  {
    return;
  }
  // A state file has the colour map as the user has left it.
  if (!this->GetSessionProxyManager()->GetInLoadXMLState())
  {
    this->PickArray();
    WritePreset(parent, preset);
  }
  this->Internals->PresetArray = ColorArrayOf(parent);
}

void vtkSMCudaVolumeRepresentationProxy::OnColorArray()
{
  vtkSMProxy* parent = this->GetTrueParentProxy();
  const std::string& written = this->Internals->PresetArray;
  if (!written.empty() && written != ColorArrayOf(parent))
  {
    vtkSMPropertyHelper(parent, "Preset").Set(NoPreset); // another array has a map of its own
  }
}

void vtkSMCudaVolumeRepresentationProxy::OnMaps()
{
  this->Internals->ColorRange->Follow(this->GetTrueParentProxy(), "LookupTable", 0);
  this->Internals->OpacityRange->Follow(this->GetTrueParentProxy(), "ScalarOpacityFunction", -1);
}

void vtkSMCudaVolumeRepresentationProxy::PickArray()
{
  auto* parent = vtkSMPVRepresentationProxy::SafeDownCast(this->GetTrueParentProxy());
  const vtkSMPropertyHelper input(parent, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  // ParaView colours a composite by its blocks at first, with an array of its field data.
  if (!source ||
    (parent->GetUsingScalarColoring() &&
      vtkSMPropertyHelper(parent, "ColorArrayName").GetInputArrayAssociation() !=
        vtkDataObject::FIELD))
  {
    return;
  }
  const auto [array, association] =
    ChooseArrayToShow(source->GetDataInformation(input.GetOutputPort()));
  if (array)
  {
    parent->SetScalarColoring(array->GetName(), association);
    parent->RescaleTransferFunctionToDataRange(array->GetName(), association, true, false);
    parent->InvokeEvent(PickedArrayEvent);
  }
}
