/**
 * @class vtkPVCudaValuesInformation
 * @brief Brings the client a sample of an array's values from all ranks, to fit a preset to.
 *
 * Gather it from a source.
 */

#ifndef vtkPVCudaValuesInformation_h
#define vtkPVCudaValuesInformation_h

#include "vtkCudaReportsModule.h" // for the export macro

#include <vtkDoubleArray.h> // for the member
#include <vtkNew.h>         // for the member
#include <vtkPVInformation.h>

#include <string> // for the member

class VTKCUDAREPORTS_EXPORT vtkPVCudaValuesInformation : public vtkPVInformation
{
public:
  static vtkPVCudaValuesInformation* New();
  vtkTypeMacro(vtkPVCudaValuesInformation, vtkPVInformation);

  struct Selection
  {
    std::string Name;
    int Association = 0;
    int Component = -1; ///< -1 for the magnitude
    int Port = 0;
    double Tuples = 1; ///< on all ranks, of which each gives its share of the sample
  };

  void Select(const Selection& selection) { this->Selected = selection; }

  /// As vtkCudaVolumePreset::Sample gives it.
  vtkDoubleArray* GetSample() { return this->Sample; }

  void CopyFromObject(vtkObject*) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

protected:
  vtkPVCudaValuesInformation() = default;
  ~vtkPVCudaValuesInformation() override = default;

private:
  vtkPVCudaValuesInformation(const vtkPVCudaValuesInformation&) = delete;
  void operator=(const vtkPVCudaValuesInformation&) = delete;

  Selection Selected;
  vtkNew<vtkDoubleArray> Sample;
};

#endif
