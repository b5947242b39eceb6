// Shadows and PathTraced in a window. Kernels/TestRaycastLighting.cxx tests the light itself.
#include "MapperTest.h"

#include "Core/Vector.h"

#include <vtkCallbackCommand.h>
#include <vtkGenericRenderWindowInteractor.h>
#include <vtkLight.h>
#include <vtkTexture.h>

namespace cudafilters::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int BothModels[] = { vtkCudaVolumeMapper::LIGHTING_SHADOWS,
  vtkCudaVolumeMapper::LIGHTING_PATH_TRACED };

class VolumeLighting : public MapperTest
{
protected:
  /// An opaque, white cube whose face fills a small window. There is no sky.
  static Stage WallStage(int model)
  {
    Stage stage = SlabStage();
    stage.window->SetSize(16, 12);
    stage.renderer->GetActiveCamera()->SetParallelScale(1);
    stage.volume->GetProperty()->GetScalarOpacity()->AddPoint(0, 1);
    stage.ours->SetLighting(model);
    stage.ours->SetNumberOfSamples(8);
    stage.ours->SetSkyIntensity(0);
    stage.ours->SetKeyLightSize(0);
    return stage;
  }

  static double MeanOf(const Stage& stage, std::size_t part = 0)
  {
    const std::vector<double> picture = stage.Picture();
    double sum = 0;
    for (std::size_t i = part; i < picture.size(); i += 3)
    {
      sum += picture[i];
    }
    return 3 * sum / static_cast<double>(picture.size());
  }
};
ON_EACH_BACKEND(VolumeLighting);

TEST_P(VolumeLighting, TheKeyLightShinesUnlessTheRendererHasMoreThanAHeadlight)
{
  for (const int model : BothModels)
  {
    const Stage stage = WallStage(model);
    EXPECT_NEAR(MeanOf(stage), 255 * 0.9 * std::cos(Pi * 40 / 180) * std::cos(Pi * 35 / 180), 2);

    // The actor turns its top to the camera, but the light stays in the world.
    stage.volume->SetOrigin(5, 5, 5);
    stage.volume->RotateX(90);
    const vtkNew<vtkLight> sun;
    sun->SetPosition(0, 3, 4);
    sun->SetColor(0, 1, 0);
    stage.renderer->RemoveAllLights();
    stage.renderer->AddLight(sun);
    EXPECT_NEAR(MeanOf(stage, 1), 255 * 0.7 * 0.8, 2);
    EXPECT_EQ(MeanOf(stage, 0), 0);

    stage.ours->SetKeyLightAzimuth(10);
    stage.Render();
    stage.Render();
    EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("take the place of the key light")));
  }
}

TEST_P(VolumeLighting, TheRenderersEnvironmentLightsThePathTracer)
{
  const Stage stage = WallStage(vtkCudaVolumeMapper::LIGHTING_PATH_TRACED);
  stage.ours->SetKeyLightIntensity(0);
  stage.ours->SetSkyIntensity(1);
  stage.ours->SetNumberOfSamples(32);
  // As for VTK's PBR surfaces, the picture's right half lies towards +z, behind the camera.
  const vtkNew<vtkTexture> sky;
  sky->SetInputData(MakeImage(
    { 4, 1, 1 }, std::vector<std::uint8_t>{ 255, 0, 0, 255, 0, 0, 0, 150, 0, 0, 150, 0 }, 3));
  stage.ours->SetEnvironmentTexture(sky);
  EXPECT_NEAR(MeanOf(stage, 1), 150, 5);
  EXPECT_EQ(MeanOf(stage, 0), 0);

  stage.renderer->SetEnvironmentRight(-1, 0, 0);
  stage.renderer->SetEnvironmentUp(0, 1, 0);
  stage.ours->SetSkyIntensity(0.5);
  EXPECT_NEAR(MeanOf(stage, 0), 127.5, 5);

  sky->SetInputData(vtkNew<vtkImageData>());
  stage.Render();
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("has no picture")));
}

