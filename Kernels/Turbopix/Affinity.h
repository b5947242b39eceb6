// The affinity φ, which is 1 where the image is flat and falls towards 0 on its edges.
//
// The constants are those of Levinshtein and others, "TurboPixels", IEEE TPAMI 2009.
#pragma once

#include "Turbopix/Blur.h"

namespace cudafilters::turbopix
{

/// φ = exp(−12.7 g / (10 + G)), where g is the gradient's magnitude on a scale of 0 to 255 and G is
/// √(2π) σ times its local Gaussian mean. `cellSize` is the side of a superpixel.
template <class Exec>
Buffer<float> Affinity(Exec& executor, Lattice lattice, Channels features, double cellSize)
{
  constexpr float toByteScale = 2.55F;
  constexpr float steepness = 12.7F;
  constexpr float noiseFloor = 10;
  constexpr double sigmasPerCell = 2.5;

  Buffer<float> buffer = executor.template Allocate<float>(lattice.Pixels());
  const Buffer<float> meanBuffer = executor.template Allocate<float>(lattice.Pixels());
  const Span<float> field = buffer.View(); // first g, then φ
  const Span<float> mean = meanBuffer.View();

  ParallelFor(executor, "Gradient", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      float squares = 0;
      for (int channel = 0; channel < features.count; ++channel)
      {
        const Float3 gradient = lattice.Gradient(features[channel], at);
        squares += Dot(gradient, gradient);
      }
      field[lattice(at)] = toByteScale * std::sqrt(squares);
    });
  const double sigma = Max(std::floor(cellSize / sigmasPerCell), 1.0);
  Blur(executor, lattice, { sigma, sigma }, { field, 1, field.Size() }, { mean, 1, mean.Size() });
  const auto support = static_cast<float>(std::sqrt(2 * Pi) * sigma);
  ParallelFor(executor, "Affinity", field.Size(),
    [=] CF_KERNEL(Index i)
    { field[i] = std::exp(-steepness * field[i] / (noiseFloor + support * mean[i])); });
  return buffer;
}

} // namespace cudafilters::turbopix
