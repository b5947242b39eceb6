// Addressing, reading and writing the values in a box of a strided array.
#pragma once

#include "Core/ArrayView.h"

namespace cudafilters
{

/// A box within a strided array. The window numbers the box's values as if they were packed, and
/// maps each such index to an offset in the array.
class ArrayWindow
{
public:
  /// Makes a window that covers the whole array.
  explicit ArrayWindow(const ArrayView& array)
    : ArrayWindow(array, {}, array.shape)
  {
  }

  /// Makes a window onto the box of `size` tuples at `corner`. The box may wrap around the array's
  /// end along any axis, as the tiles of a periodic image do.
  ArrayWindow(const ArrayView& array, Vector3<Index> corner, Int3 size)
    : ArrayWindow(
        array, { 0, corner.x, corner.y, corner.z }, { array.shape[0], size.x, size.y, size.z })
  {
  }

  Index Size() const { return axes_[0].count * axes_[1].count * axes_[2].count * axes_[3].count; }

  /// Whether the values follow each other in memory, from OffsetOf(0) on.
  bool IsContiguous() const
  {
    const Axis& axis = axes_[0];
    return axis.count == Size() && axis.stride == 1 && axis.first + axis.count <= axis.period;
  }

  /// Returns the offset in the array, in values, of the value with this index in the window.
  CF_HOST_DEVICE Index OffsetOf(Index value) const
  {
    Index offset = start_;
    CF_UNROLL
    for (const Axis& axis : axes_)
    {
      const Index rest = value < axis.count ? 0 : value / axis.count; // dividing is slow
      offset += axis.WrappedIndex(value - rest * axis.count) * axis.stride;
      value = rest;
    }
    return offset;
  }

  /// Cuts `count` values, from index `first` on, into runs of constant stride. Calls `visit(offset,
  /// stride, done, length)` for each run, where `done` counts the values in earlier runs.
  template <class Visit>
  void ForEachRun(Index first, Index count, Visit visit) const
  {
    const Axis& axis = axes_[0];
    for (Index done = 0; done < count;)
    {
      const Index within = (first + done) % axis.count;
      const Index length =
        Min(Min(axis.count - within, axis.period - axis.WrappedIndex(within)), count - done);
      visit(OffsetOf(first + done), axis.stride, done, length);
      done += length;
    }
  }

private:
  struct Axis
  {
    Index first = 0;
    Index count = 1;
    Index period = 1; ///< the array's length along this axis, at which the window wraps
    Index stride = 1;

    CF_HOST_DEVICE Index WrappedIndex(Index i) const
    {
      return first + i < period ? first + i : first + i - period;
    }
  };

  /// Drops axes of length 1 and merges axes that are contiguous in memory, so that runs are long.
  ArrayWindow(const ArrayView& array, const ArrayAxes& corner, const ArrayAxes& shape)
  {
    int used = 0;
    for (std::size_t i = 0; i < shape.size(); ++i)
    {
      const Axis axis{ corner[i], shape[i], array.shape[i], array.strides[i] };
      Axis& inner = axes_[Max(used - 1, 0)];
      if (axis.count == 1)
      {
        start_ += axis.first * axis.stride;
      }
      else if (used > 0 && inner.first == 0 && inner.count == inner.period &&
        inner.count * inner.stride == axis.stride)
      {
        inner = { axis.first * inner.count, axis.count * inner.count, axis.period * inner.count,
          inner.stride };
      }
      else
      {
        axes_[used++] = axis;
      }
    }
  }

  Axis axes_[std::tuple_size_v<ArrayAxes>];
  Index start_ = 0;
};

/// Reads an array of any type and strides as doubles, so that one kernel serves all arrays.
class NumberReader
{
public:
  explicit NumberReader(const ArrayView& array)
    : data_(std::visit([](const void* first) { return first; }, array.data))
    , type_(array.data.index())
    , isPacked_(array.IsPacked())
    , window_(array)
  {
  }

  /// Returns the value that would have this index if the array were packed.
  CF_HOST_DEVICE double operator[](Index value) const
  {
    const Index offset = isPacked_ ? value : window_.OffsetOf(value);
    double number = 0;
    VisitType(type_,
      [&](auto zero)
      { number = static_cast<double>(static_cast<const decltype(zero)*>(data_)[offset]); });
    return number;
  }

private:
  const void* data_;
  std::size_t type_;
  bool isPacked_;
  ArrayWindow window_;
};

/// Writes numbers to a packed array of any type, so that one kernel serves all arrays.
class NumberWriter
{
public:
  explicit NumberWriter(const WritableArrayView& packed)
    : data_(std::visit([](void* first) { return first; }, packed.data))
    , type_(packed.data.index())
    , holdsFloats_(packed.Holds<float>())
  {
  }

  /// Stores a number as RoundOrZero converts it.
  template <class Real>
  CF_HOST_DEVICE void Store(Index value, Real number) const
  {
    const auto store = [&](auto zero)
    {
      using T = decltype(zero);
      static_cast<T*>(data_)[value] = RoundOrZero<T>(number);
    };
    // The commonest type skips the search among all types.
    holdsFloats_ ? store(0.0F) : VisitType(type_, store);
  }

private:
  void* data_;
  std::size_t type_;
  bool holdsFloats_;
};

} // namespace cudafilters
