#include "Core/CudaRuntime.h"

#include "Core/Error.h"

namespace cudafilters
{

void Check(cudaError_t status, const char* doing)
{
  if (status == cudaSuccess)
  {
    return;
  }
  cudaGetLastError(); // clears the error, so that the next run starts clean
  if (status == cudaErrorMemoryAllocation)
  {
    throw GpuError(Text("The GPU ran out of memory while ", doing, '.'),
      "Free some, use a smaller input, or set Backend to CPU.");
  }
  throw GpuError(Text("CUDA failed while ", doing, ": ", cudaGetErrorString(status), '.'),
    "Set Backend to CPU to go on without the GPU.");
}

CudaStream MakeStream()
{
  cudaStream_t stream = nullptr;
  Check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return CudaStream(stream);
}

CudaEvent MakeEvent(unsigned flags)
{
  cudaEvent_t event = nullptr;
  Check(cudaEventCreateWithFlags(&event, flags), "creating an event");
  return CudaEvent(event);
}

} // namespace cudafilters
