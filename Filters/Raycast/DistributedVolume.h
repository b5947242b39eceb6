// A volume that lies in several data sets, on one rank or on several.
#pragma once

#include "Common/DistributedImage.h"
#include "Common/Run.h"
#include "Resample/MeshInput.h"

#include <optional>
#include <string>

class vtkDataObject;

namespace cudafilters
{

/// Cubic interpolation reaches two voxels beyond the box that a rank draws, and a gradient one
/// more. So does the smoothing of labels.
inline constexpr int VolumeGhostLayers = 3;

/// The data sets of any data that have points, as one volume.
std::vector<MeshLeaf> VolumeLeavesOf(vtkDataObject* data);

/// The images among the leaves, if those of all ranks are images on one grid. Other leaves are
/// sampled as a mesh. Collective.
std::optional<DistributedImage> AsOneImage(const Ranks& ranks, const std::vector<MeshLeaf>& leaves);

/// The grid of a mesh's samples. Throws an Error if the mesh has no volume.
PointGrid SamplingGridOf(const MeshInput& mesh, Int3 resolution);

/// Gives any rank any extent of a volume, as one image. A mesh is sampled for that.
class DistributedVolume
{
public:
  /// The leaves and the cache must outlive this object. Some rank must have a leaf. Collective.
  DistributedVolume(Run& run, const std::vector<MeshLeaf>& leaves, Int3 resolution,
    std::vector<std::string> labelArrays, MeshCache& cache);

  const ImageGeometry& Geometry() const { return geometry_; }

  /// An extent, which may be empty, with the arrays that all leaves have. Collective.
  vtkSmartPointer<vtkImageData> Fetch(const ImageExtent& extent) const;

private:
  Run& run_;
  std::vector<std::string> labelArrays_;
  std::optional<DistributedImage> image_;
  std::optional<MeshInput> mesh_;
  ImageGeometry geometry_;
};

} // namespace cudafilters
