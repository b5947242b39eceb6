/**
 * @class vtkSMCudaVolumeRepresentationProxy
 * @brief Gives "CUDA Volume" what ParaView does only for the name "Volume".
 *
 * Choosing CUDA Volume picks an array to colour by, and shows the volume rendering panels. Choosing
 * a Preset writes it into the colour map editor.
 */

#ifndef vtkSMCudaVolumeRepresentationProxy_h
#define vtkSMCudaVolumeRepresentationProxy_h

#include "vtkCudaViewsModule.h" // for the export macro

#include <vtkCommand.h> // for the event
#include <vtkSMRepresentationProxy.h>

#include <memory> // for the member

class VTKCUDAVIEWS_EXPORT vtkSMCudaVolumeRepresentationProxy : public vtkSMRepresentationProxy
{
public:
  static vtkSMCudaVolumeRepresentationProxy* New();
  vtkTypeMacro(vtkSMCudaVolumeRepresentationProxy, vtkSMRepresentationProxy);

  /// The parent proxy invokes this event when CUDA Volume has picked an array to colour by.
  static constexpr unsigned long PickedArrayEvent = vtkCommand::UserEvent + 3170;

  /// Whether the parent is drawn as CUDA Volume, under the lighting PathTraced.
  bool IsPathTraced();

  ///@{
  /// After MakeProgressive, a frame that is no screenshot takes only some of its samples. The
  /// caller must then render again as long as samples are missing.
  void MakeProgressive();
  int GetMissingSamples();
  ///@}

protected:
  vtkSMCudaVolumeRepresentationProxy();
  ~vtkSMCudaVolumeRepresentationProxy() override;

  void CreateVTKObjects() override;

private:
  vtkSMCudaVolumeRepresentationProxy(const vtkSMCudaVolumeRepresentationProxy&) = delete;
  void operator=(const vtkSMCudaVolumeRepresentationProxy&) = delete;

  ///@{
  /// These are called when the parent's properties change.
  void OnRepresentation();
  void OnInput();
  void OnPreset();
  void OnColorArray();
  void OnMaps();
  ///@}

  /// Colours by a default array, unless the representation has a point or cell array already.
  void PickArray();

  class vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
