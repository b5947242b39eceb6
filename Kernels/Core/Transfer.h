// How a copy between host and backend is described.
#pragma once

#include "Core/Span.h"

#include <cstddef>
#include <functional>

namespace cudafilters
{

/// Every piece of an upload starts at a multiple of this many bytes.
inline constexpr std::size_t PieceAlignment = 4096;

/// Writes bytes [offset, offset + bytes) of an upload to `piece`, which lets a conversion ride on
/// the copy. Several threads call it at once, and it must not throw.
using Producer = std::function<void(void* piece, std::size_t offset, std::size_t bytes)>;

/// One array to download.
struct Copy
{
  template <class T>
  Copy(Span<T> backend, Span<typename Span<T>::Value> host)
    : from(backend.Data())
    , to(host.Data())
    , bytes(host.Bytes())
  {
  }

  const void* from;
  void* to;
  std::size_t bytes;
};

} // namespace cudafilters
