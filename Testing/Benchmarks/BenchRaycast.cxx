#include "Measure.h"
#include "Support/Scenes.h"
#include "Support/StockVolume.h"

#include "Core/Backend.h"
#include "Core/Error.h"

#include <vtkCudaVolumeMapper.h>
#include <vtkCudaVolumeRaycast.h>

#include <vtkActor.h>
#include <vtkFixedPointVolumeRayCastMapper.h>
#include <vtkPlane.h>
#include <vtkPointData.h>
#include <vtkPolyDataMapper.h>
#include <vtkSphereSource.h>

namespace cudafilters::bench
{
namespace
{

constexpr float Step = 0.5F;

/// A volume in a window, with a camera that orbits it from frame to frame.
class Orbit : public test::StockVolume
{
public:
  Orbit(vtkImageData* image, std::array<int, 2> pixels)
    : StockVolume(image, pixels, Step)
  {
    renderer->GetActiveCamera()->Zoom(1.6);

    vtkNew<vtkSphereSource> source;
    source->SetCenter(image->GetCenter());
    source->SetRadius(image->GetLength() / 20);
    vtkNew<vtkPolyDataMapper> surface;
    surface->SetInputConnection(source->GetOutputPort());
    ball->SetMapper(surface);
    ball->VisibilityOff();
    renderer->AddActor(ball);
  }

  Measurement Time(const std::function<void()>& render, vtkCudaRunReport* report, int frames) const
  {
    return MeasureOrbit(renderer, frames, render, report);
  }

  Measurement Time(vtkVolumeMapper* chosen, vtkCudaRunReport* report, int frames) const
  {
    volume->SetMapper(chosen);
    return Time([&] { Render(); }, report, frames);
  }

  vtkNew<vtkActor> ball; ///< opaque geometry, whose depths a mapper must read
};

/// Prints the filter's rows for the settings that leave its fastest path. VTK's mapper has neither
/// cubic sampling nor pre-integration, and draws those rows without.
void CompareOtherSettings(
  const Orbit& orbit, vtkCudaVolumeRaycast* filter, vtkVolumeMapper* peer, int frames)
{
  const auto compare = [&](
                         const char* work, const std::function<void()>& change = [] {})
  {
    const auto after = [&](const std::function<void()>& render)
    {
      return [=]
      {
        change();
        render();
      };
    };
    orbit.volume->SetMapper(peer);
    const Measurement stock = orbit.Time(after([&] { orbit.Render(); }), nullptr, frames);
    PrintRow(work, orbit.Time(after([&] { filter->Update(); }), filter->GetRunReport(), frames),
      peer->GetClassName(), stock);
  };
  filter->SetTraversalToAuto();
  compare("surface, shaded, with new values: filter",
    [&] { peer->GetDataSetInput()->GetPointData()->GetScalars()->Modified(); });
  filter->SetSamplingToCubic();
  compare("surface, shaded, cubic: filter");
  filter->SetSamplingToProperty();
  filter->PreIntegrationOn();
  compare("surface, shaded, pre-integrated: filter");
  filter->PreIntegrationOff();

  const auto property = test::PropertyForBlendMode(vtkVolumeMapper::MAXIMUM_INTENSITY_BLEND);
  filter->SetVolumeProperty(property);
  orbit.volume->SetProperty(property);
  filter->SetBlendModeToMaximumIntensity();
  peer->SetBlendModeToMaximumIntensity();
  compare("maximum intensity: filter");
  if (peer == orbit.mapper) // VTK's CPU mapper has no Slice
  {
    const vtkNew<vtkPlane> plane;
    plane->SetOrigin(peer->GetCenter());
    property->SetSliceFunction(plane);
    filter->SetBlendModeToSlice();
    peer->SetBlendModeToSlice();
    compare("slice: filter");
  }
}

void Raycast(int shrink)
{
  constexpr int frames = 9;
  const int size = 512 / shrink;
  std::array pixels{ 1920 / shrink, 1080 / shrink };
  const auto image = test::MakeImage({ size, size, size }, test::RippledBall(size));
  const Orbit orbit(image, pixels);

  // The CPU backend's peer is VTK's CPU mapper.
  vtkNew<vtkFixedPointVolumeRayCastMapper> onCpu;
  onCpu->SetInputData(image);
  onCpu->SetSampleDistance(Step);
  onCpu->AutoAdjustSampleDistancesOff();
  const bool usesCpu = ChooseBackend(Backend::Auto).executor->GetBackend() == Backend::Cpu;
  vtkVolumeMapper* peer = usesCpu ? static_cast<vtkVolumeMapper*>(onCpu) : orbit.mapper;

  vtkNew<vtkCudaVolumeMapper> mapper;
  mapper->SetInputData(image);
  mapper->SetSampleDistance(Step);
  vtkNew<vtkCudaVolumeRaycast> filter;
  filter->SetInputData(image);
  filter->SetImageSize(pixels.data());
  filter->SetSampleDistance(Step);
  filter->SetCamera(orbit.renderer->GetActiveCamera());

  PrintHeading(Text("A frame of ", pixels[0], " × ", pixels[1], " of a ", size, "³ uint16 volume"));
  for (const bool surface : { false, true })
  {
    for (const bool shaded : { false, true })
    {
      const std::string work = Text(surface ? "surface" : "haze", shaded ? ", shaded" : "");
      const auto property = surface ? test::RampProperty(1500, 2000, 0.5, shaded)
                                    : test::RampProperty(0, 4000, 0.01, shaded);
      filter->SetVolumeProperty(property);
      orbit.volume->SetProperty(property);
      const Measurement stock = orbit.Time(peer, nullptr, frames);
      const auto timeFilter = [&](int traversal, const char* name)
      {
        filter->SetTraversal(traversal);
        PrintRow(work + name, orbit.Time([&] { filter->Update(); }, filter->GetRunReport(), frames),
          peer->GetClassName(), stock);
      };
      timeFilter(vtkCudaVolumeRaycast::TRAVERSAL_AUTO, ": filter");
      if (shaded)
      {
        const bool tookRays = filter->GetTraversalUsed() == vtkCudaVolumeRaycast::TRAVERSAL_RAYS;
        timeFilter(
          tookRays ? vtkCudaVolumeRaycast::TRAVERSAL_SLABS : vtkCudaVolumeRaycast::TRAVERSAL_RAYS,
          tookRays ? ": filter, made to take Slabs" : ": filter, made to take Rays");
      }
      PrintRow(work + ": mapper", orbit.Time(mapper, mapper->GetRunReport(), frames),
        peer->GetClassName(), stock);
    }
  }
  orbit.ball->VisibilityOn();
  PrintRow("surface, shaded, with a ball inside: mapper",
    orbit.Time(mapper, mapper->GetRunReport(), frames), peer->GetClassName(),
    orbit.Time(peer, nullptr, frames));
  orbit.ball->VisibilityOff();
  CompareOtherSettings(orbit, filter, peer, frames);
}

const bool HasRaycast = Register("raycast", Raycast);

} // namespace
} // namespace cudafilters::bench
