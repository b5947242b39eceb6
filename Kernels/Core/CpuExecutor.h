#pragma once

#include "Core/Executor.h"
#include "Core/Timing.h"

namespace cudafilters
{

/// Runs kernels on OpenMP's threads. Each is complete when its launch returns.
class CpuExecutor final : public Executor
{
public:
  explicit CpuExecutor(std::size_t memoryLimit = MemoryLedger::Unlimited)
    : Executor(memoryLimit)
  {
  }

  Backend GetBackend() const override { return Backend::Cpu; }
  std::string DeviceName() const override;
  std::size_t PartBytes() const override;

  void Send(const Feed& feed) override;
  void Exchange(const Feed& feed, const std::vector<Copy>& copies, Fence after) override;
  Fence Mark() override { return {}; }
  void WaitForKernels() override {}

  /// Counts the enclosing scope as kernel time.
  ScopedTimer TimeKernel() { return ScopedTimer(Costs().kernels); }

private:
  Allocation AllocateBytes(std::size_t bytes) override;
  void ZeroBytes(void* target, std::size_t bytes) override;
};

} // namespace cudafilters
