// Composites a picture across ranks.
#pragma once

#include "Common/Run.h"

#include "Raycast/Raycast.h"

namespace cudafilters
{

/// A picture's arrays on the host.
struct HostPicture
{
  Span<std::uint8_t> rgba;
  Span<float> depth;
};

/// Casts this rank's part of the volumes for a band of the picture.
using CastBand = std::function<void(Executor&, const HostPicture&, const raycast::Relay&)>;

/// Has the ranks of `frontToBack` continue each other's rays, which gives what one rank would for
/// every blend mode. The picture goes through them in bands, so that they work at the same time.
/// `picture` is filled on `root`, and is not used elsewhere. Collective.
void RelayPicture(Run& run, const std::vector<int>& frontToBack, int root, Int3 size,
  const HostPicture& picture, const CastBand& cast);

} // namespace cudafilters
