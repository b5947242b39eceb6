#include "Raycast/IlluminatedPipeline.h"

namespace cudafilters::raycast
{

template SampleCounts Illuminate(
  CpuExecutor&, const LayerList<CpuExecutor>&, const IlluminatedExposure&);

} // namespace cudafilters::raycast
