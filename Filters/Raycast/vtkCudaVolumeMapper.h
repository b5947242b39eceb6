/**
 * @class vtkCudaVolumeMapper
 * @brief Draws a volume among a renderer's geometry, with the ray caster of vtkCudaVolumeRaycast.
 *
 * It takes the place of vtkGPUVolumeRayCastMapper in any OpenGL render window. It honours the
 * volume's matrix and property, the renderer's lights, and vtkVolumeMapper's blend modes,
 * cropping and clipping planes. Rays end at opaque geometry. Translucent geometry mixes
 * with the volume if the renderer has UseDepthPeeling and UseDepthPeelingForVolumes on.
 *
 * The input is an image, a mesh or a composite of such. All but images on one grid are sampled at
 * MeshResolution. A categorical colour function (IndexedLookup) draws the array as labels.
 *
 * Up to eight volumes of one renderer that have mappers of this class are cast together, and mix
 * wherever they overlap. They all take the Lighting and the lights of the one that asks for the
 * most.
 *
 * Under Shadows and PathTraced, the renderer's lights take the place of the key light if they are
 * more than a headlight. They count 70%, which leaves room for the sky. Without an
 * EnvironmentTexture of its own, the mapper takes the renderer's under UseImageBasedLighting.
 *
 * Input that it cannot draw gives one error, and not one for each frame.
 *
 * @sa vtkCudaVolumeRaycast, vtkCudaRaycastSettings.h, vtkCudaLightingSettings.h, vtkCudaBackend.h
 */

#ifndef vtkCudaVolumeMapper_h
#define vtkCudaVolumeMapper_h

#include "vtkCudaBackend.h"          // for vtkCudaBackendMacro
#include "vtkCudaFiltersModule.h"    // for the export macro
#include "vtkCudaLightingSettings.h" // for vtkCudaLightingSettingsMacro
#include "vtkCudaRaycastSettings.h"  // for vtkCudaRaycastSettingsMacro

#include <vtkVolumeMapper.h>

#include <memory> // for the member

class VTKCUDAFILTERS_EXPORT vtkCudaVolumeMapper : public vtkVolumeMapper
{
public:
  static vtkCudaVolumeMapper* New();
  vtkTypeMacro(vtkCudaVolumeMapper, vtkVolumeMapper);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();
  vtkCudaRaycastSettingsMacro();
  vtkCudaLightingSettingsMacro();

  ///@{
  /**
   * Whether to use fewer rays and longer steps when a frame would take more time than the renderer
   * is given, as it is while the user drags. The default is on.
   */
  vtkSetMacro(AutoAdjustSampleDistances, bool);
  vtkGetMacro(AutoAdjustSampleDistances, bool);
  vtkBooleanMacro(AutoAdjustSampleDistances, bool);
  ///@}

  ///@{
  /**
   * An array for the opacity function to read, while the colour function reads the mapper's
   * scalars. A component that the array lacks, such as -1, stands for the magnitude. By default
   * there is no such array.
   */
  void SetOpacityArrayName(const char* name) { this->Rename(this->OpacityArrayName, name); }
  const char* GetOpacityArrayName()
  {
    return this->OpacityArrayName.empty() ? nullptr : this->OpacityArrayName.c_str();
  }
  vtkSetMacro(OpacityArrayComponent, int);
  vtkGetMacro(OpacityArrayComponent, int);
  ///@}

  ///@{
  /**
   * The array and its component for the y axis of a 2D transfer function. By default there is none,
   * and that axis is the gradient's magnitude.
   */
  void SetTransfer2DYAxisArray(const char* name) { this->Rename(this->Transfer2DYAxisArray, name); }
  const char* GetTransfer2DYAxisArray()
  {
    return this->Transfer2DYAxisArray.empty() ? nullptr : this->Transfer2DYAxisArray.c_str();
  }
  vtkSetMacro(Transfer2DYAxisComponent, int);
  vtkGetMacro(Transfer2DYAxisComponent, int);
  ///@}

  ///@{
  /**
   * For an input that is one piece of a volume, with layers of its neighbours' points around it:
   * the points between which to draw, and those of the whole volume. The pieces' pictures then join
   * without seams. Both are empty by default. See vtkCudaVolumePiece.
   */
  vtkSetVector6Macro(OwnedExtent, int);
  vtkGetVector6Macro(OwnedExtent, int);
  vtkSetVector6Macro(WholeExtent, int);
  vtkGetVector6Macro(WholeExtent, int);
  ///@}

  ///@{
  /**
   * Under PathTraced, a frame takes only a few samples while the user drags. The window's
   * interactor then refines the picture between events. Any other frame, such as a screenshot's,
   * takes all samples that are missing, unless Progressive is on. That is for a program with an
   * event loop of its own, which renders again as long as samples are missing. The default is off.
   */
  vtkSetMacro(Progressive, bool);
  vtkGetMacro(Progressive, bool);
  vtkBooleanMacro(Progressive, bool);
  vtkGetMacro(MissingSamples, int);
  ///@}

  /// How many times farther apart than usual the rays and steps of the last frame were.
  vtkGetMacro(Coarsening, int);

  /// Takes any data set. For a composite, use SetInputDataObject.
  void SetInputData(vtkDataSet* data) override;
  using vtkVolumeMapper::SetInputData;

  /// For a composite input, the first data set that has the scalars.
  vtkDataSet* GetInput() override;
  using vtkVolumeMapper::GetInput;

  double* GetBounds() VTK_SIZEHINT(6) override;
  using vtkVolumeMapper::GetBounds;

  void Render(vtkRenderer* renderer, vtkVolume* volume) override;

  /// Frees the OpenGL resources, and the volume's copy on the GPU.
  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  vtkCudaVolumeMapper();
  ~vtkCudaVolumeMapper() override;

  int FillInputPortInformation(int port, vtkInformation* information) override;

private:
  vtkCudaVolumeMapper(const vtkCudaVolumeMapper&) = delete;
  void operator=(const vtkCudaVolumeMapper&) = delete;

  bool AutoAdjustSampleDistances = true;
  std::string OpacityArrayName;
  int OpacityArrayComponent = 0;
  std::string Transfer2DYAxisArray;
  int Transfer2DYAxisComponent = 0;
  int Coarsening = 1;
  bool Progressive = false;
  int MissingSamples = 0;
  int OwnedExtent[6] = { 0, -1, 0, -1, 0, -1 };
  int WholeExtent[6] = { 0, -1, 0, -1, 0, -1 };

  class vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
