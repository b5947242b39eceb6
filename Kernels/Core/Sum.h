#pragma once

#include "Core/ParallelFor.h"

#include <array>
#include <vector>

namespace cudafilters
{

template <std::size_t N>
using Sums = std::array<double, N>;

template <std::size_t N>
CF_HOST_DEVICE void AddTo(Sums<N>& sums, const Sums<N>& terms)
{
  for (std::size_t k = 0; k < N; ++k)
  {
    sums[k] += terms[k];
  }
}

/// Adds up `terms(i)`, which returns Sums<N>, for i below `count`. The order of the additions is
/// fixed, so every run gives the same bits.
template <std::size_t N, class Exec, class Terms>
Sums<N> Sum(Exec& executor, const char* name, Index count, Terms terms)
{
  constexpr Index maxParts = 8192;
  const auto length = Max<Index>(DivideRoundingUp(count, maxParts), 1);
  const Buffer<Sums<N>> buffer =
    executor.template Allocate<Sums<N>>(DivideRoundingUp(count, length));
  const Span<Sums<N>> parts = buffer.View();
  ParallelFor(executor, name, parts.Size(),
    [=] CF_KERNEL(Index part)
    {
      Sums<N> sums{};
      for (Index i = part * length; i < Min((part + 1) * length, count); ++i)
      {
        AddTo(sums, terms(i));
      }
      parts[part] = sums;
    });
  const Buffer<Sums<N>> totalBuffer = executor.template AllocateZeroed<Sums<N>>(1);
  const Span<Sums<N>> total = totalBuffer.View();
  ParallelFor(executor, "Add up the parts", Index{ N },
    [=] CF_KERNEL(Index k)
    {
      double sum = 0;
      constexpr int batch = 32; // the number of loads in flight at once
      for (Index first = 0; first < parts.Size(); first += batch)
      {
        CF_UNROLL
        for (int i = 0; i < batch; ++i)
        {
          sum += first + i < parts.Size() ? parts[first + i][k] : 0;
        }
      }
      total[0][k] = sum;
    });
  return ReadValue(executor, total);
}

} // namespace cudafilters
