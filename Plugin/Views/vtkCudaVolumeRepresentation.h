/**
 * @class vtkCudaVolumeRepresentation
 * @brief ParaView's volume representation for images, drawn by vtkCudaVolumeMapper.
 */

#ifndef vtkCudaVolumeRepresentation_h
#define vtkCudaVolumeRepresentation_h

#include "vtkCudaViewsModule.h" // for the export macro

#include <vtkImageVolumeRepresentation.h>

class vtkCudaRunReport;
class vtkCudaVolumeMapper;

class VTKCUDAVIEWS_EXPORT vtkCudaVolumeRepresentation : public vtkImageVolumeRepresentation
{
public:
  static vtkCudaVolumeRepresentation* New();
  vtkTypeMacro(vtkCudaVolumeRepresentation, vtkImageVolumeRepresentation);

  ///@{
  /// Passed on to the mapper.
  void SetBackend(int backend);
  void SetSampleDistance(double distance);
  void SetSampling(int sampling);
  void SetTraversal(int traversal);
  void SetPreIntegration(bool preIntegration);
  void SetJitter(bool jitter);
  ///@}

  /// Of the last frame.
  vtkCudaRunReport* GetRunReport();

  int ProcessViewRequest(vtkInformationRequestKey*, vtkInformation*, vtkInformation*) override;

protected:
  vtkCudaVolumeRepresentation();
  ~vtkCudaVolumeRepresentation() override = default;

  int FillInputPortInformation(int port, vtkInformation*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaVolumeRepresentation(const vtkCudaVolumeRepresentation&) = delete;
  void operator=(const vtkCudaVolumeRepresentation&) = delete;

  vtkCudaVolumeMapper* Mapper; ///< the superclass owns it

  /// This rank's box with layers around it; empty for a plain image on one rank.
  vtkSmartPointer<vtkDataObject> Surrounded;
};

#endif
