// Kernels in which a thread takes a run of pixels along a row, so that a sum over a region needs
// one atomic operation a run instead of one a pixel.
#pragma once

#include "Core/ParallelFor.h"
#include "Turbopix/Lattice.h"

namespace cudafilters::turbopix
{

/// Consecutive pixels along x.
struct PixelRun
{
  Int3 start;  ///< the first pixel's coordinates
  Index first; ///< the first pixel's index
  int length;

  CF_HOST_DEVICE Index End() const { return first + length; }
  CF_HOST_DEVICE Int3 CoordinatesOf(Index pixel) const
  {
    return { start.x + static_cast<int>(pixel - first), start.y, start.z };
  }
};

/// The rows of a lattice, cut into chunks. A thread takes one chunk.
class RowChunks
{
public:
  /// A small lattice gets short chunks, since it cannot fill a GPU with long ones.
  explicit RowChunks(const Lattice& lattice)
    : length_(lattice.Pixels() < 300'000 ? 4 : 16)
    , width_(lattice.size.x)
    , grid_{ { DivideRoundingUp(lattice.size.x, length_), lattice.size.y, lattice.size.z }, {} }
  {
  }

  CF_HOST_DEVICE Index Size() const { return grid_.Pixels(); }

  CF_HOST_DEVICE PixelRun operator[](Index chunk) const
  {
    Int3 at = grid_.CoordinatesOf(static_cast<int>(chunk));
    at.x *= length_;
    return { at, Offset({ width_, grid_.size.y, grid_.size.z }, at), Min(length_, width_ - at.x) };
  }

private:
  int length_;
  int width_;
  Lattice grid_;
};

/// Calls `visit(id, run)` in parallel for runs of pixels with the same id. The runs cover each
/// pixel that belongs to a region once.
template <class Exec, class Visit>
void ForEachRun(
  Exec& executor, const char* name, const Lattice& lattice, Span<const int> ids, Visit visit)
{
  const RowChunks chunks(lattice);
  ParallelFor(executor, name, chunks.Size(),
    [=] CF_KERNEL(Index index)
    {
      const PixelRun chunk = chunks[index];
      for (Index first = chunk.first, end = first; first < chunk.End(); first = end)
      {
        const int id = ids[first];
        while (end < chunk.End() && ids[end] == id)
        {
          ++end;
        }
        if (id >= 0)
        {
          visit(id, PixelRun{ chunk.CoordinatesOf(first), first, static_cast<int>(end - first) });
        }
      }
    });
}

} // namespace cudafilters::turbopix
