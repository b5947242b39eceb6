// Tests the invariants of superpixels on random images, masks and counts.
#include "TurbopixTest.h"

#include <set>

namespace cudafilters::test
{
namespace
{

using namespace turbopix;

struct Case
{
  Int3 size;
  Double3 spacing;
  Settings settings;
  std::vector<float> values;
  std::vector<std::uint8_t> hidden;
};

/// A random image, mask and settings. `seed` modulo 4 chooses no mask, speckles, blobs or stripes.
Case RandomCase(unsigned seed)
{
  std::mt19937 random(seed);
  const auto upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
  const bool isVolume = seed % 3 == 0;
  Case c;
  c.size = isVolume ? Int3{ upTo(22), upTo(22), upTo(22) } : Int3{ upTo(80), 1, upTo(80) };
  c.spacing = { 0.5 * upTo(4), 0.5 * upTo(4), 0.5 * upTo(4) };
  c.settings = { upTo(seed % 2 == 0 ? 12 : 600),
    isVolume || seed % 5 > 1 ? Method::Refined : Method::LevelSet };
  const int period = 2 + upTo(9);
  const auto wave = [&](Int3 at)
  { return std::sin(2.0 * at.x / period) + std::cos(1.5 * (at.y + at.z) / period); };
  c.values =
    GenerateImage(c.size, [&](Int3 at) { return static_cast<float>(5 * wave(at) + upTo(period)); });
  const int density = upTo(70);
  c.hidden = GenerateImage(c.size,
    [&](Int3 at) -> std::uint8_t
    {
      const std::array hides{ false, upTo(100) < density, wave({ at.z, at.x, at.y }) > 0.3,
        at.x % period == 0 };
      return hides.at(seed % 4) ? 1 : 0;
    });
  return c;
}

class TurbopixProperties : public KernelTest
{
protected:
  Segmented<float> Segment(const Case& c)
  {
    return SegmentOn(Exec(), c.values, c.size, c.settings, c.spacing, c.hidden);
  }

