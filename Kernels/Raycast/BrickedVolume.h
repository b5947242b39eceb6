// A volume as textures on one backend.
#pragma once

#include "Core/HostMemory.h"
#include "Raycast/Bricks.h"
#include "Raycast/CpuTexture.h"
#include "Raycast/Texels.h"

#if CUDAFILTERS_WITH_CUDA
#include "Raycast/CudaTexture.h"
#endif

#include <vector>

namespace cudafilters::raycast
{

template <class Exec>
struct TextureOf
{
  using Type = CpuTexture;
};

#if CUDAFILTERS_WITH_CUDA
template <>
struct TextureOf<CudaExecutor>
{
  using Type = CudaTexture;
};
#endif

template <class Exec>
class BrickedVolume final : public Volume
{
public:
  using Texture = typename TextureOf<Exec>::Type;

  template <class T>
  BrickedVolume(Exec& executor, Span<const T> values, Int3 size, int brickSize)
    : Volume(values, size)
    , encoding_(ChooseEncoding<TexelFor<T>>(*this))
    , layouts_(CutIntoBricks(size, brickSize))
  {
    for (const BrickLayout& layout : layouts_)
    {
      bytes_ += static_cast<std::size_t>(Count(layout.size)) * sizeof(TexelFor<T>);
    }
    const MemoryLedger::Charge charge = executor.Memory().Take(bytes_);
    for (const BrickLayout& layout : layouts_)
    {
      textures_.push_back(MakeTexture(executor, values, layout));
    }
    executor.Mark(); // or what the host does next would count as kernel time
  }

  bool Serves(const Executor& executor) const override { return textures_[0].Serves(executor); }

  std::size_t Bytes() const { return bytes_; }
  const Encoding& GetEncoding() const { return encoding_; }
  const std::vector<BrickLayout>& Layouts() const { return layouts_; }
  const Texture& TextureAt(std::size_t brick) const { return textures_[brick]; }

private:
  /// A texture is filled through a buffer of this share of its size, within these bounds.
  static constexpr Index StagingDivisor = 8;
  static constexpr Index SmallestStagingBytes = 2 * MiB;
  static constexpr Index LargestStagingBytes = 256 * MiB;

  template <class T>
  Texture MakeTexture(Exec& executor, Span<const T> values, const BrickLayout& layout) const
  {
    using Texel = TexelFor<T>;
    Texture texture = Texture::template Make<Texel>(executor, layout.size);
    const Index layerTexels = Index{ layout.size.x } * layout.size.y;
    const Index layerBytes = layerTexels * Index{ sizeof(Texel) };
    const Index stagingBytes =
      Clamp(layerBytes * layout.size.z / StagingDivisor, SmallestStagingBytes, LargestStagingBytes);
    const auto layers = static_cast<int>(Clamp<Index>(stagingBytes / layerBytes, 1, layout.size.z));
    const Buffer<Texel> staging = executor.template Allocate<Texel>(layerTexels * layers);
    for (int z = 0; z < layout.size.z; z += layers)
    {
      executor.Progress(0);
      const Span<Texel> slab =
        staging.View().Slice(0, layerTexels * Min(layers, layout.size.z - z));
      executor.UploadGenerated(slab,
        [&](Span<Texel> piece, Index first)
        { EncodeStretch(values, layout, z * layerTexels + first, piece); });
      texture.WriteLayers(executor, z, slab);
    }
    return texture;
  }

  /// Encodes a brick's texels from the `first` on, a row of the volume at a time.
  template <class T>
  void EncodeStretch(
    Span<const T> values, const BrickLayout& layout, Index first, Span<TexelFor<T>> texels) const
  {
    for (Index done = 0; done < texels.Size();)
    {
      const Index row = (first + done) / layout.size.x;
      const Int3 at{ static_cast<int>((first + done) % layout.size.x),
        static_cast<int>(row % layout.size.y), static_cast<int>(row / layout.size.y) };
      const auto count = Min<Index>(layout.size.x - at.x, texels.Size() - done);
      Encode(encoding_, ValueRange(), values.Slice(Offset(Size(), layout.first + at), count),
        &texels[done]);
      done += count;
    }
  }

  Encoding encoding_;
  std::vector<BrickLayout> layouts_;
  std::vector<Texture> textures_;
  std::size_t bytes_ = 0;
};

} // namespace cudafilters::raycast
