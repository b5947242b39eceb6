#include "Measure.h"
#include "Support/Scenes.h"
#include "Support/StockVolume.h"
#include "Support/VtkData.h"

#include "Core/Error.h"

#include <vtkCudaVolumeRaycast.h>

namespace cudafilters::bench
{

void Raycast(int shrink)
{
  constexpr int frames = 9;
  constexpr float step = 0.5F;
  constexpr double degreesPerFrame = 7;
  const int size = 512 / shrink;
  std::array pixels{ 1920 / shrink, 1080 / shrink };
  const auto image = test::MakeImage({ size, size, size }, test::RippledBall(size));

  const test::StockVolume stock(image, pixels, step);
  vtkCamera* camera = stock.renderer->GetActiveCamera();
  camera->Zoom(1.6);
  vtkNew<vtkCamera> start;
  start->DeepCopy(camera);
  const auto orbit = [&](const std::function<void()>& render, vtkCudaRunReport* report)
  {
    camera->DeepCopy(start);
    return Measure(frames, render, report, [&] { camera->Azimuth(degreesPerFrame); });
  };

  PrintHeading(Text("A frame of ", pixels[0], " × ", pixels[1], " of a ", size, "³ uint16 volume"));
  for (const bool surface : { false, true })
  {
    for (const bool shaded : { false, true })
    {
      const auto property = surface ? test::RampProperty(1500, 2000, 0.5, shaded)
                                    : test::RampProperty(0, 4000, 0.01, shaded);
      vtkNew<vtkCudaVolumeRaycast> filter;
      filter->SetInputData(image);
      filter->SetImageSize(pixels.data());
      filter->SetSampleDistance(step);
      filter->SetCamera(camera);
      filter->SetVolumeProperty(property);
      stock.volume->SetProperty(property);
      const Measurement ours = orbit([&] { filter->Update(); }, filter->GetRunReport());
      PrintRow(Text(surface ? "surface" : "haze", shaded ? ", shaded" : ""), ours,
        "vtkGPUVolumeRayCastMapper", orbit([&] { stock.Render(); }, nullptr));
    }
  }
}

} // namespace cudafilters::bench
