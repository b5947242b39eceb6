#include "vtkCudaVolumeRaycast.h"

#include "Common/Arrays.h"
#include "Common/ImageRequests.h"
#include "GatheredVolume.h"
#include "ResidentVolume.h"
#include "VolumeAppearance.h"
#include "VolumeCamera.h"

#include "Common/Coordinates.h"
#include "Core/Error.h"
#include "Raycast/Raycast.h"

#include <vtkCamera.h>
#include <vtkDemandDrivenPipeline.h>
#include <vtkImageData.h>
#include <vtkImplicitFunction.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkVolumeProperty.h>

#include <algorithm>
#include <deque>

vtkStandardNewMacro(vtkCudaVolumeRaycast);

namespace
{

using namespace cudafilters;

constexpr int Channels = 4;

/// The output image's grid, which is empty if `size` is invalid.
PointGrid PictureGrid(const int* size)
{
  return { raycast::IsPictureSize(size[0], size[1]) ? Int3{ size[0], size[1], 1 } : Int3{}, {},
    { 1, 1, 1 }, {} };
}

raycast::Settings SettingsOf(vtkCudaVolumeRaycast* filter)
{
  return { RaySettingsOf(filter), filter->GetAzimuth(), filter->GetElevation(), filter->GetZoom(),
    static_cast<raycast::Preset>(filter->GetPreset()),
    static_cast<raycast::Blend>(filter->GetBlendMode()), ToDouble3(filter->GetBackground()),
    filter->GetBackgroundAlpha(), static_cast<raycast::UpAxis>(filter->GetUpAxis()),
    static_cast<raycast::Projection>(filter->GetProjection()), ToDouble3(filter->GetSliceOrigin()),
    ToDouble3(filter->GetSliceNormal()) };
}

raycast::Traversal RenderPicture(Executor& executor, vtkCudaVolumeRaycast* filter,
  const VolumeInput& input, ResidentVolume& volume, vtkImageData* output)
{
  const raycast::Settings settings = SettingsOf(filter);
  const int* size = filter->GetImageSize();
  raycast::Scene scene = volume.Prepare(
    executor, input, { filter->GetVolumeProperty(), settings.preset, settings.blend });
  scene.width = size[0];
  scene.height = size[1];
  Apply(settings, scene);
  vtkCamera* camera = filter->GetCamera();
  AimCamera(settings,
    camera ? std::optional(PoseOf(camera, static_cast<double>(size[0]) / size[1])) : std::nullopt,
    ToGrid(GeometryOf(input.image)), scene);

  SetGeometry(output, ToGeometry(PictureGrid(size)));
  vtkPointData* arrays = output->GetPointData();
  const Index pixels = Index{ size[0] } * size[1];
  const raycast::Picture picture{ AddArray<std::uint8_t>(arrays, "RGBA", pixels, Channels),
    AddArray<float>(arrays, "Depth", pixels), BackgroundOf(settings) };
  arrays->SetActiveScalars("RGBA");
  return raycast::Render(executor, volume.Get(), scene, {}, picture);
}

} // namespace

class vtkCudaVolumeRaycast::vtkInternals
{
public:
  struct BlockCache
  {
    GatheredVolume Gathered;
    ResidentVolume Resident{ /*recordsLayerRanges=*/false };
  };

  std::deque<BlockCache> Blocks;
};

vtkCudaVolumeRaycast::vtkCudaVolumeRaycast()
  : Internals(std::make_unique<vtkInternals>())
{
  this->RunReport->AttachTo(this);
}

vtkCudaVolumeRaycast::~vtkCudaVolumeRaycast() = default;

void vtkCudaVolumeRaycast::SetCamera(vtkCamera* camera)
{
  vtkSetSmartPointerBodyMacro(Camera, vtkCamera, camera);
}

vtkCamera* vtkCudaVolumeRaycast::GetCamera()
{
  return this->Camera;
}

void vtkCudaVolumeRaycast::SetVolumeProperty(vtkVolumeProperty* property)
{
  vtkSetSmartPointerBodyMacro(VolumeProperty, vtkVolumeProperty, property);
}

vtkVolumeProperty* vtkCudaVolumeRaycast::GetVolumeProperty()
{
  return this->VolumeProperty;
}

vtkMTimeType vtkCudaVolumeRaycast::GetMTime()
{
  const auto timeOf = [](vtkObject* part) { return part ? part->GetMTime() : 0; };
  return std::max(
    { this->Superclass::GetMTime(), timeOf(this->Camera), timeOf(this->VolumeProperty),
      timeOf(this->VolumeProperty ? this->VolumeProperty->GetSliceFunction() : nullptr) });
}

int vtkCudaVolumeRaycast::FillInputPortInformation(int /*port*/, vtkInformation* information)
{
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
    ? CreateOutputs(ImageLeafTypes(), { request, inputs, outputs })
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
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  RequestWholeImage(inputs[0]);
  if (vtkImageData::GetData(input) &&
    Ranks(this->GetController(), PieceRequest(outputs->GetInformationObject(0))).Count() == 1)
  {
    RequestExtent(input, GeometryOf(input).extent);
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
      raycast::RequirePictureSize(this->ImageSize[0], this->ImageSize[1]);
      WarnOfIgnoredSettings(run, this->VolumeProperty);
      ForEachBlock(ImageLeafTypes(), request, run,
        [&](const Block& block)
        {
          this->Internals->Blocks.resize(Max(++blocks, this->Internals->Blocks.size()));
          vtkInternals::BlockCache& cache = this->Internals->Blocks[blocks - 1];
          const auto volume = cache.Gathered.Update(run.GetRanks(), this, block, plain != nullptr);
          if (volume.image)
          {
            vtkImageData* output = plain ? plain : block[0].Output<vtkImageData>(0);
            if (!block.empty())
            {
              output->GetFieldData()->PassData(block[0].input->GetFieldData());
            }
            run.RunOnBackend(
              [&](Executor& executor)
              {
                this->TraversalUsed =
                  static_cast<int>(RenderPicture(executor, this, volume, cache.Resident, output));
              });
          }
        });
    });
  this->Internals->Blocks.resize(
    blocks); // frees the volumes of blocks that the input no longer has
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
  os << indent << "VolumeProperty: " << this->VolumeProperty.Get() << "\n";
  os << indent << "Preset: " << this->Preset << "\n";
  os << indent << "BlendMode: " << this->BlendMode << "\n";
  this->PrintRaycastSettings(os, indent);
  os << indent << "Background: " << this->Background[0] << " " << this->Background[1] << " "
     << this->Background[2] << "\n";
  os << indent << "SliceOrigin: " << this->SliceOrigin[0] << " " << this->SliceOrigin[1] << " "
     << this->SliceOrigin[2] << "\n";
  os << indent << "SliceNormal: " << this->SliceNormal[0] << " " << this->SliceNormal[1] << " "
     << this->SliceNormal[2] << "\n";
  os << indent << "BackgroundAlpha: " << this->BackgroundAlpha << "\n";
}
