// What a GPU's texture unit does, in software.
#pragma once

#include "Core/CpuExecutor.h"
#include "Core/HostMemory.h"
#include "Raycast/CentralDifferences.h"
#include "Raycast/CubicSampling.h"
#include "Raycast/Texels.h"

#include <cstring>
#include <variant>

namespace cudafilters::raycast
{

inline float Lerp(float a, float b, float t)
{
  return a + t * (b - a);
}

/// Samples a texture at voxel coordinates, clamping them to the edge.
template <class Texel>
struct CpuSampler
{
  const Texel* texels = nullptr;
  Int3 size;
  bool isLinear = true;

  /// How many samples along a ray are best taken together.
  static constexpr int BatchSize = 8;

  /// The sample at a voxel, which must lie within the texture.
  float At(Int3 voxel) const { return texels[Offset(size, voxel)] * (1 / FullScale<Texel>); }

  CF_INLINE float operator()(Float3 position) const
  {
    const Float3 inside{ Clamp(position.x, 0.0F, static_cast<float>(size.x - 1)),
      Clamp(position.y, 0.0F, static_cast<float>(size.y - 1)),
      Clamp(position.z, 0.0F, static_cast<float>(size.z - 1)) };
    if (!isLinear)
    {
      return At((inside + Float3{ 0.5F, 0.5F, 0.5F }).As<int>());
    }
    const Int3 low = inside.As<int>();
    const Float3 fraction = inside - low.As<float>();
    const Index dx = fraction.x > 0 ? 1 : 0;
    const Index dy = fraction.y > 0 ? size.x : 0;
    const Index dz = fraction.z > 0 ? Index{ size.x } * size.y : 0;

    const auto row = [&](const Texel* at) { return Lerp(at[0], at[dx], fraction.x); };
    const auto face = [&](const Texel* at) { return Lerp(row(at), row(at + dy), fraction.y); };
    const Texel* corner = texels + Offset(size, low);
    return Lerp(face(corner), face(corner + dz), fraction.z) * (1 / FullScale<Texel>);
  }

  /// Computes CentralDifferences. Away from the texture's faces, the six samples share their
  /// interpolation weights.
  CF_INLINE Float3 DifferencesAt(Float3 position) const
  {
    const Int3 low = position.As<int>();
    const Int3 above = size - low;
    if (!isLinear || Min(Min(low.x, low.y), low.z) < 1 || Min(Min(above.x, above.y), above.z) < 3)
    {
      return DifferencesNearFace(position);
    }
    const Float3 fraction = position - low.As<float>();
    const Vector3<Index> stride{ 1, size.x, Index{ size.x } * size.y };
    const Texel* corner = texels + Offset(size, low);
    Float3 differences;
    CF_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto at = [&](const Texel* texel)
      { return static_cast<float>(texel[stride[axis]] - texel[-stride[axis]]); };
      const auto row = [&](const Texel* texel)
      { return Lerp(at(texel), at(texel + 1), fraction.x); };
      const auto face = [&](const Texel* texel)
      { return Lerp(row(texel), row(texel + stride.y), fraction.y); };
      differences[axis] = Lerp(face(corner), face(corner + stride.z), fraction.z);
    }
    return 1 / FullScale<Texel> * differences;
  }

  CF_NOINLINE Float3 DifferencesNearFace(Float3 position) const
  {
    return CentralDifferences(*this, position);
  }

  /// Takes the samples at start + (first + i) · stride, for each i below Count. All but the loads
  /// is vectorised.
  template <int Count>
  CF_INLINE void SampleAlong(
    Float3 start, Float3 stride, float first, float (&samples)[Count]) const
  {
    if (!isLinear)
    {
      for (int i = 0; i < Count; ++i)
      {
        samples[i] = (*this)(start + (first + static_cast<float>(i)) * stride);
      }
      return;
    }
    int low[3][Count];
    int high[3][Count];
    float fraction[3][Count];
    CF_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto last = static_cast<float>(size[axis] - 1);
#pragma omp simd
      for (int i = 0; i < Count; ++i)
      {
        const float inside =
          Clamp(start[axis] + (first + static_cast<float>(i)) * stride[axis], 0.0F, last);
        low[axis][i] = static_cast<int>(inside);
        fraction[axis][i] = inside - static_cast<float>(low[axis][i]);
        high[axis][i] = fraction[axis][i] > 0 ? 1 : 0;
      }
    }
    std::conditional_t<std::is_integral_v<Texel>, int, float> corners[8][Count];
    const Index slice = Index{ size.x } * size.y;
    for (int i = 0; i < Count; ++i)
    {
      const Texel* corner = texels + low[2][i] * slice + Index{ low[1][i] } * size.x + low[0][i];
      const Index dx = high[0][i];
      const Index dy = -Index{ high[1][i] } & size.x;
      const Index dz = -Index{ high[2][i] } & slice;
      CF_UNROLL
      for (int c = 0; c < 8; ++c)
      {
        corners[c][i] = corner[(c & 1 ? dx : 0) + (c & 2 ? dy : 0) + (c & 4 ? dz : 0)];
      }
    }
#pragma omp simd
    for (int i = 0; i < Count; ++i)
    {
      const auto row = [&](int c)
      { return Lerp(corners[c][i], corners[c + 1][i], fraction[0][i]); };
      const auto face = [&](int c) { return Lerp(row(c), row(c + 2), fraction[1][i]); };
      samples[i] = Lerp(face(0), face(4), fraction[2][i]) * (1 / FullScale<Texel>);
    }
  }
};

