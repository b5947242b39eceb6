// Kernels that take a stretch of a row at a time, and so need few atomic operations to sum up.
#pragma once

#include "Core/ParallelFor.h"
#include "Turbopix/Lattice.h"

namespace cudafilters::turbopix
{

/// Pixels that follow each other along x.
struct Stretch
{
  Int3 at;     ///< of the first
  Index first; ///< its offset
  int length;

  CF_HOST_DEVICE Index End() const { return first + length; }
  CF_HOST_DEVICE Int3 At(Index pixel) const
  {
    return { at.x + static_cast<int>(pixel - first), at.y, at.z };
  }
};

/// The rows of a lattice, cut into stretches of at most a fixed length.
class Segments
{
public:
  static constexpr int Length = 16;

  explicit Segments(const Lattice& lattice)
    : width_(lattice.size.x)
    , grid_{ { DivideRoundingUp(lattice.size.x, Length), lattice.size.y, lattice.size.z }, {} }
  {
  }

  CF_HOST_DEVICE Index Size() const { return grid_.Pixels(); }

  CF_HOST_DEVICE Stretch operator[](Index segment) const
  {
    Int3 at = grid_.At(static_cast<int>(segment));
    at.x *= Length;
    return { at, Offset({ width_, grid_.size.y, grid_.size.z }, at), Min(Length, width_ - at.x) };
  }

private:
  int width_;
  Lattice grid_;
};

/// Calls `visit(id, stretch)` for runs of one id, which together cover the pixels with an id.
template <class Exec, class Visit>
void ForEachRun(
  Exec& executor, const char* name, const Lattice& lattice, Span<const int> ids, Visit visit)
{
  const Segments segments(lattice);
  ParallelFor(executor, name, segments.Size(),
    [=] CF_KERNEL(Index index)
    {
      const Stretch segment = segments[index];
      for (Index first = segment.first, end = first; first < segment.End(); first = end)
      {
        const int id = ids[first];
        while (end < segment.End() && ids[end] == id)
        {
          ++end;
        }
        if (id >= 0)
        {
          visit(id, Stretch{ segment.At(first), first, static_cast<int>(end - first) });
        }
      }
    });
}

} // namespace cudafilters::turbopix
