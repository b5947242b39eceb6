/**
 * @class vtkCudaVolumePreset
 * @brief Writes one of vtkCudaVolumeRaycast's presets into a volume property, for any volume
 * mapper.
 *
 * The property then stays as it is, whatever the data does, and can be edited.
 */

#ifndef vtkCudaVolumePreset_h
#define vtkCudaVolumePreset_h

#include "vtkCudaFiltersModule.h" // for the export macro
#include "vtkCudaVolumeRaycast.h" // for its enumerations

#include <vtkObject.h>

class vtkDataArray;
class vtkDoubleArray;
class vtkImageData;
class vtkVolumeProperty;

class VTKCUDAFILTERS_EXPORT vtkCudaVolumePreset : public vtkObject
{
public:
  static vtkCudaVolumePreset* New();
  vtkTypeMacro(vtkCudaVolumePreset, vtkObject);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// One of vtkCudaVolumeRaycast::Presets. The default is Auto.
  vtkSetClampMacro(
    Preset, int, vtkCudaVolumeRaycast::PRESET_AUTO, vtkCudaVolumeRaycast::PRESET_XRAY);
  vtkGetMacro(Preset, int);
  ///@}

  ///@{
  /// The mapper's blend mode. The default is Composite.
  vtkSetClampMacro(
    BlendMode, int, vtkCudaVolumeRaycast::COMPOSITE_BLEND, vtkCudaVolumeRaycast::SLICE_BLEND);
  vtkGetMacro(BlendMode, int);
  ///@}

  ///@{
  /// The component to fit to. The default, -1, stands for the magnitude of several.
  vtkSetMacro(Component, int);
  vtkGetMacro(Component, int);
  ///@}

  /**
   * Gives a property the preset's functions, unit distance, shading and iso value. `image` gives
   * the size of the volume and its voxels. `values` are its own, or by default its point scalars; a
   * sample of them will do. Returns false after an error.
   */
  bool Fit(vtkVolumeProperty* property, vtkImageData* image, vtkDataArray* values = nullptr);

  /// Appends to `sample` the least and the greatest of some values, and `count` that stand for all.
  void Sample(vtkDataArray* values, vtkIdType count, vtkDoubleArray* sample);

  /// The colour that a channel has while ChannelColors is empty.
  static void GetDefaultChannelColor(int channel, double rgb[3]);

protected:
  vtkCudaVolumePreset() = default;
  ~vtkCudaVolumePreset() override = default;

private:
  vtkCudaVolumePreset(const vtkCudaVolumePreset&) = delete;
  void operator=(const vtkCudaVolumePreset&) = delete;

  int Preset = vtkCudaVolumeRaycast::PRESET_AUTO;
  int BlendMode = vtkCudaVolumeRaycast::COMPOSITE_BLEND;
  int Component = -1;
};

#endif
