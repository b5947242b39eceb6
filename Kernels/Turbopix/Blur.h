#pragma once

#include "Core/ParallelFor.h"
#include "Turbopix/Lattice.h"

#include <cmath>
#include <vector>

namespace cudafilters::turbopix
{

/// A Gaussian that is cut off; both lengths are in pixels of the finest spacing.
struct Gaussian
{
  double sigma;
  double radius;

  /// The weights at 0, 1, 2, … pixels along an axis. With their mirror image they sum to 1.
  std::vector<float> Weights(double spacing, int pixels) const
  {
    const auto reach = static_cast<int>(Min<double>(std::round(radius / spacing), pixels - 1));
    std::vector<float> weights{ 1 };
    double total = 1;
    for (int k = 1; k <= reach; ++k)
    {
      const double x = k * spacing / sigma;
      weights.push_back(static_cast<float>(std::exp(-x * x / 2)));
      total += 2 * weights.back();
    }
    for (float& weight : weights)
    {
      weight = static_cast<float>(weight / total);
    }
    return weights;
  }
};

template <class Exec>
void BlurAlong(
  Exec& executor, Lattice lattice, int axis, Gaussian gaussian, Channels from, Channels to)
{
  const std::vector<float> table = gaussian.Weights(lattice.spacing[axis], lattice.size[axis]);
  const Buffer<const float> uploaded = executor.Upload(SpanOf(table));
  const Span<const float> weights = uploaded.View();
  const int dx = axis == 0 ? 1 : 0;
  const int dy = 1 - dx;
  ParallelFor(executor, "Blur", lattice.size,
    [=] CF_KERNEL(Int3 at)
    {
      for (int channel = 0; channel < from.count; ++channel)
      {
        const Span<const float> field = from[channel];
        float sum = weights[0] * field[lattice(at)];
        for (int k = 1; k < weights.Size(); ++k)
        {
          sum += weights[k] *
            (field[lattice.Near(at, k * dx, k * dy)] + field[lattice.Near(at, -k * dx, -k * dy)]);
        }
        to[channel][lattice(at)] = sum;
      }
    });
}

/// `to` may be `from`. Beyond the image's edge, the edge's value holds.
template <class Exec>
void Blur(Exec& executor, const Lattice& lattice, Gaussian gaussian, Channels from, Channels to)
{
  const Buffer<float> buffer = executor.template Allocate<float>(from.values.Size());
  const Channels between{ buffer.View(), from.count, from.pixels };
  BlurAlong(executor, lattice, 0, gaussian, from, between);
  BlurAlong(executor, lattice, 1, gaussian, between, to);
}

} // namespace cudafilters::turbopix
