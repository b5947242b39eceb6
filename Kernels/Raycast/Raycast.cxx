#include "Raycast/Raycast.h"

#include "Raycast/Pipeline.h"

namespace cudafilters::raycast
{

std::unique_ptr<Volume> Load(Executor& executor, const Source& source, int brickSize)
{
  return Dispatch(executor, [&](auto& backend) { return LoadOn(backend, source, brickSize); });
}

std::vector<ChannelStatistics> Measure(Executor& executor, const Source& source)
{
  return Dispatch(executor, [&](auto& backend) { return MeasureOn(backend, source); });
}

Traversal Render(Executor& executor, const std::vector<Layer>& layers, const DepthLimits& depths,
  const Picture& picture, const Relay& relay)
{
  return Dispatch(
    executor, [&](auto& backend) { return RenderOn(backend, layers, depths, picture, relay); });
}

} // namespace cudafilters::raycast
