#include "Resample/Tiling.h"

#include "Core/Error.h"

#include <limits>

namespace cudafilters::resample
{
namespace
{

constexpr Index LongestRow = std::numeric_limits<int>::max();

Tiling CutEvery(const WeightTable& table, int layers)
{
  Tiling tiling;
  for (int first = 0; first < table.samples; first += tiling.tiles.back().output.count)
  {
    const WeightTable::Interval output{ first, Min(layers, table.samples - first) };
    tiling.tiles.push_back({ output, table.SourcesOf(output) });
    tiling.mostInputLayers = Max(tiling.mostInputLayers, tiling.tiles.back().input.count);
    tiling.mostOutputLayers = Max(tiling.mostOutputLayers, output.count);
  }
  return tiling;
}

} // namespace

Job::Job(const Plan& plan, int componentCount)
  : components(componentCount)
{
  std::vector<Axis> axes;
  for (const Axis& axis : plan.axes)
  {
    if (axis.inputSize > 1 || axis.outputSize > 1)
    {
      axes.push_back(axis);
    }
  }
  axes.resize(Max<std::size_t>(axes.size(), 2));
  const Index row = Index{ Max(axes[0].inputSize, axes[0].outputSize) } * components;
  Require(row <= LongestRow, "A row of the image would hold ", row, " values, but the limit is ",
    LongestRow, ". Use a smaller size or fewer components.");
  for (const Axis& axis : axes)
  {
    inputSize.push_back(axis.inputSize);
    tables.push_back(Tabulate(axis, plan.interpolation));
  }
}

Index Job::LayerValues(std::size_t passes) const
{
  Index values = components;
  for (std::size_t axis = 0; axis + 1 < tables.size(); ++axis)
  {
    values *= axis < passes ? tables[axis].samples : inputSize[axis];
  }
  return values;
}

Tiling CutIntoTiles(
  const Job& job, std::size_t valueBytes, std::size_t workBytes, std::size_t budget)
{
  const std::size_t passes = job.tables.size();
  const auto bytesAfter = [&](std::size_t done, std::size_t each)
  { return static_cast<std::size_t>(job.LayerValues(done)) * each; };

  std::size_t perInputLayer = bytesAfter(0, valueBytes);
  for (std::size_t done = 1; done < passes; ++done)
  {
    perInputLayer += bytesAfter(done, workBytes);
  }
  // One output tile is computed while the one before it is downloaded.
  const std::size_t perOutputLayer = 2 * bytesAfter(passes, valueBytes);

  const WeightTable& slowest = job.tables.back();
  for (int layers = slowest.samples;; layers = DivideRoundingUp(layers, 2))
  {
    Tiling tiling = CutEvery(slowest, layers);
    const std::size_t bytes = perInputLayer * static_cast<std::size_t>(tiling.mostInputLayers) +
      perOutputLayer * static_cast<std::size_t>(tiling.mostOutputLayers);
    if (bytes <= budget || layers == 1)
    {
      return tiling;
    }
  }
}

} // namespace cudafilters::resample
