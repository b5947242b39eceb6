// Tests the graph of superpixels, and how they are merged and stitched.
#include "TurbopixTest.h"

#include "Turbopix/Stitch.h"
#include "Turbopix/Ward.h"

namespace cudafilters::test
{
namespace
{

using namespace turbopix;

using TurbopixRegions = KernelTest;
ON_EACH_BACKEND(TurbopixRegions);

/// Ward's method by its definition: each step tries every border, with the sums of the pixels.
std::vector<int> SlowWard(const Summary& regions, int count)
{
  std::vector<int> groupOf = IdsUpTo(regions.Regions());
  for (Summary groups = regions; groups.Regions() > count; groups = Contract(regions, groupOf))
  {
    const auto gain = [&](const Border& border)
    {
      const auto a = static_cast<double>(groups.sizes[border.first]);
      const auto b = static_cast<double>(groups.sizes[border.second]);
      double squares = 0; // Σ|f − μ|² is Σ|f|² − |Σf|²/n, and a join leaves the first term alone
      for (Index channel = 0; channel < groups.Channels(); ++channel)
      {
        const double ofA = groups.featureSums[border.first * groups.Channels() + channel];
        const double ofB = groups.featureSums[border.second * groups.Channels() + channel];
        squares += ofA * ofA / a + ofB * ofB / b - (ofA + ofB) * (ofA + ofB) / (a + b);
      }
      return squares;
    };
    const Border best = *std::min_element(groups.borders.begin(), groups.borders.end(),
      [&](const Border& a, const Border& b) { return gain(a) < gain(b); });
    for (int& group : groupOf)
    {
      group = group == best.second ? best.first : group - (group > best.second ? 1 : 0);
    }
  }
  return groupOf;
}

TEST_P(TurbopixRegions, JoinsAsWardsDefinitionDoes)
{
  const Int3 size{ 120, 80, 1 };
  const Summary summary =
    SegmentOn(Exec(), DeadLeavesImage(size.x, size.y, 60).rgb, size, { 200 }).table;
  for (const int count : { 150, 40, 7, 1 })
  {
    EXPECT_EQ(JoinByWard(summary, count, [] {}), SlowWard(summary, count)) << count;
  }
}

TEST_P(TurbopixRegions, AStepHasAContrastOf100)
{
  const Int3 size{ 32, 32, 32 };
  const auto step = GenerateImage(size, [](Int3 at) { return at.y < 16 ? -5.0F : 70.0F; });
  const Summary summary = SegmentOn(Exec(), step, size, { 8 }).table;
  ASSERT_EQ(summary.borders.size(), 12);
  for (const Border& border : summary.borders)
  {
    const bool crosses = summary.moments[border.first].mean != summary.moments[border.second].mean;
    EXPECT_EQ(border.Contrast(), crosses ? 100 : 0);
  }
}

TEST_P(TurbopixRegions, TheGraphMayHaveFarMoreBordersThanUsual)
{
  // Each of 60 rods along x in one layer touches each of 60 rods along y in the next.
  const Int3 size{ 60, 60, 2 };
  const auto rods = GenerateImage(size, [](Int3 at) { return at.z == 0 ? at.y : 60 + at.x; });
  const std::vector<float> values(rods.size());
  Results results{};
  results.parts.graph = true;
  const Summary summary =
    turbopix::Run(Exec(), { SpanOf(values), size }, {}, results, SpanOf(rods));
  EXPECT_EQ(summary.borders.size(), 60 * 60 + 2 * 59);
}

TEST_P(TurbopixRegions, GivenIdsMustHaveNoGaps)
{
  const std::vector<float> values(4);
  for (const std::vector<int>& ids : { std::vector{ 0, 0, 2, 2 }, std::vector{ 0, 1, 2, -1 } })
  {
    EXPECT_THROW(
      turbopix::Run(Exec(), { SpanOf(values), { 4, 1, 1 } }, {}, {}, SpanOf(ids)), Error);
  }
}

TEST_P(TurbopixRegions, NeighboursDifferInColor)
{
  const Int3 size{ 40, 40, 40 };
  const Summary summary = SegmentOn(Exec(), NoisyBall(40), size, { 900 }).table;
  const std::vector<int> colors = ColorsOf(summary);
  for (const Border& border : summary.borders)
  {
    ASSERT_NE(colors[border.first], colors[border.second]);
  }
  EXPECT_THAT(colors, testing::Each(testing::AllOf(testing::Ge(1), testing::Le(20))));
}

TEST(TurbopixSummary, CombinesExtremeValuesWithoutOverflow)
{
  constexpr double huge = 1.5e308;
  const double none = std::nan("");
  Summary parts{ { 1, 5, 1 } };
  parts.moments = { { -huge, 0, -huge, -huge, 1 }, { none, none, none, none, 0 },
    { huge, 0, huge, huge, 1 } };
  const Moments all = Contract(parts, { 0, 0, 0 }).moments.at(0);
  EXPECT_EQ(all.mean, 0);
  EXPECT_DOUBLE_EQ(all.deviation, huge);
}

TEST(TurbopixSummary, APoolWeighsItsSamplesByTheirPixels)
{
  const Sample pool = Pool({ { 3'000'000, std::vector<double>(MaxSamples, 1) }, {},
    { 1'000'000, std::vector<double>(MaxSamples, 2) } });
  EXPECT_EQ(pool.values.size(), MaxSamples);
  EXPECT_EQ(std::count(pool.values.begin(), pool.values.end(), 2), MaxSamples / 4);
}

/// Segments `image` as two patches that meet before the column `cut`, and returns each pixel's id.
std::vector<int> SegmentInTwo(Executor& executor, const Image& image, int count, int cut)
{
  WholeImage whole{ image, { count }, {} };
  whole.geometry.cuts[0] = { cut };
  whole.calibration = Calibrate(image.ToLattice(), FormatOf(image.pixels), whole.settings,
    [&](Quantity quantity, const Calibration& soFar)
    { return TakeSample(executor, image, whole.settings, quantity, soFar); });
  const Int3 last = image.size - Int3{ 1, 1, 1 };
  const std::array boxes{ whole.WithHalo({}, { cut - 1, last.y, last.z }),
    whole.WithHalo({ cut, 0, 0 }, last) };
  std::array<Patch, 2> patches;
  std::array<std::vector<std::uint8_t>, 2> foreign;
  std::vector<Claims> claims;
  for (const int side : { 0, 1 })
  {
    const Int3 first = boxes.at(side)[0];
    Image box = image;
    box.size = boxes.at(side)[1] - first + Int3{ 1, 1, 1 };
    EXPECT_LT(box.size.x, image.size.x);
    box.pixels =
      image.pixels.Reshaped(image.size).Shifted(Index{ first.x } * image.pixels.Components());
    box.pixels.shape[1] = box.size.x;
    foreign.at(side) = GenerateImage(
      box.size, [&](Int3 at) -> std::uint8_t { return (first.x + at.x < cut ? 0 : 1) != side; });
    patches.at(side) = { box, first, SpanOf(foreign.at(side)) };
    claims.emplace_back(patches.at(side), side, SegmentPatch(executor, whole, patches.at(side)));
  }
  for (const Claim& claim : claims[0].In({ cut, 0, 0 }, boxes[0][1]))
  {
    claims[1].Yield(claim);
  }
  const std::array parts{ FindParts(executor, patches[0], claims[0].Labels(), claims[0].Origins()),
    FindParts(executor, patches[1], claims[1].Labels(), claims[1].Origins()) };
  const auto partAt = [&](Int3 at)
  {
    const int side = at.x < cut ? 0 : 1;
    const Patch& patch = patches.at(side);
    return parts.at(side).parts[Offset(patch.image.size, at - patch.offset)] +
      side * parts[0].Count();
  };
  Summary all;
  std::vector<Origin> origins;
  for (const int side : { 0, 1 })
  {
    const Patch& patch = patches.at(side);
    const auto allParts =
      GenerateImage(patch.image.size, [&](Int3 at) { return partAt(at + patch.offset); });
    const Summary own = MeasureParts(executor, whole, patch, parts.at(side), SpanOf(allParts),
      parts[0].Count() + parts[1].Count());
    Summary::ForEachList([&](auto list)
      { (all.*list).insert((all.*list).end(), (own.*list).begin(), (own.*list).end()); });
    origins.insert(origins.end(), parts.at(side).origins.begin(), parts.at(side).origins.end());
  }
  const std::vector<int> superpixelOf = Stitch(all, origins);
  return GenerateImage(image.size, [&](Int3 at) { return superpixelOf[partAt(at)]; });
}

TEST_P(TurbopixRegions, ACutLeavesNoSeam)
{
  const Int3 size{ 300, 600, 1 };
  const auto rgb = DeadLeavesImage(size.x, size.y, 3000).rgb;
  Index onCuts = 0;
  Index besideCuts = 0;
  for (const int cut : { 117, 133, 150, 173 })
  {
    const std::vector<int> ids = SegmentInTwo(Exec(), { { SpanOf(rgb), 3 }, size }, 700, cut);
    const std::vector<int> pieces = ComponentLabels(ids, size);
    EXPECT_EQ(pieces, IdsUpTo(static_cast<int>(pieces.size())));
    EXPECT_NEAR(pieces.size(), 700, 70);
    const auto bordersBefore = [&](int x)
    {
      int count = 0;
      for (int y = 0; y < size.y; ++y)
      {
        count += ids[Offset(size, { x, y, 0 })] != ids[Offset(size, { x - 1, y, 0 })] ? 1 : 0;
      }
      return count;
    };
    onCuts += bordersBefore(cut);
    for (int x = 1; x < size.x; ++x)
    {
      besideCuts += bordersBefore(x);
    }
  }
  EXPECT_LT(onCuts, 1.2 * static_cast<double>(besideCuts) / (size.x - 1));
}

} // namespace
} // namespace cudafilters::test
