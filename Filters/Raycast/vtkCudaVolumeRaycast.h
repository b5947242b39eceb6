/**
 * @class vtkCudaVolumeRaycast
 * @brief Renders a volume to a picture, on the GPU and without OpenGL or a display.
 *
 * The output is a 2D image with two point arrays. `RGBA`, the active scalars, is four bytes a pixel
 * with straight alpha. `Depth` is the distance from the eye to where the opacity passes one half,
 * or NaN where it never does. The rules are those of vtkGPUVolumeRayCastMapper, under a headlight,
 * unless Lighting asks for shadows.
 *
 * The array is the one that SetInputArrayToProcess names; else the active point scalars, the active
 * cell scalars, or the only array. It is uploaded once, and stays on the GPU until it or the input
 * is modified, so a new camera or property costs only the frame.
 *
 * A mesh is sampled at MeshResolution. AddInputConnection, on either port, adds up to seven further
 * volumes on any grids, which are cast together with the first. SetInputArrayToProcess(i, ...)
 * chooses the array of input i; by default it is the one with the first input's name, or else the
 * input's own default. The labels and the channels are the first input's.
 *
 * A composite first input gives a picture for each block, unless MergeBlocks is on. Under MPI, each
 * rank casts one box of the volume. The picture ends up on rank 0, or for a block on the first rank
 * that holds a piece. A volume on several ranks gets Local lighting, and a warning if it asks for
 * more.
 *
 * @sa vtkCudaVolumeMapper, vtkCudaRaycastSettings.h, vtkCudaLightingSettings.h, vtkCudaBackend.h,
 * vtkCudaController.h
 */

#ifndef vtkCudaVolumeRaycast_h
#define vtkCudaVolumeRaycast_h

#include "vtkCudaBackend.h"          // for vtkCudaBackendMacro
#include "vtkCudaController.h"       // for vtkCudaControllerMacro
#include "vtkCudaFiltersModule.h"    // for the export macro
#include "vtkCudaLightingSettings.h" // for vtkCudaLightingSettingsMacro
#include "vtkCudaRaycastSettings.h"  // for vtkCudaRaycastSettingsMacro

#include <vtkImageAlgorithm.h>
#include <vtkSmartPointer.h> // for the members

