#include "Raycast/Pipeline.h"

namespace cudafilters::raycast
{

template void RenderBricks(
  CudaExecutor&, const BrickedVolume<CudaExecutor>&, const Scene&, const Depths&, Span<Color>);
template void RenderPicture(
  CudaExecutor&, const BrickedVolume<CudaExecutor>&, const Scene&, Color, Span<Pixel>);

} // namespace cudafilters::raycast
