// The kernels that take the samples of Calibration.h.
#pragma once

#include "Turbopix/Features.h"
#include "Turbopix/Mask.h"

namespace cudafilters::turbopix
{

template <class Exec, class T>
Sample SampleLastComponent(Exec& executor, Field<T> image, Span<const std::uint8_t> hidden)
{
  const Buffer<Extremes> buffer = executor.template AllocateZeroed<Extremes>(1);
  const Span<Extremes> all = buffer.View();
  ParallelFor(executor, "Compare alpha", image.values.Size() / image.channels,
    [=] CF_KERNEL(Index pixel)
    {
      if (hidden.Empty() || !hidden[pixel])
      {
        Extremes own;
        own.Add(static_cast<double>(image(pixel, image.channels - 1)));
        all[0].Merge(own);
      }
    });
  const Extremes extremes = ReadValue(executor, all);
  const Range range = extremes.AsRange();
  return extremes.Empty() ? Sample{} : Sample{ 2, { range.low, range.high } };
}

/// Samples the pixels of `sampled`. Their medians take in any neighbour that `domain` has.
template <class Exec, class T>
Sample SampleValues(
  Exec& executor, Field<T> image, int channels, Domain domain, const Mask& sampled)
{
  const Span<const int> sample = sampled.sample.View();
  const Buffer<double> buffer = executor.template Allocate<double>(sample.Size() * 2 * channels);
  const Field<double> rows{ buffer.View(), 2 * channels };
  ParallelFor(executor, "Sample values", sample.Size() * channels,
    [=] CF_KERNEL(Index i)
    {
      const Index row = i / channels;
      const auto channel = static_cast<int>(i % channels);
      const auto beside = [&](int axis, int steps)
      {
        return static_cast<double>(
          image(domain.NeighbourOrSelf(domain.CoordinatesOf(sample[row]), axis, steps), channel));
      };
      std::array cross{ beside(0, 0), beside(0, -1), beside(0, 1), beside(1, -1), beside(1, 1) };
      rows(row, channel) = cross[0];
      rows(row, channels + channel) = MedianOf(cross, static_cast<int>(cross.size()));
    });
  return { sampled.domain.validPixels, ReadAll(executor, rows.values) };
}

/// Samples the valid pixels that differ from the low end of each channel's range.
template <class Exec, class T>
Sample SampleForeground(
  Exec& executor, Field<T> image, const Calibration& calibration, Domain domain)
{
  const Buffer<const Range> uploaded = ToBackend(executor, SpanOf(calibration.ranges));
  const Span<const Range> backgrounds = uploaded.View();
  Buffer<std::uint8_t> flags = executor.template Allocate<std::uint8_t>(domain.Pixels());
  const Span<std::uint8_t> differs = flags.View();
  ParallelFor(executor, "Find the foreground", differs.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      bool any = false;
      for (int channel = 0; channel < backgrounds.Size(); ++channel)
      {
        any = any || static_cast<double>(image(pixel, channel)) != backgrounds[channel].low;
      }
      differs[pixel] = domain.valid[pixel] && any ? 1 : 0;
    });
  return SampleValues(
    executor, image, calibration.channels, domain, MakeMask(executor, domain, std::move(flags)));
}

/// The diagonal Haar detail (a − b − c + d) / 2 of 2 × 2 pixels has the noise's variance. Blocks of
/// one or two values are left out: they are clean edges or a blank background, and say nothing
/// about the rest of the image.
template <class Exec>
Sample SampleNoise(Exec& executor, const Mask& mask, Features features)
{
  const Domain domain = mask.domain;
  const Span<const int> sample = mask.sample.View();
  const Buffer<double> buffer = executor.template Allocate<double>(sample.Size());
  const Span<double> details = buffer.View();
  // A 1D image has no next row, so the next two pixels of its only row complete the block.
  const Int3 nextRow = domain.size.y > 1 ? Int3{ 0, 1, 0 } : Int3{ 2, 0, 0 };
  ParallelFor(executor, "Noise", sample.Size(),
    [=] CF_KERNEL(Index k)
    {
      const Int3 at = domain.CoordinatesOf(sample[k]);
      const Index a = sample[k];
      const Index b = a + 1;
      const Index c = domain(at + nextRow);
      const Index d = c + 1;
      const auto differsFrom = [&](Index pixel, Index one, Index other, Index third)
      {
        return features.DistanceSquared(pixel, one) > 0 &&
          features.DistanceSquared(pixel, other) > 0 && features.DistanceSquared(pixel, third) > 0;
      };
      details[k] = -1;
      if (domain.HasNeighbour(at, 0, nextRow.x + 1) && domain.HasNeighbour(at, 1, nextRow.y) &&
        domain.valid[b] && domain.valid[c] && domain.valid[d] &&
        differsFrom(b, a, a, a) + differsFrom(c, a, b, b) + differsFrom(d, a, b, c) >= 2)
      {
        float sum = 0;
        for (int channel = 0; channel < features.channels; ++channel)
        {
          const auto value = [&](Index pixel) { return features.Value(pixel, channel); };
          const float detail = (value(a) - value(b) - value(c) + value(d)) / 2;
          sum += detail * detail;
        }
        details[k] = sum;
      }
    });
  return { domain.validPixels, ReadAll(executor, details) };
}

} // namespace cudafilters::turbopix
