#include "Core/MemoryLedger.h"

#include "Core/HostMemory.h"

#include <cmath>

namespace cudafilters
{

OutOfGpuMemory::OutOfGpuMemory(const char* how, double neededBytes, Room room)
  : GpuError(Text("This needs ", how, ' ', std::llround(std::ceil(neededBytes / MiB)),
               " MiB of GPU memory, but ",
               room.isLimit ? "CUDAFILTERS_MEMORY_LIMIT allows " : "the GPU has room for ",
               room.bytes / MiB, '.'),
      Text(room.isLimit ? "Raise the limit" : "Free some", ", or set Backend to CPU."))
  , needed_(neededBytes)
  , room_(room)
{
}

MemoryLedger::Charge MemoryLedger::Take(std::size_t bytes)
{
  if (gate_)
  {
    gate_(bytes);
  }
  if (bytes > Remaining())
  {
    throw OutOfGpuMemory("at least", static_cast<double>(used_ + bytes), { limit_, true });
  }
  used_ += bytes;
  peak_ = Max(peak_, used_);
  return Charge(this, Refund{ bytes });
}

} // namespace cudafilters
