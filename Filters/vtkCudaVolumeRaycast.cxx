#include "vtkCudaVolumeRaycast.h"

#include "Private/Arrays.h"
#include "Private/ImageInput.h"
#include "Private/ResidentVolume.h"
#include "Private/RunGuarded.h"
#include "Private/VolumeCamera.h"

#include "Core/Error.h"
#include "Raycast/Raycast.h"

#include <vtkCamera.h>
#include <vtkImageData.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkVolumeProperty.h>

vtkStandardNewMacro(vtkCudaVolumeRaycast);

namespace
{

using namespace cudafilters;

constexpr int LongestPictureSide = 32768;
constexpr int Channels = 4;

bool IsPictureSize(const int* size)
{
  return Min(size[0], size[1]) > 0 && Max(size[0], size[1]) <= LongestPictureSide;
}

/// Empty for a size that no picture has.
PointGrid PictureGrid(const int* size)
{
  return { IsPictureSize(size) ? Int3{ size[0], size[1], 1 } : Int3{}, {}, { 1, 1, 1 }, {} };
}

raycast::Color BackgroundOf(vtkCudaVolumeRaycast* filter)
{
  const auto channel = [](double value)
  {
    Require(value >= 0 && value <= 1, "The background has a value of ", value,
      ". Set Background and BackgroundAlpha between 0 and 1.");
    return static_cast<float>(value);
  };
  const double* rgb = filter->GetBackground();
  return { channel(rgb[0]), channel(rgb[1]), channel(rgb[2]),
    channel(filter->GetBackgroundAlpha()) };
}

} // namespace

class vtkCudaVolumeRaycast::vtkInternals
{
public:
  ResidentVolume Volume;
};

vtkCudaVolumeRaycast::vtkCudaVolumeRaycast()
  : Internals(std::make_unique<vtkInternals>())
{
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
  return Max(this->Superclass::GetMTime(), Max(timeOf(this->Camera), timeOf(this->VolumeProperty)));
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
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* /*outputs*/)
{
  return RequestWholeImage(inputs[0]);
}

int vtkCudaVolumeRaycast::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkImageData* input = vtkImageData::GetData(inputs[0]);
  vtkImageData* output = vtkImageData::GetData(outputs);
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      const int width = this->ImageSize[0];
      const int height = this->ImageSize[1];
      Require(IsPictureSize(this->ImageSize), "ImageSize is ", width, " x ", height,
        ". Set both between 1 and ", LongestPictureSide, '.');
      const PointGrid grid = WholeGridOf(inputs[0]);
      const raycast::Color background = BackgroundOf(this);
      ResidentVolume& volume = this->Internals->Volume;
      raycast::Scene scene = volume.Prepare(executor, input, ChooseArray(this, input),
        { this->VolumeProperty, static_cast<VolumePreset>(this->Preset),
          static_cast<raycast::Blend>(this->BlendMode) });
      ApplySettings(this, scene);
      scene.camera = CameraOf(this->Camera, grid, { this->Azimuth, this->Elevation, this->Zoom },
        static_cast<double>(width) / height);
      scene.lighting.eye = scene.camera.eye;
      scene.width = width;
      scene.height = height;

      SetGeometry(output, ToGeometry(PictureGrid(this->ImageSize)));
      const Index pixels = Index{ width } * height;
      const raycast::Picture picture{ AddArray<std::uint8_t>(
                                        output->GetPointData(), "RGBA", pixels, Channels),
        AddArray<float>(output->GetPointData(), "Depth", pixels), background };
      this->TraversalUsed =
        static_cast<int>(raycast::Render(executor, volume.Get(), scene, {}, picture));
      output->GetPointData()->SetActiveScalars("RGBA");
    });
}

void vtkCudaVolumeRaycast::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "ImageSize: " << this->ImageSize[0] << " " << this->ImageSize[1] << "\n";
  os << indent << "Camera: " << this->Camera.Get() << "\n";
  os << indent << "Azimuth: " << this->Azimuth << "\n";
  os << indent << "Elevation: " << this->Elevation << "\n";
  os << indent << "Zoom: " << this->Zoom << "\n";
  os << indent << "VolumeProperty: " << this->VolumeProperty.Get() << "\n";
  os << indent << "Preset: " << this->Preset << "\n";
  os << indent << "BlendMode: " << this->BlendMode << "\n";
  this->PrintRaycastSettings(os, indent);
  os << indent << "Background: " << this->Background[0] << " " << this->Background[1] << " "
     << this->Background[2] << "\n";
  os << indent << "BackgroundAlpha: " << this->BackgroundAlpha << "\n";
}
