// Where in a volume anything can show, as far as the host knows without asking the backend.
#pragma once

#include "Raycast/Bricks.h"
#include "Raycast/Scene.h"
#include "Raycast/Volume.h"

namespace cudafilters::raycast
{

/// Notes a brick's layers of cells, from their ranges as MeasureCells writes them.
void AddLayers(Channel& channel, const BrickLayout& brick, Span<const float> ranges);

/// In samples, and within the volume. Its ends are reversed if nothing shows.
Box VisibleBox(const Volume& volume, const Scene& scene);

} // namespace cudafilters::raycast
