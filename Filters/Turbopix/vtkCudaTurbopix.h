/**
 * @class vtkCudaTurbopix
 * @brief Superpixels of an image and supervoxels of a volume, on the GPU.
 *
 * Cuts an image into compact regions that follow its edges. Port 0 is the input with these arrays
 * added, as point data or cell data like the array that was segmented:
 *
 * - `Superpixel_Id`: from StartLabel on, without gaps. Each id is one face-connected piece.
 * - `Superpixel_Boundary`: 1 where a face neighbour has another id.
 * - `Superpixel_Size`: the number of pixels in the superpixel.
 * - `Superpixel_Mean`: the superpixel's mean, with the input's type and components. It becomes
 *   the active scalars.
 *
 * Masked, blanked and NaN pixels have the id StartLabel - 1, a boundary flag and a size of 0, and
 * their own value as the mean. Port 1 holds the outlines, port 2 a table of the superpixels, and
 * port 3 a table of the pairs that share a face.
 *
 * NumberOfRegions or MarkerArrayName merges the superpixels into larger regions. Port 0 then also
 * has `Region_Id`, and the other ports describe the regions.
 *
 * Composite input gives composite outputs, with ids that are unique across its blocks. The
 * partitions of a block and the pieces on MPI ranks are one image, whose first piece gets the
 * tables' rows.
 *
 * The filter segments the array that SetInputArrayToProcess names; else the active point scalars,
 * the active cell scalars, or the only array. Eight-bit RGB and RGBA are compared in CIELAB. Other
 * data is scaled by a robust range, so its type, offset and scale do not matter.
 *
 * @sa vtkCudaBackend.h, vtkCudaController.h
 */

#ifndef vtkCudaTurbopix_h
#define vtkCudaTurbopix_h

#include "vtkCudaBackend.h"       // for vtkCudaBackendMacro
#include "vtkCudaController.h"    // for vtkCudaControllerMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkImageAlgorithm.h>

#include <memory> // for the member
#include <string> // for the member
#include <vector> // for the member

class vtkPolyData;
class vtkTable;

