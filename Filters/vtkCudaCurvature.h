/**
 * @class vtkCudaCurvature
 * @brief The curvature of a surface mesh, on the GPU.
 *
 * Adds the point arrays `Gauss_Curvature`, `Mean_Curvature`, `Maximum_Curvature`,
 * `Minimum_Curvature`, `Curvature_Flags` and, as the active scalars, `Clamped_Curvature`: the
 * chosen CurvatureType within ± the 98th percentile of its magnitude. The VTK method adds just
 * what vtkCurvatures adds.
 *
 * A sphere that is wound outwards is positive. Polygons and strips are measured; vertices and lines
 * are ignored. Values are always finite: where there is no estimate they are 0 and flagged.
 *
 * @sa vtkCurvatures, vtkCudaBackend.h
 */

#ifndef vtkCudaCurvature_h
#define vtkCudaCurvature_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkPolyDataAlgorithm.h>

class VTKCUDAFILTERS_EXPORT vtkCudaCurvature : public vtkPolyDataAlgorithm
{
public:
  static vtkCudaCurvature* New();
  vtkTypeMacro(vtkCudaCurvature, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();

  enum Methods
  {
    METHOD_DISCRETE,
    METHOD_VTK
  };

  ///@{
  /**
   * Discrete (the default) divides the angle defect and the dihedral angles by the mixed Voronoi
   * area, and gives a rim the values of its inner neighbours. VTK gives vtkCurvatures' numbers.
   */
  vtkSetClampMacro(Method, int, METHOD_DISCRETE, METHOD_VTK);
  vtkGetMacro(Method, int);
  void SetMethodToDiscrete() { this->SetMethod(METHOD_DISCRETE); }
  void SetMethodToVTK() { this->SetMethod(METHOD_VTK); }
  ///@}

  /// The numbers are vtkCurvatures'.
  enum CurvatureTypes
  {
    CURVATURE_GAUSSIAN,
    CURVATURE_MEAN,
    CURVATURE_MAXIMUM,
    CURVATURE_MINIMUM
  };

  ///@{
  /// Which curvature the active scalars show. The default is Mean.
  vtkSetClampMacro(CurvatureType, int, CURVATURE_GAUSSIAN, CURVATURE_MINIMUM);
  vtkGetMacro(CurvatureType, int);
  void SetCurvatureTypeToGaussian() { this->SetCurvatureType(CURVATURE_GAUSSIAN); }
  void SetCurvatureTypeToMean() { this->SetCurvatureType(CURVATURE_MEAN); }
  void SetCurvatureTypeToMaximum() { this->SetCurvatureType(CURVATURE_MAXIMUM); }
  void SetCurvatureTypeToMinimum() { this->SetCurvatureType(CURVATURE_MINIMUM); }
  ///@}

  ///@{
  /// Measures the surface as if it were turned inside out. The default is off.
  vtkSetMacro(InvertMeanCurvature, bool);
  vtkGetMacro(InvertMeanCurvature, bool);
  vtkBooleanMacro(InvertMeanCurvature, bool);
  ///@}

  /// The bits of `Curvature_Flags`.
  enum Flags
  {
    FLAG_BOUNDARY = 1,
    FLAG_NON_MANIFOLD = 2,
    FLAG_NO_ESTIMATE = 8
  };

protected:
  vtkCudaCurvature() = default;
  ~vtkCudaCurvature() override = default;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaCurvature(const vtkCudaCurvature&) = delete;
  void operator=(const vtkCudaCurvature&) = delete;

  int Method = METHOD_DISCRETE;
  int CurvatureType = CURVATURE_MEAN;
  bool InvertMeanCurvature = false;
};

#endif
