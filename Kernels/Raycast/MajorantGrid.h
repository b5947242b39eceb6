// Bounds on a brick's extinction, one for each macrocell, as delta and ratio tracking need them.
#pragma once

#include "Raycast/Medium.h"

namespace cudafilters::raycast
{

struct MajorantGrid
{
  /// A macrocell's greatest extinction or, if it is empty, its CellDistance, which is negative.
  const float* values = nullptr;
  Int3 cells;
  float margin = 0; ///< as MacrocellMargin gives it

  /// A part of a ray with one majorant, which is not positive in empty space.
  struct Segment
  {
    float majorant;
    float tExit;
  };

  CF_INLINE CF_HOST_DEVICE Segment SegmentFrom(
    const Ray& ray, Float3 inverseDirection, float t) const
  {
    constexpr float leastLength = 1.0F / 16; // gets a ray past a face that rounding has put it on
    const Int3 cell = MacrocellAt(cells, ray.At(t));
    const float value = values[Offset(cells, cell)];
    const float halfSide = (Max(-value, 1.0F) - 0.5F) * MacrocellSide + margin;
    return { value, Max(t + leastLength, ExitFromCube(cell, halfSide, ray, inverseDirection)) };
  }
};

/// The greatest opacity in each of up to `Blocks` equal runs of each channel's table.
struct OpacityBounds
{
  static constexpr int Blocks = 256;

  float* values = nullptr;
  int entries[MaxChannels] = {}; ///< the tables' sizes

  CF_HOST_DEVICE int BlockSizeOf(int channel) const
  {
    return DivideRoundingUp(entries[channel], Blocks);
  }

  /// A bound on the opacity of the entries from `first` to `last`.
  CF_HOST_DEVICE float Between(int channel, int first, int last) const
  {
    float bound = 0;
    for (int block = first / BlockSizeOf(channel); block <= last / BlockSizeOf(channel); ++block)
    {
      bound = Max(bound, values[channel * Blocks + block]);
    }
    return bound;
  }
};

/// Returns the values for a brick's MajorantGrid.
template <class Exec, class Sampler>
Buffer<float> BuildMajorantGrid(Exec& executor, const Scene& scene, const BrickView& brick,
  const BrickTextures<Sampler>& textures)
{
  const Frame frame = brick.frame;
  const Buffer<float> blocks =
    executor.template Allocate<float>(Index{ frame.channels } * OpacityBounds::Blocks);
  OpacityBounds bounds{ blocks.View().Data() };
  for (int channel = 0; channel < frame.channels; ++channel)
  {
    bounds.entries[channel] = static_cast<int>(scene.properties[channel].transfer.entries.size());
  }
  ParallelFor(executor, "Bound opacities", Int3{ OpacityBounds::Blocks, frame.channels, 1 },
    [=] CF_KERNEL(Int3 at)
    {
      const int size = bounds.BlockSizeOf(at.y);
      float bound = 0;
      for (int i = at.x * size; i < Min((at.x + 1) * size, bounds.entries[at.y]); ++i)
      {
        bound = Max(bound, frame.classifiers[at.y].colors.entries[i].a);
      }
      bounds.values[at.y * OpacityBounds::Blocks + at.x] = bound;
    });

  const Int3 cells = textures.macrocellCounts;
  Buffer<float> majorants = executor.template Allocate<float>(Count(cells));
  const Span<float> values = majorants.View();
  const CellDistance* distances = brick.distanceMap.distances;
  const BrickSamplers<Sampler> samplers{ textures };
  const Optics optics = OpticsOf(scene, frame);
  ParallelFor(executor, "Build majorant grid", cells,
    [=] CF_KERNEL(Int3 cell)
    {
      const Index index = Offset(cells, cell);
      if (distances && distances[index] < 0)
      {
        values[index] = distances[index];
        return;
      }
      float opacity = 0;
      for (int channel = 0; channel < frame.channels; ++channel)
      {
        const Classifier& classifier = frame.classifiers[channel];
        const auto [low, high] = samplers.BoundsIn(channel, cell);
        if (low <= high && frame.GivesOpacity(channel) && classifier.weight > 0)
        {
          // Independent channels mix to at most the greatest of these quotients.
          opacity = Max(opacity,
            bounds.Between(
              channel, classifier.colors.IndexOf(low), classifier.colors.IndexOf(high)) /
              classifier.weight);
        }
      }
      values[index] = optics.ExtinctionOf(opacity);
    });
  return majorants;
}

} // namespace cudafilters::raycast
