// Converts between the callers' arrays of ids and the regions' numbers, which count from 0.
#pragma once

#include "Core/Atomic.h"
#include "Core/Selection.h"
#include "Turbopix/Grouping.h"
#include "Turbopix/Lattice.h"

namespace cudafilters::turbopix
{

template <class Exec, class T>
void WriteIdsAs(Exec& executor, Span<const int> regions, IdFormat format, Span<T> ids)
{
  ParallelFor(executor, "Write ids", ids.Size(),
    [=] CF_KERNEL(Index pixel) { ids[pixel] = static_cast<T>(format.IdOf(regions[pixel])); });
}

/// Adds `target` to the outputs, and fills it. It holds 8, 16 or 32 bits, or is empty.
template <class Exec>
void WriteIds(Exec& executor, Span<const int> regions, IdFormat format, Outputs& outputs,
  const WritableArrayView& target)
{
  if (target.Holds<std::uint8_t>())
  {
    WriteIdsAs(executor, regions, format, outputs.Add<std::uint8_t>(target));
  }
  else if (target.Holds<std::uint16_t>())
  {
    WriteIdsAs(executor, regions, format, outputs.Add<std::uint16_t>(target));
  }
  else
  {
    WriteIdsAs(executor, regions, format, outputs.Add<int>(target));
  }
}

/// Packed ids of 16 or 32 bits in a backend's memory.
class PackedIds
{
public:
  explicit PackedIds(const ArrayView& ids)
    : narrow_(
        ids.Holds<std::uint16_t>() ? ids.Values<std::uint16_t>() : Span<const std::uint16_t>())
    , wide_(narrow_.Empty() ? ids.Values<int>() : Span<const int>())
  {
  }

  CF_HOST_DEVICE Index operator[](Index pixel) const
  {
    return narrow_.Empty() ? wide_[pixel] : narrow_[pixel];
  }

private:
  Span<const std::uint16_t> narrow_;
  Span<const int> wide_;
};

/// Writes `tableOnHost[id − first]` for each of `packedIds`, or Masked where the table has no
/// entry.
template <class Exec>
void LookUpIds(Exec& executor, const ArrayView& packedIds, int first, Span<const int> tableOnHost,
  Span<int> values)
{
  const PackedIds ids(packedIds);
  const Buffer<const int> uploaded = ToBackend(executor, tableOnHost);
  const Span<const int> table = uploaded.View();
  ParallelFor(executor, "Look up ids", values.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      const Index row = ids[pixel] - first;
      values[pixel] = row >= 0 && row < table.Size() ? table[row] : Masked;
    });
}

/// Fills `regions` from the ids of an earlier run, and returns their number. Throws an Error unless
/// the ids of the valid pixels run from the format's first on, without gaps.
template <class Exec>
int ReadGivenIds(
  Exec& executor, Domain domain, const ArrayView& packedIds, IdFormat format, Span<int> regions)
{
  const PackedIds ids(packedIds);
  // The last entry stands for all ids that are out of range.
  const Index wrong = domain.validPixels;
  const Buffer<std::uint8_t> buffer = executor.template AllocateZeroed<std::uint8_t>(wrong + 1);
  const Span<std::uint8_t> isUsed = buffer.View();
  ParallelFor(executor, "Read ids", regions.Size(),
    [=] CF_KERNEL(Index pixel)
    {
      const Index given = ids[pixel] - format.first;
      const Index region = given >= 0 && given < wrong ? given : wrong;
      regions[pixel] = domain.valid[pixel] ? static_cast<int>(region) : Masked;
      if (domain.valid[pixel])
      {
        AtomicStore(isUsed[region], std::uint8_t{ 1 });
      }
    });
  const std::vector<int> used = ReadAll(executor,
    Select(executor, "List ids", isUsed.Size(),
      [=] CF_KERNEL(Index id) -> bool { return isUsed[id] != 0; })
      .indices.View());
  const auto count = static_cast<int>(used.size());
  Require(count == 0 || (used.back() == count - 1 && used.back() != wrong),
    "The given superpixels' ids do not run from StartLabel on without gaps. Pass the ids of an "
    "earlier call on the same image.");
  return count;
}

} // namespace cudafilters::turbopix
