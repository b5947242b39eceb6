// A volume as textures on one backend.
#pragma once

#include "Core/HostMemory.h"
#include "Raycast/Bricks.h"
#include "Raycast/CpuTexture.h"
#include "Raycast/Occupancy.h"
#include "Raycast/Source.h"
#include "Raycast/Texels.h"
#include "Raycast/VisibleBox.h"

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

  /// One channel of one brick.
  struct Textures
  {
    Texture values;
    Texture ranges; ///< as MeasureCells writes them
  };

  BrickedVolume(Exec& executor, const Source& source, int brickSize)
    : Volume(source.size)
    , layouts_(CutIntoBricks(source.size, brickSize))
    , textures_(layouts_.size())
  {
    std::vector<MemoryLedger::Charge> charges;
    for (const int component : source.components)
    {
      const ChannelValues channel = Extract(source, component);
      std::visit(
        [&](auto values) { charges.push_back(LoadChannel(executor, values)); }, channel.values);
    }
    executor.Mark(); // or what the host does next would count as kernel time
  }

  bool Serves(const Executor& executor) const override
  {
    return textures_[0][0].values.Serves(executor);
  }

  std::size_t Bytes() const { return bytes_; }
  const std::vector<BrickLayout>& Layouts() const { return layouts_; }
  const std::vector<Textures>& TexturesOf(std::size_t brick) const { return textures_[brick]; }

private:
  /// Finds a material that fills a thousandth of the volume.
  static constexpr Index DistributionSize = 1 << 15;

  /// A texture is filled through a buffer of this share of its size, within these bounds.
  static constexpr Index StagingDivisor = 8;
  static constexpr Index SmallestStagingBytes = 2 * MiB;
  static constexpr Index LargestStagingBytes = 256 * MiB;

  template <class T>
  MemoryLedger::Charge LoadChannel(Exec& executor, Span<const T> values)
  {
    using Texel = TexelFor<T>;
    std::size_t bytes = 0;
    for (const BrickLayout& layout : layouts_)
    {
      bytes += static_cast<std::size_t>(Count(layout.size)) * sizeof(Texel) +
        static_cast<std::size_t>(Count(RangesSize(layout.size))) * sizeof(float);
    }
    MemoryLedger::Charge charge = executor.Memory().Take(bytes);
    bytes_ += bytes;

    const Range range = FiniteRange(values);
    const Distribution distribution(values, DistributionSize);
    Channel channel{ range, distribution, ChooseEncoding<Texel>(range, distribution), {} };
    for (std::size_t brick = 0; brick < layouts_.size(); ++brick)
    {
      const Int3 size = layouts_[brick].size;
      Textures textures{ MakeTexture(executor, values, channel, layouts_[brick]),
        Texture::template Make<float>(executor, RangesSize(size)) };
      const Buffer<float> ranges = executor.template Allocate<float>(Count(RangesSize(size)));
      using Sampler = typename Texture::template Sampler<Texel>;
      MeasureCells(
        executor, textures.values.template GetSampler<Sampler>(false), size, ranges.View());
      textures.ranges.WriteLayers(executor, 0, ranges.View());
      textures_[brick].push_back(std::move(textures));

      std::vector<float> onHost(static_cast<std::size_t>(ranges.Size()));
      executor.Download({ Copy(ranges.View(), WritableSpanOf(onHost)) });
      AddLayers(channel, layouts_[brick], SpanOf(onHost));
    }
    AddChannel(std::move(channel));
    return charge;
  }

  template <class T>
  Texture MakeTexture(
    Exec& executor, Span<const T> values, const Channel& channel, const BrickLayout& layout) const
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
        { EncodeStretch(values, channel, layout, z * layerTexels + first, piece); });
      texture.WriteLayers(executor, z, slab);
    }
    return texture;
  }

  /// Encodes a brick's texels from the `first` on, a row of the volume at a time.
  template <class T>
  void EncodeStretch(Span<const T> values, const Channel& channel, const BrickLayout& layout,
    Index first, Span<TexelFor<T>> texels) const
  {
    for (Index done = 0; done < texels.Size();)
    {
      const Index row = (first + done) / layout.size.x;
      const Int3 at{ static_cast<int>((first + done) % layout.size.x),
        static_cast<int>(row % layout.size.y), static_cast<int>(row / layout.size.y) };
      const auto count = Min<Index>(layout.size.x - at.x, texels.Size() - done);
      Encode(channel.encoding, channel.range,
        values.Slice(Offset(Size(), layout.first + at), count), &texels[done]);
      done += count;
    }
  }

  std::vector<BrickLayout> layouts_;
  std::vector<std::vector<Textures>> textures_;
  std::size_t bytes_ = 0;
};

} // namespace cudafilters::raycast
