#pragma once

#include <cstddef>
#include <limits>
#include <memory>

namespace cudafilters
{

/// Counts the working memory of one run and holds it to a limit.
class MemoryLedger
{
  struct Refund
  {
    std::size_t bytes;
    void operator()(MemoryLedger* ledger) const { ledger->used_ -= bytes; }
  };

public:
  /// Its bytes count as used for as long as it lives.
  using Charge = std::unique_ptr<MemoryLedger, Refund>;

  static constexpr std::size_t Unlimited = std::numeric_limits<std::size_t>::max();

  explicit MemoryLedger(std::size_t limit = Unlimited)
    : limit_(limit)
  {
  }

  /// Throws OutOfMemory if the bytes would pass the limit.
  Charge Take(std::size_t bytes);

  std::size_t Remaining() const { return limit_ - used_; }
  std::size_t Peak() const { return peak_; }

private:
  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

} // namespace cudafilters
