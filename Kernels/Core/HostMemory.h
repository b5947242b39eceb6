#pragma once

#include <cstddef>
#include <memory>

namespace cudafilters
{

inline constexpr std::size_t KiB = 1024;
inline constexpr std::size_t MiB = 1024 * KiB;
inline constexpr std::size_t HugePageBytes = 2 * MiB;

/// Releases what AllocateHost gave. It is a plain function, so that a VTK array can own the memory.
void FreeHost(void* memory);

struct HostFree
{
  void operator()(void* memory) const { FreeHost(memory); }
};

using HostBlock = std::unique_ptr<void, HostFree>;

/// Throws OutOfMemory if the machine has fewer bytes available. Linux would grant the request
/// and kill the process later. A double holds even an absurd size without overflow.
void RequireHostMemory(double bytes);

/// Uninitialised memory. Large blocks lie on huge pages, which makes the first write to them
/// several times faster.
HostBlock AllocateHost(std::size_t bytes);

} // namespace cudafilters
