#include "Resample/Pipeline.h"

namespace cudafilters::resample
{

template void Compute(CudaExecutor&, const Job&, const Scalars&, const WritableScalars&);

} // namespace cudafilters::resample
