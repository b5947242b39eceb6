// Volume rendering by ray casting. Pictures start at their bottom left pixel.
#pragma once

#include "Core/Executor.h"
#include "Raycast/Scene.h"
#include "Raycast/Volume.h"

#include <cstdint>
#include <memory>

namespace cudafilters::raycast
{

/// The most samples that a 3D texture holds along an axis.
inline constexpr int LargestBrick = 16384;

/// Brings a host array, with x varying fastest, to the backend. It stays there for as long as the
/// result lives, cut into bricks of at most `brickSize` samples along each axis.
std::unique_ptr<Volume> Load(
  Executor& executor, const Scalars& values, Int3 size, int brickSize = LargestBrick);

/// Renders the volume over a background, into a host array of four bytes a pixel. The alpha of
/// both is straight.
void Render(Executor& executor, const Volume& volume, const Scene& scene, Color background,
  Span<std::uint8_t> picture);

/// For each pixel, the stretch of its ray to render, in world units from the eye (in parallel
/// projection, from the eye's plane). An empty span sets no limit.
struct Depths
{
  Span<const float> near;
  Span<const float> far;
};

/// Composites the part of the volume between the depths behind the premultiplied colours so far.
/// All are host arrays.
void Accumulate(Executor& executor, const Volume& volume, const Scene& scene, const Depths& depths,
  Span<Color> colors);

} // namespace cudafilters::raycast
