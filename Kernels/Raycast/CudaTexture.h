// A 3D texture on the GPU.
#pragma once

#include "Core/CudaExecutor.h"
#include "Raycast/CentralDifferences.h"

#include <type_traits>

namespace cudafilters::raycast
{

/// Samples a texture at voxel coordinates, clamping them to the edge.
struct CudaSampler
{
  cudaTextureObject_t texture = 0;

  /// The sampler for textures of floats on this backend.
  using OfFloats = CudaSampler;

  /// How many texture fetches along a ray are best in flight together.
  static constexpr int BatchSize = 4;

#ifdef __CUDACC__
  __device__ float operator()(Float3 position) const
  {
    // A texel's centre lies half a unit into it.
    return tex3D<float>(texture, position.x + 0.5F, position.y + 0.5F, position.z + 0.5F);
  }

  /// Takes the samples at start + (first + i) · stride, for each i below Count.
  template <int Count>
  __device__ void SampleAlong(
    Float3 start, Float3 stride, float first, float (&samples)[Count]) const
  {
    CF_UNROLL
    for (int i = 0; i < Count; ++i)
    {
      samples[i] = (*this)(start + (first + static_cast<float>(i)) * stride);
    }
  }

  __device__ Float3 DifferencesAt(Float3 position) const
  {
    return CentralDifferences(*this, position);
  }

  /// The sample at a voxel, which must lie within the texture.
  __device__ float At(Int3 voxel) const
  {
    return (*this)(voxel.As<float>());
  }
#endif
};

class CudaTexture
{
public:
  template <class Texel>
  using Sampler = CudaSampler;
  using AnySampler = CudaSampler; ///< for a texture of any type

  template <class Texel>
  static CudaTexture Make(CudaExecutor& executor, Int3 size)
  {
    return { executor, { size, sizeof(Texel), std::is_integral_v<Texel> } };
  }

  bool IsUsableBy(const Executor& executor) const;

  template <class Texel>
  void WriteLayers(CudaExecutor& executor, int firstLayer, Span<Texel> texels)
  {
    WriteBytes(executor, firstLayer, texels.Data(), texels.Bytes());
  }

  template <class Use>
  void WithSamplerType(Use use) const
  {
    use(CudaSampler{});
  }

  template <class Type>
  Type GetSampler(bool isLinear) const
  {
    return { isLinear ? texture_->Linear() : texture_->Nearest() };
  }

  AnySampler GetAnySampler(bool isLinear) const { return GetSampler<AnySampler>(isLinear); }

private:
  CudaTexture(CudaExecutor& executor, TextureFormat format);
  void WriteBytes(CudaExecutor& executor, int firstLayer, void* texels, std::size_t bytes);

  int device_;
  TexturePool::Lease texture_;
};

} // namespace cudafilters::raycast
