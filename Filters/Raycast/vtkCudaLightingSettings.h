/**
 * @file vtkCudaLightingSettings.h
 * @brief The members for shadows and path tracing, which vtkCudaVolumeRaycast and
 * vtkCudaVolumeMapper share.
 *
 * `Lighting` is Local (the default), Shadows or PathTraced. Local is the Phong model, and uses none
 * of the other members. Shadows adds each light's shadows and ambient occlusion, without noise.
 * PathTraced follows light through several bounces. Both take the colour as the albedo and need the
 * blend mode Composite. Geometry neither casts nor receives shadows.
 *
 * - The key light follows the camera. `KeyLightAzimuth` and `KeyLightElevation` are degrees to the
 *   viewer's right and up, by default -40 and 35. `KeyLightSize` is its angular diameter, by
 * default 12 degrees. `KeyLightIntensity` is the grey level that it gives a white surface which
 * faces it, by default 0.9.
 * - `SkyIntensity` is the even light from all directions, by default 0.35. Under PathTraced, an
 *   equirectangular `EnvironmentTexture` multiplies it.
 * - PathTraced takes `NumberOfSamples` paths for each pixel, by default 64, each of which scatters
 *   up to `MaximumBounces` times, by default 4. `Denoise`, which is on, smooths the remaining
 * noise.
 * - `ScatteringAnisotropy` is the phase function's g, from -1 to 1. At 0, the default, the volume
 *   property's is used.
 * - `VolumetricScatteringBlending` and `GlobalIlluminationReach` are those of
 *   vtkGPUVolumeRayCastMapper, except that their default of 0 stands for 1.
 */

#ifndef vtkCudaLightingSettings_h
#define vtkCudaLightingSettings_h

#include <vtkSmartPointer.h> // for the member
#include <vtkTexture.h>      // for the member

#define vtkCudaLightingSettingsMacro()                                                             \
private:                                                                                           \
  int Lighting = LIGHTING_LOCAL;                                                                   \
  double KeyLightIntensity = 0.9;                                                                  \
  double KeyLightAzimuth = -40;                                                                    \
  double KeyLightElevation = 35;                                                                   \
  double KeyLightSize = 12;                                                                        \
  double SkyIntensity = 0.35;                                                                      \
  vtkSmartPointer<vtkTexture> EnvironmentTexture;                                                  \
  int NumberOfSamples = 64;                                                                        \
  int MaximumBounces = 4;                                                                          \
  bool Denoise = true;                                                                             \
  double ScatteringAnisotropy = 0;                                                                 \
  double VolumetricScatteringBlending = 0;                                                         \
  double GlobalIlluminationReach = 0;                                                              \
                                                                                                   \
  void PrintLightingSettings(ostream& os, vtkIndent indent)                                        \
  {                                                                                                \
    os << indent << "Lighting: " << this->Lighting << "\n";                                        \
    os << indent << "KeyLightIntensity: " << this->KeyLightIntensity << "\n";                      \
    os << indent << "KeyLightAzimuth: " << this->KeyLightAzimuth << "\n";                          \
    os << indent << "KeyLightElevation: " << this->KeyLightElevation << "\n";                      \
    os << indent << "KeyLightSize: " << this->KeyLightSize << "\n";                                \
    os << indent << "SkyIntensity: " << this->SkyIntensity << "\n";                                \
    os << indent << "ScatteringAnisotropy: " << this->ScatteringAnisotropy << "\n";                \
    os << indent << "VolumetricScatteringBlending: " << this->VolumetricScatteringBlending         \
       << "\n";                                                                                    \
    os << indent << "GlobalIlluminationReach: " << this->GlobalIlluminationReach << "\n";          \
    os << indent << "NumberOfSamples: " << this->NumberOfSamples << "\n";                          \
    os << indent << "MaximumBounces: " << this->MaximumBounces << "\n";                            \
    os << indent << "Denoise: " << this->Denoise << "\n";                                          \
    os << indent << "EnvironmentTexture: " << this->EnvironmentTexture.Get() << "\n";              \
  }                                                                                                \
                                                                                                   \
public:                                                                                            \
  enum Lightings                                                                                   \
  {                                                                                                \
    LIGHTING_LOCAL,                                                                                \
    LIGHTING_SHADOWS,                                                                              \
    LIGHTING_PATH_TRACED                                                                           \
  };                                                                                               \
  vtkSetClampMacro(Lighting, int, LIGHTING_LOCAL, LIGHTING_PATH_TRACED);                           \
  vtkGetMacro(Lighting, int);                                                                      \
  void SetLightingToLocal()                                                                        \
  {                                                                                                \
    this->SetLighting(LIGHTING_LOCAL);                                                             \
  }                                                                                                \
  void SetLightingToShadows()                                                                      \
  {                                                                                                \
    this->SetLighting(LIGHTING_SHADOWS);                                                           \
  }                                                                                                \
  void SetLightingToPathTraced()                                                                   \
  {                                                                                                \
    this->SetLighting(LIGHTING_PATH_TRACED);                                                       \
  }                                                                                                \
                                                                                                   \
  vtkSetMacro(KeyLightIntensity, double);                                                          \
  vtkGetMacro(KeyLightIntensity, double);                                                          \
  vtkSetMacro(KeyLightAzimuth, double);                                                            \
  vtkGetMacro(KeyLightAzimuth, double);                                                            \
  vtkSetMacro(KeyLightElevation, double);                                                          \
  vtkGetMacro(KeyLightElevation, double);                                                          \
  vtkSetMacro(KeyLightSize, double);                                                               \
  vtkGetMacro(KeyLightSize, double);                                                               \
  vtkSetMacro(SkyIntensity, double);                                                               \
  vtkGetMacro(SkyIntensity, double);                                                               \
  vtkSetMacro(ScatteringAnisotropy, double);                                                       \
  vtkGetMacro(ScatteringAnisotropy, double);                                                       \
  vtkSetMacro(VolumetricScatteringBlending, double);                                               \
  vtkGetMacro(VolumetricScatteringBlending, double);                                               \
  vtkSetMacro(GlobalIlluminationReach, double);                                                    \
  vtkGetMacro(GlobalIlluminationReach, double);                                                    \
                                                                                                   \
  void SetEnvironmentTexture(vtkTexture* texture)                                                  \
  {                                                                                                \
    vtkSetSmartPointerBodyMacro(EnvironmentTexture, vtkTexture, texture);                          \
  }                                                                                                \
  vtkTexture* GetEnvironmentTexture()                                                              \
  {                                                                                                \
    return this->EnvironmentTexture;                                                               \
  }                                                                                                \
  vtkSetMacro(NumberOfSamples, int);                                                               \
  vtkGetMacro(NumberOfSamples, int);                                                               \
  vtkSetMacro(MaximumBounces, int);                                                                \
  vtkGetMacro(MaximumBounces, int);                                                                \
  vtkSetMacro(Denoise, bool);                                                                      \
  vtkGetMacro(Denoise, bool);                                                                      \
  vtkBooleanMacro(Denoise, bool)

#endif
