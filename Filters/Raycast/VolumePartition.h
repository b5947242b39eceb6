// Divides the volumes of one picture among the ranks.
#pragma once

#include "ResidentVolume.h"

namespace cudafilters
{

/// One of the filter's volumes, as the pipeline gives it to this rank.
struct PipelineVolume
{
  VolumeInput input;
  VolumeStyle style;
};

/// Space is cut into regions by the boxes of the first volume's pieces, and each rank gets what
/// lies in its region of every volume. The parts are kept until an input changes, so that a new
/// camera moves no data. Volumes that all lie on one rank stay there.
class VolumePartition
{
public:
  /// A rank that casts rays, and its box in the first volume's voxels.
  struct Caster
  {
    int rank;
    raycast::Box box;
  };

  /// Some rank must have a leaf of each volume. Collective.
  void Update(Run& run, const std::vector<PipelineVolume>& volumes);

  const std::vector<Caster>& Casters() const { return casters_; }

  /// This rank's part of one of the volumes that Update has taken.
  VolumeInput PartOf(std::size_t index, const VolumeInput& input) const;

  /// The planes that clip a part to this rank's region.
  std::vector<raycast::Plane> SeamsOf(std::size_t index) const;

  /// The grid of each whole volume. There are none if one rank casts alone.
  const std::vector<PointGrid>& Grids() const { return grids_; }

private:
  struct Part
  {
    vtkSmartPointer<vtkImageData> image;
    PieceExtents extents;
  };

  using Key = std::vector<std::tuple<InputStamp, const void*, vtkMTimeType, std::string>>;

  static Key KeyOf(const std::vector<PipelineVolume>& volumes);
  void Divide(Run& run, const std::vector<PipelineVolume>& volumes);

  std::optional<Key> key_;
  std::vector<Caster> casters_;
  std::vector<Part> parts_;
  std::vector<PointGrid> grids_;
  std::vector<raycast::Plane> seams_;
  std::deque<MeshCache> meshes_;
};

} // namespace cudafilters
