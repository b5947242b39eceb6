/**
 * @class vtkCudaCurvature
 * @brief The curvature of a surface mesh or a point cloud, on the GPU.
 *
 * The input is a vtkPolyData, or an unstructured grid, whose surface is taken. Port 0 is that
 * surface with these point arrays:
 *
 * - `Gauss_Curvature`, `Mean_Curvature`, `Maximum_Curvature` and `Minimum_Curvature`.
 * - `Maximum_Direction` and `Minimum_Direction`, from the Fit method.
 * - `Curvature_Flags`: see Flags.
 * - `Clamped_Curvature`, the active scalars: the chosen CurvatureType within ± the 98th percentile
 *   of its magnitude.
 *
 * The VTK method adds just what vtkCurvatures adds. Port 1 holds the direction lines, and port 2
 * the crest lines.
 *
 * A sphere that is wound outwards is positive; a connected piece is wound as most of its triangles
 * are. Polygons and strips are measured, and vertices and lines are ignored. Values are always
 * finite: where there is no estimate they are 0 and flagged.
 *
 * Without polygons or strips, Fit measures the points as a cloud. It uses their normals, or else
 * estimates them and adds them as `Normals`.
 *
 * @sa vtkCurvatures, vtkCudaBackend.h, vtkCudaController.h
 */

#ifndef vtkCudaCurvature_h
#define vtkCudaCurvature_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaController.h"    // for vtkCudaControllerMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkPolyDataAlgorithm.h>

class VTKCUDAFILTERS_EXPORT vtkCudaCurvature : public vtkPolyDataAlgorithm
{
public:
  static vtkCudaCurvature* New();
  vtkTypeMacro(vtkCudaCurvature, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();
  vtkCudaControllerMacro();

  enum Methods
  {
    METHOD_FIT,
    METHOD_DISCRETE,
    METHOD_VTK
  };

  ///@{
  /**
   * Fit (the default) fits polynomials to each point's neighbourhood. Discrete divides the angle
   * defect and the dihedral angles by the mixed Voronoi area, and gives a boundary point the mean
   * of its inner neighbours. VTK gives vtkCurvatures' numbers, and heeds only CurvatureType and
   * InvertMeanCurvature.
   */
  vtkSetClampMacro(Method, int, METHOD_FIT, METHOD_VTK);
  vtkGetMacro(Method, int);
  void SetMethodToFit() { this->SetMethod(METHOD_FIT); }
  void SetMethodToDiscrete() { this->SetMethod(METHOD_DISCRETE); }
  void SetMethodToVTK() { this->SetMethod(METHOD_VTK); }
  ///@}

  /// The values of CurvatureType, which are numbered as in vtkCurvatures.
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

  ///@{
  /**
   * With Degree and NumberOfNeighbors at 0, the default, Fit blends several fits by the noise that
   * it finds. Setting either gives one plain fit: of degree 2 to 4, over whole rings of at least
   * NumberOfNeighbors points and at most 64. An unset degree is 2, and an unset count is 18, 30 or
   * 45 by degree.
   */
  vtkSetMacro(Degree, int);
  vtkGetMacro(Degree, int);
  vtkSetMacro(NumberOfNeighbors, int);
  vtkGetMacro(NumberOfNeighbors, int);
  ///@}

  ///@{
  /**
   * The scale, in world units, below which Fit ignores detail. It overrides NumberOfNeighbors. The
   * default, 0, is automatic.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * How far, in world units, the mesh may lie from the true surface, such as half a voxel. The
   * automatic Fit widens at each point until a wider fit would depart from the mesh by more. The
   * default, 0, estimates it for contours of masks, and takes other meshes as they are.
   */
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /**
   * Measures each closed piece as if it were wound outwards, however it is. The output keeps the
   * input's cells. The default is off.
   */
  vtkSetMacro(AutoOrient, bool);
  vtkGetMacro(AutoOrient, bool);
  vtkBooleanMacro(AutoOrient, bool);
  ///@}

  ///@{
  /**
   * No neighbourhood crosses an edge that is sharper than this many degrees, and a point on such a
   * crease shows its flattest side. The default, 180, makes no creases.
   */
  vtkSetMacro(FeatureAngle, double);
  vtkGetMacro(FeatureAngle, double);
  ///@}

  ///@{
  /**
   * Whether coincident boundary points count as one, as in a triangle soup or along a texture seam.
   * The output keeps the input's points. The default is on.
   */
  vtkSetMacro(MergePoints, bool);
  vtkGetMacro(MergePoints, bool);
  vtkBooleanMacro(MergePoints, bool);
  ///@}

  ///@{
  /**
   * Adds `Shape_Index`, `Curvedness`, `Convex_Radius`, `Concave_Radius`, `Point_Area`,
   * `Angle_Defect`, `Surface_Type` (see SurfaceTypes) and, from Fit, `Fit_Radius`. The default is
   * off.
   */
  vtkSetMacro(ComputeDescriptors, bool);
  vtkGetMacro(ComputeDescriptors, bool);
  vtkBooleanMacro(ComputeDescriptors, bool);
  ///@}

  ///@{
  /**
   * How many evenly spread points get a pair of lines on port 1, along Fit's principal directions.
   * The default is 0.
   */
  vtkSetMacro(NumberOfDirectionLines, int);
  vtkGetMacro(NumberOfDirectionLines, int);
  ///@}

  ///@{
  /**
   * Traces Fit's ridges and valleys as polylines on port 2, with the cell arrays `Is_Ridge` and
   * `Strength` and the point array `Principal_Curvature`. The default is off.
   */
  vtkSetMacro(ComputeCrestLines, bool);
  vtkGetMacro(ComputeCrestLines, bool);
  vtkBooleanMacro(ComputeCrestLines, bool);
  ///@}

  /// The values of `Surface_Type`.
  enum SurfaceTypes
  {
    SURFACE_FLAT,
    SURFACE_DOME,
    SURFACE_RIDGE,
    SURFACE_SADDLE,
    SURFACE_VALLEY,
    SURFACE_CUP
  };

  /// The bits of `Curvature_Flags`.
  enum Flags
  {
    FLAG_BOUNDARY = 1,
    FLAG_NON_MANIFOLD = 2,
    FLAG_CREASE = 4,
    FLAG_NO_ESTIMATE = 8,
    FLAG_UNDERSAMPLED = 16
  };

  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

protected:
  vtkCudaCurvature();
  ~vtkCudaCurvature() override = default;

  int FillInputPortInformation(int port, vtkInformation* information) override;
  int FillOutputPortInformation(int port, vtkInformation* information) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaCurvature(const vtkCudaCurvature&) = delete;
  void operator=(const vtkCudaCurvature&) = delete;

  int Method = METHOD_FIT;
  int CurvatureType = CURVATURE_MEAN;
  bool InvertMeanCurvature = false;
  int Degree = 0;
  int NumberOfNeighbors = 0;
  double Radius = 0;
  double Tolerance = 0;
  bool AutoOrient = false;
  double FeatureAngle = 180;
  bool MergePoints = true;
  bool ComputeDescriptors = false;
  int NumberOfDirectionLines = 0;
  bool ComputeCrestLines = false;
};

#endif
