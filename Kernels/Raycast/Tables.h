// A channel's tables for one step length and blend mode.
#pragma once

#include "Raycast/Classifier.h"
#include "Raycast/Volume.h"

#include <vector>

namespace cudafilters::raycast
{

/// A classifier, and the host arrays that it is to point to once they are on the backend.
struct Tables
{
  Classifier classifier;
  std::vector<Color> colors;
  std::vector<int> visibleBefore;
  std::vector<Integral> integrals;
};

/// Throws an Error for a look that cannot be rendered.
Tables TablesOf(const Scene& scene, const Look& look, const Channel& channel, double step);

} // namespace cudafilters::raycast
