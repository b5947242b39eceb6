#include "Measure.h"
#include "Support/Scenes.h"
#include "Support/StockVolume.h"

#include "Core/Error.h"
#include "Core/Vector.h"

#include <vtkCudaVolumeRaycast.h>

#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

namespace cudafilters::bench
{
namespace
{

constexpr int Frames = 9;
constexpr float Step = 0.5F;

/// Adds the array "Organs": thirty balls on a spiral, half sunk into RippledBall's surface.
void AddOrgans(vtkImageData* image)
{
  constexpr int count = 30;
  const int size = image->GetDimensions()[0];
  const int radius = size / 20;
  const vtkNew<vtkUnsignedCharArray> organs;
  organs->SetName("Organs");
  organs->SetNumberOfValues(image->GetNumberOfPoints());
  organs->FillValue(0);
  const Int3 box{ 2 * radius + 1, 2 * radius + 1, 2 * radius + 1 };
  for (int label = 1; label <= count; ++label)
  {
    const double height = (2.0 * label - 1) / count - 1;
    const double turn = Pi * (3 - std::sqrt(5)) * label;
    const double across = std::sqrt(1 - height * height);
    const Double3 unit{ across * std::cos(turn), height, across * std::sin(turn) };
    const Int3 centre = (size / 4.0 * (unit + Double3{ 2, 2, 2 })).As<int>();
    for (Index i = 0; i < Count(box); ++i)
    {
      const Int3 offset = UnravelIndex(box, i) - Int3{ radius, radius, radius };
      if (Length(offset.As<double>()) <= radius)
      {
        organs->SetValue(
          Offset({ size, size, size }, centre + offset), static_cast<std::uint8_t>(label));
      }
    }
  }
  image->GetPointData()->AddArray(organs);
}

/// Times the filter's frames from a camera that orbits the place of `stock`'s.
Measurement TimeOrbit(vtkCudaVolumeRaycast* filter, const test::StockVolume& stock)
{
  filter->SetCamera(stock.renderer->GetActiveCamera());
  filter->SetImageSize(stock.window->GetSize());
  filter->SetSampleDistance(Step);
  filter->SetAzimuth(0);
  return Measure(
    Frames, [&] { filter->Update(); }, filter->GetRunReport(),
    [&] { filter->SetAzimuth(filter->GetAzimuth() + 7); });
}

/// Compares a scene of two parts with its parts alone.
void LabelsAndVolumes(int size, std::array<int, 2> pixels)
{
  const auto image = test::MakeImage({ size, size, size }, test::RippledBall(size));
  AddOrgans(image);
  const vtkNew<vtkImageData> shifted;
  shifted->ShallowCopy(image);
  shifted->SetOrigin(size / 5.0, 0.3, 0.6);
  const test::StockVolume stock(image, pixels, Step);
  stock.renderer->GetActiveCamera()->Zoom(1.6);

  const vtkNew<vtkCudaVolumeRaycast> filter;
  filter->SetVolumeProperty(0, test::RampProperty(1500, 2000, 0.5, true));
  filter->SetVolumeProperty(1, filter->GetVolumeProperty());
  filter->SetInputData(shifted);
  Measurement sum = TimeOrbit(filter, stock);
  filter->SetInputData(image);
  const Measurement alone = TimeOrbit(filter, stock);
  sum.total += alone.total;

  filter->SetLabelArrayName("Organs");
  PrintRow("surface, shaded, with 30 labels", TimeOrbit(filter, stock), "without them", alone);
  filter->SetLabelArrayName(nullptr);
  filter->AddInputData(shifted);
  PrintRow("two such surfaces that overlap", TimeOrbit(filter, stock), "one by one", sum);
}

/// Compares three channels with the same as independent components of VTK's mapper.
void Channels(int size, std::array<int, 2> pixels)
{
  const std::vector<std::uint16_t> ball = test::RippledBall(size);
  std::vector<std::uint16_t> dyes;
  for (std::size_t i = 0; i < ball.size(); ++i)
  {
    dyes.insert(
      dyes.end(), { ball[i], ball[(i + size / 8) % ball.size()], ball[ball.size() - 1 - i] });
  }
  const auto image = test::MakeImage({ size, size, size }, dyes, 3);
  const test::StockVolume stock(image, pixels, Step);
  stock.renderer->GetActiveCamera()->Zoom(1.6);
  const auto property = test::RampProperty(0, 4000, 1, false);
  for (int component = 1; component < 3; ++component)
  {
    property->SetColor(component, property->GetRGBTransferFunction());
    property->SetScalarOpacity(component, property->GetScalarOpacity());
  }
  stock.volume->SetProperty(property);
  stock.mapper->SetBlendModeToMaximumIntensity();

  const vtkNew<vtkCudaVolumeRaycast> filter;
  filter->SetInputData(image);
  filter->SetChannelColors({ 1, 0, 0, 0, 1, 0, 0, 0, 1 });
  filter->SetBlendModeToMaximumIntensity();
  const Measurement ours = TimeOrbit(filter, stock);
  PrintRow("three channels, maximum intensity", ours, stock.mapper->GetClassName(),
    Measure(
      Frames, [&] { stock.Render(); }, nullptr,
      [&] { stock.renderer->GetActiveCamera()->Azimuth(7); }));
}

void Scenes(int shrink)
{
  const int size = 512 / shrink;
  const std::array pixels{ 1920 / shrink, 1080 / shrink };
  PrintHeading(Text("Scenes of ", size, "³ uint16 volumes at ", pixels[0], " × ", pixels[1]));
  LabelsAndVolumes(size, pixels);
  Channels(size, pixels);
}

const bool HasScenes = Register("scenes", Scenes);

} // namespace
} // namespace cudafilters::bench
