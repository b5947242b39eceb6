// The kernels of a frame, in order.
#pragma once

#include "Core/ParallelFor.h"
#include "Raycast/BrickedVolume.h"
#include "Raycast/Ray.h"
#include "Raycast/Raycast.h"

namespace cudafilters::raycast
{

/// A warp then covers 8 × 4 pixels, whose rays share texels and end at about the same depth.
inline constexpr BlockShape RayBlock{ 8, 16 };

/// The CPU renders this many rows between two chances to abort; a GPU renders them all at once.
inline constexpr int CpuBandRows = 64;

/// Rows of the picture, with the depths and colours of the whole of it on the backend.
struct Band
{
  int firstRow;
  int rows;
  Depths depths;
  Span<Color> colors;
};

/// The unit of work: one brick, between per-pixel depths, continuing from the colour so far.
template <bool Shaded, class Exec, class Sampler>
void RenderBrick(Exec& executor, Frame frame, BrickLayout brick, Sampler sampler, Band band)
{
  ParallelFor(
    executor, "Cast rays", Int3{ frame.width, band.rows, 1 },
    [=] CF_KERNEL(Int3 at)
    {
      const int y = band.firstRow + at.y;
      const Index pixel = Index{ y } * frame.width + at.x;
      Interval limits;
      if (!band.depths.near.Empty())
      {
        limits.from = band.depths.near[pixel] * frame.stepsPerUnit;
      }
      if (!band.depths.far.Empty())
      {
        limits.to = band.depths.far[pixel] * frame.stepsPerUnit;
      }
      band.colors[pixel] = CastRay<Shaded>(
        frame, brick, sampler, RayThrough(frame, at.x, y), limits, band.colors[pixel]);
    },
    RayBlock);
}

/// The depths and colours are on the backend.
template <class Exec>
void RenderBricks(Exec& executor, const BrickedVolume<Exec>& volume, const Scene& scene,
  const Depths& depths, Span<Color> colors)
{
  const MemoryLedger::Charge resident = executor.Memory().Take(volume.Bytes());
  executor.Mark(); // or the host's work below would count as kernel time
  PreparedFrame prepared = Prepare(scene, volume.Size(), volume.GetEncoding());
  const Buffer<const Color> table = executor.Upload(SpanOf(prepared.table));
  Frame& frame = prepared.frame;
  frame.classifier.entries = table.View();

  const Lens& lens = frame.lens;
  const std::vector<std::size_t> order = FrontToBack(volume.Layouts(),
    lens.parallel ? -1.0F * (frame.worldToSamples * lens.forward) : lens.eye, lens.parallel);
  const int bandRows = executor.GetBackend() == Backend::Cpu ? CpuBandRows : frame.height;
  for (int row = 0; row < frame.height; row += bandRows)
  {
    executor.Progress(static_cast<double>(row) / frame.height);
    const Band band{ row, Min(bandRows, frame.height - row), depths, colors };
    for (const std::size_t brick : order)
    {
      volume.TextureAt(brick).WithSampler(
        [&](auto sampler)
        {
          using Sampler = decltype(sampler);
          const auto render = frame.material.shaded ? RenderBrick<true, Exec, Sampler>
                                                    : RenderBrick<false, Exec, Sampler>;
          render(executor, frame, volume.Layouts()[brick], sampler, band);
        });
    }
  }
}

struct alignas(4) Pixel
{
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  std::uint8_t a;
};

/// A premultiplied colour over a background, as bytes with straight alpha.
CF_HOST_DEVICE inline Pixel Over(Color color, Color background)
{
  const float behind = (1 - color.a) * background.a;
  const float alpha = color.a + behind;
  const auto channel = [&](float front, float back)
  { return RoundTo<std::uint8_t>(255 * (alpha > 0 ? (front + behind * back) / alpha : back)); };
  return { channel(color.r, background.r), channel(color.g, background.g),
    channel(color.b, background.b), RoundTo<std::uint8_t>(255 * alpha) };
}

template <class Exec>
void RenderPicture(Exec& executor, const BrickedVolume<Exec>& volume, const Scene& scene,
  Color background, Span<Pixel> picture)
{
  const Buffer<Color> colorBuffer = executor.template AllocateZeroed<Color>(picture.Size());
  const Buffer<Pixel> pixelBuffer = executor.AllocateFor(picture);
  const Span<Color> colors = colorBuffer.View();
  const Span<Pixel> pixels = pixelBuffer.View();
  RenderBricks(executor, volume, scene, {}, colors);
  ParallelFor(executor, "Resolve", pixels.Size(),
    [=] CF_KERNEL(Index i) { pixels[i] = Over(colors[i], background); });
  executor.Download({ Copy(pixels, picture) });
}

#if CUDAFILTERS_WITH_CUDA
extern template void RenderBricks(
  CudaExecutor&, const BrickedVolume<CudaExecutor>&, const Scene&, const Depths&, Span<Color>);
extern template void RenderPicture(
  CudaExecutor&, const BrickedVolume<CudaExecutor>&, const Scene&, Color, Span<Pixel>);
#endif

} // namespace cudafilters::raycast
