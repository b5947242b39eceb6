#include "Core/HostMemory.h"

#include "Core/Error.h"
#include "Core/Portability.h"
#include "Core/SystemMemory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iomanip>
#include <utility>
#include <vector>

namespace cudafilters
{
namespace
{

/// Smaller requests are not worth the time that it takes to ask the system.
constexpr double SmallestCheckedBytes = 256.0 * MiB;

/// What lies just before each block.
struct Header
{
  void* raw; ///< what malloc gave
  std::size_t bytes;
};

Header& HeaderOf(void* block)
{
  return static_cast<Header*>(block)[-1];
}

} // namespace

struct HostRecycler::Spares
{
  bool collecting = false;
  std::vector<void*> blocks;

  double Bytes() const
  {
    double bytes = 0;
    for (void* block : blocks)
    {
      bytes += static_cast<double>(HeaderOf(block).bytes);
    }
    return bytes;
  }

  /// Null if there is none of this size.
  void* Take(std::size_t bytes)
  {
    const auto match = std::find_if(
      blocks.begin(), blocks.end(), [&](void* block) { return HeaderOf(block).bytes == bytes; });
    if (match == blocks.end())
    {
      return nullptr;
    }
    void* block = *match;
    blocks.erase(match);
    return block;
  }

  void Free()
  {
    for (void* block : std::exchange(blocks, {}))
    {
      std::free(HeaderOf(block).raw);
    }
  }
};

namespace
{

/// Null outside a HostRecycler's life.
thread_local HostRecycler::Spares* spares = nullptr;

} // namespace

void RequireHostMemory(double bytes)
{
  if (bytes < SmallestCheckedBytes)
  {
    return;
  }
  const double available = AvailableHostBytes() + (spares ? spares->Bytes() : 0);
  if (bytes > available)
  {
    throw OutOfMemory(Text(std::fixed, std::setprecision(0), "This needs ", std::ceil(bytes / MiB),
      " MiB of host memory, but ", std::floor(available / MiB),
      " MiB are available. Use a smaller input or output."));
  }
}

HostBlock AllocateHost(std::size_t bytes)
{
  const bool huge = bytes >= HugePageBytes;
  if (huge && spares)
  {
    if (void* block = spares->Take(bytes))
    {
      return HostBlock(block);
    }
    spares->Free();
  }
  RequireHostMemory(static_cast<double>(bytes));
  const std::size_t alignment = huge ? HugePageBytes : alignof(std::max_align_t);
  const std::size_t padded = DivideRoundingUp(bytes, alignment) * alignment;
  // Aligned by hand: glibc's aligned_alloc cannot reuse its own holes, so the heap would grow with
  // every run.
  static_assert(sizeof(Header) <= alignof(std::max_align_t), "the header must fit in the gap");
  auto* raw = static_cast<std::byte*>(std::malloc(padded + alignment));
  if (!raw)
  {
    throw OutOfMemory(Text(
      "The system refused ", padded / MiB, " MiB of host memory. Use a smaller input or output."));
  }
  std::byte* block = raw + (alignment - reinterpret_cast<std::uintptr_t>(raw) % alignment);
  HeaderOf(block) = { raw, bytes };
  if (huge)
  {
    // Only advice: where the system declines it, ordinary pages work too.
    madvise(block, padded, MADV_HUGEPAGE);
  }
  return HostBlock(block);
}

void FreeHost(void* memory)
{
  if (!memory)
  {
    return;
  }
  if (spares && spares->collecting && HeaderOf(memory).bytes >= HugePageBytes)
  {
    spares->blocks.push_back(memory);
  }
  else
  {
    std::free(HeaderOf(memory).raw);
  }
}

HostRecycler::HostRecycler(const std::function<void()>& release)
  : spares_(std::make_unique<Spares>())
  , outer_(std::exchange(spares, spares_.get()))
{
  spares->collecting = true;
  release();
  spares->collecting = false;
}

HostRecycler::~HostRecycler()
{
  spares_->Free();
  spares = outer_;
}

} // namespace cudafilters
