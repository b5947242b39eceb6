#pragma once

#include <vtkCamera.h>
#include <vtkColorTransferFunction.h>
#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPiecewiseFunction.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkSmartPointer.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>

#include <array>

namespace cudafilters::test
{

/// For RippledBall: linear, from blue to orange, and clear below `from`, from where the opacity
/// rises to the given one at `to`.
inline vtkSmartPointer<vtkVolumeProperty> RampProperty(
  double from, double to, double opacity, bool shaded)
{
  vtkNew<vtkColorTransferFunction> colors;
  colors->AddRGBPoint(0, 0.2, 0.4, 1);
  colors->AddRGBPoint(4000, 1, 0.6, 0.2);
  vtkNew<vtkPiecewiseFunction> opacities;
  opacities->AddPoint(from, 0);
  opacities->AddPoint(to, opacity);
  auto property = vtkSmartPointer<vtkVolumeProperty>::New();
  property->SetColor(colors);
  property->SetScalarOpacity(opacities);
  property->SetInterpolationTypeToLinear();
  property->SetShade(shaded);
  property->SetAmbient(0.2);
  property->SetDiffuse(0.7);
  property->SetSpecular(0.3);
  property->SetSpecularPower(10);
  return property;
}

/// VTK's own GPU mapper in an off-screen window, at a fixed step, with the camera reset.
struct StockVolume
{
  vtkNew<vtkRenderer> renderer;
  vtkNew<vtkRenderWindow> window;
  vtkNew<vtkVolume> volume;

  StockVolume(vtkImageData* image, std::array<int, 2> size, float step)
  {
    vtkNew<vtkGPUVolumeRayCastMapper> mapper;
    mapper->SetInputData(image);
    mapper->AutoAdjustSampleDistancesOff();
    mapper->UseJitteringOff();
    mapper->SetSampleDistance(step);
    volume->SetMapper(mapper);
    renderer->AddVolume(volume);
    window->AddRenderer(renderer);
    window->SetSize(size.data());
    window->SetMultiSamples(0);
    window->OffScreenRenderingOn();
    renderer->ResetCamera();
  }

  /// Returns when the frame is complete.
  void Render() const
  {
    renderer->ResetCameraClippingRange();
    window->Render();
    window->WaitForCompletion();
  }
};

} // namespace cudafilters::test
