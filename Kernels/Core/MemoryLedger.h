#pragma once

#include "Core/Error.h"
#include "Core/Portability.h"

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>

namespace cudafilters
{

/// The request does not fit in the GPU's memory.
class OutOfGpuMemory : public GpuError
{
public:
  /// The bytes that a run may have, and whether the user's limit or the GPU sets them.
  struct Room
  {
    std::size_t bytes;
    bool isLimit;
  };

  /// `how` qualifies the need, as "at least" does.
  OutOfGpuMemory(const char* how, double neededBytes, Room room);

  /// The same, from an algorithm that knows what the whole run would take.
  OutOfGpuMemory Needing(double bytes) const { return { "about", Max(bytes, needed_), room_ }; }

private:
  double needed_;
  Room room_;
};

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

  /// Throws OutOfGpuMemory if the bytes would pass the limit.
  Charge Take(std::size_t bytes);

  /// It sees each request first, and may refuse it by throwing.
  void SetGate(std::function<void(std::size_t bytes)> gate) { gate_ = std::move(gate); }

  std::size_t Used() const { return used_; }
  std::size_t Remaining() const { return limit_ - used_; }
  std::size_t Peak() const { return peak_; }

private:
  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
  std::function<void(std::size_t)> gate_;
};

} // namespace cudafilters