#include <map>    // for the member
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
  vtkCudaControllerMacro();
  vtkCudaRaycastSettingsMacro();
  vtkCudaLightingSettingsMacro();

  /// Removes the connections of port 1, which ParaView uses for the further inputs.
  void RemoveAllFurtherInputs();

  ///@{
  /**
   * Whether all blocks of a composite first input are one volume, which gives one picture. In AMR
   * the finest level wins, and otherwise the last block. The default is off.
   */
  vtkSetMacro(MergeBlocks, bool);
  vtkGetMacro(MergeBlocks, bool);
  vtkBooleanMacro(MergeBlocks, bool);
  ///@}

  ///@{
  /// The picture's width and height in pixels, each from 1 to 32768. The default is 1024, 768.
  vtkSetVector2Macro(ImageSize, int);
  vtkGetVector2Macro(ImageSize, int);
  ///@}

  ///@{
  /**
   * The camera, whose position, focal point, view up, projection, view angle and parallel scale are
   * used. The filter never changes it. By default there is none, and the view fits the volume as
   * UpAxis and Projection say.
   */
  void SetCamera(vtkCamera* camera);
  vtkCamera* GetCamera();
  ///@}

  enum UpAxes
  {
    UP_POSITIVE_X,
    UP_NEGATIVE_X,
    UP_POSITIVE_Y,
    UP_NEGATIVE_Y,
    UP_POSITIVE_Z,
    UP_NEGATIVE_Z
  };

  ///@{
  /**
   * Without a Camera: the axis that points up, and about which Azimuth turns. The x axis starts out
   * pointing to the right; if it is up, the view is down the z axis. The default is PositiveY.
   */
  vtkSetClampMacro(UpAxis, int, UP_POSITIVE_X, UP_NEGATIVE_Z);
  vtkGetMacro(UpAxis, int);
  void SetUpAxisToPositiveX() { this->SetUpAxis(UP_POSITIVE_X); }
  void SetUpAxisToNegativeX() { this->SetUpAxis(UP_NEGATIVE_X); }
  void SetUpAxisToPositiveY() { this->SetUpAxis(UP_POSITIVE_Y); }
  void SetUpAxisToNegativeY() { this->SetUpAxis(UP_NEGATIVE_Y); }
  void SetUpAxisToPositiveZ() { this->SetUpAxis(UP_POSITIVE_Z); }
  void SetUpAxisToNegativeZ() { this->SetUpAxis(UP_NEGATIVE_Z); }
  ///@}

  enum Projections
  {
    PROJECTION_PERSPECTIVE,
    PROJECTION_PARALLEL
  };

  ///@{
  /// Without a Camera: whether the rays diverge or are parallel. The default is Perspective.
  vtkSetClampMacro(Projection, int, PROJECTION_PERSPECTIVE, PROJECTION_PARALLEL);
  vtkGetMacro(Projection, int);
  void SetProjectionToPerspective() { this->SetProjection(PROJECTION_PERSPECTIVE); }
  void SetProjectionToParallel() { this->SetProjection(PROJECTION_PARALLEL); }
  ///@}

  ///@{
  /**
   * Azimuth, Elevation and Zoom move the view from the camera's, in this order, as vtkCamera's
   * methods of the same names do. Angles are in degrees. The defaults are 0, 0 and 1.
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
   * The transfer functions and shading. By default there is no property, and the preset decides. An
   * array of several components is drawn by its magnitude under a preset. Under a property, the
   * components are dependent if it says so, and independent if it has functions for the second;
   * otherwise its colour function's VectorMode and VectorComponent choose.
   */
  void SetVolumeProperty(vtkVolumeProperty* property) { this->SetVolumeProperty(0, property); }
  vtkVolumeProperty* GetVolumeProperty() { return this->GetVolumeProperty(0); }
  ///@}

  ///@{
  /// The property of each input, counted from 0. The numbered setters count from 1, for ParaView.
  void SetVolumeProperty(int input, vtkVolumeProperty* property);
  vtkVolumeProperty* GetVolumeProperty(int input);
  void SetVolumeProperty2(vtkVolumeProperty* property) { this->SetVolumeProperty(1, property); }
  void SetVolumeProperty3(vtkVolumeProperty* property) { this->SetVolumeProperty(2, property); }
  void SetVolumeProperty4(vtkVolumeProperty* property) { this->SetVolumeProperty(3, property); }
  ///@}

  enum Presets
  {
    PRESET_AUTO,
    PRESET_BONE,
    PRESET_SKIN,
    PRESET_XRAY
  };

  ///@{
  /**
   * The appearance when there is no VolumeProperty. Each preset finds the background, a lighter and
   * a denser material in the histogram. Auto shows the denser one under a translucent skin; Bone
   * shows it alone; Skin shows the outer surface; and X-ray lets both glow, unshaded.
   */
  vtkSetClampMacro(Preset, int, PRESET_AUTO, PRESET_XRAY);
  vtkGetMacro(Preset, int);
  void SetPresetToAuto() { this->SetPreset(PRESET_AUTO); }
  void SetPresetToBone() { this->SetPreset(PRESET_BONE); }
  void SetPresetToSkin() { this->SetPreset(PRESET_SKIN); }
  void SetPresetToXRay() { this->SetPreset(PRESET_XRAY); }
  ///@}

  ///@{
  /**
   * Keeps the preset, and the channels' windows, as they are fitted to the next volume that is
   * drawn, so that a time series does not flicker. The default is off.
   */
  vtkSetMacro(HoldPreset, bool);
  vtkGetMacro(HoldPreset, bool);
  vtkBooleanMacro(HoldPreset, bool);
  ///@}

  /// The blend modes have the same values as in vtkVolumeMapper.
  enum BlendModes
  {
    COMPOSITE_BLEND,
    MAXIMUM_INTENSITY_BLEND,
    MINIMUM_INTENSITY_BLEND,
    AVERAGE_INTENSITY_BLEND,
    ADDITIVE_BLEND,
    ISOSURFACE_BLEND,
    SLICE_BLEND
  };

  ///@{
  /// How a ray's samples make a pixel. The default is Composite.
  vtkSetClampMacro(BlendMode, int, COMPOSITE_BLEND, SLICE_BLEND);
  vtkGetMacro(BlendMode, int);
  void SetBlendModeToComposite() { this->SetBlendMode(COMPOSITE_BLEND); }
  void SetBlendModeToMaximumIntensity() { this->SetBlendMode(MAXIMUM_INTENSITY_BLEND); }
  void SetBlendModeToMinimumIntensity() { this->SetBlendMode(MINIMUM_INTENSITY_BLEND); }
  void SetBlendModeToAverageIntensity() { this->SetBlendMode(AVERAGE_INTENSITY_BLEND); }
  void SetBlendModeToAdditive() { this->SetBlendMode(ADDITIVE_BLEND); }
  void SetBlendModeToIsoSurface() { this->SetBlendMode(ISOSURFACE_BLEND); }
  void SetBlendModeToSlice() { this->SetBlendMode(SLICE_BLEND); }
  ///@}

  ///@{
  /**
   * A point and the normal of the plane that the Slice blend mode shows. With the default normal of
   * 0, 0, 0, it shows the volume property's SliceFunction, or else the plane through the volume's
   * centre that faces the camera.
   */
  vtkSetVector3Macro(SliceOrigin, double);
  vtkGetVector3Macro(SliceOrigin, double);
  vtkSetVector3Macro(SliceNormal, double);
  vtkGetVector3Macro(SliceNormal, double);
  ///@}

  ///@{
  /// A point and a normal for each plane, which keeps the side that its normal points to.
  vtkCudaNumberListMacro(ClippingPlanes);
  void AddClippingPlane(
    double x, double y, double z, double normalX, double normalY, double normalZ)
  {
    this->AppendTo(this->ClippingPlanes, { x, y, z, normalX, normalY, normalZ });
  }
  ///@}

  ///@{
  /// Whether to keep only a box: the least and the greatest x, then y, then z. The default is off.
  vtkSetMacro(Cropping, bool);
  vtkGetMacro(Cropping, bool);
  vtkBooleanMacro(Cropping, bool);
  vtkSetVector6Macro(CroppingRegionPlanes, double);
  vtkGetVector6Macro(CroppingRegionPlanes, double);
  ///@}

  ///@{
  /// What lies behind the volume, with values from 0 to 1. The default is opaque black.
  vtkSetVector3Macro(Background, double);
  vtkGetVector3Macro(Background, double);
  vtkSetMacro(BackgroundAlpha, double);
  vtkGetMacro(BackgroundAlpha, double);
  ///@}

  /// The modification time includes those of the camera, the properties and their SliceFunctions.
  vtkMTimeType GetMTime() override;

  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

