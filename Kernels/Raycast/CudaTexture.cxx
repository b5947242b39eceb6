#include "Raycast/CudaTexture.h"

#include <climits>

namespace cudafilters::raycast
{

CudaTexture::CudaTexture(CudaExecutor& executor, Int3 size, std::size_t texelBytes, bool isInteger)
  : device_(executor.DeviceOrdinal())
  , size_{ static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y),
    static_cast<std::size_t>(size.z) }
  , texelBytes_(texelBytes)
{
  constexpr const char* doing = "making the volume's texture";
  const cudaChannelFormatDesc format{ static_cast<int>(texelBytes * CHAR_BIT), 0, 0, 0,
    isInteger ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat };
  cudaArray_t array = nullptr;
  Check(cudaMalloc3DArray(&array, &format, size_), doing);
  array_.reset(array);

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc reading{};
  for (cudaTextureAddressMode& mode : reading.addressMode)
  {
    mode = cudaAddressModeClamp;
  }
  reading.readMode = isInteger ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  const auto makeSampler = [&](cudaTextureFilterMode filter)
  {
    reading.filterMode = filter;
    cudaTextureObject_t texture = 0;
    Check(cudaCreateTextureObject(&texture, &resource, &reading, nullptr), doing);
    return new CudaSampler{ texture };
  };
  nearest_.reset(makeSampler(cudaFilterModePoint));
  linear_.reset(makeSampler(cudaFilterModeLinear));
}

cudaError_t CudaTexture::Destroy(const CudaSampler* sampler)
{
  cudaDeviceSynchronize(); // a kernel that reads it may still be queued
  const cudaError_t status = cudaDestroyTextureObject(sampler->texture);
  delete sampler;
  return status;
}

bool CudaTexture::Serves(const Executor& executor) const
{
  return executor.GetBackend() == Backend::Cuda &&
    static_cast<const CudaExecutor&>(executor).DeviceOrdinal() == device_;
}

void CudaTexture::WriteBytes(
  CudaExecutor& executor, int firstLayer, void* texels, std::size_t bytes)
{
  const std::size_t rowBytes = size_.width * texelBytes_;
  cudaMemcpy3DParms copy{};
  copy.srcPtr = { texels, rowBytes, size_.width, size_.height };
  copy.dstArray = array_.get();
  copy.dstPos.z = static_cast<std::size_t>(firstLayer);
  copy.extent = { size_.width, size_.height, bytes / (rowBytes * size_.height) };
  copy.kind = cudaMemcpyDeviceToDevice;
  executor.Launch(
    "Fill texture", [&](cudaStream_t stream) { return cudaMemcpy3DAsync(&copy, stream); });
}

} // namespace cudafilters::raycast