TEST_P(VolumeLighting, AVolumeThatIsOutOfSightCastsItsShadow)
{
  for (const int model : BothModels)
  {
    const Stage stage = WallStage(model);
    stage.ours->SetKeyLightAzimuth(-45);
    stage.ours->SetKeyLightElevation(0);
    stage.ours->SetMaximumBounces(1);
    const auto mapper = Make<vtkCudaVolumeMapper>(stage.ours->GetInput());
    const vtkNew<vtkVolume> block;
    block->SetMapper(mapper);
    block->SetProperty(stage.volume->GetProperty());
    block->SetPosition(-15, 0, 20);
    stage.renderer->AddVolume(block);
    EXPECT_LT(MeanOf(stage), 2);
    block->VisibilityOff();
    EXPECT_NEAR(MeanOf(stage), 255 * 0.9 * std::sqrt(0.5), 2);
  }
}

TEST_P(VolumeLighting, TranslucentGeometryMixesWithABlackCloud)
{
  for (const int model : BothModels)
  {
    const Stage stage = WallStage(model);
    stage.volume->GetProperty()->GetScalarOpacity()->AddPoint(0, 0.1);
    stage.ours->SetKeyLightIntensity(0);
    stage.ours->ProgressiveOn();
    stage.renderer->SetBackground(1, 1, 1);
    EnableDepthPeeling(stage.renderer);
    const vtkNew<vtkSphereSource> bubble;
    bubble->SetCenter(5, 5, 5);
    bubble->SetRadius(4);
    vtkProperty* glass = AddActor(stage.renderer, bubble);
    glass->SetColor(0, 0, 0);
    glass->SetOpacity(0.25);
    for (int frame = 0; frame < 8; ++frame)
    {
      EXPECT_NEAR(MeanOf(stage), 255 * std::pow(0.9, 10) * 0.75 * 0.75, 2);
    }
    EXPECT_EQ(stage.ours->GetMissingSamples(), 0);
  }
}

TEST_P(VolumeLighting, AWindowRefinesBetweenEventsAndAScreenshotTakesAllSamples)
{
  const Stage stage = WallStage(vtkCudaVolumeMapper::LIGHTING_PATH_TRACED);
  stage.ours->SetSkyIntensity(0.3);
  stage.volume->GetProperty()->GetScalarOpacity()->AddPoint(0, 0.3);
  const vtkNew<vtkGenericRenderWindowInteractor> interactor;
  interactor->SetRenderWindow(stage.window);
  int timer = 0;
  const vtkNew<vtkCallbackCommand> noteTimer;
  noteTimer->SetClientData(&timer);
  noteTimer->SetCallback(
    [](vtkObject* caller, unsigned long, void* pending, void*)
    {
      *static_cast<int*>(pending) =
        static_cast<vtkRenderWindowInteractor*>(caller)->GetTimerEventId();
    });
  interactor->AddObserver(vtkCommand::CreateTimerEvent, noteTimer);
  interactor->Initialize();
  interactor->Enable();

  const auto dragAndLetGo = [&]
  {
    stage.renderer->GetActiveCamera()->Azimuth(5);
    stage.window->SetDesiredUpdateRate(2);
    stage.Render();
    EXPECT_EQ(timer, 0);
    stage.window->SetDesiredUpdateRate(interactor->GetStillUpdateRate());
    stage.Render();
  };
  const auto fire = [&]
  {
    int id = std::exchange(timer, 0);
    interactor->InvokeEvent(vtkCommand::TimerEvent, &id);
  };
  // However fast the machine is, there is a number of samples that one frame leaves unfinished.
  for (int samples = 64; timer == 0; samples *= 2)
  {
    ASSERT_LE(samples, 65536);
    stage.ours->SetNumberOfSamples(samples);
    dragAndLetGo();
  }
  for (int missing = stage.ours->GetMissingSamples(); timer != 0;)
  {
    fire();
    ASSERT_LT(
      stage.ours->GetMissingSamples(), std::exchange(missing, stage.ours->GetMissingSamples()));
  }
  EXPECT_EQ(stage.ours->GetMissingSamples(), 0);
  const std::vector<double> refined = stage.Picture();
  stage.ours->ReleaseGraphicsResources(stage.window);
  EXPECT_EQ(stage.Picture(), refined);

  stage.ours->SetNumberOfSamples(Min(4 * stage.ours->GetNumberOfSamples(), 65536));
  dragAndLetGo();
  EXPECT_GT(stage.ours->GetMissingSamples(), 0);
  stage.Render();
  EXPECT_EQ(stage.ours->GetMissingSamples(), 0);
  stage.window->SetInteractor(nullptr);
}

} // namespace
} // namespace cudafilters::test
