#include "Resample/Pipeline.h"

namespace cudafilters::resample
{

template void Compute(CudaExecutor&, const Plan&, const InputImage&, const OutputImage&);

} // namespace cudafilters::resample
