#include "Raycast/IlluminatedPipeline.h"

namespace cudafilters::raycast
{

template SampleCounts Illuminate(
  CudaExecutor&, const LayerList<CudaExecutor>&, const IlluminatedExposure&);

} // namespace cudafilters::raycast
