#pragma once

#include "FilterTest.h"
#include "Support/StockVolume.h"

#include <vtkCudaVolumeMapper.h>

#include <vtkActor.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkSphereSource.h>

namespace cudafilters::test
{

inline constexpr int Side = 48;

/// A rippled ball. Every component but the last holds a shifted copy of it.
template <class T = std::uint16_t>
vtkSmartPointer<vtkImageData> Ball(int components = 1, double scale = 1)
{
  const auto ball = RippledBall(Side);
  std::vector<T> values;
  for (std::size_t i = 0; i < ball.size(); ++i)
  {
    for (int c = 0; c < components; ++c)
    {
      const std::size_t shift =
        c == components - 1 ? 0 : (c + 1) * std::size_t{ 4 } * (c == 1 ? Side : 1);
      values.push_back(static_cast<T>(scale * ball[(i + shift) % ball.size()]));
    }
  }
  return MakeImage({ Side, Side, Side }, values, components);
}

inline vtkProperty* AddActor(vtkRenderer* renderer, vtkPolyDataAlgorithm* source)
{
  vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputConnection(source->GetOutputPort());
  vtkNew<vtkActor> actor;
  actor->SetMapper(mapper);
  renderer->AddActor(actor);
  return actor->GetProperty();
}

inline vtkProperty* AddSphere(vtkRenderer* renderer, double x, double radius)
{
  vtkNew<vtkSphereSource> sphere;
  sphere->SetCenter(x, 24, 28);
  sphere->SetRadius(radius);
  sphere->SetThetaResolution(24);
  sphere->SetPhiResolution(24);
  return AddActor(renderer, sphere);
}

inline void EnableDepthPeeling(vtkRenderer* renderer)
{
  renderer->UseDepthPeelingOn();
  renderer->UseDepthPeelingForVolumesOn();
  renderer->SetMaximumNumberOfPeels(8);
}

/// One scene that either mapper can draw.
struct Stage : StockVolume
{
  vtkSmartPointer<vtkCudaVolumeMapper> ours;

  Stage(vtkImageData* image, vtkSmartPointer<vtkCudaVolumeMapper> cuda, float step = 0.05F)
    : StockVolume(image, { 128, 96 }, step)
    , ours(std::move(cuda))
  {
    ours->SetInputData(image);
    ours->SetSampleDistance(step);
    volume->SetProperty(RampProperty(300, 4000, 0.1, false));
    renderer->GetActiveCamera()->Azimuth(35);
    renderer->GetActiveCamera()->Elevation(20);
    renderer->GetActiveCamera()->Zoom(2);
  }

  std::vector<double> PictureBy(vtkVolumeMapper* chosen) const
  {
    volume->SetMapper(chosen);
    return Picture();
  }

  template <class Change>
  void ChangeBoth(Change change) const
  {
    change(*static_cast<vtkVolumeMapper*>(mapper));
    change(*static_cast<vtkVolumeMapper*>(ours));
  }

  /// The PSNR in dB of our mapper's picture against VTK's. It is 0 if the volume hardly shows in
  /// VTK's picture, so that a blank picture cannot pass.
  double PsnrAgainstVtk() const
  {
    volume->VisibilityOff();
    const auto without = Picture();
    volume->VisibilityOn();
    const auto expected = PictureBy(mapper);
    return Psnr(expected, without) < 28 ? Psnr(PictureBy(ours), expected) : 0;
  }
};

class MapperTest : public FilterTest
{
protected:
  static Stage StageOf(vtkImageData* image, float step = 0.05F)
  {
    return { image, Make<vtkCudaVolumeMapper>(nullptr), step };
  }

  /// A white cube of opacity 0.1, 10 units deep, seen along z.
  static Stage SlabStage()
  {
    Stage stage = StageOf(MakeImage({ 11, 11, 11 }, std::vector<float>(1331, 100)), 0.5F);
    stage.volume->SetProperty(SlabProperty());
    stage.volume->SetMapper(stage.ours);
    vtkCamera* camera = stage.renderer->GetActiveCamera();
    camera->SetPosition(5, 5, 40);
    camera->ParallelProjectionOn();
    camera->SetParallelScale(4);
    return stage;
  }

  static double CentrePixel(const Stage& stage)
  {
    return stage.Picture()[std::size_t{ 3 } * (48 * 128 + 64)];
  }
};

} // namespace cudafilters::test
