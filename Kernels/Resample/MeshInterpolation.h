// Gives each sample the values of the cell that has claimed it.
#pragma once

#include "Resample/ImagePart.h"
#include "Resample/Rasterize.h"

namespace cudafilters::resample
{

enum class MeshSampling
{
  Interpolate,
  Nearest, ///< the tuple of the corner with the greatest weight
  Vote,    ///< the tuple with the greatest sum of weights
  Cell     ///< the cell's own tuple
};

/// A packed array of the mesh and the array of its samples, which have the same type.
struct SampledArray
{
  const void* input;
  void* output;
  std::size_t type; ///< its index in Scalars
  int components;
  MeshSampling sampling;
  double fill;
};

/// Where a sample lies in its cell.
struct CellStencil
{
  int points[CellCorners];
  double weights[CellCorners];
  int heaviestPoint;
  int cellTuple;

  /// Returns points[corner] without indexing by a variable, which would take a GPU's stencil out of
  /// its registers.
  CF_HOST_DEVICE int PointAt(int corner) const
  {
    int point = 0;
    CF_UNROLL
    for (int k = 0; k < CellCorners; ++k)
    {
      point |= k == corner ? points[k] : 0;
    }
    return point;
  }
};

template <class T>
CF_HOST_DEVICE int WinningPoint(const T* input, int components, const CellStencil& stencil)
{
  const auto votesFor = [&](int point)
  {
    double sum = 0;
    CF_UNROLL
    for (int k = 0; k < CellCorners; ++k)
    {
      bool isEqual = true;
      for (int c = 0; c < components; ++c)
      {
        isEqual = isEqual &&
          input[Index{ stencil.points[k] } * components + c] ==
            input[Index{ point } * components + c];
      }
      sum += isEqual ? stencil.weights[k] : 0;
    }
    return sum;
  };
  int winner = stencil.heaviestPoint;
  double most = votesFor(winner);
  for (int k = 0; k < CellCorners && most < 0.5; ++k)
  {
    const int point = stencil.PointAt(k);
    const double votes = votesFor(point);
    winner = votes > most + FaceTolerance ? point : winner;
    most = Max(most, votes);
  }
  return winner;
}

/// Writes one sample of one array. `stencil` is ignored if no cell has claimed the sample.
template <class T>
CF_HOST_DEVICE void SampleArray(
  const SampledArray& array, Index sample, bool isClaimed, const CellStencil& stencil)
{
  const int components = array.components;
  const T* input = static_cast<const T*>(array.input);
  T* output = static_cast<T*>(array.output) + sample * components;
  if (!isClaimed)
  {
    for (int c = 0; c < components; ++c)
    {
      output[c] = RoundOrZero<T>(array.fill);
    }
    return;
  }
  Index tuple = array.sampling == MeshSampling::Cell ? stencil.cellTuple : stencil.heaviestPoint;
  tuple = array.sampling == MeshSampling::Vote ? WinningPoint(input, components, stencil) : tuple;
  for (int c = 0; c < components; ++c)
  {
    const T own = input[tuple * components + c];
    // Summing differences from the heaviest corner keeps a constant exact.
    double change = 0;
    if (array.sampling == MeshSampling::Interpolate)
    {
      CF_UNROLL
      for (int k = 0; k < CellCorners; ++k)
      {
        const T value = input[Index{ stencil.points[k] } * components + c];
        change += stencil.weights[k] == 0 || value == own
          ? 0
          : stencil.weights[k] * (static_cast<double>(value) - static_cast<double>(own));
      }
    }
    output[c] = change == 0 ? own : RoundTo<T>(static_cast<double>(own) + change);
  }
}

/// Finds the stencils of samples, and keeps the last cell for the next.
class StencilFinder
{
public:
  CF_HOST_DEVICE const CellStencil& Stencil() const { return stencil_; }

  CF_HOST_DEVICE void Find(
    const PackedMeshView& mesh, int cell, Double3 position, bool needsWeights)
  {
    if (cell != index_)
    {
      index_ = cell;
      const PackedBlock& block = mesh.BlockOf(cell);
      stencil_.cellTuple = mesh.TupleOf(block, cell);
      if (needsWeights)
      {
        const CellPoints points = mesh.PointsOf(block, cell);
        cell_ = LinearCell(points.shape, points.corners);
        CF_UNROLL
        for (int k = 0; k < CellCorners; ++k)
        {
          stencil_.points[k] = points.points[k];
        }
      }
    }
    if (needsWeights)
    {
      FindWeights(position);
    }
  }

private:
  CF_HOST_DEVICE void FindWeights(Double3 position)
  {
    // A smaller weight is rounding error, and must not pass on a corner's NaN.
    constexpr double leastWeight = 1e-12;
    cell_.FindWeights(cell_.Linearised(position), stencil_.weights);
    double heaviest = -HUGE_VAL;
    stencil_.heaviestPoint = stencil_.points[0];
    CF_UNROLL
    for (int k = 0; k < CellCorners; ++k)
    {
      double& weight = stencil_.weights[k];
      weight = std::abs(weight) < leastWeight ? 0 : weight;
      // Of corners that tie, the last wins, as the higher index does in an image.
      stencil_.heaviestPoint =
        weight > heaviest - FaceTolerance ? stencil_.points[k] : stencil_.heaviestPoint;
      heaviest = Max(heaviest, weight);
    }
  }

