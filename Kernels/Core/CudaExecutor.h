#pragma once

#include "Core/Executor.h"
#include "Core/Gpu.h"

#include "Core/ProfilerRange.h"

#include <map>
#include <optional>

namespace cudafilters
{

/// Runs kernels on one stream of one GPU. That GPU is the thread's current device for the
/// executor's lifetime.
class CudaExecutor final : public Executor
{
public:
  /// Queues work on `externalStream` if given, where the work may outlast the executor, and
  /// otherwise on the stream of a Workspace.
  CudaExecutor(Gpu& gpu, std::size_t memoryLimit, std::optional<cudaStream_t> externalStream = {});
  ~CudaExecutor() override;

  Backend GetBackend() const override { return Backend::Cuda; }
  std::string DeviceName() const override { return gpu_.Name(); }
  std::size_t PreferredTileBytes() const override;
  std::size_t AvailableBytes() override;
  std::size_t PooledBytes() const override { return gpu_.PooledBytes(); }
  DeviceMemory GpuMemory() const override { return { gpu_.FreeBytes(), gpu_.MemoryBytes() }; }

  void Send(const Upload& upload) override;
  void Exchange(const Upload& upload, const std::vector<Download>& downloads, Event after) override;
  Event RecordEvent() override;
  void WaitForKernels() override;
  void RunJobs(Index count, double bytesPerJob, const Job& job) override;

  int DeviceOrdinal() const override { return gpu_.Ordinal(); }

  /// Returns an uninitialised texture, which may outlive the executor.
  TexturePool::Lease AllocateTexture(TextureFormat format)
  {
    return gpu_.Textures().Acquire(format, stream_);
  }

  /// How many blocks of a kernel the GPU can hold at once.
  int ResidentBlocks(const void* kernel, int threads, std::size_t sharedBytes) const;

  /// Calls `enqueue(stream)`, which queues GPU work and returns its status. The work counts as
  /// kernel time, and profilers show it under `name`.
  template <class Enqueue>
  void Launch(const char* name, Enqueue enqueue)
  {
    workspace_->timer.Start(stream_);
    [[maybe_unused]] const ProfilerRange range(name);
    CheckLaunch(name, enqueue(stream_));
  }

private:
  Allocation AllocateBytes(std::size_t bytes) override;
  Allocation AllocateLastingBytes(std::size_t bytes) override;
  void ZeroBytes(void* target, std::size_t bytes) override;

  void CheckAllocation(cudaError_t status, std::size_t bytes);
  static void CheckLaunch(const char* name, cudaError_t status);

  Gpu& gpu_;
  ScopedDevice scopedDevice_;
  Gpu::Lease workspace_;

  cudaStream_t stream_;

  /// Small blocks that this run has freed, by their size. Using one again saves two calls of the
  /// driver, which take as long as a small kernel, and which threads must make in turn.
  std::multimap<std::size_t, void*> spareBlocks_;
  /// Only the executors of RunJobs keep them, since rounded sizes hide overruns from memcheck.
  bool keepsSpares_ = false;
};

} // namespace cudafilters
