// Hashes of scenes, by which a LightingCache knows what it may keep.
#pragma once

#include "Raycast/Raycast.h"

#include <optional>
#include <string_view>
#include <vector>

namespace cudafilters::raycast
{

class Fingerprint
{
public:
  /// Adds numbers, plain structs without padding, and lists and optionals of such.
  template <class... Parts>
  Fingerprint& Add(const Parts&... parts)
  {
    (AddPart(parts), ...);
    return *this;
  }

  /// Adds all that decides a layer's extinction in the world.
  Fingerprint& AddExtinctionOf(const Volume& volume, const Scene& scene);

  /// Adds all else that decides a path's radiance.
  Fingerprint& AddViewOf(const Scene& scene);

  std::uint64_t Value() const { return value_; }

private:
  void AddBytes(const void* bytes, std::size_t count);

  template <class T>
  void AddPart(const T& part)
  {
    static_assert(std::is_trivially_copyable_v<T>);
    AddBytes(&part, sizeof part);
  }

  template <class T>
  void AddPart(const std::optional<T>& part)
  {
    part ? AddPart(*part) : AddBytes(this, 0);
  }

  template <class T>
  void AddPart(const Span<const T>& parts)
  {
    AddBytes(parts.Data(), parts.Bytes());
  }

  template <class T>
  void AddPart(const std::vector<T>& parts)
  {
    AddPart(SpanOf(parts));
  }

  std::uint64_t value_ = 0;
};

} // namespace cudafilters::raycast
