// Temporary arrays and passes for use before an array is staged, or afterwards. The passes run
// where the array lies, so a host array may be larger than the GPU's memory, and a device array
// never leaves the GPU.
#pragma once

#include "Core/ParallelFor.h"
#include "Core/Staging.h"
#include "Core/StridedCopy.h"

namespace cudafilters
{

/// A view of an array, and its storage. The storage is empty if the caller owns the memory.
struct OwnedArray
{
  ArrayView view;
  Buffer<std::byte> storage;
};

/// A temporary array of uninitialised, packed tuples on the host or the device. An array on the
/// device must not outlive the executor.
template <class T>
class ScratchArray
{
public:
  ScratchArray(Executor& executor, Location location, Index tuples, int components = 1)
  {
    const Index bytes = tuples * components * Index{ sizeof(T) };
    storage_ = location == Location::Device
      ? executor.Allocate<std::byte>(bytes)
      : Buffer<std::byte>(AllocateHost(static_cast<std::size_t>(bytes)), {}, bytes);
    view_ = { Span<T>(reinterpret_cast<T*>(storage_.View().Data()), tuples * components),
      components, location };
  }

  const WritableArrayView& View() const { return view_; }
  Span<T> Values() const { return view_.Values<T>(); }
  OwnedArray Release() && { return { view_, std::move(storage_) }; }

private:
  Buffer<std::byte> storage_;
  WritableArrayView view_;
};

/// Returns an array in packed form at the same location. Only a strided array is copied.
OwnedArray AsPacked(Executor& executor, const ArrayView& array);

/// Returns an array in ValueFormat::Native at the same location, in which 16-bit floats have become
/// floats. Only an array of another format is copied.
OwnedArray AsNative(Executor& executor, const ArrayView& array);

/// Returns an array of the same shape that kernels can read as T, through its strides. Only an
/// array that is not usable in place is copied.
template <class T>
OwnedArray OnBackend(Executor& executor, const ArrayView& array)
{
  if (IsUsableInPlace<T>(executor, array))
  {
    return { array, {} };
  }
  Buffer<std::byte> storage = executor.Allocate<std::byte>(array.Size() * Index{ sizeof(T) });
  const Span<T> values(reinterpret_cast<T*>(storage.View().Data()), array.Size());
  CopyToBackend(executor, values, array);
  ArrayView copy(Span<const T>(values), array.Components(), BackendLocation(executor));
  copy.shape = array.shape;
  copy.strides = PackedStrides(array.shape);
  return { copy, std::move(storage) };
}

/// Calls `body(i)` for each i below `count`: in a kernel if `location` is the device, and otherwise
/// on the host's threads. The body should be a class with a CF_HOST_DEVICE call operator, since
/// nvcc does not inline a CF_HOST_DEVICE lambda on the host.
template <class Exec, class Body>
void ParallelForAt([[maybe_unused]] Exec& executor, [[maybe_unused]] Location location,
  [[maybe_unused]] const char* name, Index count, Body body)
{
  if constexpr (!std::is_same_v<Exec, CpuExecutor>)
  {
    if (location == Location::Device)
    {
      ParallelFor(executor, name, count, body);
      return;
    }
  }
  ParallelForOnHost(count, body);
}

namespace detail
{

template <class From, class To, class Convert>
struct ConvertValue
{
  const From* from;
  ArrayWindow window;
  Span<To> to;
  Convert convert;

  CF_HOST_DEVICE void operator()(Index i) const { to[i] = convert(from[window.OffsetOf(i)]); }
};

} // namespace detail

/// Fills backend memory with `convert(value)` for each value in a window of an array of `From`. A
/// host array is converted during the upload, so only converted values cross the bus.
template <class From, class Exec, class To, class Convert>
void ConvertToBackend(Exec& executor, Span<To> target, const ArrayView& array,
  const ArrayWindow& window, Convert convert)
{
  const From* from = std::get<const From*>(array.data);
  if constexpr (!std::is_same_v<Exec, CpuExecutor>)
  {
    if (array.location == Location::Device)
    {
      ParallelFor(executor, "Convert an array", target.Size(),
        detail::ConvertValue<From, To, Convert>{ from, window, target, convert });
      return;
    }
  }
  executor.Send(ConvertingUpload(from, window, target, convert));
}

} // namespace cudafilters