  int index_ = -1;
  LinearCell cell_;
  CellStencil stencil_{};
};

struct MeshInterpolation
{
  PackedMeshView mesh;
  Box part;
  Span<const std::uint64_t> claims;
  Span<const SampledArray> arrays;
  bool needsWeights; ///< false if all are cell arrays
};

/// Writes all arrays at one sample of the job's part. `finders` is a cache, indexed by a hash of
/// the cell.
template <int CacheSize>
CF_HOST_DEVICE void InterpolateSample(
  const MeshInterpolation& job, Int3 at, StencilFinder (&finders)[CacheSize])
{
  const Index sample = Offset(SizeOf(job.part), at);
  const std::uint64_t claim = job.claims[sample];
  const int cell = Claim::CellOf(claim);
  StencilFinder& finder = finders[MixBits(cell) % CacheSize];
  if (claim != 0)
  {
    finder.Find(
      job.mesh, cell, (CornerOf(job.part) + at.As<Index>()).As<double>(), job.needsWeights);
  }
  for (const SampledArray& array : job.arrays)
  {
    VisitType(array.type,
      [&](auto zero) { SampleArray<decltype(zero)>(array, sample, claim != 0, finder.Stencil()); });
  }
}

/// Writes some slices of the job's part, counted from its first.
template <class Exec>
void InterpolateSlices(Exec& executor, MeshInterpolation job, Interval slices)
{
  // A CPU thread takes a brick of samples, so that it sets each cell up about once. A GPU thread
  // takes one sample, which keeps its cell in registers and its loads and stores coalesced.
  constexpr bool isCpu = std::is_same_v<Exec, CpuExecutor>;
  constexpr int cacheSize = isCpu ? 512 : 1;
  const Int3 size = SizeOf({ job.part.x, job.part.y, slices });
  const int side = isCpu ? (size.z > 1 ? 16 : 64) : 1;
  const int depth = isCpu ? 64 : 1;
  const Int3 bricks{ DivideRoundingUp(size.x, side), DivideRoundingUp(size.y, side),
    DivideRoundingUp(size.z, depth) };
  // With this many registers the cell is not spilled, and two blocks fit on a multiprocessor.
  constexpr int maxRegisters = 128;
  ParallelFor<maxRegisters>(
    executor, "Interpolate in cells", bricks,
    [=] CF_KERNEL(Int3 brick)
    {
      StencilFinder finders[cacheSize];
      const Int3 first{ brick.x * side, brick.y * side, brick.z * depth };
      for (int z = 0; z < depth && z < size.z - first.z; ++z)
      {
        for (int y = 0; y < side && y < size.y - first.y; ++y)
        {
          for (int x = 0; x < side && x < size.x - first.x; ++x)
          {
            InterpolateSample(
              job, first + Int3{ x, y, z + static_cast<int>(slices.first) }, finders);
          }
        }
      }
    },
    BlockShape{ 32, 8, 1 });
}

template <class Exec>
void InterpolateMesh(Exec& executor, MeshInterpolation job)
{
  const auto sliceSamples = static_cast<double>(job.part.x.count * job.part.y.count);
  InBatches(executor, job.part.z.count,
    sliceSamples * (ReadsPerMeshSample + static_cast<double>(job.arrays.Size())),
    [&](Index first, Index count) {
      InterpolateSlices(executor, job, { first, count });
    });
}

template <class Exec>
void MarkClaimed(Exec& executor, Span<const std::uint64_t> claims, Span<std::int8_t> validMask)
{
  ParallelFor(executor, "Mark claimed samples", claims.Size(),
    [=] CF_KERNEL(Index i) { validMask[i] = claims[i] == 0 ? 0 : 1; });
}

#if CUDAFILTERS_WITH_CUDA
extern template void MarkClaimed(CudaExecutor&, Span<const std::uint64_t>, Span<std::int8_t>);
extern template void InterpolateMesh(CudaExecutor&, MeshInterpolation);
#endif

} // namespace cudafilters::resample
