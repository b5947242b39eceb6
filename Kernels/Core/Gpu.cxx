#include "Core/Gpu.h"

#include "Core/Error.h"

#include <cstdint>
#include <map>

namespace cudafilters
{
namespace
{

/// The pool keeps up to this share of the GPU between runs, which makes a repeated run's
/// allocations free, and gives the rest back for rendering.
constexpr std::size_t PoolShareDivisor = 16;

std::string VersionText(int version)
{
  return Text(version / 1000, '.', version % 1000 / 10);
}

std::string WhyNoGpu(cudaError_t status)
{
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0)
  {
    return "no NVIDIA driver was found; install one if this machine has an NVIDIA GPU";
  }
  if (status == cudaErrorInsufficientDriver)
  {
    return Text("the NVIDIA driver supports CUDA ", VersionText(driver), ", but this build needs ",
      VersionText(CUDART_VERSION), "; update the driver");
  }
  if (status == cudaErrorNoDevice)
  {
    return "the NVIDIA driver shows no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES";
  }
  return Text("CUDA did not start (", cudaGetErrorString(status), "); check nvidia-smi");
}

void RequireSuccess(cudaError_t status, int ordinal)
{
  cudaGetLastError();
  Require(status == cudaSuccess, "GPU ", ordinal, " cannot be opened (", cudaGetErrorString(status),
    "); check nvidia-smi, or pick another with CUDAFILTERS_DEVICE");
}

/// After a fault in any kernel, ours or the host program's, every call fails until the process
/// ends.
void RequireHealth(int ordinal)
{
  const cudaError_t status = cudaStreamQuery(cudaStreamPerThread);
  cudaGetLastError();
  Require(status == cudaSuccess || status == cudaErrorNotReady, "GPU ", ordinal,
    " has failed in this process (", cudaGetErrorString(status),
    "); restart the program to use it again");
}

} // namespace

int Gpu::Count()
{
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess)
  {
    cudaGetLastError();
    throw Error(WhyNoGpu(status));
  }
  return count;
}

Gpu& Gpu::Open(int ordinal)
{
  static std::mutex mutex;
  // Never destroyed: when static destructors run, the CUDA runtime may be gone already.
  static auto& opened = *new std::map<int, std::unique_ptr<Gpu>>;

  RequireSuccess(cudaSetDevice(ordinal), ordinal);
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Gpu>& gpu = opened[ordinal];
  if (!gpu)
  {
    gpu.reset(new Gpu(ordinal));
  }
  RequireHealth(ordinal);
  return *gpu;
}

Gpu::Gpu(int ordinal)
  : ordinal_(ordinal)
{
  cudaDeviceProp properties{};
  RequireSuccess(cudaGetDeviceProperties(&properties, ordinal), ordinal);
  name_ = properties.name;
  memoryBytes_ = properties.totalGlobalMem;
  multiprocessors_ = properties.multiProcessorCount;

  const cudaError_t image = ProbeKernelImage();
  cudaGetLastError();
  Require(image == cudaSuccess, "this build cannot run on the ", name_, " (",
    cudaGetErrorString(image), "); build with -DCMAKE_CUDA_ARCHITECTURES=", properties.major,
    properties.minor);

  // A pool of our own leaves the default pool's settings to the host program.
  cudaMemPoolProps where{};
  where.allocType = cudaMemAllocationTypePinned;
  where.location = { cudaMemLocationTypeDevice, ordinal };
  cudaMemPool_t pool = nullptr;
  RequireSuccess(cudaMemPoolCreate(&pool, &where), ordinal);
  pool_.reset(pool);
  std::uint64_t kept = memoryBytes_ / PoolShareDivisor;
  RequireSuccess(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept), ordinal);
}

std::size_t Gpu::FreeBytes() const
{
  constexpr const char* doing = "asking for the free memory";
  std::size_t unclaimed = 0;
  std::size_t total = 0;
  std::uint64_t pooled = 0;
  std::uint64_t lent = 0;
  Check(cudaMemGetInfo(&unclaimed, &total), doing);
  Check(cudaMemPoolGetAttribute(Pool(), cudaMemPoolAttrReservedMemCurrent, &pooled), doing);
  Check(cudaMemPoolGetAttribute(Pool(), cudaMemPoolAttrUsedMemCurrent, &lent), doing);
  return unclaimed + pooled - Min(lent, pooled);
}

Gpu::Lease Gpu::LeaseWorkspace()
{
  const auto giveBack = [this](Workspace* workspace)
  {
    const std::scoped_lock lock(idleMutex_);
    idle_.emplace_back(workspace);
  };
  const std::scoped_lock lock(idleMutex_);
  if (idle_.empty())
  {
    return { new Workspace{ MakeStream(), TransferRing(ordinal_, {}), {} }, giveBack };
  }
  Workspace* workspace = idle_.back().release();
  idle_.pop_back();
  return { workspace, giveBack };
}

} // namespace cudafilters
