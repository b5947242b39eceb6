#include "Turbopix/Pipeline.h"

namespace cudafilters::turbopix
{

template int Compute(CudaExecutor&, const Job&);

} // namespace cudafilters::turbopix
