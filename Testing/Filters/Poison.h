#pragma once

namespace cudafilters::test
{

/// Runs a kernel that faults, after which this process cannot use the GPU. Returns whether it did.
bool PoisonGpu();

} // namespace cudafilters::test