class VTKCUDAFILTERS_EXPORT vtkCudaTurbopix : public vtkImageAlgorithm
{
public:
  static vtkCudaTurbopix* New();
  vtkTypeMacro(vtkCudaTurbopix, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkCudaBackendMacro();
  vtkCudaControllerMacro();

  enum Methods
  {
    METHOD_REFINED,
    METHOD_LEVEL_SET
  };

  ///@{
  /**
   * Refined, the default, grows each region by its own mean colour and then refines the borders.
   * LevelSet grows fronts that slow down at edges (TurboPixels), and takes only 2D images.
   */
  vtkSetClampMacro(Method, int, METHOD_REFINED, METHOD_LEVEL_SET);
  vtkGetMacro(Method, int);
  void SetMethodToRefined() { this->SetMethod(METHOD_REFINED); }
  void SetMethodToLevelSet() { this->SetMethod(METHOD_LEVEL_SET); }
  ///@}

  ///@{
  /// The approximate number of superpixels in each image, at most one a pixel. The default is 500.
  vtkSetMacro(NumberOfSuperpixels, int);
  vtkGetMacro(NumberOfSuperpixels, int);
  ///@}

  ///@{
  /**
   * How many regions to merge each image's superpixels into, by Ward's criterion; 0, the default,
   * merges none. Regions are connected, and nested as the number falls. Changing only this number
   * does not segment again.
   */
  void SetNumberOfRegions(int regions);
  vtkGetMacro(NumberOfRegions, int);
  ///@}

  ///@{
  /**
   * The name of an array with labels from 1 on at a few pixels, and 0 at the others. Superpixels
   * are merged so that no two labels join, and `Region_Id` is each region's label. The array must
   * be point data or cell data as the segmented one is. The default is none.
   */
  void SetMarkerArrayName(const char* name);
  const char* GetMarkerArrayName();
  ///@}

  ///@{
  /// A larger compactness gives rounder superpixels. Refined divides differences in colour by it,
  /// and LevelSet multiplies Alpha by it. The default is 1.
  vtkSetMacro(Compactness, double);
  vtkGetMacro(Compactness, double);
  ///@}

  ///@{
  /**
   * The sigma, in pixels, of the Gaussian that smooths the image first. A negative one, like the
   * default of -1, is chosen from the image's noise.
   */
  vtkSetMacro(Smoothing, double);
  vtkGetMacro(Smoothing, double);
  ///@}

  ///@{
  /// The name of an array that is 0 at the pixels to mask. It must be point data or cell data as
  /// the segmented array is. The default is none.
  void SetMaskArrayName(const char* name);
  const char* GetMaskArrayName();
  ///@}

  ///@{
  /// Pixels with no component above this threshold are masked. The default, VTK_DOUBLE_MIN, masks
  /// none.
  vtkSetMacro(BackgroundThreshold, double);
  vtkGetMacro(BackgroundThreshold, double);
  ///@}

  enum LabConversions
  {
    LAB_AUTO,
    LAB_ALWAYS,
    LAB_NEVER
  };

  ///@{
  /**
   * Whether the array is taken for sRGB, and compared in CIELAB. Auto, the default, does so for
   * 8-bit RGB and RGBA whose channels are neither equalised nor weighted. Always takes any type, in
   * which white is 1, 255 or 65535.
   */
  vtkSetClampMacro(ConvertToLab, int, LAB_AUTO, LAB_NEVER);
  vtkGetMacro(ConvertToLab, int);
  void SetConvertToLabToAuto() { this->SetConvertToLab(LAB_AUTO); }
  void SetConvertToLabToAlways() { this->SetConvertToLab(LAB_ALWAYS); }
  void SetConvertToLabToNever() { this->SetConvertToLab(LAB_NEVER); }
  ///@}

  ///@{
  /// Whether each component is scaled by its own range, so that a dim one counts as much as a
  /// bright one. The default is off: all share the scale of the widest.
  vtkSetMacro(EqualizeChannels, bool);
  vtkGetMacro(EqualizeChannels, bool);
  vtkBooleanMacro(EqualizeChannels, bool);
  ///@}

  ///@{
  /// A weight for each component, or in CIELAB for L, a and b. Only the ratios count. By default
  /// there are none, and all weigh alike.
  void SetChannelWeights(const std::vector<double>& weights);
  std::vector<double> GetChannelWeights() { return this->ChannelWeights; }
  void AddChannelWeight(double weight);
  void ClearChannelWeights() { this->SetChannelWeights({}); }
  ///@}

  ///@{
  /// The first id: 0, the default, or 1, which leaves 0 to the masked pixels.
  vtkSetMacro(StartLabel, int);
  vtkGetMacro(StartLabel, int);
  ///@}

  enum IdTypes
  {
    ID_TYPE_INT32,
    ID_TYPE_UINT16
  };

  ///@{
  /// The type of `Superpixel_Id`. PNG and TIFF writers need UInt16, in which 65535 marks a masked
  /// pixel. The default is Int32.
  vtkSetClampMacro(IdType, int, ID_TYPE_INT32, ID_TYPE_UINT16);
  vtkGetMacro(IdType, int);
  void SetIdTypeToInt32() { this->SetIdType(ID_TYPE_INT32); }
  void SetIdTypeToUInt16() { this->SetIdType(ID_TYPE_UINT16); }
  ///@}

  ///@{
  /**
   * Whether point data becomes cell data, with a cell around each point, so that Threshold and
   * Slice keep the ids exact. The input's cell arrays are then dropped. The default is off.
   */
  vtkSetMacro(IdsAsCellData, bool);
  vtkGetMacro(IdsAsCellData, bool);
  vtkBooleanMacro(IdsAsCellData, bool);
  ///@}

  ///@{
  /// Whether port 1 gets each border once: as lines in 2D, as faces in 3D, with the ids on its two
  /// sides as `First_Id` and `Second_Id`. The default is on.
  vtkSetMacro(ComputeOutlines, bool);
  vtkGetMacro(ComputeOutlines, bool);
  vtkBooleanMacro(ComputeOutlines, bool);
  ///@}

  ///@{
  /**
   * Whether port 2 gets a row for each superpixel, with the columns `Superpixel_Id`, `_Size`,
   * `_PhysicalSize`, `_Centroid`, `_Mean`, `_StandardDeviation`, `_Minimum`, `_Maximum` and
   * `_Bounds`. Those of merged regions start with `Region`. Each other numeric array gets the four
   * statistics too, under its own name. The default is on.
   */
  vtkSetMacro(ComputeTable, bool);
  vtkGetMacro(ComputeTable, bool);
  vtkBooleanMacro(ComputeTable, bool);
  ///@}

  ///@{
  /**
   * Whether port 3 gets a row for each pair that shares a face, in order: `First_Id` < `Second_Id`,
   * `Border_Size` in faces, and `Border_Contrast`, on a scale on which black and white are 100
   * apart. The default is on.
   */
  vtkSetMacro(ComputeAdjacency, bool);
  vtkGetMacro(ComputeAdjacency, bool);
  vtkBooleanMacro(ComputeAdjacency, bool);
  ///@}

  ///@{
  /**
   * Whether to add `Superpixel_Color`, or `Region_Color` for merged regions: a small number from 1
   * on that differs between neighbours. The default is off.
   */
  vtkSetMacro(ComputeColors, bool);
  vtkGetMacro(ComputeColors, bool);
  vtkBooleanMacro(ComputeColors, bool);
  ///@}

  ///@{
  /// LevelSet: how much a front's curvature slows it. The default is 0.3.
  vtkSetMacro(Alpha, double);
  vtkGetMacro(Alpha, double);
  ///@}

  ///@{
  /// LevelSet: how much an edge holds back a front that is passing it. The default is 1.
  vtkSetMacro(Beta, double);
  vtkGetMacro(Beta, double);
  ///@}

  ///@{
  /**
   * LevelSet: the most steps that the fronts take, of half a pixel at most. Pixels that they have
   * not reached by then join a neighbour. The default is 500.
   */
  vtkSetMacro(MaximumIterations, int);
  vtkGetMacro(MaximumIterations, int);
  ///@}

  /// How many superpixels the last run made, over all blocks and ranks.
  vtkGetMacro(NumberOfOutputSuperpixels, int);

  /// How many regions the last run merged them into, over all blocks; 0 if it merged none.
  vtkGetMacro(NumberOfOutputRegions, int);

  ///@{
  /// The outputs of ports 1, 2 and 3; null for composite input.
  vtkPolyData* GetOutlines();
  vtkTable* GetTable();
  vtkTable* GetAdjacency();
  ///@}

  /// Also makes the next run segment again.
  void Modified() override;

  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

protected:
  vtkCudaTurbopix();
  ~vtkCudaTurbopix() override;

  int FillInputPortInformation(int port, vtkInformation* information) override;
  int FillOutputPortInformation(int port, vtkInformation* information) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkCudaTurbopix(const vtkCudaTurbopix&) = delete;
  void operator=(const vtkCudaTurbopix&) = delete;

  void SetArrayName(std::string& member, const char* name);

  int Method = METHOD_REFINED;
  int NumberOfSuperpixels = 500;
  int NumberOfRegions = 0;
  std::string MarkerArrayName;
  double Compactness = 1;
  double Smoothing = -1;
  std::string MaskArrayName;
  double BackgroundThreshold = VTK_DOUBLE_MIN;
  int ConvertToLab = LAB_AUTO;
  bool EqualizeChannels = false;
  std::vector<double> ChannelWeights;
  int StartLabel = 0;
  int IdType = ID_TYPE_INT32;
  bool IdsAsCellData = false;
  bool ComputeOutlines = true;
  bool ComputeTable = true;
  bool ComputeAdjacency = true;
  bool ComputeColors = false;
  double Alpha = 0.3;
  double Beta = 1;
  int MaximumIterations = 500;
  int NumberOfOutputSuperpixels = 0;
  int NumberOfOutputRegions = 0;

  struct Cache;
  std::unique_ptr<Cache> Kept;
};

#endif
