#include "Resample/Weights.h"

#include "Core/HostMemory.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cudafilters::resample
{
namespace
{

/// A position this close to a sample, or to midway between two, is there: the gap is rounding.
constexpr double PositionTolerance = 1e-9;

/// How many samples a kernel spans.
int Support(Kernel kernel)
{
  return kernel == Kernel::Nearest ? 1 : (kernel == Kernel::Linear ? 2 : 4);
}

/// A kernel's value at a distance x within its support. The polynomials are factored, so that they
/// are exactly zero at the samples.
double Weight(const Interpolation& interpolation, double x)
{
  const double a = interpolation.cubicA;
  switch (interpolation.kernel)
  {
    case Kernel::Linear:
      return 1 - x;
    case Kernel::Cubic:
      return x < 1 ? (x - 1) * ((a + 2) * x * x - x - 1) : a * (x - 1) * (x - 2) * (x - 2);
    case Kernel::BSpline:
      return x < 1 ? x * x * (x / 2 - 1) + 2.0 / 3 : (2 - x) * (2 - x) * (2 - x) / 6;
    case Kernel::Lagrange:
      return x < 1 ? (x + 1) * (x - 1) * (x - 2) / 2 : (1 - x) * (x - 2) * (x - 3) / 6;
    case Kernel::Nearest:
      break;
  }
  return 1;
}

double PositionOf(const Axis& axis, int sample)
{
  const double position = axis.first + sample * axis.step;
  const double halves = std::round(2 * position) / 2;
  const double tolerance =
    PositionTolerance + 4 * std::numeric_limits<double>::epsilon() * position;
  return std::abs(position - halves) < tolerance ? halves : position;
}

/// Fills `taps` with those of one output sample, heaviest first, with none of weight zero.
void FindTaps(
  const Axis& axis, const Interpolation& interpolation, int sample, std::vector<Tap<double>>& taps)
{
  const double position = PositionOf(axis, sample);
  const int support = Support(interpolation.kernel);
  const double first = std::floor(position + 1 - support / 2.0);
  taps.clear();
  for (int k = 0; k < support; ++k)
  {
    const double weight = Weight(interpolation, std::abs(first + k - position));
    const auto source = static_cast<int>(Clamp(first + k, 0.0, axis.inputSize - 1.0));
    if (!taps.empty() && taps.back().source == source)
    {
      taps.back().weight += weight;
    }
    else if (weight != 0)
    {
      taps.push_back({ source, weight });
    }
  }
  std::iter_swap(taps.begin(),
    std::max_element(
      taps.begin(), taps.end(), [](const auto& a, const auto& b) { return a.weight < b.weight; }));
}

} // namespace

WeightTable Tabulate(const Axis& axis, const Interpolation& interpolation)
{
  const auto samples = static_cast<std::size_t>(axis.outputSize);
  const auto support = static_cast<std::size_t>(Support(interpolation.kernel));
  RequireHostMemory(static_cast<double>(samples * support * sizeof(Tap<double>)));
  WeightTable table{ axis.outputSize, 0, std::vector<Tap<double>>(samples * support) };
  std::vector<Tap<double>> taps;
  for (std::size_t j = 0; j < samples; ++j)
  {
    FindTaps(axis, interpolation, static_cast<int>(j), taps);
    table.width = Max(table.width, static_cast<int>(taps.size()));
    for (std::size_t t = 0; t < support; ++t)
    {
      table.taps[t * samples + j] = t < taps.size() ? taps[t] : Tap<double>{ taps[0].source, 0 };
    }
  }
  table.taps.resize(samples * static_cast<std::size_t>(table.width));
  return table;
}

WeightTable::Interval WeightTable::SourcesOf(Interval outputs) const
{
  int low = std::numeric_limits<int>::max();
  int high = 0;
  for (Index t = 0; t < width; ++t)
  {
    for (const Tap<double>& tap : SpanOf(taps).Slice(t * samples + outputs.first, outputs.count))
    {
      low = Min(low, tap.source);
      high = Max(high, tap.source);
    }
  }
  return { low, high - low + 1 };
}

} // namespace cudafilters::resample
