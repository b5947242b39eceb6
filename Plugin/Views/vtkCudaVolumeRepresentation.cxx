#include "vtkCudaVolumeRepresentation.h"

#include <vtkCudaVolumeMapper.h>
#include <vtkCudaVolumePiece.h>

#include <vtkAlgorithm.h>
#include <vtkAlgorithmOutput.h>
#include <vtkBoundingBox.h>
#include <vtkCompositeDataSet.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkOutlineSource.h>
#include <vtkPVDiscretizableColorTransferFunction.h>
#include <vtkPVLODVolume.h>
#include <vtkPVRenderView.h>
#include <vtkProcessModule.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkVolumeProperty.h>

#include <algorithm>
#include <utility>

vtkStandardNewMacro(vtkCudaVolumeRepresentation);

namespace
{

/// The view stores a representation's data under port numbers, and the superclass uses 0 and 1.
constexpr int DrawnPort = 2;

vtkDataObject* DataOf(vtkAlgorithmOutput* producer)
{
  return producer ? producer->GetProducer()->GetOutputDataObject(0) : nullptr;
}

const char* ColorArrayOf(vtkAlgorithm* representation)
{
  const char* name = representation->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  return name ? name : "";
}

bool IsTakingScreenshot(vtkView* view)
{
  struct Access : vtkPVView // the method is protected
  {
    using vtkPVView::GetInCaptureScreenshot;
  };
  return (vtkPVView::SafeDownCast(view)->*&Access::GetInCaptureScreenshot)();
}

/// Whether this is the client, or the first rank of a batch job.
bool IsUsersProcess()
{
  const vtkProcessModule::ProcessTypes process = vtkProcessModule::GetProcessType();
  return (process == vtkProcessModule::PROCESS_CLIENT ||
           process == vtkProcessModule::PROCESS_BATCH) &&
    vtkProcessModule::GetProcessModule()->GetPartitionId() == 0;
}

bool IsLocal(vtkCudaVolumeMapper* mapper)
{
  return mapper->GetLighting() == vtkCudaVolumeMapper::LIGHTING_LOCAL;
}

/// An image of one cell and no arrays that fills the bounds of any data.
vtkSmartPointer<vtkImageData> BoxAround(vtkDataObject* data)
{
  vtkBoundingBox bounds;
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(data))
  {
    bounds.AddBounds(leaf->GetBounds());
  }
  auto box = vtkSmartPointer<vtkImageData>::New();
  if (bounds.IsValid() != 0)
  {
    box->SetDimensions(2, 2, 2);
    box->SetOrigin(bounds.GetMinPoint());
    const auto side = [&](int axis)
    { return std::max(bounds.GetLength(axis), 1e-6 * bounds.GetMaxLength()); };
    box->SetSpacing(side(0), side(1), side(2));
  }
  return box;
}

/// The labels and opacities that the colour map editor holds. ParaView's map applies them only
/// under Enable Opacity Mapping For Surfaces, which a volume does not need.
std::vector<double> CategoryOpacitiesOf(vtkVolumeProperty* property)
{
  auto* map =
    vtkPVDiscretizableColorTransferFunction::SafeDownCast(property->GetRGBTransferFunction());
  vtkAbstractArray* labels =
    map && map->GetIndexedLookup() != 0 ? map->GetAnnotatedValuesInFullSet() : nullptr;
  std::vector<double> list;
  for (int i = 0;
       labels && i < labels->GetNumberOfTuples() && i < map->GetNumberOfIndexedOpacitiesInFullSet();
       ++i)
  {
    double opacity = 1;
    map->GetIndexedOpacityInFullSet(i, &opacity);
    bool isNumber = false;
    const double label = labels->GetVariantValue(i).ToDouble(&isNumber);
    if (isNumber && std::isfinite(label) && opacity < 1)
    {
      list.insert(list.end(), { label, std::max(opacity, 0.0) });
    }
  }
  return list;
}

} // namespace

vtkCudaVolumeRepresentation::vtkCudaVolumeRepresentation()
  : Mapper(vtkCudaVolumeMapper::New())
  , Piece(vtkSmartPointer<vtkCudaVolumePiece>::New())
  , Drawn(vtkSmartPointer<vtkImageData>::New())
{
  this->VolumeMapper.TakeReference(this->Mapper);
  this->Mapper->GetRunReport()->AttachTo(this);
  // ParaView's volume hides its mapper, but the other mappers must find it to cast it with theirs.
  this->Actor->vtkVolume::SetMapper(this->Mapper);
}

