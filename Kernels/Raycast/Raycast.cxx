#include "Raycast/Raycast.h"

#include "Raycast/LightingChoice.h"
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

Outcome Render(Executor& executor, const std::vector<Layer>& layers, const DepthLimits& depths,
  const Picture& picture, const Relay& relay, Refinement refinement)
{
  LightingCache forThisPicture;
  refinement.cache = refinement.cache ? refinement.cache : &forThisPicture;
  const auto render = [&](const std::vector<Layer>& chosen)
  {
    if (!IsAnyIlluminated(chosen))
    {
      *refinement.cache = {};
    }
    return Dispatch(executor,
      [&](auto& backend) { return RenderOn(backend, chosen, depths, picture, relay, refinement); });
  };
  if (!IsAnyIlluminated(layers))
  {
    return render(layers);
  }
  std::vector<Layer> chosen = layers;
  std::string warning = ChooseLighting(chosen);
  if (warning.empty())
  {
    try
    {
      return render(chosen);
    }
    catch (const OutOfGpuMemory&)
    {
      executor.WaitForKernels(); // they may still read the cache
      warning = FallBackToLocal(
        chosen, "the GPU has no memory left for shadows. Use a smaller volume or picture.");
    }
  }
  return { render(chosen).traversal, {}, warning };
}

} // namespace cudafilters::raycast
