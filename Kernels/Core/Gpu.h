#pragma once

#include "Core/CudaRuntime.h"
#include "Core/TransferRing.h"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace cudafilters
{

/// What a run needs for itself and takes milliseconds to make, so later runs inherit it.
struct Workspace
{
  CudaStream stream;
  TransferRing ring;
  std::vector<CudaEvent> clocks;
};

/// The process's hold on one GPU. It is safe to use from several threads.
class Gpu
{
public:
  /// Goes back to the GPU when the run ends.
  using Lease = std::unique_ptr<Workspace, std::function<void(Workspace*)>>;

  /// How many GPUs there are. Throws an Error that says why, if there is none to use.
  static int Count();

  /// Makes a GPU current on this thread. Throws an Error that says why, if it cannot be used.
  static Gpu& Open(int ordinal);

  int Ordinal() const { return ordinal_; }
  const std::string& Name() const { return name_; }
  std::size_t MemoryBytes() const { return memoryBytes_; }
  int Multiprocessors() const { return multiprocessors_; }
  cudaMemPool_t Pool() const { return pool_.get(); }

  /// What neither a run nor anybody else uses. The GPU must be the current one.
  std::size_t FreeBytes() const;

  Lease LeaseWorkspace();

private:
  explicit Gpu(int ordinal);

  int ordinal_;
  std::string name_;
  std::size_t memoryBytes_ = 0;
  int multiprocessors_ = 0;
  CudaHandle<cudaMemPool_t, cudaMemPoolDestroy> pool_;
  std::mutex idleMutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

/// Whether this build holds code that the current GPU can run.
cudaError_t ProbeKernelImage();

} // namespace cudafilters