vtkCudaVolumeRepresentation::~vtkCudaVolumeRepresentation() = default;

void vtkCudaVolumeRepresentation::SetBackend(int backend)
{
  this->Mapper->SetBackend(backend);
}

void vtkCudaVolumeRepresentation::SetSampleDistance(double distance)
{
  this->Mapper->SetSampleDistance(distance);
}

void vtkCudaVolumeRepresentation::SetSampling(int sampling)
{
  this->Mapper->SetSampling(sampling);
}

void vtkCudaVolumeRepresentation::SetTraversal(int traversal)
{
  this->Mapper->SetTraversal(traversal);
}

void vtkCudaVolumeRepresentation::SetPreIntegration(bool preIntegration)
{
  this->Mapper->SetPreIntegration(preIntegration);
}

void vtkCudaVolumeRepresentation::SetJitter(bool jitter)
{
  this->Mapper->SetJitter(jitter);
}

void vtkCudaVolumeRepresentation::SetCutAway(bool cutAway)
{
  this->Mapper->SetCutAway(cutAway);
}

void vtkCudaVolumeRepresentation::SetMeshResolution(int x, int y, int z)
{
  this->Mapper->SetMeshResolution(x, y, z);
}

void vtkCudaVolumeRepresentation::AddGradientOpacityPoint(double magnitude, double factor)
{
  this->Mapper->AddGradientOpacityPoint(magnitude, factor);
}

void vtkCudaVolumeRepresentation::ClearGradientOpacity()
{
  this->Mapper->ClearGradientOpacity();
}

void vtkCudaVolumeRepresentation::AddChannelColor(double red, double green, double blue)
{
  this->Mapper->AddChannelColor(red, green, blue);
}

void vtkCudaVolumeRepresentation::ClearChannelColors()
{
  this->Mapper->ClearChannelColors();
}

void vtkCudaVolumeRepresentation::AddChannelWindow(double low, double high)
{
  this->Mapper->AddChannelWindow(low, high);
}

void vtkCudaVolumeRepresentation::ClearChannelWindows()
{
  this->Mapper->ClearChannelWindows();
}

void vtkCudaVolumeRepresentation::SetLabelArrayName(const char* name)
{
  this->Mapper->SetLabelArrayName(name);
}

void vtkCudaVolumeRepresentation::AddLabelColor(double label, double red, double green, double blue)
{
  this->Mapper->AddLabelColor(label, red, green, blue);
}

void vtkCudaVolumeRepresentation::ClearLabelColors()
{
  this->Mapper->ClearLabelColors();
}

void vtkCudaVolumeRepresentation::SetLabelOpacity(double opacity)
{
  this->Mapper->SetLabelOpacity(opacity);
}

void vtkCudaVolumeRepresentation::SetLighting(int lighting)
{
  this->Mapper->SetLighting(lighting);
}

void vtkCudaVolumeRepresentation::SetKeyLightIntensity(double intensity)
{
  this->Mapper->SetKeyLightIntensity(intensity);
}

void vtkCudaVolumeRepresentation::SetKeyLightAzimuth(double degrees)
{
  this->Mapper->SetKeyLightAzimuth(degrees);
}

void vtkCudaVolumeRepresentation::SetKeyLightElevation(double degrees)
{
  this->Mapper->SetKeyLightElevation(degrees);
}

void vtkCudaVolumeRepresentation::SetKeyLightSize(double degrees)
{
  this->Mapper->SetKeyLightSize(degrees);
}

void vtkCudaVolumeRepresentation::SetSkyIntensity(double intensity)
{
  this->Mapper->SetSkyIntensity(intensity);
}

void vtkCudaVolumeRepresentation::SetNumberOfSamples(int samples)
{
  this->Mapper->SetNumberOfSamples(samples);
}

void vtkCudaVolumeRepresentation::SetMaximumBounces(int bounces)
{
  this->Mapper->SetMaximumBounces(bounces);
}

void vtkCudaVolumeRepresentation::SetDenoise(bool denoise)
{
  this->Mapper->SetDenoise(denoise);
}

int vtkCudaVolumeRepresentation::GetMissingSamples()
{
  return this->Mapper->GetMissingSamples();
}

void vtkCudaVolumeRepresentation::AddLabelOpacity(double label, double opacity)
{
  this->LabelOpacities.insert(this->LabelOpacities.end(), { label, opacity });
}

vtkCudaRunReport* vtkCudaVolumeRepresentation::GetRunReport()
{
  return this->Mapper->GetRunReport();
}

