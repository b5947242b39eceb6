// Error checks and owning handles for the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

namespace cudafilters
{

/// Turns a failed call into a GpuError. `doing` completes "while ...".
void Check(cudaError_t status, const char* doing);

/// Releases a handle. A failure here has no cure and is expected while the process exits, so it
/// is cleared, lest the next launch be blamed for it.
template <auto Destroy>
struct CudaDeleter
{
  template <class Handle>
  void operator()(Handle handle) const
  {
    if (Destroy(handle) != cudaSuccess)
    {
      cudaGetLastError();
    }
  }
};

template <class Handle, auto Destroy>
using CudaHandle = std::unique_ptr<std::remove_pointer_t<Handle>, CudaDeleter<Destroy>>;

using CudaStream = CudaHandle<cudaStream_t, cudaStreamDestroy>;
using CudaEvent = CudaHandle<cudaEvent_t, cudaEventDestroy>;

/// A stream that does not synchronise with the default stream, which the host program may use.
CudaStream MakeStream();
CudaEvent MakeEvent(unsigned flags);

} // namespace cudafilters
