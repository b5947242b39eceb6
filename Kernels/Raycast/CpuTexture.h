// What a GPU's texture unit does, in software.
#pragma once

#include "Core/CpuExecutor.h"
#include "Core/HostMemory.h"
#include "Raycast/Texels.h"

#include <cstring>
#include <variant>

namespace cudafilters::raycast
{

/// Reads at a position in samples; beyond the edge, the edge's value holds.
template <class Texel>
struct CpuSampler
{
  const Texel* texels = nullptr;
  Int3 size;
  bool isLinear = true;

  /// Of a sample within the texture.
  float At(Int3 sample) const { return texels[Offset(size, sample)] * (1 / FullScale<Texel>); }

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

    const auto mix = [](float a, float b, float t) { return a + t * (b - a); };
    const auto row = [&](const Texel* at) { return mix(at[0], at[dx], fraction.x); };
    const auto face = [&](const Texel* at) { return mix(row(at), row(at + dy), fraction.y); };
    const Texel* corner = texels + Offset(size, low);
    return mix(face(corner), face(corner + dz), fraction.z) * (1 / FullScale<Texel>);
  }
};

class CpuTexture
{
public:
  template <class Texel>
  using Sampler = CpuSampler<Texel>;

  template <class Texel>
  static CpuTexture Make(CpuExecutor& /*executor*/, Int3 size)
  {
    CpuTexture texture;
    texture.memory_ = AllocateHost(static_cast<std::size_t>(Count(size)) * sizeof(Texel));
    texture.sampler_ = CpuSampler<Texel>{ static_cast<const Texel*>(texture.memory_.get()), size };
    texture.layerTexels_ = Index{ size.x } * size.y;
    return texture;
  }

  bool Serves(const Executor& executor) const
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

private:
  HostBlock memory_;
  Index layerTexels_ = 0;
  std::variant<CpuSampler<std::uint8_t>, CpuSampler<std::uint16_t>, CpuSampler<float>> sampler_;
};

} // namespace cudafilters::raycast