/// Samples a texture of any of these types, as a GPU's sampler does. Each call chooses the type
/// anew.
template <class... Texels>
struct AnyCpuSampler
{
  std::variant<CpuSampler<Texels>...> typed;

  /// The sampler for textures of floats on this backend.
  using OfFloats = CpuSampler<float>;

  static constexpr int BatchSize = OfFloats::BatchSize;

  template <class Texel>
  explicit operator CpuSampler<Texel>() const
  {
    return std::get<CpuSampler<Texel>>(typed);
  }

  float At(Int3 voxel) const
  {
    return std::visit([&](const auto& sampler) { return sampler.At(voxel); }, typed);
  }

  CF_NOINLINE float operator()(Float3 position) const
  {
    return std::visit([&](const auto& sampler) { return sampler(position); }, typed);
  }

  CF_NOINLINE Float3 DifferencesAt(Float3 position) const
  {
    return std::visit([&](const auto& sampler) { return sampler.DifferencesAt(position); }, typed);
  }

  template <int Count>
  CF_NOINLINE void SampleAlong(
    Float3 start, Float3 stride, float first, float (&samples)[Count]) const
  {
    std::visit(
      [&](const auto& sampler) { sampler.SampleAlong(start, stride, first, samples); }, typed);
  }
};

/// Chooses the type once for all the reads of a cubic sample.
template <class... Texels>
float SampleCubic(const AnyCpuSampler<Texels...>& any, Float3 at)
{
  return std::visit([&](const auto& sampler) { return SampleCubic(sampler, at); }, any.typed);
}

class CpuTexture
{
public:
  template <class Texel>
  using Sampler = CpuSampler<Texel>;
  using AnySampler = AnyCpuSampler<std::uint8_t, std::uint16_t, float>;

  template <class Texel>
  static CpuTexture Make(CpuExecutor& /*executor*/, Int3 size)
  {
    CpuTexture texture;
    texture.memory_ = AllocateHost(static_cast<std::size_t>(Count(size)) * sizeof(Texel));
    texture.sampler_ = CpuSampler<Texel>{ static_cast<const Texel*>(texture.memory_.get()), size };
    texture.layerTexels_ = Index{ size.x } * size.y;
    return texture;
  }

  bool IsUsableBy(const Executor& executor) const
  {
    return memory_ && executor.GetBackend() == Backend::Cpu;
  }

  template <class Texel>
  void WriteLayers(CpuExecutor& /*executor*/, int firstLayer, Span<Texel> texels)
  {
    std::memcpy(static_cast<Texel*>(memory_.get()) + firstLayer * layerTexels_, texels.Data(),
      texels.Bytes());
  }

  /// Calls `use` with a sampler of the type that this texture has.
  template <class Use>
  void WithSamplerType(Use use) const
  {
    std::visit(use, sampler_);
  }

  template <class Type>
  Type GetSampler(bool isLinear) const
  {
    Type sampler = std::get<Type>(sampler_);
    sampler.isLinear = isLinear;
    return sampler;
  }

  AnySampler GetAnySampler(bool isLinear) const
  {
    AnySampler any{ sampler_ };
    std::visit([&](auto& sampler) { sampler.isLinear = isLinear; }, any.typed);
    return any;
  }

private:
  HostBlock memory_;
  Index layerTexels_ = 0;
  decltype(AnySampler::typed) sampler_;
};

} // namespace cudafilters::raycast
