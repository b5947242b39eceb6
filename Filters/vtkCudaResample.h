/**
 * @class vtkCudaResample
 * @brief Resamples a 2D or 3D image, on the GPU.
 *
 * Every numeric point and cell array is resampled, and keeps its name, type, components and role.
 * Integers are rounded and saturate. Nothing shifts: the first point stays where it is in the
 * world, under any extent, origin and direction matrix. The output's extent starts at 0.
 *
 * @sa vtkImageResize, vtkCudaBackend.h
 */

#ifndef vtkCudaResample_h
#define vtkCudaResample_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkImageAlgorithm.h>

class VTKCUDAFILTERS_EXPORT vtkCudaResample : public vtkImageAlgorithm
{
public:
  static vtkCudaResample* New();
  vtkTypeMacro(vtkCudaResample, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();

  enum ResizeMethods
  {
    RESIZE_MAGNIFICATION_FACTORS
  };

  ///@{
  /// What decides the output's grid.
  vtkSetClampMacro(ResizeMethod, int, RESIZE_MAGNIFICATION_FACTORS, RESIZE_MAGNIFICATION_FACTORS);
  vtkGetMacro(ResizeMethod, int);
  void SetResizeMethodToMagnificationFactors()
  {
    this->SetResizeMethod(RESIZE_MAGNIFICATION_FACTORS);
  }
  ///@}

  ///@{
  /**
   * A factor f turns n samples of spacing s into floor((n − 1) f) + 1 of spacing s/f. An axis of
   * one sample stays as it is. The default is 1, 1, 1.
   */
  vtkSetVector3Macro(MagnificationFactors, double);
  vtkGetVector3Macro(MagnificationFactors, double);
  ///@}

  enum InterpolationModes
  {
    INTERPOLATION_NEAREST,
    INTERPOLATION_LINEAR,
    INTERPOLATION_CUBIC,
    INTERPOLATION_BSPLINE,
    INTERPOLATION_LAGRANGE
  };

  ///@{
  /// The kernel; the default is Cubic. BSpline smooths, and the others pass through the samples.
  vtkSetClampMacro(InterpolationMode, int, INTERPOLATION_NEAREST, INTERPOLATION_LAGRANGE);
  vtkGetMacro(InterpolationMode, int);
  void SetInterpolationModeToNearest() { this->SetInterpolationMode(INTERPOLATION_NEAREST); }
  void SetInterpolationModeToLinear() { this->SetInterpolationMode(INTERPOLATION_LINEAR); }
  void SetInterpolationModeToCubic() { this->SetInterpolationMode(INTERPOLATION_CUBIC); }
  void SetInterpolationModeToBSpline() { this->SetInterpolationMode(INTERPOLATION_BSPLINE); }
  void SetInterpolationModeToLagrange() { this->SetInterpolationMode(INTERPOLATION_LAGRANGE); }
  ///@}

  ///@{
  /// The Cubic kernel's slope at 1, from −3 to 0. The default, −0.5, is VTK's; −0.75 is OpenCV's.
  vtkSetMacro(CubicA, double);
  vtkGetMacro(CubicA, double);
  ///@}

protected:
  vtkCudaResample() = default;
  ~vtkCudaResample() override = default;

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaResample(const vtkCudaResample&) = delete;
  void operator=(const vtkCudaResample&) = delete;

  int ResizeMethod = RESIZE_MAGNIFICATION_FACTORS;
  double MagnificationFactors[3] = { 1, 1, 1 };
  int InterpolationMode = INTERPOLATION_CUBIC;
  double CubicA = -0.5;
};

#endif
