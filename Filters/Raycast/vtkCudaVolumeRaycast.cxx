#include "vtkCudaVolumeRaycast.h"

#include "Common/Blocks.h"
#include "Common/Coordinates.h"
#include "Common/ImageRequests.h"
#include "EnvironmentPicture.h"
#include "PictureMaker.h"
#include "Resample/ResampleMesh.h"
#include "VolumeAppearance.h"
#include "VolumeCamera.h"

#include <vtkCamera.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkDemandDrivenPipeline.h>
#include <vtkImageData.h>
#include <vtkImplicitFunction.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkVolumeProperty.h>

#include <algorithm>
#include <deque>

vtkStandardNewMacro(vtkCudaVolumeRaycast);

namespace
{

using namespace cudafilters;

constexpr int Channels = 4;
constexpr int FurtherPort = 1;

LeafTypes VolumeLeafTypes()
{
  return { { VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID, VTK_STRUCTURED_GRID, VTK_UNSTRUCTURED_GRID,
             VTK_EXPLICIT_STRUCTURED_GRID },
    { VTK_IMAGE_DATA }, "It needs image data or a volume mesh." };
}

PictureSetup SetupOf(vtkCudaVolumeRaycast* filter)
{
  const int* size = filter->GetImageSize();
  raycast::RequirePictureSize(size[0], size[1]);
  raycast::Settings settings{ {}, filter->GetAzimuth(), filter->GetElevation(), filter->GetZoom(),
    static_cast<raycast::Preset>(filter->GetPreset()),
    static_cast<raycast::Blend>(filter->GetBlendMode()), ToDouble3(filter->GetBackground()),
    filter->GetBackgroundAlpha(), static_cast<raycast::UpAxis>(filter->GetUpAxis()),
    static_cast<raycast::Projection>(filter->GetProjection()), ToDouble3(filter->GetSliceOrigin()),
    ToDouble3(filter->GetSliceNormal()), filter->GetClippingPlanes(), filter->GetCropping() };
  filter->GetCroppingRegionPlanes(settings.croppingPlanes.data());
  vtkCamera* camera = filter->GetCamera();
  return { settings,
    camera ? std::optional(PoseOf(camera, static_cast<double>(size[0]) / size[1])) : std::nullopt,
    PictureGrid(size) };
}

/// The port and the connection of an input. The inputs are counted through both ports.
std::pair<int, int> ConnectionOf(vtkCudaVolumeRaycast* filter, int input)
{
  const int onFirstPort = filter->GetNumberOfInputConnections(0);
  return input < onFirstPort ? std::pair(0, input) : std::pair(FurtherPort, input - onFirstPort);
}

/// The array to draw of an input. Unless SetInputArrayToProcess has chosen one for a further input,
/// that takes an array with the first input's name, or else its own default.
ChosenArray ArrayOf(vtkCudaVolumeRaycast* filter, int input, vtkDataSet* data)
{
  vtkInformation* own = filter->GetInputArrayInformation(input);
  vtkInformation* first = filter->GetInputArrayInformation(0);
  const char* name = first->Get(vtkDataObject::FIELD_NAME());
  const bool followsFirst = own->Has(vtkDataObject::FIELD_ASSOCIATION()) == 0 && name &&
    (AttributesOf(data, false)->GetArray(name) || AttributesOf(data, true)->GetArray(name));
  try
  {
    return ChooseArray(followsFirst ? first : own, data);
  }
  catch (const Error& error)
  {
    Require(input == 0, "Input ", input + 1, ": ", error.what(),
      " In ParaView, Pass Arrays chooses the array of a further input.");
    throw;
  }
}

PipelineVolume VolumeOf(vtkCudaVolumeRaycast* filter, int input, std::vector<MeshLeaf> leaves)
{
  VolumeStyle style = StyleOf(filter, filter->GetVolumeProperty(input));
  style.preset = static_cast<raycast::Preset>(filter->GetPreset());
  style.holdsPreset = filter->GetHoldPreset();
  if (input > 0) // the labels and the channels are the first input's
  {
    style.labelArrayName.clear();
    style.settings.channelColors.clear();
    style.settings.channelWindows.clear();
  }
  const auto [port, connection] = ConnectionOf(filter, input);
  const InputStamp stamp = StampOfLeaves(filter, port, connection, leaves);
  return { { std::move(leaves), stamp,
             [=](vtkDataSet* data) { return ArrayOf(filter, input, data); } },
    std::move(style) };
}

/// The volumes of the inputs after the first, without those that are empty. Collective.
std::vector<PipelineVolume> FurtherVolumesOf(vtkCudaVolumeRaycast* filter, const Ranks& ranks)
{
  const int count = filter->GetTotalNumberOfInputConnections();
  Require(count <= raycast::MaxMixedVolumes, "There are ", count, " inputs, but at most ",
    raycast::MaxMixedVolumes, " can be cast together. Remove some.");
  std::vector<PipelineVolume> volumes;
  for (int input = 1; input < count; ++input)
  {
    const auto [port, connection] = ConnectionOf(filter, input);
    vtkDataObject* data = filter->GetInputDataObject(port, connection);
    std::vector<MeshLeaf> leaves = VolumeLeavesOf(data);
    if (ranks.Any(!leaves.empty()))
    {
      volumes.push_back(VolumeOf(filter, input, std::move(leaves)));
    }
    else if (HasContent(data))
    {
      throw Error(
        Text("A further input is a ", data->GetClassName(), ". ", VolumeLeafTypes().advice));
    }
  }
  return volumes;
}

} // namespace

