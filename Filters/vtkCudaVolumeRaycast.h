/**
 * @class vtkCudaVolumeRaycast
 * @brief Renders a volume to a picture, on the GPU and without OpenGL or a display.
 *
 * The output is a 2D image whose active scalars, `RGBA`, are four bytes a pixel with straight
 * alpha. Rays are composited front to back and lit by a white light at the eye, by the same rules
 * as in vtkGPUVolumeRayCastMapper.
 *
 * The array, which must have one component, is the one that SetInputArrayToProcess names; else the
 * active point scalars, the active cell scalars, or the only array. It is uploaded once, and stays
 * on the GPU until it or the input is modified, so a new camera or property costs only the frame.
 *
 * @sa vtkCudaBackend.h
 */

#ifndef vtkCudaVolumeRaycast_h
#define vtkCudaVolumeRaycast_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkImageAlgorithm.h>
#include <vtkSmartPointer.h> // for the members

#include <memory> // for the member

class vtkCamera;
class vtkVolumeProperty;

class VTKCUDAFILTERS_EXPORT vtkCudaVolumeRaycast : public vtkImageAlgorithm
{
public:
  static vtkCudaVolumeRaycast* New();
  vtkTypeMacro(vtkCudaVolumeRaycast, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();

  ///@{
  /// The picture's width and height, from 1 to 32768. The default is 1024, 768.
  vtkSetVector2Macro(ImageSize, int);
  vtkGetVector2Macro(ImageSize, int);
  ///@}

  ///@{
  /**
   * Its position, focal point, view up, projection, view angle and parallel scale are used, and it
   * is never changed. Without one, the default, the view looks down the z axis and fits the volume.
   */
  void SetCamera(vtkCamera* camera);
  vtkCamera* GetCamera();
  ///@}

  ///@{
  /**
   * Applied on top of the camera, in this order, as vtkCamera's methods of the same names are.
   * Angles are in degrees. The defaults are 0, 0 and 1.
   */
  vtkSetMacro(Azimuth, double);
  vtkGetMacro(Azimuth, double);
  vtkSetMacro(Elevation, double);
  vtkGetMacro(Elevation, double);
  vtkSetMacro(Zoom, double);
  vtkGetMacro(Zoom, double);
  ///@}

  ///@{
  /**
   * Its colour and scalar opacity functions, unit distance, interpolation and lighting are used.
   * Without one, the default, the preset decides.
   */
  void SetVolumeProperty(vtkVolumeProperty* property);
  vtkVolumeProperty* GetVolumeProperty();
  ///@}

  enum Presets
  {
    PRESET_AUTO
  };

  ///@{
  /**
   * The look without a VolumeProperty. Auto reads the histogram: the background is clear, the
   * lightest material is a translucent skin, and the densest is solid.
   */
  vtkSetClampMacro(Preset, int, PRESET_AUTO, PRESET_AUTO);
  vtkGetMacro(Preset, int);
  void SetPresetToAuto() { this->SetPreset(PRESET_AUTO); }
  ///@}

  ///@{
  /// The step along a ray, in world units. The default, 0, stands for half the finest spacing.
  vtkSetMacro(SampleDistance, double);
  vtkGetMacro(SampleDistance, double);
  ///@}

  ///@{
  /// What lies behind the volume, with values from 0 to 1. The default is opaque black.
  vtkSetVector3Macro(Background, double);
  vtkGetVector3Macro(Background, double);
  vtkSetMacro(BackgroundAlpha, double);
  vtkGetMacro(BackgroundAlpha, double);
  ///@}

  /// Includes the camera's and the volume property's.
  vtkMTimeType GetMTime() override;

protected:
  vtkCudaVolumeRaycast();
  ~vtkCudaVolumeRaycast() override;

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaVolumeRaycast(const vtkCudaVolumeRaycast&) = delete;
  void operator=(const vtkCudaVolumeRaycast&) = delete;

  int ImageSize[2] = { 1024, 768 };
  vtkSmartPointer<vtkCamera> Camera;
  double Azimuth = 0;
  double Elevation = 0;
  double Zoom = 1;
  vtkSmartPointer<vtkVolumeProperty> VolumeProperty;
  int Preset = PRESET_AUTO;
  double SampleDistance = 0;
  double Background[3] = { 0, 0, 0 };
  double BackgroundAlpha = 1;

  class vtkResident;
  std::unique_ptr<vtkResident> Resident;
};

#endif
