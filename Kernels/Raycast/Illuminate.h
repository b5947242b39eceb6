// The entry to the lighting models Shadows and PathTraced, which are compiled apart from Local.
#pragma once

#include "Raycast/MixedLayers.h"

namespace cudafilters::raycast
{

/// Where one exposure goes, as Film.h defines it. It covers the whole picture.
struct IlluminatedExposure
{
  Film film;
  DepthLimits depths; ///< on the host
  Range progress;
  Refinement refinement; ///< its cache is set
};

/// Renders layers that ChooseLighting has given one model other than Local. PathTraced leaves the
/// film's depths alone.
template <class Exec>
SampleCounts Illuminate(
  Exec& executor, const LayerList<Exec>& layers, const IlluminatedExposure& exposure);

} // namespace cudafilters::raycast
