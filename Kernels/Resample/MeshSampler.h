// Samples the arrays of a mesh on a grid.
#pragma once

#include "Resample/MeshSurvey.h"
#include "Resample/PackedMesh.h"
#include "Resample/Roles.h"

#include <optional>

namespace cudafilters::resample
{

/// One array of a mesh, and its samples.
struct MeshArray
{
  std::vector<ArrayView> blocks; ///< its values in each block of the mesh
  bool onCells = false;
  Role role = Role::Values;
  WritableArrayView output; ///< of the values' type, or float or double
};

/// The samples to take: a box of a grid, and the way into the mesh's world.
struct MeshTarget
{
  MeshFrame frame;           ///< the grid's index space
  Matrix3<double> transform; ///< as in ArrayJob
  Box part;

  /// `matrix` takes the grid's world to the mesh's. Throws an Error if it has no inverse.
  MeshTarget(const MeshSurvey& survey, const PointGrid& grid, const std::optional<Matrix4>& matrix);

  /// The samples of the whole grid that can lie in a box of the mesh's world.
  Box SamplesNear(const OrientedBox& box) const;
};

/// Keeps a mesh on the backend, with the cell that holds each sample, from one run to the next.
/// Make a new sampler whenever the mesh changes.
class MeshSampler
{
public:
  /// Fills each array's output, and `validMask` with 1 where a cell holds the sample and 0
  /// elsewhere. The mesh is uploaded and searched only if the last call had another target or
  /// device. `priorities` may be empty, or else receives for each sample a number by which ranks
  /// agree on whose cell wins: the greatest, where 0 is none. `useMask` is called as soon as the
  /// mask is complete, and runs while a GPU interpolates.
  void Sample(Executor& executor, const Settings& settings, const Mesh& mesh,
    const MeshTarget& target, const std::vector<MeshArray>& arrays,
    const WritableArrayView& validMask, Span<std::uint64_t> priorities,
    const std::function<void()>& useMask);

private:
  std::vector<double> key_; ///< the device and the target that the other members are for
  PackedMesh mesh_;
  Buffer<std::uint64_t> claims_;
};

/// Fills the ghost flags of an image of `size` points as Resample To Image does: a point is hidden
/// if it is not valid, and a cell if one of its points is. Returns whether any point is valid.
bool HideInvalid(Int3 size, Span<const std::int8_t> validMask, Span<std::uint8_t> pointGhosts,
  Span<std::uint8_t> cellGhosts);

} // namespace cudafilters::resample
