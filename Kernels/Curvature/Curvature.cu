#include "Curvature/Pipeline.h"

namespace cudafilters::curvature
{

template void Compute(CudaExecutor&, const Mesh&, const Parameters&, const Results&);
template Extent MeasureMesh(CudaExecutor&, const Mesh&);

} // namespace cudafilters::curvature
