/**
 * @class vtkPVCudaPixelInformation
 * @brief Brings the client an image's value at one place, from whichever rank and block has it.
 *
 * Gather it from a source. It reads the first output port.
 */

#ifndef vtkPVCudaPixelInformation_h
#define vtkPVCudaPixelInformation_h

#include "vtkCudaReportsModule.h" // for the export macro

#include <vtkPVInformation.h>

#include <array>  // for the member
#include <string> // for the member

class VTKCUDAREPORTS_EXPORT vtkPVCudaPixelInformation : public vtkPVInformation
{
public:
  static vtkPVCudaPixelInformation* New();
  vtkTypeMacro(vtkPVCudaPixelInformation, vtkPVInformation);

  struct Selection
  {
    std::string Name;
    int Association = 0;
    std::array<double, 3> Position{}; ///< in the world; it may lie off the plane of a 2D image
  };

  void Select(const Selection& selection) { this->Selected = selection; }

  /// Whether some image has the array and covers the position.
  vtkGetMacro(IsFound, bool);

  /// The first component at the nearest point, or in the cell around the position.
  vtkGetMacro(Value, double);

  void CopyFromObject(vtkObject*) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

protected:
  vtkPVCudaPixelInformation() = default;
  ~vtkPVCudaPixelInformation() override = default;

private:
  vtkPVCudaPixelInformation(const vtkPVCudaPixelInformation&) = delete;
  void operator=(const vtkPVCudaPixelInformation&) = delete;

  Selection Selected;
  bool IsFound = false;
  double Value = 0;
};

#endif
