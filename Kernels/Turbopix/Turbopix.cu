#include "Turbopix/Pipeline.h"

namespace cudafilters::turbopix
{

template void Compute(CudaExecutor&, const Job&, const Results&);

} // namespace cudafilters::turbopix
