#pragma once

#include "Core/Executor.h"

namespace cudafilters
{

/// Calls `work(first, count)` for consecutive parts of [0, total), of at most `most` each, and
/// waits between them. So long work can be aborted, and no launch trips the watchdog of a GPU that
/// drives a display.
template <class Work>
void InBatches(Executor& executor, Index total, Index most, Work work)
{
  for (Index first = 0; first < total; first += most)
  {
    if (first > 0)
    {
      executor.WaitForKernels();
      executor.Poll();
    }
    work(first, Min(most, total - first));
  }
}

} // namespace cudafilters
