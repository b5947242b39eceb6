// Staging gives kernels packed values, whatever the location and strides of the caller's arrays.
//
// A packed array that the backend can reach is used in place. Any other host array goes through the
// executor's transfers, and any other device array is copied by a kernel. Those copies also handle
// strides and convert types. A conversion must be to float or double, or from float to a
// 16-bit format of ValueFormat.h.
#pragma once

#include "Core/ArrayWindow.h"
#include "Core/Executor.h"

#include <cstdint>
#include <cstring>
#include <vector>

namespace cudafilters
{

/// The location of the memory that an executor's kernels use.
inline Location BackendLocation(const Executor& executor)
{
  return executor.GetBackend() == Backend::Cuda ? Location::Device : Location::Host;
}

/// Whether kernels can use an array's memory as values of T.
template <class T, class View>
bool IsUsableInPlace(const Executor& executor, const View& array)
{
  return array.location == BackendLocation(executor) && array.template Holds<T>() &&
    array.format == ValueFormat::Native;
}

/// Starts to fill packed backend memory from a window of an array. For a host array, returns the
/// Upload to pass to the executor. For a device array, launches the copy and returns an empty
/// Upload.
Upload BeginUpload(
  Executor& executor, const ArrayView& from, const ArrayWindow& window, const WritableScalars& to);

/// Starts to fill a window of an array from packed backend memory. For a host array, returns the
/// Download to pass to the executor. For a device array, launches the copy and returns an empty
/// Download.
Download BeginDownload(
  Executor& executor, const Scalars& from, const WritableArrayView& to, const ArrayWindow& window);

/// Sets each value in a window of an array to `value`, converted by RoundOrZero.
void Fill(
  Executor& executor, const WritableArrayView& array, const ArrayWindow& window, double value);

/// Downloads several arrays in one transfer, after the kernels launched so far.
inline void CopyToHost(Executor& executor, const std::vector<Download>& downloads)
{
  executor.Exchange({}, downloads, executor.RecordEvent());
}

/// Overwrites backend memory with host values of any trivial type.
template <class T>
void CopyToBackend(Executor& executor, Span<T> target, Span<const typename Span<T>::Value> host)
{
  const auto* bytes = reinterpret_cast<const std::byte*>(host.Data());
  executor.Send({ Span<std::byte>(
                    reinterpret_cast<std::byte*>(target.Data()), static_cast<Index>(host.Bytes())),
    [bytes](Span<std::byte> piece, Index first)
    { std::memcpy(piece.Data(), bytes + first, piece.Bytes()); } });
}

/// Overwrites backend memory with an array's values.
template <class T>
void CopyToBackend(Executor& executor, Span<T> target, const ArrayView& array)
{
  executor.Send(BeginUpload(executor, array, ArrayWindow(array), target));
}

/// Makes host values of any trivial type readable by kernels. The CPU backend uses them in place,
/// so they must outlive the buffer.
template <class T>
Buffer<const T> ToBackend(Executor& executor, Span<const T> host)
{
  if (BackendLocation(executor) == Location::Host || host.Empty())
  {
    return Buffer<const T>(host);
  }
  Buffer<const T> buffer = executor.Allocate<const T>(host.Size());
  CopyToBackend(executor, Span<T>(const_cast<T*>(buffer.View().Data()), host.Size()), host);
  return buffer;
}

/// Makes an array readable by kernels as packed values of T. The array may be used in place, so it
/// must outlive the buffer.
template <class T>
Buffer<const T> ToBackend(Executor& executor, const ArrayView& array)
{
  if (array.Empty() || (IsUsableInPlace<T>(executor, array) && array.IsPacked()))
  {
    return Buffer<const T>(array.Values<T>());
  }
  Buffer<const T> buffer = executor.Allocate<const T>(array.Size());
  CopyToBackend(executor, Span<T>(const_cast<T*>(buffer.View().Data()), array.Size()), array);
  return buffer;
}

/// Waits for the kernels, and downloads one value, such as a count.
template <class T>
std::remove_const_t<T> ReadValue(Executor& executor, Span<T> values, Index at = 0)
{
  std::remove_const_t<T> value{};
  CopyToHost(executor, { Download(values.Slice(at, 1), { &value, 1 }) });
  return value;
}

/// Waits for the kernels, and downloads a short array into a vector.
template <class T>
std::vector<std::remove_const_t<T>> ReadAll(Executor& executor, Span<T> values)
{
  std::vector<std::remove_const_t<T>> host(static_cast<std::size_t>(values.Size()));
  CopyToHost(executor, { Download(values, WritableSpanOf(host)) });
  return host;
}

/// Gives kernels packed memory for their results, and then copies all the results to the caller's
/// arrays in one transfer.
class Outputs
{
public:
  explicit Outputs(Executor& executor)
    : executor_(executor)
  {
  }

  /// Returns the memory to which kernels write the values of `array`: values of T, grouped as
  /// `Tuple`. If `array` is empty because the caller does not want it, returns scratch memory for
  /// `scratchTuples` tuples.
  template <class T, class Tuple = T>
  Span<Tuple> Add(const WritableArrayView& array, Index scratchTuples = 0)
  {
    constexpr Index valuesPerTuple = sizeof(Tuple) / sizeof(T); // NOLINT(*-sizeof-expression)
    const Index tuples = array.Empty() ? scratchTuples : array.Size() / valuesPerTuple;
    T* values = nullptr;
    if (!array.Empty() && IsUsableInPlace<T>(executor_, array) && array.IsPacked() &&
      reinterpret_cast<std::uintptr_t>(array.Values<T>().Data()) % alignof(Tuple) == 0)
    {
      values = array.Values<T>().Data();
    }
    else if (tuples > 0)
    {
      buffers_.push_back(executor_.Allocate<std::byte>(tuples * Index{ sizeof(Tuple) }));
      values = reinterpret_cast<T*>(buffers_.back().View().Data());
      staged_.emplace_back(Span<const T>(values, array.Size()), array);
    }
    return { reinterpret_cast<Tuple*>(values), tuples };
  }

  /// Calls Add with the type that VisitKernelType gives, and returns a view of the memory.
  WritableArrayView AddInKernelType(const WritableArrayView& array);

  /// Copies the results to their arrays. The results of `others` join the same transfer, but
  /// `others` keeps owning their memory.
  void Deliver(Outputs* others = nullptr);

private:
  Executor& executor_;
  std::vector<Buffer<std::byte>> buffers_;
  std::vector<std::pair<Scalars, WritableArrayView>> staged_;
};

} // namespace cudafilters
