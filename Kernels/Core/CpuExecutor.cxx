#include "Core/CpuExecutor.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"

#include <omp.h>

#include <cstring>

namespace cudafilters
{

std::string CpuExecutor::DeviceName() const
{
  const int threads = omp_get_max_threads();
  return Text("CPU, ", threads, threads == 1 ? " thread" : " threads");
}

void CpuExecutor::Download(const std::vector<Copy>& copies, Fence /*after*/)
{
  for (const Copy& copy : copies)
  {
    if (copy.from != copy.to && copy.bytes > 0)
    {
      const ScopedTimer timer(Costs().download);
      std::memcpy(copy.to, copy.from, copy.bytes);
    }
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

void CpuExecutor::UploadBytes(void* target, std::size_t bytes, const Producer& produce)
{
  const ScopedTimer timer(Costs().upload);
#pragma omp parallel for schedule(dynamic) if (bytes > HugePageBytes)
  for (std::size_t offset = 0; offset < bytes; offset += HugePageBytes)
  {
    produce(static_cast<std::byte*>(target) + offset, offset, Min(HugePageBytes, bytes - offset));
  }
}

} // namespace cudafilters
