#include "Core/MemoryLedger.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"
#include "Core/Portability.h"

namespace cudafilters
{

MemoryLedger::Charge MemoryLedger::Take(std::size_t bytes)
{
  if (bytes > Remaining())
  {
    throw OutOfMemory(Text("This needs at least ", DivideRoundingUp(used_ + bytes, MiB),
      " MiB of GPU memory, but CUDAFILTERS_MEMORY_LIMIT allows ", limit_ / MiB,
      ". Raise the limit, or set Backend to CPU."));
  }
  used_ += bytes;
  peak_ = Max(peak_, used_);
  return Charge(this, Refund{ bytes });
}

} // namespace cudafilters
