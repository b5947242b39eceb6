#include "Turbopix/SeedPlan.h"

#include <cmath>

namespace cudafilters::turbopix
{
namespace
{

/// The cost of dividing an axis into `cells` where `ideal` would make them square. It is the mean
/// over the cuts of 1 on a cell's border and −1 at its middle, and more for cells that are not
/// square.
double CostOfDividing(int pixels, const std::vector<int>& cuts, int cells, double ideal)
{
  constexpr double shapeWeight = 2;
  double cost = shapeWeight * std::abs(std::log(cells / ideal));
  for (const int cut : cuts)
  {
    cost += std::cos(2 * Pi * cut * cells / pixels) / static_cast<double>(cuts.size());
  }
  return cost;
}

} // namespace

CellGrid SeedPlan::GridFor(double cells, Index pixels) const
{
  const auto all = static_cast<double>(whole.Pixels());
  const double wanted = std::round(Clamp(cells * all / static_cast<double>(pixels), 1.0, all));
  CellGrid best(whole, static_cast<Index>(wanted));

  // Each axis may take up to two cells more or fewer, as long as the total hardly changes.
  constexpr Int3 choices{ 5, 5, 5 };
  constexpr double maxChange = 0.04;
  const double side = best.Side();
  double least = HUGE_VAL;
  for (Index choice = 0; IsSplit() && choice < Count(choices); ++choice)
  {
    Int3 counts;
    double cost = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      const int size = whole.size[axis];
      const auto ideal = Clamp<double>(size * double{ whole.spacing[axis] } / side, 1, size);
      const int change = UnravelIndex(choices, choice)[axis] - choices[axis] / 2;
      counts[axis] = Clamp(static_cast<int>(std::lround(ideal)) + change, 1, size);
      cost += CostOfDividing(size, cuts[axis], counts[axis], ideal);
    }
    if (cost < least && std::abs(static_cast<double>(Count(counts)) / wanted - 1) <= maxChange)
    {
      least = cost;
      best = CellGrid(whole, counts, side);
    }
  }
  return best;
}

} // namespace cudafilters::turbopix
