// Builds a channel's classification tables for one step length and blend mode.
#pragma once

#include "Raycast/Classifier.h"
#include "Raycast/Volume.h"

#include <vector>

namespace cudafilters::raycast
{

/// A classifier, and the host arrays that it is to point to once they are on the backend.
struct ClassifierTables
{
  Classifier classifier;
  std::vector<Color> colors;
  std::vector<int> visibleBefore;
  std::vector<Integral> integrals;
};

/// Builds the tables for steps of length `step`, in the data's units. Throws an Error for an
/// invalid unit distance, material or weight.
ClassifierTables BuildClassifierTables(
  const Scene& scene, const ChannelProperty& channelProperty, const Channel& channel, double step);

/// The lookup table for a scene's transfer2D, without its entries yet.
LookupTable2D LookupTable2DOf(
  const Scene& scene, const std::vector<Channel>& channels, double step);

} // namespace cudafilters::raycast
