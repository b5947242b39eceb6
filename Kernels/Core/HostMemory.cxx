#include "Core/HostMemory.h"

#include "Core/Error.h"
#include "Core/Portability.h"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <limits>
#include <string>

namespace cudafilters
{
namespace
{

/// Smaller requests are not worth the time that it takes to ask the system.
constexpr double SmallestCheckedBytes = 256.0 * MiB;

/// Free and reclaimable memory plus free swap; infinity where the system does not say.
double AvailableBytes()
{
  std::ifstream table("/proc/meminfo");
  double total = 0;
  std::string name;
  double kibibytes = 0;
  while (table >> name >> kibibytes)
  {
    if (name == "MemAvailable:" || name == "SwapFree:")
    {
      total += kibibytes * KiB;
    }
    table.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return total > 0 ? total : std::numeric_limits<double>::infinity();
}

/// The tightest limit of the control groups, as Slurm and Docker set them, that hold this process.
double ControlGroupLimit()
{
  const std::string unified = "0::";
  std::ifstream groups("/proc/self/cgroup");
  std::string line;
  while (std::getline(groups, line) && line.rfind(unified, 0) != 0)
  {
  }
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t end = line.size(); end != std::string::npos && end >= unified.size();
       end = line.rfind('/', end - 1))
  {
    double limit = 0;
    if (std::ifstream(
          "/sys/fs/cgroup" + line.substr(unified.size(), end - unified.size()) + "/memory.max") >>
      limit)
    {
      least = std::min(least, limit);
    }
  }
  return least;
}

} // namespace

void RequireHostMemory(double bytes)
{
  if (bytes < SmallestCheckedBytes)
  {
    return;
  }
  const double available = std::min(AvailableBytes(), ControlGroupLimit());
  if (bytes > available)
  {
    throw OutOfMemory(Text(std::fixed, std::setprecision(0), "This needs ", std::ceil(bytes / MiB),
      " MiB of host memory, but ", std::floor(available / MiB),
      " MiB are available. Use a smaller input or output."));
  }
}

HostBlock AllocateHost(std::size_t bytes)
{
  RequireHostMemory(static_cast<double>(bytes));
  const bool huge = bytes >= HugePageBytes;
  const std::size_t alignment = huge ? HugePageBytes : alignof(std::max_align_t);
  const std::size_t padded = DivideRoundingUp(bytes, alignment) * alignment;
  // Aligned by hand: glibc's aligned_alloc cannot reuse its own holes, so the heap would grow with
  // every run. What malloc gave is noted just before the block.
  auto* raw = static_cast<std::byte*>(std::malloc(padded + alignment));
  if (!raw)
  {
    throw OutOfMemory(Text(
      "The system refused ", padded / MiB, " MiB of host memory. Use a smaller input or output."));
  }
  std::byte* block = raw + (alignment - reinterpret_cast<std::uintptr_t>(raw) % alignment);
  reinterpret_cast<void**>(block)[-1] = raw;
  if (huge)
  {
    // Only advice: where the system declines it, ordinary pages work too.
    madvise(block, padded, MADV_HUGEPAGE);
  }
  return HostBlock(block);
}

void FreeHost(void* memory)
{
  if (memory)
  {
    std::free(static_cast<void**>(memory)[-1]);
  }
}

} // namespace cudafilters
