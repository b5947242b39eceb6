#include "Resample/MeshInterpolation.h"

namespace cudafilters::resample
{

template void Rasterize(CudaExecutor&, PackedMeshView, Box, Span<std::uint64_t>);
template void MarkClaimed(CudaExecutor&, Span<const std::uint64_t>, Span<std::int8_t>);
template void InterpolateMesh(CudaExecutor&, MeshInterpolation);

} // namespace cudafilters::resample
