// Agglomerative clustering of neighbouring regions by Ward's criterion (Ward 1963).
#pragma once

#include "Turbopix/Summary.h"

#include <functional>

namespace cudafilters::turbopix
{

/// Joins the two cheapest neighbours again and again, until `count` groups are left or no two can
/// be joined. A join costs what it adds to the squared distances between the pixels' features and
/// their group's mean: n₁n₂ / (n₁ + n₂) × |μ₁ − μ₂|². Different markers are never joined.
///
/// Returns each region's group, numbered by
/// RegionSets. The order of the joins does not depend on `count`, so the groups are nested.
/// `poll` is called now and then, and may throw.
std::vector<int> JoinByWard(const Summary& regions, int count, const std::function<void()>& poll);

} // namespace cudafilters::turbopix