class vtkCudaVolumeRaycast::vtkInternals
{
public:
  std::deque<PictureMaker> Blocks;
  EnvironmentPicture Sky;
};

vtkCudaVolumeRaycast::vtkCudaVolumeRaycast()
  : Internals(std::make_unique<vtkInternals>())
{
  this->SetNumberOfInputPorts(2);
  this->RunReport->AttachTo(this);
}

vtkCudaVolumeRaycast::~vtkCudaVolumeRaycast() = default;

void vtkCudaVolumeRaycast::RemoveAllFurtherInputs()
{
  this->RemoveAllInputConnections(FurtherPort);
}

void vtkCudaVolumeRaycast::SetCamera(vtkCamera* camera)
{
  vtkSetSmartPointerBodyMacro(Camera, vtkCamera, camera);
}

vtkCamera* vtkCudaVolumeRaycast::GetCamera()
{
  return this->Camera;
}

void vtkCudaVolumeRaycast::SetVolumeProperty(int input, vtkVolumeProperty* property)
{
  if (input >= 0 && property != this->GetVolumeProperty(input))
  {
    this->VolumeProperties[input] = property;
    this->Modified();
  }
}

vtkVolumeProperty* vtkCudaVolumeRaycast::GetVolumeProperty(int input)
{
  const auto found = this->VolumeProperties.find(input);
  return found == this->VolumeProperties.end() ? nullptr : found->second;
}

vtkMTimeType vtkCudaVolumeRaycast::GetMTime()
{
  const auto timeOf = [](vtkObject* part) { return part ? part->GetMTime() : 0; };
  vtkMTimeType time = std::max({ this->Superclass::GetMTime(), timeOf(this->Camera),
    ModifiedTimeOf(this->EnvironmentTexture) });
  for (const auto& [input, property] : this->VolumeProperties)
  {
    time = std::max(
      { time, timeOf(property), timeOf(property ? property->GetSliceFunction() : nullptr) });
  }
  return time;
}

int vtkCudaVolumeRaycast::FillInputPortInformation(int port, vtkInformation* information)
{
  information->Set(vtkAlgorithm::INPUT_IS_REPEATABLE(), 1);
  information->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port == FurtherPort ? 1 : 0);
  return AcceptAnyData(information);
}

int vtkCudaVolumeRaycast::FillOutputPortInformation(int /*port*/, vtkInformation* information)
{
  information->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkDataObject");
  return 1;
}

vtkTypeBool vtkCudaVolumeRaycast::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? CreateOutputs(VolumeLeafTypes(), { request, inputs, outputs }, this->MergeBlocks)
    : this->Superclass::ProcessRequest(request, inputs, outputs);
}

int vtkCudaVolumeRaycast::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*inputs*/, vtkInformationVector* outputs)
{
  vtkInformation* information = outputs->GetInformationObject(0);
  SetGeometry(information, ToGeometry(PictureGrid(this->ImageSize)));
  vtkDataObject::SetPointDataActiveScalarInfo(information, VTK_UNSIGNED_CHAR, Channels);
  return 1;
}

int vtkCudaVolumeRaycast::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const Ranks ranks(this->GetController(), PieceRequest(outputs->GetInformationObject(0)));
  for (vtkInformationVector* port : { inputs[0], inputs[FurtherPort] })
  {
    RequestWholeImage(port);
    for (int i = 0; i < port->GetNumberOfInformationObjects() && ranks.Count() == 1; ++i)
    {
      if (vtkDataSet::GetData(port, i))
      {
        RequestAllInOnePiece(port->GetInformationObject(i));
      }
    }
  }
  return 1;
}

