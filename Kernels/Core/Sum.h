#pragma once

#include "Core/ParallelFor.h"

#include <array>
#include <vector>

namespace cudafilters
{

template <std::size_t N>
using Sums = std::array<double, N>;

/// Adds up `terms(i)`, which returns Sums<N>, for i below `count`. The order of the additions is
/// fixed, so every run gives the same bits.
template <std::size_t N, class Exec, class Terms>
Sums<N> Sum(Exec& executor, const char* name, Index count, Terms terms)
{
  constexpr Index mostParts = 8192;
  const auto length = Max<Index>(DivideRoundingUp(count, mostParts), 1);
  std::vector<Sums<N>> host(static_cast<std::size_t>(DivideRoundingUp(count, length)));
  const Buffer<Sums<N>> buffer = executor.AllocateFor(WritableSpanOf(host));
  const Span<Sums<N>> parts = buffer.View();
  ParallelFor(executor, name, parts.Size(),
    [=] CF_KERNEL(Index part)
    {
      Sums<N> sums{};
      for (Index i = part * length; i < Min((part + 1) * length, count); ++i)
      {
        const Sums<N> values = terms(i);
        for (std::size_t k = 0; k < N; ++k)
        {
          sums[k] += values[k];
        }
      }
      parts[part] = sums;
    });
  executor.Download({ Copy(parts, WritableSpanOf(host)) });
  Sums<N> total{};
  for (const Sums<N>& part : host)
  {
    for (std::size_t k = 0; k < N; ++k)
    {
      total[k] += part[k];
    }
  }
  return total;
}

} // namespace cudafilters
