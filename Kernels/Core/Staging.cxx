#include "Core/Staging.h"

#include "Core/ScratchArray.h"
#include "Core/StridedCopy.h"
#include "Core/ThreadPool.h"

namespace cudafilters
{
namespace
{

/// Calls `work(first, count)` for pieces of a host window, on all threads. A piece is the size of a
/// huge page, so that no two threads fault in the same page.
template <class Work>
void ForEachHostPiece(const ArrayWindow& window, std::size_t valueBytes, Work work)
{
  const auto perPiece = static_cast<Index>(HugePageBytes / valueBytes);
  RunTasks(DivideRoundingUp(window.Size(), perPiece), HostThreadCount(),
    [&](Index piece, int /*thread*/)
    { work(piece * perPiece, Min(perPiece, window.Size() - piece * perPiece)); });
}

/// Returns a packed copy of an array, at the same location and with values of T.
template <class T>
OwnedArray CopyAs(Executor& executor, const ArrayView& array)
{
  ScratchArray<T> copy(executor, array.location, array.Tuples(), array.Components());
  const Upload upload = BeginUpload(executor, array, ArrayWindow(array), copy.Values());
  CpuExecutor().Send(upload); // copies a host array; the upload is empty for a device array
  return std::move(copy).Release();
}

OwnedArray CopyInOwnType(Executor& executor, const ArrayView& array)
{
  return std::visit(
    [&](auto* first) { return CopyAs<Pointee<decltype(first)>>(executor, array); }, array.data);
}

} // namespace

Upload BeginUpload(
  Executor& executor, const ArrayView& from, const ArrayWindow& window, const WritableScalars& to)
{
  const WritableArrayView target(to);
  Upload upload;
  if (from.location == Location::Device)
  {
    WithCudaExecutor(
      executor, [&](auto& cuda) { CopyOnDevice(cuda, from, window, target, ArrayWindow(target)); });
  }
  else if (!target.Empty())
  {
    WithTypedPointers(from, target,
      [&](auto* source, auto* packed)
      {
        using To = Pointee<decltype(packed)>;
        const Span<To> values(packed, target.Size());
        upload = from.format == ValueFormat::Native
          ? ConvertingUpload(source, window, values, CastTo<To>())
          : ConvertingUpload(source, window, values, ConvertFormat<To>{ from.format });
      });
  }
  return upload;
}

Download BeginDownload(
  Executor& executor, const Scalars& from, const WritableArrayView& to, const ArrayWindow& window)
{
  const ArrayView source(from);
  Download download;
  if (source.Empty())
  {
    return download;
  }
  if (to.location == Location::Device)
  {
    WithCudaExecutor(
      executor, [&](auto& cuda) { CopyOnDevice(cuda, source, ArrayWindow(source), to, window); });
  }
  else
  {
    WithTypedPointers(source, to,
      [&](auto* packed, auto* target)
      {
        using From = Pointee<decltype(packed)>;
        using To = Pointee<decltype(target)>;
        const Span<const From> values(packed, source.Size());
        if constexpr (std::is_same_v<From, To>)
        {
          // A plain download lets TransferRing fault in the target's pages ahead of the copy.
          if (window.IsContiguous())
          {
            download = Download(values, Span(target + window.OffsetOf(0), values.Size()));
            return;
          }
        }
        const auto convert = [&]
        {
          if constexpr (std::is_same_v<From, float> && std::is_same_v<To, std::uint16_t>)
          {
            return ConvertFormat<To>{ to.format };
          }
          else
          {
            return CastTo<To>();
          }
        }();
        download = Download::WithConsumer(values,
          [=](Span<const From> piece, Index first)
          {
            window.ForEachRun(first, piece.Size(),
              [&](Index offset, Index stride, Index done, Index length)
              { ConvertRun(&piece[done], 1, target + offset, stride, length, convert); });
          });
      });
  }
  return download;
}

void Fill(
  Executor& executor, const WritableArrayView& array, const ArrayWindow& window, double value)
{
  if (IsHalf(array.format))
  {
    value = FloatToHalf(static_cast<float>(value), array.format);
  }
  if (array.location == Location::Device)
  {
    WithCudaExecutor(executor, [&](auto& cuda) { FillOnDevice(cuda, array, window, value); });
    return;
  }
  std::visit(
    [&](auto* values)
    {
      using T = Pointee<decltype(values)>;
      const T rounded = RoundOrZero<T>(value);
      ForEachHostPiece(window, sizeof(T),
        [&](Index first, Index count)
        {
          window.ForEachRun(first, count,
            [&](Index offset, Index stride, Index /*done*/, Index length)
            { ConvertRun(&rounded, 0, values + offset, stride, length, CastTo<T>()); });
        });
    },
    array.data);
}

OwnedArray AsPacked(Executor& executor, const ArrayView& array)
{
  return array.IsPacked() ? OwnedArray{ array, {} } : CopyInOwnType(executor, array);
}

OwnedArray AsNative(Executor& executor, const ArrayView& array)
{
  if (array.format == ValueFormat::Native)
  {
    return { array, {} };
  }
  OwnedArray copy =
    IsHalf(array.format) ? CopyAs<float>(executor, array) : CopyInOwnType(executor, array);
  copy.view.shape = array.shape;
  copy.view.strides = PackedStrides(array.shape);
  return copy;
}

WritableArrayView Outputs::AddInKernelType(const WritableArrayView& array)
{
  WritableArrayView packed;
  VisitKernelType(array,
    [&](auto zero) {
      packed = { Add<decltype(zero)>(array), array.Components(), BackendLocation(executor_) };
    });
  return packed;
}

void Outputs::Deliver(Outputs* others)
{
  if (others)
  {
    staged_.insert(staged_.end(), others->staged_.begin(), others->staged_.end());
  }
  std::vector<Download> downloads;
  downloads.reserve(staged_.size());
  for (const auto& [values, array] : staged_)
  {
    downloads.push_back(BeginDownload(executor_, values, array, ArrayWindow(array)));
  }
  CopyToHost(executor_, downloads);
}

} // namespace cudafilters
