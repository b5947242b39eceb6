// The steps of a picture, in order.
#pragma once

#include "Core/Staging.h"
#include "Raycast/Exposure.h"
#include "Raycast/Illuminate.h"

#include <deque>

namespace cudafilters::raycast
{

template <class Exec>
std::unique_ptr<Volume> LoadOn(Exec& executor, const Source& source, int brickSize)
{
  return std::make_unique<BrickedVolume<Exec>>(executor, source, brickSize);
}

template <class Exec>
std::vector<ChannelStatistics> MeasureOn(Exec& executor, const Source& source)
{
  std::vector<ChannelStatistics> statistics;
  statistics.reserve(source.channels.size());
  for (std::size_t c = 0; c < source.channels.size(); ++c)
  {
    statistics.push_back(ExtractAndMeasure(executor, source, c).channel);
  }
  return statistics;
}

/// Groups the layers into the exposures that Film.h defines.
template <class Exec>
auto ExposuresOf(const std::deque<PreparedLayer<Exec>>& layers)
{
  std::vector<LayerList<Exec>> exposures;
  LayerList<Exec> mixed;
  for (const PreparedLayer<Exec>& layer : layers)
  {
    (IsProjection(layer.GetScene().blend) ? exposures.emplace_back() : mixed).push_back(&layer);
  }
  if (!mixed.empty())
  {
    exposures.push_back(mixed);
  }
  return exposures;
}

/// Implements Render on one backend.
template <class Exec>
Outcome RenderOn(Exec& executor, const std::vector<Layer>& layers, const DepthLimits& depths,
  const Picture& picture, const Relay& relay, const Refinement& refinement)
{
  const Scene& scene = layers[0].scene;
  const PixelRectangle pixels{ { 0, relay.firstRow, 0 },
    { scene.width, Min(relay.rows, scene.height - relay.firstRow), 1 } };
  const Buffer<const float> near = ToBackend(executor, depths.near);
  const Buffer<const float> far = ToBackend(executor, depths.far);
  const Buffer<const float> before = ToBackend(executor, relay.before);
  Outputs outputs(executor);
  Film film{ outputs.Add<std::uint8_t, Pixel>(picture.rgba), outputs.Add<float>(picture.depth),
    !picture.background, picture.background.value_or(Color{}), relay.firstRow };

  executor.RecordEvent(); // keeps the host's preparation of the frames out of the kernel time
  std::deque<PreparedLayer<Exec>> prepared;
  for (const Layer& layer : layers)
  {
    prepared.emplace_back(executor, layer, DepthLimits{ near.View(), far.View() });
  }
  const auto exposures = ExposuresOf(prepared);
  const Buffer<Color> projections =
    exposures.size() > 1 ? executor.template Allocate<Color>(film.pixels.Size()) : Buffer<Color>();
  film.projections = projections.View();
  RayStates states{ before.View().Data(), nullptr, Count(pixels.size) };
  if (relay.after)
  {
    Index floats = 0;
    for (const auto& exposure : exposures)
    {
      floats += RayStates::FloatsFor(exposure[0]->GetFrame()) * states.pixels;
    }
    relay.after->resize(static_cast<std::size_t>(floats));
    states.out = outputs.Add<float>(WritableSpanOf(*relay.after)).Data();
  }

  Outcome outcome;
  const double share = 1 / static_cast<double>(exposures.size());
  for (std::size_t i = 0; i < exposures.size(); ++i)
  {
    const Frame& frame = exposures[i][0]->GetFrame();
    film.isFirstExposure = i == 0;
    film.isLastExposure = i + 1 == exposures.size();
    film.adds = IsProjection(frame.blend);
    states.floats = RayStates::FloatsFor(frame);
    const double done = static_cast<double>(i) * share;
    const LightingModel model = exposures[i][0]->GetScene().illumination.model;
    if (model == LightingModel::Local)
    {
      outcome.traversal =
        Exposure<Exec>(executor, pixels, states, film, { done, done + share }).Render(exposures[i]);
    }
    else
    {
      if (model == LightingModel::PathTraced && !film.depths.Empty())
      {
        // This gives the depths without noise. The path tracer overwrites the colours.
        Exposure<Exec>(executor, pixels, states, film, { done, done }).Render(exposures[i]);
      }
      outcome.samples =
        Illuminate(executor, exposures[i], { film, depths, { done, 1 }, refinement });
    }
    states.in += states.in ? states.floats * states.pixels : 0;
    states.out += states.out ? states.floats * states.pixels : 0;
  }
  outputs.Deliver();
  return outcome;
}

#if CUDAFILTERS_WITH_CUDA
extern template std::unique_ptr<Volume> LoadOn(CudaExecutor&, const Source&, int);
extern template std::vector<ChannelStatistics> MeasureOn(CudaExecutor&, const Source&);
extern template Outcome RenderOn(CudaExecutor&, const std::vector<Layer>&, const DepthLimits&,
  const Picture&, const Relay&, const Refinement&);
#endif

} // namespace cudafilters::raycast
