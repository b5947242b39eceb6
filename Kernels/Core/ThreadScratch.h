// A ParallelFor in which each call has a small private array that is fast to index at random.
//
//   ParallelForWithScratch<int, 128>(executor, "Search", count,
//     [=] CF_KERNEL(Index i, ThreadScratch<int> table) { table[hash % 128] = ...; });
//
// A plain array would lie in a GPU's local memory, where a warp's 32 different indices cost 32
// accesses. This one lies in shared memory, with a bank for each thread, where they cost one.
#pragma once

#include "Core/ParallelFor.h"

#include <cstddef>

namespace cudafilters
{

/// The threads in a block of ParallelForWithScratch. One warp, so that each can have 1,536 bytes.
inline constexpr int ThreadsPerScratchBlock = 32;

/// A view of one thread's array, which starts uninitialised.
template <class T>
struct ThreadScratch
{
  T* first;

  CF_HOST_DEVICE T& operator[](int i) const
  {
#ifdef __CUDA_ARCH__
    return first[i * ThreadsPerScratchBlock];
#else
    return first[i];
#endif
  }
};

/// An array for each of many threads, in a backend's main memory, so that it lasts from one kernel
/// to the next. A GPU interleaves those of a warp, whose accesses in step are then coalesced.
template <class T>
class ArraysOfThreads
{
public:
  struct Arrays
  {
    T* values;
    int size;

    CF_HOST_DEVICE ThreadScratch<T> operator[](Index thread) const
    {
#ifdef __CUDA_ARCH__
      const Index lane = thread % ThreadsPerScratchBlock;
      return { values + (thread - lane) * size + lane };
#else
      return { values + thread * size };
#endif
    }
  };

  ArraysOfThreads(Executor& executor, Index threads, int size)
    : buffer_(executor.Allocate<T>((threads + ThreadsPerScratchBlock) * size))
    , size_(size)
  {
  }

  Arrays View() const
  {
    return { buffer_.View().Data(), size_ };
  }

private:
  Buffer<T> buffer_;
  int size_;
};

template <class T, int Size, class Body>
void ParallelForWithScratch(CpuExecutor& executor, const char* name, Index count, Body body)
{
  ParallelFor(executor, name, count,
    [body](Index i)
    {
      alignas(T) std::byte bytes[Size * sizeof(T)]; // not of T, which might set itself to zero
      body(i, ThreadScratch<T>{ reinterpret_cast<T*>(bytes) });
    });
}

#ifdef __CUDACC__

namespace detail
{

template <class T, int Size, class Body>
__global__ void __launch_bounds__(ThreadsPerScratchBlock) ScratchKernel(Index count, Body body)
{
  __shared__ alignas(T) std::byte bytes[sizeof(T) * Size * ThreadsPerScratchBlock];
  const Index i = Index{ blockIdx.x } * ThreadsPerScratchBlock + threadIdx.x;
  if (i < count)
  {
    body(i, ThreadScratch<T>{ reinterpret_cast<T*>(bytes) + threadIdx.x });
  }
}

} // namespace detail

template <class T, int Size, class Body>
void ParallelForWithScratch(CudaExecutor& executor, const char* name, Index count, Body body)
{
  if (count == 0)
  {
    return;
  }
  const auto blocks = static_cast<unsigned>(DivideRoundingUp<Index>(count, ThreadsPerScratchBlock));
  executor.Launch(name,
    [&](cudaStream_t stream)
    {
      detail::ScratchKernel<T, Size><<<blocks, ThreadsPerScratchBlock, 0, stream>>>(count, body);
      return cudaGetLastError();
    });
}

#endif

} // namespace cudafilters
