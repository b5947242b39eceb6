#include "KernelTest.h"

#include "Turbopix/Features.h"
#include "Turbopix/Turbopix.h"

#include <map>
#include <numeric>
#include <set>

namespace cudafilters::test
{
namespace
{

using namespace turbopix;

template <class T>
struct Segmented
{
  int count = 0;
  std::vector<int> ids;
  std::vector<std::uint8_t> boundary;
  std::vector<int> sizes;
  std::vector<T> means;
};

template <class T>
Segmented<T> SegmentOn(Executor& executor, const std::vector<T>& values, Int3 size, int count,
  Double3 spacing = { 1, 1, 1 })
{
  const auto pixels = static_cast<std::size_t>(Count(size));
  Segmented<T> s{ 0, std::vector<int>(pixels, -7), std::vector<std::uint8_t>(pixels, 7),
    std::vector<int>(pixels, -7), std::vector<T>(values.size()) };
  s.count = Run(executor,
    { { SpanOf(values), static_cast<int>(values.size() / pixels) }, size, spacing }, { count },
    { WritableSpanOf(s.ids), WritableSpanOf(s.boundary), WritableSpanOf(s.sizes),
      WritableSpanOf(s.means) });
  return s;
}

std::vector<int> FaceNeighbours(int pixel, Int3 size)
{
  std::vector<int> neighbours;
  for (const auto& [step, exists] :
    { std::pair(-1, pixel % size.x > 0), std::pair(1, pixel % size.x < size.x - 1),
      std::pair(-size.x, pixel >= size.x), std::pair(size.x, pixel / size.x < size.y - 1) })
  {
    if (exists)
    {
      neighbours.push_back(pixel + step);
    }
  }
  return neighbours;
}

/// The id of each face-connected piece, in ascending order.
std::vector<int> Pieces(const std::vector<int>& ids, Int3 size)
{
  std::vector<int> pieces;
  std::vector<bool> seen(ids.size());
  for (int start = 0; start < Count(size); ++start)
  {
    if (seen[start])
    {
      continue;
    }
    pieces.push_back(ids[start]);
    seen[start] = true;
    for (std::vector<int> open{ start }; !open.empty();)
    {
      const int pixel = open.back();
      open.pop_back();
      for (const int other : FaceNeighbours(pixel, size))
      {
        if (!seen[other] && ids[other] == ids[start])
        {
          seen[other] = true;
          open.push_back(other);
        }
      }
    }
  }
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

/// The share of pixels that lie outside the segment which most of their superpixel lies in.
double Leakage(const std::vector<int>& ids, const std::vector<int>& segments)
{
  std::map<std::pair<int, int>, int> overlaps;
  std::map<int, int> largest;
  for (std::size_t i = 0; i < ids.size(); ++i)
  {
    largest[ids[i]] = Max(largest[ids[i]], ++overlaps[{ ids[i], segments[i] }]);
  }
  double inside = 0;
  for (const auto& [id, overlap] : largest)
  {
    inside += overlap;
  }
  return 1 - inside / static_cast<double>(ids.size());
}

template <class T>
std::vector<T> Step(T left, T right)
{
  std::vector<T> values(Index{ 32 } * 32);
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    values[i] = i % 32 < 11 ? left : right;
  }
  return values;
}

using Turbopix = KernelTest;
ON_EACH_BACKEND(Turbopix);

TEST(TurbopixColor, MatchesPublishedCielab)
{
  EXPECT_LT(Length(Lab({ 1, 1, 1 }) - Float3{ 100, 0, 0 }), 0.01);
  EXPECT_LT(Length(Lab({ 1, 0, 0 }) - Float3{ 53.24F, 80.09F, 67.20F }), 0.05);
  EXPECT_LT(Length(Lab({ 0, 0, 1 }) - Float3{ 32.30F, 79.19F, -107.86F }), 0.05);
}

TEST_P(Turbopix, IdsAreGaplessAndConnectedForAnySizeAndCount)
{
  std::mt19937 random(7);
  const auto upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
  std::vector<std::pair<Int3, int>> cases{ { { 1, 1, 1 }, 100 }, { { 1, 7, 1 }, 100 },
    { { 5, 5, 1 }, 100 }, { { 64, 64, 1 }, 64 }, { { 300, 2, 1 }, 3 } };
  while (cases.size() < 30)
  {
    cases.push_back({ { upTo(90), upTo(90), 1 }, upTo(cases.size() % 2 == 0 ? 12 : 900) });
  }
  for (const auto& [size, count] : cases)
  {
    const auto s = SegmentOn(Exec(), Noise<std::uint8_t>(3 * Count(size), 0, 256, count), size,
      count, { 1, 0.5 * upTo(4), 1 });
    std::vector<int> expected(Min<Index>(count, Count(size)));
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(s.count, SpanOf(expected).Size());
    EXPECT_EQ(Pieces(s.ids, size), expected) << size.x << " x " << size.y << ", K = " << count;
  }
}

TEST_P(Turbopix, NoIdCrossesAStepWhateverItsTypeAndScale)
{
  const Int3 size{ 32, 32, 1 };
  const std::vector<int> ids = SegmentOn(Exec(), Step<std::uint8_t>(0, 1), size, 4).ids;
  EXPECT_EQ(Leakage(ids, Step(0, 1)), 0);
  EXPECT_EQ(SegmentOn(Exec(), Step<std::int16_t>(-1000, 3000), size, 4).ids, ids);
  EXPECT_EQ(SegmentOn(Exec(), Step(0.0F, 1e-6F), size, 4).ids, ids);
}

TEST_P(Turbopix, FollowsEdgesFarBetterThanAGrid)
{
  const Int3 size{ 240, 160, 1 };
  const Leaves leaves(size.x, size.y, 40);
  const auto grid = SegmentOn(Exec(), std::vector<std::uint8_t>(Count(size)), size, 200);
  const auto found = SegmentOn(Exec(), leaves.rgb, size, 200);
  EXPECT_LT(Leakage(found.ids, leaves.leaf), Leakage(grid.ids, leaves.leaf) / 2);
}

TEST_P(Turbopix, CellsAreSquareInTheWorld)
{
  const Int3 size{ 1, 120, 30 };
  const auto s = SegmentOn(Exec(), std::vector<float>(Count(size)), size, 9, { 7, 1, 4 });
  EXPECT_EQ(std::set<int>(s.ids.begin(), s.ids.begin() + 120).size(), 3U);
  EXPECT_LT(LargestDifference(s.sizes, 400), 60);
}

TEST_P(Turbopix, MeasuresEachRegion)
{
  const Int3 size{ 50, 40, 1 };
  const auto values = Noise<double>(2 * Count(size), -5, 1000);
  const auto s = SegmentOn(Exec(), values, size, 20);
  std::vector<int> sizes(s.count);
  std::vector<std::array<double, 2>> sums(s.count);
  for (Index pixel = 0; pixel < Count(size); ++pixel)
  {
    ++sizes[s.ids[pixel]];
    sums[s.ids[pixel]][0] += values[2 * pixel];
    sums[s.ids[pixel]][1] += values[2 * pixel + 1];
  }
  for (int pixel = 0; pixel < Count(size); ++pixel)
  {
    const int id = s.ids[pixel];
    const std::vector<int> around = FaceNeighbours(pixel, size);
    ASSERT_EQ(s.boundary[pixel] == 1,
      std::any_of(around.begin(), around.end(), [&](int other) { return s.ids[other] != id; }));
    ASSERT_EQ(s.sizes[pixel], sizes[id]);
    ASSERT_NEAR(s.means[2 * Index{ pixel } + 1], sums[id][1] / sizes[id], 1e-9);
  }
}

TEST_P(Turbopix, RunsRepeatAndAgreeWithTheCpu)
{
  const Int3 size{ 240, 160, 1 };
  const Leaves leaves(size.x, size.y, 100);
  const auto first = SegmentOn(Exec(), leaves.rgb, size, 150);
  const auto second = SegmentOn(Exec(), leaves.rgb, size, 150);
  EXPECT_TRUE(first.ids == second.ids && first.means == second.means);
  CpuExecutor cpu;
  EXPECT_LT(Leakage(SegmentOn(cpu, leaves.rgb, size, 150).ids, first.ids), 0.01);
}

TEST_P(Turbopix, ANoDataValueSpoilsNoOtherRegion)
{
  for (const float noData : { -3.4e38F, 1e20F })
  {
    auto values = Step(10.25F, 11.5F);
    values[0] = noData;
    const auto s = SegmentOn(Exec(), values, { 32, 32, 1 }, 4);
    EXPECT_EQ(s.means[Index{ 31 } * 32], 10.25F);
    EXPECT_EQ(s.means[31], 11.5F);
    EXPECT_FLOAT_EQ(s.means[0], noData / static_cast<float>(s.sizes[0]));
  }
}

TEST_P(Turbopix, ValuesThatAreNotFiniteDoNoHarm)
{
  const Int3 size{ 32, 32, 1 };
  auto values = Step(0.0F, 1.0F);
  values[100] = std::nanf("");
  values[500] = HUGE_VALF;
  const auto s = SegmentOn(Exec(), values, size, 4);
  EXPECT_THAT(Pieces(s.ids, size), testing::ElementsAre(0, 1, 2, 3));
  EXPECT_LE(LargestDifference(s.means, 0.5), 0.5);
}

} // namespace
} // namespace cudafilters::test