  template <class Check>
  void ForRandomCases(unsigned cases, Check check)
  {
    for (unsigned seed = 0; seed < cases; ++seed)
    {
      SCOPED_TRACE(Text("seed ", seed));
      const Case c = RandomCase(seed);
      check(c, Segment(c));
    }
  }
};
ON_EACH_BACKEND(TurbopixProperties);

TEST_P(TurbopixProperties, IdsAreGaplessConnectedAndRepeatable)
{
  ForRandomCases(120,
    [&](const Case& c, const Segmented<float>& s)
    {
      EXPECT_EQ(ComponentLabels(s.ids, c.size), IdsUpTo(s.count));
      EXPECT_TRUE(std::equal(s.ids.begin(), s.ids.end(), c.hidden.begin(),
        [](int id, std::uint8_t hidden) { return hidden ? id == Masked : id >= 0; }));
      const auto again = Segment(c);
      EXPECT_TRUE(
        again.ids == s.ids && again.means == s.means && again.connectivity == s.connectivity);
    });
}

TEST_P(TurbopixProperties, TheCountIsWithinATenthWhereTheShapeAllows)
{
  int checked = 0;
  ForRandomCases(120,
    [&](const Case& c, const Segmented<float>& s)
    {
      const auto valid = std::count(c.hidden.begin(), c.hidden.end(), 0);
      const auto islands = ComponentLabels(
        GenerateImage(c.size, [&](Int3 at) { return -c.hidden[Offset(c.size, at)]; }), c.size);
      const auto wanted = Min<Index>(c.settings.count, valid);
      if (2 * SpanOf(islands).Size() <= wanted)
      {
        EXPECT_NEAR(s.count, wanted, 0.1 * static_cast<double>(wanted));
        ++checked;
      }
    });
  EXPECT_GT(checked, 80);
}

TEST_P(TurbopixProperties, MeasuresEachRegion)
{
  ForRandomCases(16,
    [&](const Case& c, const Segmented<float>& s)
    {
      std::vector<std::vector<Index>> members(s.count);
      for (Index pixel = 0; pixel < Count(c.size); ++pixel)
      {
        const int id = s.ids[pixel];
        const std::vector<Index> around = FaceNeighbours(pixel, c.size);
        ASSERT_EQ(s.boundary[pixel] == 1,
          id >= 0 &&
            std::any_of(around.begin(), around.end(), [&](Index p) { return s.ids[p] != id; }));
        ASSERT_EQ(s.sizes[pixel], id >= 0 ? s.table.sizes[id] : 0);
        ASSERT_EQ(
          s.means[pixel], id >= 0 ? static_cast<float>(s.table.moments[id].mean) : c.values[pixel]);
        if (id >= 0)
        {
          members[id].push_back(pixel);
        }
      }
      for (int id = 0; id < s.count; ++id)
      {
        const auto meanOf = [&](auto term)
        {
          double sum = 0;
          for (const Index pixel : members[id])
          {
            sum += term(pixel);
          }
          return sum / static_cast<double>(members[id].size());
        };
        const double mean = meanOf([&](Index p) { return c.values[p]; });
        ASSERT_EQ(s.table.sizes[id], SpanOf(members[id]).Size());
        ASSERT_NEAR(s.table.moments[id].mean, mean, 1e-10);
        ASSERT_NEAR(s.table.moments[id].deviation,
          std::sqrt(meanOf([&](Index p) { return std::pow(c.values[p] - mean, 2); })), 1e-9);
        const auto [least, greatest] = std::minmax_element(members[id].begin(), members[id].end(),
          [&](Index a, Index b) { return c.values[a] < c.values[b]; });
        ASSERT_EQ(s.table.moments[id].minimum, c.values[*least]);
        ASSERT_EQ(s.table.moments[id].maximum, c.values[*greatest]);
        const double half = c.size.z > 1 ? 0.5 : 0;
        ASSERT_EQ(s.table.bounds[id][4],
          c.spacing.z * (UnravelIndex(c.size, members[id].front()).z - half));
        ASSERT_EQ(
          s.table.bounds[id][5], c.spacing.z * (UnravelIndex(c.size, members[id].back()).z + half));
        ASSERT_NEAR(s.table.centroids[id].z,
          meanOf([&](Index p) { return c.spacing.z * UnravelIndex(c.size, p).z; }), 1e-10);
      }
    });
}

TEST_P(TurbopixProperties, OutlinesHoldEachBorderOnce)
{
  ForRandomCases(16,
    [&](const Case& c, const Segmented<float>& s)
    {
      // A border's centre lies midway between its two pixels: at a whole number of half pixels.
      std::multiset<std::array<long, 5>> expected;
      for (Index pixel = 0; pixel < Count(c.size); ++pixel)
      {
        for (const Index other : FaceNeighbours(pixel, c.size))
        {
          if (other > pixel && s.ids[other] != s.ids[pixel])
          {
            const Int3 sum = UnravelIndex(c.size, pixel) + UnravelIndex(c.size, other);
            expected.insert({ sum.x, sum.y, sum.z, Min(s.ids[pixel], s.ids[other]),
              Max(s.ids[pixel], s.ids[other]) });
          }
        }
      }
      std::multiset<std::array<long, 5>> found;
      for (std::size_t cell = 0; cell + 1 < s.offsets.size(); ++cell)
      {
        const int first = s.offsets[cell];
        const Double3 sum = s.points[s.connectivity[first]] +
          s.points[s.connectivity[first + (s.offsets[cell + 1] - first) / 2]]; // opposite corners
        found.insert({ std::lround(sum.x / c.spacing.x), std::lround(sum.y / c.spacing.y),
          std::lround(sum.z / c.spacing.z), s.firstIds[cell], s.secondIds[cell] });
      }
      EXPECT_TRUE(found == expected);
      EXPECT_EQ(std::set(s.connectivity.begin(), s.connectivity.end()).size(), s.points.size());
    });
}

TEST_P(TurbopixProperties, TheGraphHasEachPairOnceAndInOrder)
{
  ForRandomCases(24,
    [&](const Case& c, const Segmented<float>& s)
    {
      std::vector<std::pair<std::pair<int, int>, Index>> found;
      for (const Border& border : s.table.borders)
      {
        found.push_back({ { border.first, border.second }, border.faces });
      }
      const auto expected = SharedFaces(s.ids, c.size);
      EXPECT_TRUE(found == decltype(found)(expected.begin(), expected.end()));
    });
}

TEST_P(TurbopixProperties, NoSuperpixelHoldsTwoMarkers)
{
  for (unsigned seed = 0; seed < 24; ++seed)
  {
    const Case c = RandomCase(seed);
    std::vector<int> markers = Noise<int>(Count(c.size), -100, 4, seed);
    std::transform(
      markers.begin(), markers.end(), markers.begin(), [](int m) { return Max(m, 0); });
    const auto s = SegmentOn(Exec(), c.values, c.size, c.settings, c.spacing, c.hidden, markers);
    EXPECT_EQ(ComponentLabels(s.ids, c.size), IdsUpTo(s.count));
    for (std::size_t pixel = 0; pixel < markers.size(); ++pixel)
    {
      ASSERT_TRUE(c.hidden[pixel] || markers[pixel] == NoMarker ||
        s.table.markers[s.ids[pixel]] == markers[pixel])
        << "seed " << seed;
    }
  }
}

TEST_P(TurbopixProperties, MaskedValuesDoNotAffectTheIds)
{
  ForRandomCases(12,
    [&](Case c, const Segmented<float>& s)
    {
      const std::vector<std::uint8_t> hidden = std::exchange(c.hidden, {});
      const auto idsWith = [&](float noData)
      {
        std::transform(c.values.begin(), c.values.end(), hidden.begin(), c.values.begin(),
          [=](float value, std::uint8_t isHidden) { return isHidden ? noData : value; });
        return Segment(c).ids;
      };
      EXPECT_TRUE(idsWith(std::nanf("")) == s.ids);
      c.settings.background = -9999.1;
      EXPECT_TRUE(idsWith(-9999.1F) == s.ids);
    });
}

TEST_P(TurbopixProperties, AllMayBeMasked)
{
  const auto s = SegmentOn(Exec(), std::vector<float>(12, std::nanf("")), { 4, 3, 1 }, {});
  EXPECT_EQ(s.count, 0);
  EXPECT_THAT(s.ids, testing::Each(Masked));
  EXPECT_TRUE(s.table.sizes.empty() && s.points.empty());
}

TEST_P(TurbopixProperties, AnOutlierSpoilsNoOtherMean)
{
  const Int3 size{ 32, 32, 1 };
  for (const float outlier : { -3.4e38F, 1e20F, HUGE_VALF })
  {
    auto values = GenerateImage(size, [](Int3 at) { return at.x < 11 ? 10.25F : 11.5F; });
    values[0] = outlier;
    const auto s = SegmentOn(Exec(), values, size, { 4 });
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
    {
      ASSERT_TRUE(s.ids[pixel] == s.ids[0] || s.means[pixel] == values[pixel]);
    }
    EXPECT_FLOAT_EQ(
      s.means[0], std::isinf(outlier) ? 10.25F : outlier / static_cast<float>(s.sizes[0]));
  }
}

TEST_P(TurbopixProperties, IntegerMeansRoundHalvesUp)
{
  const std::vector<std::int16_t> values{ -30000, 3, 4, 29995, 0, 1 };
  EXPECT_THAT(SegmentOn(Exec(), values, { 6, 1, 1 }, { 1 }).means, testing::Each(1));
}

} // namespace
} // namespace cudafilters::test
