#include "Curvature/DirectionLines.h"

#include "Core/ArrayWindow.h"
#include "Curvature/PoissonDisk.h"

#include <cmath>

namespace cudafilters::curvature
{

std::vector<DirectionLine> DirectionLinesOf(
  Executor& executor, const ArrayView& points, const Results& results, double area, int count)
{
  // The ratio of a line's length to the mean distance between neighbouring pairs of lines.
  constexpr double lengthPerSpacing = 0.7;
  if (count <= 0 || !std::isnormal(area))
  {
    return {};
  }
  const std::vector<int> chosen = Dispatch(executor,
    [&](auto& backend) { return PoissonDiskSample(backend, points, results.flags, area, count); });
  const double halfLength =
    lengthPerSpacing / 2 * std::sqrt(area / static_cast<double>(chosen.size()));

  const NumberReader xyz(points);
  std::vector<DirectionLine> lines;
  for (const Index point : chosen)
  {
    const Double3 centre{ xyz[3 * point], xyz[3 * point + 1], xyz[3 * point + 2] };
    for (const bool isMaximum : { true, false })
    {
      const float* direction = &(isMaximum ? results.maximumDirection : results.minimumDirection)
                                  .Values<float>()[3 * point];
      const Double3 half = halfLength * Double3{ direction[0], direction[1], direction[2] };
      lines.push_back({ { centre - half, centre + half }, isMaximum,
        (isMaximum ? results.maximum : results.minimum).Values<double>()[point] });
    }
  }
  return lines;
}

} // namespace cudafilters::curvature
