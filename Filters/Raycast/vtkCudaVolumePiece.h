/**
 * @class vtkCudaVolumePiece
 * @brief This rank's box of a volume, as vtkCudaVolumeMapper needs it to draw without seams.
 *
 * The volume may be spread over MPI ranks in any way, and may consist of blocks or partitions. All
 * but images on one grid are sampled. Each rank gets one box of it, with the layers around that
 * gradients read.
 */

#ifndef vtkCudaVolumePiece_h
#define vtkCudaVolumePiece_h

#include "vtkCudaController.h"    // for vtkCudaControllerMacro
#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkObject.h>
#include <vtkSmartPointer.h> // for the member

#include <memory> // for the member
#include <string> // for the member
#include <vector> // for the member

class vtkCudaVolumeMapper;
class vtkDataObject;
class vtkImageData;

class VTKCUDAFILTERS_EXPORT vtkCudaVolumePiece : public vtkObject
{
public:
  static vtkCudaVolumePiece* New();
  vtkTypeMacro(vtkCudaVolumePiece, vtkObject);

  vtkCudaControllerMacro();

  ///@{
  /**
   * Whether rank 0 gets the whole volume, and the others nothing. Turn it on for what does not
   * composite from boxes, such as an intensity projection. The default is off.
   */
  vtkSetMacro(Gathers, bool);
  vtkGetMacro(Gathers, bool);
  ///@}

  ///@{
  /// The arrays of a mesh that hold labels, and must not be interpolated.
  void AddLabelArray(const char* name);
  void ClearLabelArrays();
  ///@}

  /**
   * Takes this rank's share of the volume, which may be empty, and the piece that the pipeline
   * asked it for. All ranks must call it. A mesh is sampled with the mapper's MeshResolution and
   * Backend, or without one by their defaults. For data that holds no volume, one rank gives an
   * error and all get an empty image.
   */
  void Build(vtkDataObject* share, int piece, int pieces, vtkCudaVolumeMapper* mapper = nullptr);

  /// This rank's box with its ghost layers. It has the arrays that all parts of the volume have.
  vtkImageData* GetImage();

  ///@{
  /// The values for vtkCudaVolumeMapper's properties of the same names.
  vtkGetVector6Macro(OwnedExtent, int);
  vtkGetVector6Macro(WholeExtent, int);
  ///@}

protected:
  vtkCudaVolumePiece();
  ~vtkCudaVolumePiece() override;

private:
  vtkCudaVolumePiece(const vtkCudaVolumePiece&) = delete;
  void operator=(const vtkCudaVolumePiece&) = delete;

  vtkSmartPointer<vtkImageData> Image;
  int OwnedExtent[6] = { 0, -1, 0, -1, 0, -1 };
  int WholeExtent[6] = { 0, -1, 0, -1, 0, -1 };
  bool Gathers = false;
  std::vector<std::string> LabelArrays;

  class vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
