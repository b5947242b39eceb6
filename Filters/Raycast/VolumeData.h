// One rank's data for a volume, and its arrays as the ray caster loads them.
#pragma once

#include "Common/InputStamp.h"
#include "DistributedVolume.h"

#include "Core/ScratchArray.h"
#include "Raycast/Source.h"

#include <deque>

namespace cudafilters
{

/// The place of an image that is one piece of a volume.
struct PieceExtents
{
  ImageExtent owned; ///< the points between which to draw
  ImageExtent whole;
};

struct VolumeInput
{
  std::vector<MeshLeaf> leaves;
  InputStamp stamp{};
  /// Finds the array to draw in a leaf, or throws an Error.
  std::function<ChosenArray(vtkDataSet*)> chooseArray;
  std::optional<PieceExtents> piece{};
};

/// A stamp that changes with one connection of an input port, and with any of its leaves.
InputStamp StampOfLeaves(
  vtkAlgorithm* consumer, int port, int connection, const std::vector<MeshLeaf>& leaves);

/// One component of an array of VolumeData::First, or raycast::Magnitude.
struct ChosenChannel
{
  ChosenArray source;
  int component;
};

/// A raycast::Source, and the memory that it views.
struct HeldSource
{
  raycast::Source source;
  std::deque<InputArray> arrays{};
  std::vector<std::uint8_t> hidden{};
  std::vector<OwnedArray> samples{}; ///< on the backend, so they must not outlive the executor
};

/// Presents an image, images on one grid, or any other data as arrays on one grid. A mesh is
/// sampled on the backend, where its samples stay.
class VolumeData
{
public:
  /// Renews what follows from the input, if that or the resolution has changed.
  void Update(const VolumeInput& input, Int3 meshResolution, const std::function<void()>& poll);

  /// A number that changes whenever Update renews anything.
  std::size_t Version() const { return version_; }

  /// The data set in which to choose arrays.
  vtkDataSet* First() const;

  bool IsMesh() const { return mesh_ != nullptr; }

  /// The grid of the arrays. For a piece, it is the piece's own.
  const ImageGeometry& Geometry() const { return geometry_; }

  /// Views or samples some channels. For an image, they must all be on points or all on cells.
  HeldSource SourceOf(
    Executor& executor, const std::vector<ChosenChannel>& channels, raycast::ValueRole role) const;

private:
  /// The cache comes first, since the input refers to it.
  struct Mesh
  {
    MeshCache cache;
    std::unique_ptr<MeshInput> input;
  };

  OwnedArray Sample(Executor& executor, const ChosenArray& source, bool isLabels) const;

  std::pair<InputStamp, std::array<int, 3>> key_{};
  bool hasKey_ = false;
  std::size_t version_ = 0;
  std::vector<vtkSmartPointer<vtkDataSet>> dataSets_; ///< the image, or the mesh's leaves
  std::unique_ptr<Mesh> mesh_;
  ImageGeometry geometry_;
};

} // namespace cudafilters
