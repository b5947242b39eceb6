#include "Core/StridedCopy.h"

#include "Core/ParallelFor.h"

namespace cudafilters
{
namespace
{

/// Each thread loads several values before it stores any, or narrow ones would leave the bus idle.
template <class From, class To>
void LaunchContiguousCopy(CudaExecutor& executor, const From* from, Span<To> to, ValueFormat format)
{
  constexpr int perThread = 8;
  constexpr Index warp = 32;
  ParallelFor(executor, "Convert an array", DivideRoundingUp(to.Size(), warp * perThread) * warp,
    [=] CF_KERNEL(Index thread)
    {
      const Index first = thread / warp * warp * perThread + thread % warp;
      From values[perThread];
      CF_UNROLL
      for (int k = 0; k < perThread; ++k)
      {
        values[k] = from[Min(first + k * warp, to.Size() - 1)];
      }
      CF_UNROLL
      for (int k = 0; k < perThread; ++k)
      {
        if (first + k * warp < to.Size())
        {
          to[first + k * warp] = ConvertFormat<To>{ format }(values[k]);
        }
      }
    });
}

template <class From, class To>
void LaunchCopy(CudaExecutor& executor, const From* from, ArrayWindow fromWindow, To* to,
  ArrayWindow toWindow, ValueFormat format)
{
  if (fromWindow.IsContiguous() && toWindow.IsContiguous())
  {
    LaunchContiguousCopy(executor, from + fromWindow.OffsetOf(0),
      Span(to + toWindow.OffsetOf(0), toWindow.Size()), format);
    return;
  }
  ParallelFor(executor, "Copy an array", toWindow.Size(),
    [=] CF_KERNEL(Index i)
    { to[toWindow.OffsetOf(i)] = ConvertFormat<To>{ format }(from[fromWindow.OffsetOf(i)]); });
}

template <class T>
void LaunchFill(CudaExecutor& executor, T* values, ArrayWindow window, T value)
{
  ParallelFor(executor, "Fill an array", window.Size(),
    [=] CF_KERNEL(Index i) { values[window.OffsetOf(i)] = value; });
}

} // namespace

void CopyOnDevice(CudaExecutor& executor, const ArrayView& from, const ArrayWindow& fromWindow,
  const WritableArrayView& to, const ArrayWindow& toWindow)
{
  const ValueFormat format = from.format == ValueFormat::Native ? to.format : from.format;
  WithTypedPointers(from, to,
    [&](auto* source, auto* target)
    { LaunchCopy(executor, source, fromWindow, target, toWindow, format); });
}

void FillOnDevice(
  CudaExecutor& executor, const WritableArrayView& array, const ArrayWindow& window, double value)
{
  std::visit([&](auto* values)
    { LaunchFill(executor, values, window, RoundOrZero<Pointee<decltype(values)>>(value)); },
    array.data);
}

} // namespace cudafilters
