#pragma once

#include "Core/Executor.h"

#include <vector>

namespace cudafilters
{

/// Results that kernels write on the backend, and that go to their host arrays in one transfer.
class Outputs
{
public:
  explicit Outputs(Executor& executor)
    : executor_(executor)
  {
  }

  /// Where kernels write what `host` is to receive.
  template <class T>
  Span<T> Add(Span<T> host)
  {
    const Span<std::byte> bytes(
      reinterpret_cast<std::byte*>(host.Data()), static_cast<Index>(host.Bytes()));
    buffers_.push_back(executor_.AllocateFor(bytes));
    copies_.emplace_back(buffers_.back().View(), bytes);
    return { reinterpret_cast<T*>(buffers_.back().View().Data()), host.Size() };
  }

  /// Other copies can share the transfer.
  void Download(const std::vector<Copy>& others = {})
  {
    copies_.insert(copies_.end(), others.begin(), others.end());
    executor_.Download(copies_);
  }

private:
  Executor& executor_;
  std::vector<Buffer<std::byte>> buffers_;
  std::vector<Copy> copies_;
};

} // namespace cudafilters
