// Extracts one channel of a volume as a packed array, on the host or the device, wherever the
// caller's array is.
#pragma once

#include "Core/ScratchArray.h"
#include "Raycast/Volume.h"

#include <cmath>
#include <limits>

namespace cudafilters::raycast
{

/// Writes one component of each tuple, or its magnitude. Hidden tuples become NaN.
template <class Real>
struct ExtractChannel
{
  NumberReader values;
  int components;
  int component;
  NumberReader hidden;
  bool hasHidden;
  Span<Real> output;

  CF_HOST_DEVICE void operator()(Index tuple) const
  {
    if (hasHidden && hidden[tuple] != 0)
    {
      output[tuple] = std::numeric_limits<Real>::quiet_NaN();
    }
    else if (component != Magnitude)
    {
      output[tuple] = static_cast<Real>(values[tuple * components + component]);
    }
    else
    {
      double squares = 0;
      for (int c = 0; c < components; ++c)
      {
        const double value = values[tuple * components + c];
        squares += value * value;
      }
      output[tuple] = static_cast<Real>(std::sqrt(squares));
    }
  }
};

/// Copies values, and puts in place of each fill value the median of its valid face neighbours, or
/// the background where it has fewer than three.
template <class T>
struct ReplaceFillValue
{
  Span<const T> values;
  Int3 size;
  FillValues fills;
  Span<T> output;

  CF_HOST_DEVICE void operator()(Index voxel) const
  {
    output[voxel] =
      IsFill(values[voxel]) ? ReplacementAt(UnravelIndex(size, voxel)) : values[voxel];
  }

  CF_HOST_DEVICE bool IsFill(T value) const
  {
    return static_cast<double>(value) < fills.valid.low ||
      static_cast<double>(value) > fills.valid.high;
  }

  CF_HOST_DEVICE T ReplacementAt(Int3 at) const
  {
    constexpr int faces = 6;
    T sorted[faces] = {};
    int count = 0;
    for (int face = 0; face < faces; ++face)
    {
      Int3 other = at;
      other[face / 2] = Clamp(at[face / 2] + face % 2 * 2 - 1, 0, size[face / 2] - 1);
      const T value = values[Offset(size, other)];
      if (!IsFill(value) && !IsNan(value))
      {
        int place = count++;
        for (; place > 0 && sorted[place - 1] > value; --place)
        {
          sorted[place] = sorted[place - 1];
        }
        sorted[place] = value;
      }
    }
    return count < faces / 2 ? RoundTo<T>(fills.background) : sorted[count / 2];
  }
};

template <class Real, class Exec>
OwnedArray ExtractAs(Exec& executor, const SourceChannel& channel, const ArrayView& hidden)
{
  const ArrayView& array = channel.array;
  ScratchArray<Real> output(executor, array.location, array.Tuples());
  ParallelForAt(executor, array.location, "Extract a channel", array.Tuples(),
    ExtractChannel<Real>{ NumberReader(array), array.Components(), channel.component,
      NumberReader(hidden), !hidden.Empty(), output.Values() });
  return std::move(output).Release();
}

/// The packed values of one channel, in a type that holds NaN if `hasHidden`. The result is a view
/// of the channel's array if no copy is needed.
template <class Exec>
OwnedArray Extract(
  Exec& executor, const SourceChannel& channel, const ArrayView& hidden, bool hasHidden)
{
  if (channel.component != Magnitude && !hasHidden)
  {
    return AsPacked(executor, channel.array.Component(channel.component));
  }
  return FitsInFloat(channel.array) ? ExtractAs<float>(executor, channel, hidden)
                                    : ExtractAs<double>(executor, channel, hidden);
}

/// A copy of a channel's packed values without its fill values.
template <class Exec>
OwnedArray ReplaceFillValues(Exec& executor, const ArrayView& values, Int3 size, FillValues fills)
{
  return std::visit(
    [&](auto* first)
    {
      using T = Pointee<decltype(first)>;
      ScratchArray<T> output(executor, values.location, values.Size());
      ParallelForAt(executor, values.location, "Replace fill values", values.Size(),
        ReplaceFillValue<T>{ values.Values<T>(), size, fills, output.Values() });
      return std::move(output).Release();
    },
    values.data);
}

/// A channel's values as they are drawn, and their statistics.
struct ChannelValues
{
  OwnedArray values;
  Channel channel;
};

/// Extracts and measures a channel, and replaces its fill values if the source's role says so.
/// `measure(values)` returns their ChannelStatistics.
template <class Exec, class Measurer>
ChannelValues ExtractAndMeasure(
  Exec& executor, const Source& source, std::size_t channel, bool hasHidden, Measurer measure)
{
  OwnedArray values = Extract(executor, source.channels[channel], source.hidden, hasHidden);
  ChannelStatistics statistics = measure(values.view);
  if (const std::optional<FillValues> fills = source.role == ValueRole::WithFillValues
      ? FindFillValues(statistics.range, statistics.distribution)
      : std::nullopt)
  {
    values = ReplaceFillValues(executor, values.view, source.size, *fills);
    statistics = measure(values.view);
    statistics.fills = fills;
  }
  statistics.hasHidden = hasHidden;
  return { std::move(values), Channel(std::move(statistics)) };
}

/// Calls ExtractAndMeasure for a volume that is in one piece.
template <class Exec>
ChannelValues ExtractAndMeasure(Exec& executor, const Source& source, std::size_t channel)
{
  return ExtractAndMeasure(executor, source, channel, IsAnySet(executor, source.hidden),
    [&](const ArrayView& values) -> ChannelStatistics {
      return { FiniteRange(executor, values), Distribution(executor, values, DistributionSize) };
    });
}

/// Extracts a channel of a piece in the way that the whole volume's statistics ask for.
template <class Exec>
ChannelValues ExtractPiece(Exec& executor, const Source& source, std::size_t channel)
{
  const ChannelStatistics& whole = source.wholeStatistics[channel];
  OwnedArray values = Extract(executor, source.channels[channel], source.hidden, whole.hasHidden);
  if (whole.fills)
  {
    values = ReplaceFillValues(executor, values.view, source.size, *whole.fills);
  }
  return { std::move(values), Channel(whole) };
}

} // namespace cudafilters::raycast
