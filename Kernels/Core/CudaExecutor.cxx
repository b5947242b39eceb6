#include "Core/CudaExecutor.h"

#include "Core/Error.h"
#include "Core/ThreadPool.h"
#include "Core/Timing.h"

#include <atomic>

namespace cudafilters
{
namespace
{

/// Uploads of up to this size are queued on the kernels' stream, so the host need not wait.
constexpr std::size_t InlineUploadBytes = 64 * KiB;

/// The limits on a block that a run keeps for reuse, and on their number.
constexpr std::size_t MaxSpareBytes = 2 * MiB;
constexpr std::size_t MaxSpareBlocks = 64;

/// The size to allocate for a request. Small ones are rounded up to a power of two, so that they
/// fit each other's blocks.
std::size_t BlockBytes(std::size_t bytes)
{
  std::size_t block = 1;
  while (block < Min(bytes, MaxSpareBytes))
  {
    block *= 2;
  }
  return Max(block, bytes);
}

/// The most jobs that run side by side, and the most memory that they may need together. Larger
/// jobs keep a GPU busy by themselves.
constexpr int MaxStreams = 8;
constexpr double MaxConcurrentBytes = 512 * MiB;

} // namespace

CudaExecutor::CudaExecutor(
  Gpu& gpu, std::size_t memoryLimit, std::optional<cudaStream_t> externalStream)
  : Executor(memoryLimit)
  , gpu_(gpu)
  , scopedDevice_(gpu.Ordinal())
  , workspace_(gpu.LeaseWorkspace())
  , stream_(externalStream.value_or(workspace_->stream.get()))
{
  workspace_->timer.Reset();
  // A multiprocessor makes about 10⁹ trilinear reads a second, and a watchdog allows two seconds.
  constexpr double readsPerMultiprocessor = 5e8;
  SetMaxReadsPerBatch(readsPerMultiprocessor * gpu.Multiprocessors());
}

CudaExecutor::~CudaExecutor()
{
  for (const auto& spare : spareBlocks_)
  {
    gpu_.Free(spare.second, stream_);
  }
  // After an error or an abort, kernels may still be queued. The next run must find none on the
  // workspace's stream.
  if (stream_ == workspace_->stream.get())
  {
    CudaDeleter<cudaStreamSynchronize>()(stream_);
  }
}

std::size_t CudaExecutor::PreferredTileBytes() const
{
  // Parts are large, since each transfer takes up to a millisecond to fill and drain the ring.
  return Min(1024 * MiB, gpu_.MemoryBytes() / 8);
}

std::size_t CudaExecutor::AvailableBytes()
{
  return Min(Memory().Remaining(), gpu_.FreeBytes());
}

void CudaExecutor::CheckAllocation(cudaError_t status, std::size_t bytes)
{
  if (status == cudaErrorMemoryAllocation)
  {
    cudaGetLastError();
    const std::size_t used = Memory().Used(); // includes the failed request
    throw OutOfGpuMemory(
      "at least", static_cast<double>(used), { used - bytes + gpu_.FreeBytes(), false });
  }
  Check(status, "allocating memory");
}

int CudaExecutor::ResidentBlocks(const void* kernel, int threads, std::size_t sharedBytes) const
{
  int perMultiprocessor = 0;
  Check(
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perMultiprocessor, kernel, threads, sharedBytes),
    RunningKernels);
  return perMultiprocessor * gpu_.Multiprocessors();
}

void CudaExecutor::CheckLaunch(const char* name, cudaError_t status)
{
  if (status != cudaSuccess)
  {
    Check(status, Text("running ", name).c_str());
  }
}

Event CudaExecutor::RecordEvent()
{
  return { workspace_->timer.Stop(stream_) };
}

Allocation CudaExecutor::AllocateBytes(std::size_t bytes)
{
  const std::size_t size = keepsSpares_ ? BlockBytes(bytes) : Max<std::size_t>(bytes, 1);
  void* memory = nullptr;
  if (const auto spare = spareBlocks_.find(size); spare != spareBlocks_.end())
  {
    memory = spareBlocks_.extract(spare).mapped();
  }
  else
  {
    CheckAllocation(gpu_.Allocate(&memory, size, stream_), bytes);
  }
  return { memory,
    [this, size](void* block)
    {
      if (keepsSpares_ && size <= MaxSpareBytes && spareBlocks_.size() < MaxSpareBlocks)
      {
        spareBlocks_.emplace(size, block);
      }
      else
      {
        gpu_.Free(block, stream_);
      }
    } };
}