int vtkCudaVolumeRaycast::RequestData(
  vtkInformation* information, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const Request request{ information, inputs, outputs };
  vtkImageData* plain = vtkImageData::GetData(outputs);
  std::size_t blocks = 0;
  this->ErrorCode = RunGuarded(this, request,
    [&](Run& run)
    {
      const Ranks& ranks = run.GetRanks();
      PictureSetup setup = SetupOf(this);
      setup.sky = this->Internals->Sky.MapOf(
        this->EnvironmentTexture, static_cast<raycast::LightingModel>(this->Lighting));
      WarnOfIgnoredSettings(run, nullptr, IlluminationOf(this, nullptr));
      for (const auto& [input, property] : this->VolumeProperties)
      {
        WarnOfIgnoredSettings(run, property, IlluminationOf(this, property));
      }
      const std::vector<PipelineVolume> further = FurtherVolumesOf(this, ranks);
      const auto draw = [&](
                          std::vector<MeshLeaf> leaves, vtkDataObject* source, vtkImageData* output)
      {
        this->Internals->Blocks.resize(Max(++blocks, this->Internals->Blocks.size()));
        const std::vector<int> holders =
          ranks.AllGatherV(std::vector(leaves.empty() ? 0 : 1, ranks.Rank()));
        if (holders.empty())
        {
          return;
        }
        std::vector volumes{ VolumeOf(this, 0, std::move(leaves)) };
        volumes.insert(volumes.end(), further.begin(), further.end());
        const int root = plain ? 0 : holders[0];
        this->TraversalUsed = static_cast<int>(
          this->Internals->Blocks[blocks - 1].Make(run, volumes, setup, root, output));
        if (ranks.Rank() == root && source)
        {
          output->GetFieldData()->PassData(source->GetFieldData());
        }
      };
      if (auto* composite = vtkCompositeDataSet::GetData(inputs[0]); composite && this->MergeBlocks)
      {
        draw(MergedLeaves(BlocksOf(MergedLeafTypes(), request, run), IsAmr(composite)), composite,
          plain);
        return;
      }
      ForEachBlock(VolumeLeafTypes(), request, run,
        [&](const Block& block)
        {
          draw(MergedLeaves({ block }, false), block.empty() ? nullptr : block[0].input,
            plain || block.empty() ? plain : block[0].Output<vtkImageData>(0));
        });
    });
  this->Internals->Blocks.resize(blocks); // frees the volumes of blocks that are gone
  return 1;
}

void vtkCudaVolumeRaycast::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "ImageSize: " << this->ImageSize[0] << " " << this->ImageSize[1] << "\n";
  os << indent << "Camera: " << this->Camera.Get() << "\n";
  os << indent << "UpAxis: " << this->UpAxis << "\n";
  os << indent << "Projection: " << this->Projection << "\n";
  os << indent << "Azimuth: " << this->Azimuth << "\n";
  os << indent << "Elevation: " << this->Elevation << "\n";
  os << indent << "Zoom: " << this->Zoom << "\n";
  for (const auto& [input, property] : this->VolumeProperties)
  {
    os << indent << "VolumeProperty " << input << ": " << property.Get() << "\n";
  }
  os << indent << "MergeBlocks: " << this->MergeBlocks << "\n";
  os << indent << "HoldPreset: " << this->HoldPreset << "\n";
  PrintList(os, indent, "ClippingPlanes", this->ClippingPlanes);
  os << indent << "Cropping: " << this->Cropping << "\n";
  PrintList(os, indent, "CroppingRegionPlanes",
    { this->CroppingRegionPlanes, this->CroppingRegionPlanes + 6 });
  os << indent << "Preset: " << this->Preset << "\n";
  os << indent << "BlendMode: " << this->BlendMode << "\n";
  this->PrintRaycastSettings(os, indent);
  this->PrintLightingSettings(os, indent);
  os << indent << "Background: " << this->Background[0] << " " << this->Background[1] << " "
     << this->Background[2] << "\n";
  os << indent << "SliceOrigin: " << this->SliceOrigin[0] << " " << this->SliceOrigin[1] << " "
     << this->SliceOrigin[2] << "\n";
  os << indent << "SliceNormal: " << this->SliceNormal[0] << " " << this->SliceNormal[1] << " "
     << this->SliceNormal[2] << "\n";
  os << indent << "BackgroundAlpha: " << this->BackgroundAlpha << "\n";
}
