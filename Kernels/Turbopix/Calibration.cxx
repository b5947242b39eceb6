#include "Turbopix/Calibration.h"

#include "Turbopix/Extremes.h"
#include "Turbopix/RobustRange.h"

#include <algorithm>
#include <cmath>

namespace cudafilters::turbopix
{
namespace
{

/// The last of two or four components is left out if it is constant, as an opaque alpha is.
int CountChannels(PixelFormat format, const Sampler& sample)
{
  if (format.components != 2 && format.components != 4)
  {
    return format.components;
  }
  const std::vector<double> ends = sample(Quantity::LastComponent, {}).values;
  const bool varies =
    std::adjacent_find(ends.begin(), ends.end(), std::not_equal_to<>()) != ends.end();
  return varies ? format.components : format.components - 1;
}

/// Each channel's RobustRange. If isolated outliers dominate the ranges, those of the
/// median-filtered image are returned. If `backgrounds` is not empty, each channel's sample is
/// doubled in size with copies of that channel's background value.
std::vector<Range> RangesOf(
  const Sample& sample, int channels, const std::vector<Range>& backgrounds)
{
  std::vector<Range> plain;
  std::vector<Range> despeckled;
  for (int column = 0; column < 2 * channels; ++column)
  {
    std::vector<double> own(sample.Rows());
    for (Index row = 0; row < sample.Rows(); ++row)
    {
      own[row] = sample.values[row * 2 * channels + column];
    }
    if (!backgrounds.empty())
    {
      own.resize(2 * own.size(), backgrounds[column % channels].low);
    }
    (column < channels ? plain : despeckled).push_back(RobustRange(std::move(own)));
  }
  const bool specksSetTheScale =
    MaxHalfWidth(despeckled) > 0 && MaxHalfWidth(plain) > OutlierWidths * MaxHalfWidth(despeckled);
  return specksSetTheScale ? despeckled : plain;
}

/// Each channel's robust range over the valid pixels. In a nearly blank image, the few pixels that
/// differ from the background decide it.
void FindRanges(Calibration& calibration, const Sampler& sample)
{
  calibration.ranges = RangesOf(sample(Quantity::Values, calibration), calibration.channels, {});
  if (MaxHalfWidth(calibration.ranges) == 0)
  {
    if (const Sample foreground = sample(Quantity::ForegroundValues, calibration);
        foreground.pixels > 0)
    {
      calibration.ranges = RangesOf(foreground, calibration.channels, calibration.ranges);
    }
  }
}

/// The value of white in an sRGB image. Other types than 8 bits hold it as 1, 255 or 65535, and the
/// brightest pixels tell which. They may overshoot white, as they do after resampling.
float WhiteOf(const std::vector<Range>& ranges)
{
  const double brightest = Max(Max(ranges[0].high, ranges[1].high), ranges[2].high);
  constexpr double maxOvershoot = 2;
  if (brightest <= maxOvershoot)
  {
    return 1;
  }
  return brightest <= maxOvershoot * 255 ? 255 : 65535;
}

/// The noise's standard deviation in an average channel, on the features' scale. The median of the
/// Haar details ignores edges (Donoho and Johnstone 1994).
double NoiseOf(Sample details, int channels)
{
  constexpr double minNoisyFraction = 0.05;
  std::vector<double>& squares = details.values;
  squares.erase(
    std::remove_if(squares.begin(), squares.end(), [](double square) { return square < 0; }),
    squares.end());
  if (static_cast<double>(squares.size()) < minNoisyFraction * static_cast<double>(details.Rows()))
  {
    return 0;
  }
  const auto middle = squares.begin() + SpanOf(squares).Size() / 2;
  std::nth_element(squares.begin(), middle, squares.end());
  // The ratio of the χ² distribution's median to its mean, in Wilson and Hilferty's approximation.
  const double median = std::pow(1 - 2.0 / (9 * channels), 3);
  return std::sqrt(*middle / median / channels);
}

/// The Gaussian's sigma that reduces `noise` until it no longer steers the fronts, but at most a
/// tenth of a superpixel's side. A Gaussian divides the variance by 2√π σ for each axis.
double SigmaFor(double noise, const SeedPlan& plan, Method method)
{
  constexpr double harmlessNoise = 3.5;
  constexpr double maxPerCell = 0.1;
  // LevelSet needs a gradient that changes little from pixel to pixel.
  const double least = method == Method::LevelSet ? 0.7 : 0;
  const double sigma =
    std::pow(noise / harmlessNoise, 2.0 / plan.whole.Dimensionality()) / (2 * std::sqrt(Pi));
  return Max(Min(sigma, maxPerCell * plan.CellSize()), least);
}

} // namespace

Sample Pool(const std::vector<Sample>& samples)
{
  Sample pool;
  for (const Sample& sample : samples)
  {
    pool.pixels += sample.pixels;
  }
  // The pool takes evenly spaced pixels of all the samples' pixels in a row.
  Index before = 0;
  Index row = 0;
  for (const Sample& sample : samples)
  {
    for (; row < pool.Rows(); ++row)
    {
      const Index place = (2 * row + 1) * pool.pixels / (2 * pool.Rows()) - before;
      if (place >= sample.pixels)
      {
        break;
      }
      const Index width = SpanOf(sample.values).Size() / sample.Rows();
      const auto first =
        sample.values.begin() + (2 * place + 1) * sample.Rows() / (2 * sample.pixels) * width;
      pool.values.insert(pool.values.end(), first, first + width);
    }
    before += sample.pixels;
  }
  return pool;
}

Calibration Calibrate(
  const Lattice& lattice, PixelFormat format, const Settings& settings, const Sampler& sample)
{
  Calibration calibration{ CountChannels(format, sample) };
  calibration.validPixels = sample(Quantity::ValidPixels, calibration).pixels;
  if (calibration.validPixels == 0)
  {
    return calibration;
  }
  const bool isLab = settings.labConversion == LabConversion::Always ||
    (settings.labConversion == LabConversion::Auto && format.IsColor() && !settings.IsWeighted());
  if (!isLab || !format.isUInt8)
  {
    FindRanges(calibration, sample);
  }
  if (isLab)
  {
    calibration.white = format.isUInt8 ? 255 : WhiteOf(calibration.ranges);
  }
  calibration.sigma = settings.smoothing >= 0
    ? settings.smoothing
    : SigmaFor(NoiseOf(sample(Quantity::Noise, calibration), calibration.channels),
        { settings.count, lattice, calibration.validPixels }, settings.method);
  return calibration;
}

} // namespace cudafilters::turbopix