int vtkCudaVolumeRepresentation::FillInputPortInformation(int port, vtkInformation* information)
{
  // Any type is accepted, so that RequestData can say what is wrong with an input.
  this->Superclass::FillInputPortInformation(port, information);
  information->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

int vtkCudaVolumeRepresentation::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  this->Drawn = vtkSmartPointer<vtkImageData>::New();
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  const int pieces = input ? input->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) : 0;
  vtkDataObject* data = input ? vtkDataObject::GetData(input) : nullptr;
  this->IsInOneProcess = input && pieces <= 1 && IsUsersProcess();
  if (!input || (pieces <= 1 && vtkImageData::SafeDownCast(data)))
  {
    this->Mapper->SetOwnedExtent(0, -1, 0, -1, 0, -1);
    return this->Superclass::RequestData(request, inputs, outputs);
  }

  // The view sorts the ranks for compositing by their data's bounds, which must not include ghost
  // layers. So the superclass and the view get only what this rank owns, as an image without
  // arrays.
  vtkSmartPointer<vtkImageData> owned;
  if (pieces <= 1)
  {
    this->Drawn = vtk::TakeSmartPointer(data->NewInstance());
    this->Drawn->ShallowCopy(data);
    this->Mapper->SetOwnedExtent(0, -1, 0, -1, 0, -1);
    owned = BoxAround(data);
  }
  else
  {
    this->Piece->Build(data, input->Get(Pipeline::UPDATE_PIECE_NUMBER()), pieces, this->Mapper);
    this->Drawn = this->Piece->GetImage();
    this->Mapper->SetOwnedExtent(this->Piece->GetOwnedExtent());
    this->Mapper->SetWholeExtent(this->Piece->GetWholeExtent());
    owned = vtkSmartPointer<vtkImageData>::New();
    owned->CopyStructure(this->Piece->GetImage());
    owned->SetExtent(this->Piece->GetOwnedExtent());
  }
  const vtkNew<vtkInformationVector> ownedInput;
  ownedInput->SetNumberOfInformationObjects(1);
  ownedInput->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(), owned);
  ownedInput->GetInformationObject(0)->Set(
    Pipeline::WHOLE_EXTENT(), pieces <= 1 ? owned->GetExtent() : this->Piece->GetWholeExtent(), 6);
  vtkInformationVector* ownedInputs = ownedInput;
  const int result = this->Superclass::RequestData(request, &ownedInputs, outputs);
  this->DataSize = this->Drawn->GetActualMemorySize();
  return result;
}

bool vtkCudaVolumeRepresentation::CompositesFromBoxes()
{
  // A projection is no matter of order. A 2D transfer function and an open window span the range of
  // the whole array. Several volumes would each be cut into other boxes. Shadows cross the boxes.
  const int blend = this->Mapper->GetBlendMode();
  const std::vector<double> windows = this->Mapper->GetChannelWindows();
  bool hasOpenWindow = windows.empty() && !this->Mapper->GetChannelColors().empty();
  for (std::size_t i = 1; i < windows.size(); i += 2)
  {
    hasOpenWindow = hasOpenWindow || (windows[i - 1] == 0 && windows[i] == 0);
  }
  int volumes = 0;
  for (int i = 0; i < this->GetView()->GetNumberOfRepresentations(); ++i)
  {
    auto* other = vtkCudaVolumeRepresentation::SafeDownCast(this->GetView()->GetRepresentation(i));
    volumes += other && other->GetVisibility() ? 1 : 0;
  }
  const bool isProjection =
    blend >= vtkVolumeMapper::MAXIMUM_INTENSITY_BLEND && blend <= vtkVolumeMapper::ADDITIVE_BLEND;
  return !isProjection && !this->UseTransfer2D && !hasOpenWindow && volumes <= 1 &&
    IsLocal(this->Mapper);
}

void vtkCudaVolumeRepresentation::ConfigurePiece()
{
  const int* resolution = this->Mapper->GetMeshResolution();
  const char* overlay = this->Mapper->GetLabelArrayName();
  const bool isCategorical = this->Property->GetRGBTransferFunction()->GetIndexedLookup() != 0;
  const decltype(this->PieceSettings) settings{ !this->CompositesFromBoxes(),
    { resolution, resolution + 3 }, overlay ? overlay : "",
    isCategorical ? ColorArrayOf(this) : "" };
  if (std::exchange(this->PieceSettings, settings) != settings)
  {
    this->Piece->SetGathers(std::get<bool>(settings));
    this->Piece->ClearLabelArrays();
    this->Piece->AddLabelArray(overlay);
    this->Piece->AddLabelArray(isCategorical ? ColorArrayOf(this) : nullptr);
    this->MarkModified(); // on the client too, which decides what data the view delivers
  }
}

