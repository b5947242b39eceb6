// Finds the valid pixels, which are those that are not masked, and samples them evenly.
#pragma once

#include "Core/Algorithms.h"
#include "Core/Atomic.h"
#include "Core/Hash.h"
#include "Core/Scalars.h"
#include "Core/Search.h"
#include "Turbopix/Calibration.h"
#include "Turbopix/Runs.h"

#include <optional>
#include <type_traits>

namespace cudafilters::turbopix
{

/// A Domain, with the buffer that it views and a sample of its valid pixels.
struct Mask
{
  Buffer<std::uint8_t> valid;
  Buffer<int> sample; ///< indices of valid pixels, evenly spread
  Domain domain;
};

/// A stratified random sample of the valid pixels. `before[i]` is the number of valid pixels before
/// row chunk i, and is not read if all are valid.
template <class Exec>
Buffer<int> SampleValidPixels(Exec& executor, Domain domain, Span<const int> before)
{
  Buffer<int> buffer = executor.template Allocate<int>(Min(MaxSamples, domain.validPixels));
  const Span<int> sample = buffer.View();
  const RowChunks chunks(domain);
  ParallelFor(executor, "Sample", sample.Size(),
    [=] CF_KERNEL(Index k)
    {
      const Index first = k * domain.validPixels / sample.Size();
      const Index end = (k + 1) * domain.validPixels / sample.Size();
      const Index rank = first + static_cast<Index>(MixBits(k) % (end - first));
      if (!domain.IsMasked())
      {
        sample[k] = static_cast<int>(rank);
        return;
      }
      const Index chunk =
        PartitionPoint(chunks.Size(), [&](Index i) { return before[i] > rank; }) - 1;
      Index pixel = chunks[chunk].first;
      for (Index seen = before[chunk] + domain.valid[pixel]; seen <= rank;)
      {
        seen += domain.valid[++pixel];
      }
      sample[k] = static_cast<int>(pixel);
    });
  return buffer;
}

/// Makes a Mask from `flags`, which are 1 at the valid pixels, by counting and sampling those.
template <class Exec>
Mask MakeMask(Exec& executor, const Lattice& lattice, Buffer<std::uint8_t> flags)
{
  const RowChunks chunks(lattice);
  const Span<const std::uint8_t> valid = flags.View();
  const Buffer<int> buffer = executor.template AllocateZeroed<int>(chunks.Size() + 1);
  const Span<int> counts = buffer.View();
  ParallelFor(executor, "Count valid", chunks.Size(),
    [=] CF_KERNEL(Index index)
    {
      const PixelRun chunk = chunks[index];
      int count = 0;
      for (Index pixel = chunk.first; pixel < chunk.End(); ++pixel)
      {
        count += valid[pixel];
      }
      counts[index] = count;
    });
  ExclusiveScan(executor, counts);
  const Domain domain{ lattice, valid, ReadValue(executor, counts, chunks.Size()) };
  return { std::move(flags), SampleValidPixels(executor, domain, counts), domain };
}

/// Masks the pixels that are hidden, hold a NaN, or have no component above `background`. The first
/// `compared` components become features.
template <class Exec, class T>
Mask FindMask(Exec& executor, const Lattice& lattice, Field<const T> image, int compared,
  Span<const std::uint8_t> hidden, std::optional<double> background)
{
  Buffer<std::uint8_t> flags = executor.template Allocate<std::uint8_t>(lattice.Pixels());
  const Span<std::uint8_t> valid = flags.View();
  // A picture's alpha would lift every pixel above the background.
  const bool isPicture = std::is_unsigned_v<T> && sizeof(T) <= 2;
  const bool isColor = PixelFormat{ image.channels, std::is_same_v<T, std::uint8_t> }.IsColor();
  const int channels = isColor ? 3 : (isPicture ? compared : image.channels);
  const bool hasBackground = background.has_value();
  // Round the threshold as the pixels are rounded, or a float pixel of 0.1 would exceed 0.1.
  const double requested = background.value_or(0);
  const double threshold = std::is_same_v<T, float> ? static_cast<float>(requested) : requested;
  ParallelFor(executor, "Mask", valid.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      bool isKnown = hidden.Empty() || !hidden[pixel];
      bool isForeground = !hasBackground;
      for (int channel = 0; channel < channels; ++channel)
      {
        isKnown = isKnown && !IsNan(image(pixel, channel));
        isForeground = isForeground || static_cast<double>(image(pixel, channel)) > threshold;
      }
      valid[pixel] = isKnown && isForeground ? 1 : 0;
    });
  if (hidden.Empty() && !hasBackground && std::is_integral_v<T>)
  {
    const Domain all{ lattice, valid, lattice.Pixels() }; // known without waiting for a count
    return { std::move(flags), SampleValidPixels(executor, all, {}), all };
  }
  return MakeMask(executor, lattice, std::move(flags));
}

} // namespace cudafilters::turbopix
