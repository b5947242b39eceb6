#include "Core/CpuExecutor.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"

#include <omp.h>

#include <cstring>

namespace cudafilters
{
namespace
{

/// Shares out a copy between the threads, and adds its time to `seconds`.
template <class Move>
void InPieces(std::size_t bytes, double& seconds, Move move)
{
  if (bytes == 0)
  {
    return;
  }
  const ScopedTimer timer(seconds);
#pragma omp parallel for schedule(dynamic) if (bytes > HugePageBytes)
  for (std::size_t offset = 0; offset < bytes; offset += HugePageBytes)
  {
    move(offset, Min(HugePageBytes, bytes - offset));
  }
}

} // namespace

std::string CpuExecutor::DeviceName() const
{
  const int threads = omp_get_max_threads();
  return Text("CPU, ", threads, threads == 1 ? " thread" : " threads");
}

std::size_t CpuExecutor::PartBytes() const
{
  return 128 * MiB; // so that values between passes stay near the cache
}

void CpuExecutor::Send(const Feed& feed)
{
  InPieces(feed.bytes, Costs().upload,
    [&](std::size_t offset, std::size_t bytes)
    { feed.produce(static_cast<std::byte*>(feed.to) + offset, offset, bytes); });
}

void CpuExecutor::Exchange(const Feed& feed, const std::vector<Copy>& copies, Fence /*after*/)
{
  Send(feed);
  for (const Copy& copy : copies)
  {
    InPieces(copy.from == copy.to ? 0 : copy.bytes, Costs().download,
      [&](std::size_t offset, std::size_t bytes)
      { copy.Deliver(static_cast<const std::byte*>(copy.from) + offset, offset, bytes); });
  }
}

Allocation CpuExecutor::AllocateBytes(std::size_t bytes)
{
  return AllocateHost(bytes);
}

void CpuExecutor::ZeroBytes(void* target, std::size_t bytes)
{
  const ScopedTimer timer = TimeKernel();
  std::memset(target, 0, bytes);
}

} // namespace cudafilters
