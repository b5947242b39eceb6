// Cuts the work on a picture into launches that are short enough to abort.
#pragma once

#include "Core/Batches.h"
#include "Raycast/Pass.h"

namespace cudafilters::raycast
{

/// Batches are sized as if no ray took more texture reads than this. A launch lasts as long as its
/// longest ray, so smaller batches would not end sooner.
inline constexpr double MaxBatchedRayReads = 1e6;

/// The part of a range of progress that the steps from `first` to `end` take, out of `steps`.
inline Range PartOf(Range progress, double first, double end, double steps)
{
  return { progress.low + progress.Width() * first / steps,
    progress.low + progress.Width() * end / steps };
}

/// Covers the pixels with calls `work(batch)`, and reports the progress over its range. A call gets
/// whole rows of tiles, unless one row is too much work.
template <class Work>
void InBatchesOfTiles(
  Executor& executor, PixelRectangle pixels, double readsPerRay, Range progress, Work work)
{
  const Int3 all = pixels.size;
  const double tileReads = TileSide * TileSide * Min(readsPerRay, MaxBatchedRayReads);
  const int tilesAcross = DivideRoundingUp(all.x, TileSide);
  InBatches(executor, DivideRoundingUp(all.y, TileSide), tileReads * tilesAcross,
    [&](Index row, Index rows)
    {
      InBatches(executor, tilesAcross, tileReads * static_cast<double>(rows),
        [&](Index column, Index columns)
        {
          const Int3 corner = TileSide * Vector3<Index>{ column, row, 0 }.As<int>();
          const Int3 size = TileSide * Vector3<Index>{ columns, rows, 0 }.As<int>();
          executor.Progress().Report(progress.low + progress.Width() * corner.y / all.y);
          work({ pixels.corner + corner,
            { Min(size.x, all.x - corner.x), Min(size.y, all.y - corner.y), 1 } });
        });
    });
}

} // namespace cudafilters::raycast