void vtkCudaVolumeRepresentation::UpdateMapperParameters()
{
  // The superclass scales the cropping box to DataBounds, which must be the whole volume's for
  // that.
  std::array<double, 6> ownBounds{};
  std::copy_n(this->DataBounds, ownBounds.size(), ownBounds.begin());
  const int* owned = this->Mapper->GetOwnedExtent();
  if (owned[0] <= owned[1])
  {
    const vtkNew<vtkImageData> whole;
    whole->CopyStructure(this->Piece->GetImage());
    whole->SetExtent(this->Piece->GetWholeExtent());
    whole->GetBounds(this->DataBounds);
  }
  this->Superclass::UpdateMapperParameters();
  std::copy(ownBounds.begin(), ownBounds.end(), this->DataBounds);

  this->Mapper->SetOpacityArrayName(
    this->UsesOpacityArray ? this->OpacityArrayName.c_str() : nullptr);
  this->Mapper->SetOpacityArrayComponent(this->OpacityArrayComponent);
  this->Mapper->SetTransfer2DYAxisArray(
    this->UseGradientForTransfer2D ? nullptr : this->ColorArray2Name.c_str());
  this->Mapper->SetTransfer2DYAxisComponent(this->ColorArray2Component);
  std::vector<double> opacities = CategoryOpacitiesOf(this->Property);
  opacities.insert(opacities.end(), this->LabelOpacities.begin(), this->LabelOpacities.end());
  this->Mapper->SetLabelOpacities(opacities);
  // Under Local, every rank's mapper would repeat this representation's warning.
  const double scatters = IsLocal(this->Mapper) ? 0 : 1;
  this->Mapper->SetScatteringAnisotropy(scatters * this->Anisotropy);
  this->Mapper->SetVolumetricScatteringBlending(scatters * this->ScatteringBlending);
  this->Mapper->SetGlobalIlluminationReach(scatters * this->GlobalIlluminationReach);
  this->Mapper->RemoveAllClippingPlanes();
  for (int i = 0; i < std::min(this->NumberOfClippingPlanes, static_cast<int>(this->Planes.size()));
       ++i)
  {
    this->Mapper->AddClippingPlane(this->Planes.at(i));
  }
}

void vtkCudaVolumeRepresentation::WarnOfIgnoredSettings()
{
  // The client and every rank have the same settings, so only one process warns.
  if (!IsUsersProcess())
  {
    return;
  }
  const auto warnOnce = [this](bool isIgnored, bool& hasWarned, const char* message)
  {
    if (!std::exchange(hasWarned, isIgnored) && isIgnored)
    {
      vtkWarningMacro(<< message);
    }
  };
  warnOnce(*ColorArrayOf(this) == '\0', this->WarnedOfSolidColor,
    "CUDA Volume draws nothing under Solid Color. Colour it by an array.");
  warnOnce(IsLocal(this->Mapper) &&
      (this->ScatteringBlending != 0 || this->GlobalIlluminationReach != 0 ||
        this->Anisotropy != 0),
    this->WarnedOfScattering,
    "Local lighting has no scattering, and ignores its settings. Set Lighting to Shadows or "
    "PathTraced.");
}

int vtkCudaVolumeRepresentation::ProcessViewRequest(
  vtkInformationRequestKey* request, vtkInformation* in, vtkInformation* out)
{
  if (request == vtkPVView::REQUEST_UPDATE() && this->GetVisibility() && !this->IsInOneProcess)
  {
    this->ConfigurePiece();
  }
  if (!this->Superclass::ProcessViewRequest(request, in, out))
  {
    return 0;
  }
  if (request == vtkPVView::REQUEST_UPDATE())
  {
    vtkPVRenderView::SetPiece(in, this, this->Drawn, 0, DrawnPort);
  }
  else if (request == vtkPVView::REQUEST_RENDER())
  {
    this->WarnOfIgnoredSettings();
    this->Mapper->SetProgressive(this->Progressive && !IsTakingScreenshot(this->GetView()));
    vtkAlgorithmOutput* drawn = vtkPVRenderView::GetPieceProducer(in, this, DrawnPort);
    if (DataOf(drawn) && DataOf(drawn)->GetNumberOfElements(vtkDataObject::POINT) > 0)
    {
      this->Mapper->SetInputConnection(drawn);
    }
  }
  return 1;
}