protected:
  vtkCudaVolumeRaycast();
  ~vtkCudaVolumeRaycast() override;

  int FillInputPortInformation(int port, vtkInformation* information) override;
  int FillOutputPortInformation(int port, vtkInformation* information) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaVolumeRaycast(const vtkCudaVolumeRaycast&) = delete;
  void operator=(const vtkCudaVolumeRaycast&) = delete;

  int ImageSize[2] = { 1024, 768 };
  vtkSmartPointer<vtkCamera> Camera;
  int UpAxis = UP_POSITIVE_Y;
  int Projection = PROJECTION_PERSPECTIVE;
  double Azimuth = 0;
  double Elevation = 0;
  double Zoom = 1;
  std::map<int, vtkSmartPointer<vtkVolumeProperty>> VolumeProperties;
  int Preset = PRESET_AUTO;
  bool MergeBlocks = false;
  bool HoldPreset = false;
  int BlendMode = COMPOSITE_BLEND;
  double SliceOrigin[3] = { 0, 0, 0 };
  double SliceNormal[3] = { 0, 0, 0 };
  std::vector<double> ClippingPlanes;
  bool Cropping = false;
  double CroppingRegionPlanes[6] = { 0, 1, 0, 1, 0, 1 };
  double Background[3] = { 0, 0, 0 };
  double BackgroundAlpha = 1;

  class vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
