// How a copy between host and backend is described.
#pragma once

#include "Core/Span.h"

#include <cstddef>
#include <cstring>
#include <functional>
#include <vector>

namespace cudafilters
{

/// Every piece that a Producer or a Consumer gets starts at a multiple of this many bytes.
inline constexpr std::size_t PieceAlignment = 4096;

/// Writes bytes [offset, offset + bytes) of an upload to `piece`, which lets a conversion ride on
/// the copy. Several threads call it at once, and it must not throw.
using Producer = std::function<void(void* piece, std::size_t offset, std::size_t bytes)>;

/// Reads those bytes of a download from `piece`, on the same terms.
using Consumer = std::function<void(const void* piece, std::size_t offset, std::size_t bytes)>;

/// One array to upload. The default is none.
struct Feed
{
  Feed() = default;

  /// `fill(piece, first)` writes the values from index `first` on to the host span `piece`.
  template <class T, class Fill>
  Feed(Span<T> backend, Fill fill)
    : to(backend.Data())
    , bytes(backend.Bytes())
    , produce(
        [fill](void* piece, std::size_t offset, std::size_t pieceBytes)
        {
          fill(Span<T>(static_cast<T*>(piece), static_cast<Index>(pieceBytes / sizeof(T))),
            static_cast<Index>(offset / sizeof(T)));
        })
  {
    static_assert(PieceAlignment % sizeof(T) == 0, "a piece must hold whole values");
  }

  void* to = nullptr;
  std::size_t bytes = 0;
  Producer produce;
};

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

  /// `take(piece, first)` reads the values from index `first` on from the host span `piece`.
  template <class T, class Take>
  static Copy Through(Span<T> backend, Take take)
  {
    static_assert(PieceAlignment % sizeof(T) == 0, "a piece must hold whole values");
    Copy copy(backend, { nullptr, backend.Size() });
    copy.consume = [take](const void* piece, std::size_t offset, std::size_t pieceBytes)
    {
      take(Span<const T>(static_cast<const T*>(piece), static_cast<Index>(pieceBytes / sizeof(T))),
        static_cast<Index>(offset / sizeof(T)));
    };
    return copy;
  }

  /// Puts one piece where it belongs.
  void Deliver(const void* piece, std::size_t offset, std::size_t pieceBytes) const
  {
    if (to)
    {
      std::memcpy(static_cast<std::byte*>(to) + offset, piece, pieceBytes);
    }
    else
    {
      consume(piece, offset, pieceBytes);
    }
  }

  const void* from;
  void* to; ///< null where `consume` takes the bytes
  std::size_t bytes;
  Consumer consume;
};

inline std::size_t TotalBytes(const Feed& feed, const std::vector<Copy>& copies)
{
  std::size_t bytes = feed.bytes;
  for (const Copy& copy : copies)
  {
    bytes += copy.bytes;
  }
  return bytes;
}

} // namespace cudafilters
