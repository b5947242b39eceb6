#include "Raycast/Raycast.h"

#include "Raycast/Pipeline.h"

namespace cudafilters::raycast
{
namespace
{

/// Throws std::bad_cast for a volume that another backend loaded.
template <class Exec>
const BrickedVolume<Exec>& On(Exec& /*executor*/, const Volume& volume)
{
  return dynamic_cast<const BrickedVolume<Exec>&>(volume);
}

template <class Exec>
std::unique_ptr<Volume> LoadOn(Exec& executor, const Scalars& values, Int3 size, int brickSize)
{
  return std::visit([&](auto span)
    { return std::make_unique<BrickedVolume<Exec>>(executor, span, size, brickSize); },
    values);
}

} // namespace

std::unique_ptr<Volume> Load(Executor& executor, const Scalars& values, Int3 size, int brickSize)
{
  return Dispatch(
    executor, [&](auto& backend) { return LoadOn(backend, values, size, brickSize); });
}

void Render(Executor& executor, const Volume& volume, const Scene& scene, Color background,
  Span<std::uint8_t> picture)
{
  const Span<Pixel> pixels(
    reinterpret_cast<Pixel*>(picture.Data()), picture.Size() / Index{ sizeof(Pixel) });
  Dispatch(executor,
    [&](auto& backend) { RenderPicture(backend, On(backend, volume), scene, background, pixels); });
}

void Accumulate(Executor& executor, const Volume& volume, const Scene& scene, const Depths& depths,
  Span<Color> colors)
{
  const Buffer<const float> near = executor.Upload(depths.near);
  const Buffer<const float> far = executor.Upload(depths.far);
  const Buffer<Color> sums = executor.Allocate<Color>(colors.Size());
  executor.UploadTo(sums.View(), colors);
  Dispatch(executor,
    [&](auto& backend) {
      RenderBricks(backend, On(backend, volume), scene, { near.View(), far.View() }, sums.View());
    });
  executor.Download({ Copy(sums.View(), colors) });
}

} // namespace cudafilters::raycast
