#pragma once

#include "Core/Buffer.h"
#include "Core/ProgressMonitor.h"
#include "Core/Transfer.h"

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace cudafilters
{

enum class Backend
{
  Auto,
  Cuda,
  Cpu
};

/// The name of Cuda or Cpu, as users read it.
inline const char* NameOf(Backend backend)
{
  return backend == Backend::Cuda ? "CUDA" : "CPU";
}

/// A caller's CUDA stream, and the device arrays whose use that stream orders.
struct ExternalStream
{
  std::vector<const void*> arrays; ///< device pointers, which decide the GPU to run on
  void* stream = nullptr;          ///< a cudaStream_t; null is CUDA's default stream
};

/// The time and memory that one run took. Times are in seconds, and overlap where transfers run
/// alongside kernels.
struct RunCosts
{
  double upload = 0;
  double kernels = 0;
  double download = 0;
  std::size_t peakBytes = 0;       ///< working memory: the GPU's under CUDA, the host's otherwise
  std::size_t uploadedBytes = 0;   ///< from the host to a GPU
  std::size_t downloadedBytes = 0; ///< from a GPU to the host

  /// Adds the costs of work that came after this.
  void Add(const RunCosts& later)
  {
    upload += later.upload;
    kernels += later.kernels;
    download += later.download;
    peakBytes = Max(peakBytes, later.peakBytes);
    uploadedBytes += later.uploadedBytes;
    downloadedBytes += later.downloadedBytes;
  }
};

struct DeviceMemory
{
  std::size_t freeBytes = 0;
  std::size_t totalBytes = 0;
};

/// A point in an executor's queue of kernels. The default is the start of the queue.
struct Event
{
  std::size_t position = 0;
};

/// An in-order queue for the kernels, allocations and transfers of one *run*: one call of an
/// algorithm on one backend. Only one thread may use an executor.
///
/// A kernel may still be running after its launch has returned. An algorithm launches kernels with
/// ParallelFor.h, and reaches its caller's arrays with Staging.h.
class Executor
{
public:
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// Cuda or Cpu, never Auto.
  virtual Backend GetBackend() const = 0;
  virtual std::string DeviceName() const = 0;

  /// CUDA's number for the GPU, or −1 on the CPU.
  virtual int DeviceOrdinal() const { return -1; }

  /// The preferred working memory for one tile of work that can be split into tiles of any size.
  virtual std::size_t PreferredTileBytes() const = 0;

  /// How many more bytes the run can allocate now.
  virtual std::size_t AvailableBytes() { return memory_.Remaining(); }

  /// The bytes that earlier runs have left allocated for reuse. Unlike AvailableBytes, it is cheap.
  virtual std::size_t PooledBytes() const { return 0; }

  /// The GPU's free and total memory, counting all processes. Both figures are 0 on the CPU.
  virtual DeviceMemory GpuMemory() const { return {}; }

  /// The limit on the work in one batch of Batches.h, counted in memory reads.
  double MaxReadsPerBatch() const { return maxReadsPerBatch_; }
  void SetMaxReadsPerBatch(double reads) { maxReadsPerBatch_ = reads; }

  ProgressMonitor& Progress() { return progress_; }
  MemoryTracker& Memory() { return memory_; }

  /// Allocates uninitialised memory that kernels can reach.
  template <class T>
  Buffer<T> Allocate(Index count)
  {
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
    MemoryTracker::Reservation reservation = memory_.Reserve(bytes);
    return { AllocateBytes(bytes), std::move(reservation), count };
  }

  template <class T>
  Buffer<T> AllocateZeroed(Index count)
  {
    Buffer<T> buffer = Allocate<T>(count);
    ZeroBytes(buffer.View().Data(), buffer.View().Bytes());
    return buffer;
  }

  /// Allocates like Allocate, for a cache that later runs on the same device use. The buffer may
  /// outlive the executor, though not a caller's stream. A later run must wait for its kernels
  /// before it frees the buffer. Each run reserves the bytes in Memory() itself.
  template <class T>
  Buffer<T> AllocateLasting(Index count)
  {
    return { AllocateLastingBytes(static_cast<std::size_t>(count) * sizeof(T)), {}, count };
  }

  /// Uploads after the kernels launched so far. The host array may be reused once this returns.
  virtual void Send(const Upload& upload) = 0;

  /// Uploads and downloads at once, and returns when all are complete. Only the kernels before the
  /// event `after` are waited for. Later kernels run meanwhile, and must use none of these arrays.
  virtual void Exchange(
    const Upload& upload, const std::vector<Download>& downloads, Event after) = 0;

  /// Marks the current end of the queue, and stops counting kernel time until the next launch.
  virtual Event RecordEvent() = 0;

  /// Waits for all kernels, and throws if one has failed. Earlier events become invalid.
  virtual void WaitForKernels() = 0;

  /// A function that does job number `index` on the executor that it is given.
  using Job = std::function<void(Executor&, Index index)>;

  /// Does `count` independent jobs, which each need about `bytesPerJob` of working memory, and
  /// reports their progress. A GPU runs small jobs side by side, on threads and streams of their
  /// own, so that one computes while another waits for the host.
  virtual void RunJobs(Index count, double /*bytesPerJob*/, const Job& job)
  {
    for (Index index = 0; index < count; ++index)
    {
      progress_.BeginPart(static_cast<int>(index), static_cast<int>(count));
      job(*this, index);
    }
  }

  /// Returns the run's costs without waiting. Kernel time is counted up to the last WaitForKernels.
  RunCosts CostsSoFar() const
  {
    RunCosts costs = costs_;
    costs.peakBytes = Max(costs.peakBytes, memory_.Peak());
    return costs;
  }

  /// Waits for all kernels, and returns the run's costs.
  RunCosts Finish()
  {
    WaitForKernels();
    return CostsSoFar();
  }

protected:
  explicit Executor(std::size_t memoryLimit = MemoryTracker::Unlimited)
    : memory_(memoryLimit)
  {
  }

  RunCosts& Costs() { return costs_; }

private:
  virtual Allocation AllocateBytes(std::size_t bytes) = 0;
  virtual Allocation AllocateLastingBytes(std::size_t bytes) { return AllocateBytes(bytes); }
  virtual void ZeroBytes(void* target, std::size_t bytes) = 0;

  MemoryTracker memory_;
  ProgressMonitor progress_;
  RunCosts costs_;
  double maxReadsPerBatch_ = 0;
};

} // namespace cudafilters
