// Which values of a host array become a volume's channels.
#pragma once

#include "Core/HostMemory.h"
#include "Core/Scalars.h"
#include "Core/Vector.h"

#include <vector>

namespace cudafilters::raycast
{

/// Stands, in place of a component, for the length of the whole tuple.
inline constexpr int Magnitude = -1;

struct Source
{
  ArrayView array; ///< with x varying fastest
  Int3 size;
  std::vector<int> components{ 0 };  ///< of each channel: the magnitude alone, or up to four others
  Span<const std::uint8_t> hidden{}; ///< not 0 at each tuple that is clear, or empty
};

/// The values of one channel, side by side. They are the array itself where that is possible.
struct ChannelValues
{
  Scalars values;
  HostBlock storage;
};

/// Hidden tuples become NaN.
ChannelValues Extract(const Source& source, int component);

} // namespace cudafilters::raycast