Allocation CudaExecutor::AllocateLastingBytes(std::size_t bytes)
{
  return { AllocateBytes(bytes).release(),
    [&gpu = gpu_, stream = stream_](void* block)
    {
      const ScopedDevice device(gpu.Ordinal());
      gpu.Free(block, stream); // a workspace keeps its stream until the process ends
    } };
}

void CudaExecutor::ZeroBytes(void* target, std::size_t bytes)
{
  Launch("Zero", [&](cudaStream_t stream) { return cudaMemsetAsync(target, 0, bytes, stream); });
}

void CudaExecutor::Send(const Upload& upload)
{
  if (upload.bytes == 0)
  {
    return;
  }
  if (upload.bytes <= InlineUploadBytes)
  {
    // From pageable memory, the call returns once the driver has taken its own copy.
    const ScopedTimer timer(Costs().upload);
    Costs().uploadedBytes += upload.bytes;
    const HostBlock piece = AllocateHost(upload.bytes);
    upload.produce(piece.get(), 0, upload.bytes);
    Launch("Upload",
      [&](cudaStream_t stream) {
        return cudaMemcpyAsync(
          upload.to, piece.get(), upload.bytes, cudaMemcpyHostToDevice, stream);
      });
    return;
  }
  RecordEvent();
  // No event covers the allocation of the target, which is queued like a kernel.
  Check(cudaStreamSynchronize(stream_), RunningKernels);
  Exchange(upload, {}, {});
}

void CudaExecutor::Exchange(
  const Upload& upload, const std::vector<Download>& downloads, Event after)
{
  const std::size_t bytes = TotalBytes(upload, downloads);
  if (bytes == 0)
  {
    return;
  }
  workspace_->timer.WaitFor(after.position);
  [[maybe_unused]] const ProfilerRange range("Transfer");
  const Stopwatch watch;
  workspace_->ring.Exchange(upload, downloads);
  const double seconds = watch.Seconds();
  const double uploadFraction = static_cast<double>(upload.bytes) / static_cast<double>(bytes);
  Costs().upload += uploadFraction * seconds;
  Costs().download += (1 - uploadFraction) * seconds;
  Costs().uploadedBytes += upload.bytes;
  Costs().downloadedBytes += bytes - upload.bytes;
}

void CudaExecutor::WaitForKernels()
{
  RecordEvent();
  Check(cudaStreamSynchronize(stream_), RunningKernels);
  Costs().kernels += workspace_->timer.Seconds();
  workspace_->timer.Reset();
}

void CudaExecutor::RunJobs(Index count, double bytesPerJob, const Job& job)
{
  const double room = Min(MaxConcurrentBytes, static_cast<double>(Memory().Remaining()));
  const auto streams =
    static_cast<int>(Min(static_cast<double>(Min<Index>(count, Min(MaxStreams, HostThreadCount()))),
      room / bytesPerJob));
  if (streams <= 1)
  {
    Executor::RunJobs(count, bytesPerJob, job);
    return;
  }
  WaitForKernels(); // the other streams do not wait for what this one has queued
  std::atomic<Index> next{ 0 };
  std::vector<RunCosts> costs(streams);
  RunTasks(streams, streams,
    [&](Index stream, int thread)
    {
      try
      {
        CudaExecutor own(gpu_, Memory().Remaining() / streams);
        own.keepsSpares_ = true;
        for (Index index = next++; index < count; index = next++)
        {
          if (thread == 0)
          {
            Progress().Report(static_cast<double>(index) / static_cast<double>(count));
          }
          job(own, index);
        }
        costs[stream] = own.Finish();
      }
      catch (...)
      {
        next = count; // stops the other threads
        throw;
      }
    });
  std::size_t peakBytes = Memory().Used();
  for (RunCosts& own : costs)
  {
    own.peakBytes = peakBytes += own.peakBytes;
    Costs().Add(own);
  }
}

} // namespace cudafilters
