#include "Raycast/EnvironmentMap.h"

#include "Core/ArrayWindow.h"
#include "Core/Error.h"
#include "Raycast/VolumeProperty.h"

namespace cudafilters::raycast
{
namespace
{

/// A texel of this map spans 1.4 degrees, which is finer than any highlight.
constexpr Int3 MaxSize{ 256, 128, 1 };

std::vector<Spectrum> Shrunk(const ArrayView& picture, Int3 size)
{
  const NumberReader values(picture);
  const Index components = picture.shape[0];
  const Index green = components >= 3 ? 1 : 0;
  std::vector<Double3> sums(static_cast<std::size_t>(Count(size)));
  std::vector<double> counts(sums.size());
  for (Index y = 0; y < picture.shape[2]; ++y)
  {
    for (Index x = 0; x < picture.shape[1]; ++x)
    {
      const Index first = (y * picture.shape[1] + x) * components;
      const Double3 rgb{ values[first], values[first + green], values[first + 2 * green] };
      Require(IsFinite(rgb.As<float>()) && Min(Min(rgb.x, rgb.y), rgb.z) >= 0,
        "The environment picture has a value that is negative or not finite. Correct it.");
      const Index texel = y * size.y / picture.shape[2] * size.x + x * size.x / picture.shape[1];
      sums[texel] = sums[texel] + rgb;
      ++counts[texel];
    }
  }
  const double white = FullIntensityOf(picture);
  std::vector<Spectrum> texels(sums.size());
  std::transform(sums.begin(), sums.end(), counts.begin(), texels.begin(),
    [&](Double3 sum, double count) { return (1 / (white * count) * sum).As<float>(); });
  return texels;
}

} // namespace

std::shared_ptr<const EnvironmentMap> MakeEnvironmentMap(const ArrayView& picture)
{
  Require(!picture.Empty() && picture.shape[0] <= 4 && picture.shape[3] == 1 &&
      picture.location == Location::Host && picture.format == ValueFormat::Native,
    "The environment is no flat picture of grey or RGB on the host. Give an equirectangular one.");
  const Int3 size{ static_cast<int>(Min<Index>(picture.shape[1], MaxSize.x)),
    static_cast<int>(Min<Index>(picture.shape[2], MaxSize.y)), 1 };
  EnvironmentMap map{ size.x, Shrunk(picture, size), {} };
  std::vector<double> sums;
  double power = 0;
  for (int texel = 0; texel < Count(size); ++texel)
  {
    const int row = texel / size.x;
    const double solidAngle =
      2 * Pi / size.x * (HeightOfRow(row + 1, size.y) - HeightOfRow(row, size.y));
    power += solidAngle * Brightness(map.texels[texel]);
    sums.push_back(power);
  }
  for (const double sum : sums)
  {
    map.cumulative.push_back(power > 0 ? static_cast<float>(sum / power) : 0);
  }
  map.power = static_cast<float>(power);
  return std::make_shared<const EnvironmentMap>(std::move(map));
}

} // namespace cudafilters::raycast
