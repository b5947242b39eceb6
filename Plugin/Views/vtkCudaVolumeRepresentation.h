/**
 * @class vtkCudaVolumeRepresentation
 * @brief ParaView's volume representation, drawn by vtkCudaVolumeMapper.
 */

#ifndef vtkCudaVolumeRepresentation_h
#define vtkCudaVolumeRepresentation_h

#include "vtkCudaViewsModule.h" // for the export macro

#include <vtkImageVolumeRepresentation.h>
#include <vtkPlane.h> // for the member

#include <array>  // for the member
#include <string> // for the member
#include <tuple>  // for the member
#include <vector> // for the member

class vtkCudaRunReport;
class vtkCudaVolumeMapper;
class vtkCudaVolumePiece;

class VTKCUDAVIEWS_EXPORT vtkCudaVolumeRepresentation : public vtkImageVolumeRepresentation
{
public:
  static vtkCudaVolumeRepresentation* New();
  vtkTypeMacro(vtkCudaVolumeRepresentation, vtkImageVolumeRepresentation);

  ///@{
  /// These settings are passed on to vtkCudaVolumeMapper.
  void SetBackend(int backend);
  void SetSampleDistance(double distance);
  void SetSampling(int sampling);
  void SetTraversal(int traversal);
  void SetPreIntegration(bool preIntegration);
  void SetJitter(bool jitter);
  void SetCutAway(bool cutAway);
  void SetMeshResolution(int x, int y, int z);
  void AddGradientOpacityPoint(double magnitude, double factor);
  void ClearGradientOpacity();
  void AddChannelColor(double red, double green, double blue);
  void ClearChannelColors();
  void AddChannelWindow(double low, double high);
  void ClearChannelWindows();
  void SetLabelArrayName(const char* name);
  void AddLabelColor(double label, double red, double green, double blue);
  void ClearLabelColors();
  void AddLabelOpacity(double label, double opacity);
  void ClearLabelOpacities() { this->LabelOpacities.clear(); }
  void SetLabelOpacity(double opacity);
  void SetLighting(int lighting);
  void SetKeyLightIntensity(double intensity);
  void SetKeyLightAzimuth(double degrees);
  void SetKeyLightElevation(double degrees);
  void SetKeyLightSize(double degrees);
  void SetSkyIntensity(double intensity);
  void SetNumberOfSamples(int samples);
  void SetMaximumBounces(int bounces);
  void SetDenoise(bool denoise);
  ///@}

  ///@{
  /// As in vtkCudaVolumeMapper, but a screenshot always takes all samples.
  void SetProgressive(bool progressive) { this->Progressive = progressive; }
  int GetMissingSamples();
  ///@}

  ///@{
  /// Up to three clipping planes, in the world.
  void SetNumberOfClippingPlanes(int count) { this->NumberOfClippingPlanes = count; }
  void SetClippingOrigin1(double x, double y, double z) { this->Planes[0]->SetOrigin(x, y, z); }
  void SetClippingNormal1(double x, double y, double z) { this->Planes[0]->SetNormal(x, y, z); }
  void SetClippingOrigin2(double x, double y, double z) { this->Planes[1]->SetOrigin(x, y, z); }
  void SetClippingNormal2(double x, double y, double z) { this->Planes[1]->SetNormal(x, y, z); }
  void SetClippingOrigin3(double x, double y, double z) { this->Planes[2]->SetOrigin(x, y, z); }
  void SetClippingNormal3(double x, double y, double z) { this->Planes[2]->SetNormal(x, y, z); }
  ///@}

  /// Hides the superclass's setter, under which both arrays would be copied into one of the colour
  /// array's type. The mapper reads them as they are.
  void SetUseSeparateOpacityArray(bool use) { this->UsesOpacityArray = use; }

  ///@{
  /// The scattering settings of ParaView's Volume. These setters hide the superclass's, which reach
  /// only VTK's own mappers.
  void SetAnisotropy(float anisotropy) { this->Anisotropy = anisotropy; }
  void SetGlobalIlluminationReach(float reach) { this->GlobalIlluminationReach = reach; }
  void SetVolumetricScatteringBlending(float blending) { this->ScatteringBlending = blending; }
  ///@}

  /// The mapper's report of the last frame.
  vtkCudaRunReport* GetRunReport();

  int ProcessViewRequest(vtkInformationRequestKey*, vtkInformation*, vtkInformation*) override;

protected:
  vtkCudaVolumeRepresentation();
  ~vtkCudaVolumeRepresentation() override;

  int FillInputPortInformation(int port, vtkInformation*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  void UpdateMapperParameters() override;

private:
  vtkCudaVolumeRepresentation(const vtkCudaVolumeRepresentation&) = delete;
  void operator=(const vtkCudaVolumeRepresentation&) = delete;

  /// Whether the picture can be composited from a box on each rank.
  bool CompositesFromBoxes();

  /// Gives Piece its settings, and has the next update build it again if they have changed.
  void ConfigurePiece();

  /// Warns about each unsupported setting that has been turned on since the last frame.
  void WarnOfIgnoredSettings();

  std::vector<double> LabelOpacities;
  int NumberOfClippingPlanes = 0;
  std::array<vtkNew<vtkPlane>, 3> Planes;
  bool UsesOpacityArray = false;
  bool Progressive = false;
  float Anisotropy = 0;
  float GlobalIlluminationReach = 0;
  float ScatteringBlending = 0;
  bool WarnedOfSolidColor = false;
  bool WarnedOfScattering = false;

  vtkCudaVolumeMapper* Mapper; ///< the superclass owns it

  bool IsInOneProcess = false; ///< Piece is then unused, and a change of its settings costs nothing
  vtkSmartPointer<vtkCudaVolumePiece> Piece;
  std::tuple<bool, std::vector<int>, std::string, std::string> PieceSettings;

  /// What the mapper draws, unless that is a plain image on one rank: other data as it is, or this
  /// rank's box of the volume with its ghost layers.
  vtkSmartPointer<vtkDataObject> Drawn;
};

#endif
