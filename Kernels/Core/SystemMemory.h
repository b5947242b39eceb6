// How much host memory Linux would let this process use.
#pragma once

#include <string>

namespace cudafilters
{

/// Free and reclaimable memory plus free swap, or what the process's control groups have left, as
/// Slurm and Docker set them. Infinity where the system does not say. `root` holds proc/ and sys/.
double AvailableHostBytes(const std::string& root = "");

} // namespace cudafilters
