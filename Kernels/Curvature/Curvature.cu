#include "Curvature/Pipeline.h"

namespace cudafilters::curvature
{

template void Compute(CudaExecutor&, const Mesh&, const Parameters&, const Results&);

} // namespace cudafilters::curvature
