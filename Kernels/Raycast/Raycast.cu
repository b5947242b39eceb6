#include "Raycast/Pipeline.h"

namespace cudafilters::raycast
{

template std::unique_ptr<Volume> LoadOn(CudaExecutor&, const Source&, int);
template std::vector<ChannelStatistics> MeasureOn(CudaExecutor&, const Source&);
template Outcome RenderOn(CudaExecutor&, const std::vector<Layer>&, const DepthLimits&,
  const Picture&, const Relay&, const Refinement&);

} // namespace cudafilters::raycast
