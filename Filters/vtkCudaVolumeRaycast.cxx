#include "vtkCudaVolumeRaycast.h"

#include "Private/Arrays.h"
#include "Private/ImageInput.h"
#include "Private/RunGuarded.h"
#include "Private/VolumeAppearance.h"
#include "Private/VolumeCamera.h"

#include "Core/Error.h"
#include "Raycast/Raycast.h"

#include <vtkCamera.h>
#include <vtkImageData.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkVolumeProperty.h>

#include <optional>
#include <tuple>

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

void RequireVolume(const PointGrid& grid, const ChosenArray& source)
{
  const Int3 size = grid.size;
  Require(Min(Min(size.x, size.y), size.z) > 1, "The image has ", size.x, " x ", size.y, " x ",
    size.z, " points, so it is flat. Ray casting needs a 3D volume.");
  Require(source.array->GetNumberOfComponents() == 1, "The array ", Quoted(source.array), " has ",
    source.array->GetNumberOfComponents(),
    " components, but ray casting needs one. Extract a component or compute the magnitude.");
}

raycast::Placement PlacementOf(const PointGrid& grid, bool onCells)
{
  const Double3 firstSample = onCells ? Double3{ 0.5, 0.5, 0.5 } : Double3{};
  return { grid.first + grid.Axes() * firstSample, grid.Axes(), onCells };
}

} // namespace

/// What is kept from one frame to the next.
class vtkCudaVolumeRaycast::vtkResident
{
public:
  const raycast::Volume& Load(Executor& executor, vtkImageData* image, const ChosenArray& source)
  {
    const Stamp stamp{ source.array, source.array->GetMTime(), image->GetMTime() };
    if (!this->Volume || stamp != this->VolumeStamp || !this->Volume->Serves(executor))
    {
      this->Volume.reset(); // the old and the new need not fit at once
      this->Appearance.reset();
      const InputArray values(source.array, Count(source.size));
      this->Volume = raycast::Load(executor, values.View().values, source.size);
      this->VolumeStamp = stamp;
    }
    return *this->Volume;
  }

  /// The loaded volume's look under a property, or else under the preset.
  const VolumeAppearance& Look(vtkVolumeProperty* property, const PointGrid& grid)
  {
    const Stamp stamp{ property, property ? property->GetMTime() : 0, 0 };
    if (!this->Appearance || stamp != this->AppearanceStamp)
    {
      this->Appearance =
        AppearanceOf(property ? property : AutoProperty(*this->Volume, grid.spacing).Get(),
          this->Volume->ValueRange());
      this->AppearanceStamp = stamp;
    }
    return *this->Appearance;
  }

private:
  using Stamp = std::tuple<const vtkObject*, vtkMTimeType, vtkMTimeType>;

  std::unique_ptr<raycast::Volume> Volume;
  Stamp VolumeStamp;
  std::optional<VolumeAppearance> Appearance;
  Stamp AppearanceStamp;
};

vtkCudaVolumeRaycast::vtkCudaVolumeRaycast()
  : Resident(std::make_unique<vtkResident>())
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
      const ChosenArray source = ChooseArray(this, input);
      RequireVolume(grid, source);
      const raycast::Color background = BackgroundOf(this);
      const raycast::Camera camera = CameraOf(this->Camera, grid,
        { this->Azimuth, this->Elevation, this->Zoom }, static_cast<double>(width) / height);

      const raycast::Volume& volume = this->Resident->Load(executor, input, source);
      const VolumeAppearance& look = this->Resident->Look(this->VolumeProperty, grid);
      const raycast::Scene scene{ PlacementOf(grid, source.onCells), camera, look.transfer,
        look.material, look.linear, this->SampleDistance, width, height };

      SetGeometry(output, ToGeometry(PictureGrid(this->ImageSize)));
      raycast::Render(executor, volume, scene, background,
        AddArray<std::uint8_t>(output->GetPointData(), "RGBA", Index{ width } * height, Channels));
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
  os << indent << "SampleDistance: " << this->SampleDistance << "\n";
  os << indent << "Background: " << this->Background[0] << " " << this->Background[1] << " "
     << this->Background[2] << "\n";
  os << indent << "BackgroundAlpha: " << this->BackgroundAlpha << "\n";
}
