/**
 * @class vtkCudaTurbopix
 * @brief Superpixels of a 2D image, on the GPU.
 *
 * Cuts an image into compact regions that follow its edges, and adds these arrays beside the one
 * that it read, as point data or cell data:
 *
 * - `Superpixel_Id`: from 0, without gaps. Each id is one face-connected piece.
 * - `Superpixel_Boundary`: 1 where a face neighbour has another id.
 * - `Superpixel_Size`: the number of pixels in the superpixel.
 * - `Superpixel_Mean`: its mean, with the input's type and components; the active scalars.
 *
 * The array is the one that SetInputArrayToProcess names; else the active point scalars, the active
 * cell scalars, or the only array. Eight-bit RGB and RGBA are compared in CIELAB. Other data is
 * scaled by a robust range, so its type, offset and scale do not matter.
 *
 * @sa vtkCudaBackend.h
 */

#ifndef vtkCudaTurbopix_h
#define vtkCudaTurbopix_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkImageAlgorithm.h>

class VTKCUDAFILTERS_EXPORT vtkCudaTurbopix : public vtkImageAlgorithm
{
public:
  static vtkCudaTurbopix* New();
  vtkTypeMacro(vtkCudaTurbopix, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();

  enum Methods
  {
    METHOD_LEVEL_SET
  };

  ///@{
  /// LevelSet grows each seed as a front that slows down at edges (TurboPixels).
  vtkSetClampMacro(Method, int, METHOD_LEVEL_SET, METHOD_LEVEL_SET);
  vtkGetMacro(Method, int);
  void SetMethodToLevelSet() { this->SetMethod(METHOD_LEVEL_SET); }
  ///@}

  ///@{
  /// How many superpixels to make, at most one a pixel. The default is 500.
  vtkSetMacro(NumberOfSuperpixels, int);
  vtkGetMacro(NumberOfSuperpixels, int);
  ///@}

  ///@{
  /// Larger gives rounder superpixels; it multiplies Alpha. The default is 1.
  vtkSetMacro(Compactness, double);
  vtkGetMacro(Compactness, double);
  ///@}

  ///@{
  /// The sigma, in pixels, of the Gaussian that smooths the image first. The default is 0.7.
  vtkSetMacro(Smoothing, double);
  vtkGetMacro(Smoothing, double);
  ///@}

  ///@{
  /// How much a front's curvature slows it. The default is 0.3.
  vtkSetMacro(Alpha, double);
  vtkGetMacro(Alpha, double);
  ///@}

  ///@{
  /// How much an edge holds back a front that is passing it. The default is 1.
  vtkSetMacro(Beta, double);
  vtkGetMacro(Beta, double);
  ///@}

  ///@{
  /**
   * The most steps that the fronts take, of half a pixel at most. Pixels that they have not reached
   * by then join a neighbour. The default is 500.
   */
  vtkSetMacro(MaximumIterations, int);
  vtkGetMacro(MaximumIterations, int);
  ///@}

  /// How many superpixels the last run made.
  vtkGetMacro(NumberOfOutputSuperpixels, int);

protected:
  vtkCudaTurbopix() = default;
  ~vtkCudaTurbopix() override = default;

  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaTurbopix(const vtkCudaTurbopix&) = delete;
  void operator=(const vtkCudaTurbopix&) = delete;

  int Method = METHOD_LEVEL_SET;
  int NumberOfSuperpixels = 500;
  double Compactness = 1;
  double Smoothing = 0.7;
  double Alpha = 0.3;
  double Beta = 1;
  int MaximumIterations = 500;
  int NumberOfOutputSuperpixels = 0;
};

#endif
