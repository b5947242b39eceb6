#include "vtkCudaVolumePiece.h"

#include "ResidentVolume.h"
#include "vtkCudaVolumeMapper.h"

#include "Core/Error.h"

#include <vtkImageData.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkCudaVolumePiece);

using namespace cudafilters;

class vtkCudaVolumePiece::vtkInternals
{
public:
  MeshCache Mesh;
  vtkNew<vtkCudaRunReport> Report;
};

vtkCudaVolumePiece::vtkCudaVolumePiece()
  : Image(vtkSmartPointer<vtkImageData>::New())
  , Internals(std::make_unique<vtkInternals>())
{
}

vtkCudaVolumePiece::~vtkCudaVolumePiece() = default;

void vtkCudaVolumePiece::AddLabelArray(const char* name)
{
  this->LabelArrays.emplace_back(name ? name : "");
}

void vtkCudaVolumePiece::ClearLabelArrays()
{
  this->LabelArrays.clear();
}

void vtkCudaVolumePiece::Build(
  vtkDataObject* share, int piece, int pieces, vtkCudaVolumeMapper* mapper)
{
  const Ranks ranks(this->GetController(), PieceRequest(piece, pieces));
  this->Image = vtkSmartPointer<vtkImageData>::New();
  std::copy(EmptyExtent.begin(), EmptyExtent.end(), this->OwnedExtent);
  std::copy(EmptyExtent.begin(), EmptyExtent.end(), this->WholeExtent);
  this->Modified();
  try
  {
    const std::vector<MeshLeaf> leaves = VolumeLeavesOf(share);
    if (!ranks.Any(!leaves.empty()))
    {
      return;
    }
    Run run(this, this->Internals->Report, static_cast<Backend>(mapper ? mapper->GetBackend() : 0),
      ranks);
    const raycast::RaySettings settings =
      mapper ? StyleOf(mapper, nullptr).settings : raycast::RaySettings();
    const DistributedVolume volume(
      run, leaves, settings.meshResolution, this->LabelArrays, this->Internals->Mesh);
    const ImageExtent& whole = volume.Geometry().extent;
    const auto extentWith = [&](int ghostLayers)
    {
      const ImageExtent gathered = ranks.Rank() == 0 ? whole : EmptyExtent;
      return this->Gathers ? gathered
                           : PieceExtent(whole, ranks.Rank(), ranks.Count(), ghostLayers);
    };
    const ImageExtent owned = extentWith(0);
    const vtkSmartPointer<vtkImageData> image = volume.Fetch(extentWith(VolumeGhostLayers));
    ranks.ThrowIfAnyFailed();
    this->Image = image;
    std::copy(owned.begin(), owned.end(), this->OwnedExtent);
    std::copy(whole.begin(), whole.end(), this->WholeExtent);
  }
  catch (const PeerFailed&)
  {
    return;
  }
  catch (const std::exception&)
  {
    if (ranks.Fail().isFirst)
    {
      vtkErrorMacro(<< CurrentExceptionMessage());
    }
  }
}

vtkImageData* vtkCudaVolumePiece::GetImage()
{
  return this->Image;
}
