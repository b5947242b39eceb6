// Tests what vtkCudaTurbopix makes of its superpixels: the adjacency, merged regions and
// measurements.
#include "FilterTest.h"
#include "Partitions.h"
#include "Support/Labels.h"

#include <vtkCudaTurbopix.h>

#include <vtkCellData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <set>
#include <utility>

namespace cudafilters::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Int3 Wide{ 120, 80, 1 };

vtkSmartPointer<vtkImageData> Leaves()
{
  return MakeImage({ Wide.x, Wide.y, 1 }, DeadLeavesImage(Wide.x, Wide.y, 40).rgb, 3);
}

std::vector<double> Column(vtkDataObject* table, const char* name)
{
  return ValuesOf(vtkTable::SafeDownCast(table)->GetRowData()->GetArray(name));
}

/// The adjacency table as SharedFaces gives it.
std::map<std::pair<int, int>, Index> FacesIn(vtkDataObject* adjacency)
{
  const auto first = Column(adjacency, "First_Id");
  const auto second = Column(adjacency, "Second_Id");
  const auto sizes = Column(adjacency, "Border_Size");
  std::map<std::pair<int, int>, Index> faces;
  for (std::size_t row = 0; row < sizes.size(); ++row)
  {
    faces[{ first[row], second[row] }] += static_cast<Index>(sizes[row]);
  }
  return faces;
}

class TurbopixObjects : public FilterTest
{
protected:
  static vtkSmartPointer<vtkCudaTurbopix> Segmenting(vtkDataObject* input, int count)
  {
    auto filter = Make<vtkCudaTurbopix>(input);
    filter->SetNumberOfSuperpixels(count);
    return filter;
  }
};
ON_EACH_BACKEND(TurbopixObjects);

TEST_P(TurbopixObjects, RegionsAreConnectedAndNestedAndAllPortsMatch)
{
  const auto filter = Segmenting(Leaves(), 150);
  std::vector<double> finer = PointValues(Updated(filter), "Superpixel_Id");
  EXPECT_TRUE(FacesIn(filter->GetAdjacency()) == SharedFaces(finer, Wide));
  for (const int count : { 60, 11, 2, 1 })
  {
    filter->SetNumberOfRegions(count);
    const std::vector<double> coarser = PointValues(Updated(filter), "Region_Id");
    EXPECT_EQ(filter->GetNumberOfOutputRegions(), count);
    EXPECT_EQ(ComponentLabels(coarser, Wide), IdsUpTo(count));
    EXPECT_EQ(UndersegmentationError(finer, coarser), 0);
    finer = coarser;

    const auto faces = SharedFaces(coarser, Wide);
    EXPECT_TRUE(FacesIn(filter->GetAdjacency()) == faces);
    std::map<std::pair<int, int>, Index> outlined;
    vtkCellData* sides = filter->GetOutlines()->GetCellData();
    for (vtkIdType cell = 0; cell < filter->GetOutlines()->GetNumberOfCells(); ++cell)
    {
      ++outlined[{ sides->GetArray("First_Id")->GetTuple1(cell),
        sides->GetArray("Second_Id")->GetTuple1(cell) }];
    }
    EXPECT_TRUE(outlined == faces);
    const auto sizes = Column(filter->GetTable(), "Region_Size");
    ASSERT_EQ(sizes.size(), count);
    EXPECT_EQ(sizes.back(), std::count(coarser.begin(), coarser.end(), count - 1));
  }
}

TEST_P(TurbopixObjects, OnlyTheNumberOfRegionsSparesTheSegmentation)
{
  const auto image = Leaves();
  const auto filter = Segmenting(image, 50);
  vtkSmartPointer<vtkDataArray> ids;
  const auto segmentsAgain = [&]
  {
    const vtkSmartPointer<vtkDataArray> before = ids;
    ids = Updated(filter)->GetPointData()->GetArray("Superpixel_Id");
    return ids != before;
  };
  EXPECT_TRUE(segmentsAgain());
  for (const int count : { 5, 9, 0 })
  {
    filter->SetNumberOfRegions(count);
    EXPECT_FALSE(segmentsAgain());
    EXPECT_EQ(filter->GetTable()->GetNumberOfRows(),
      count > 0 ? count : filter->GetNumberOfOutputSuperpixels());
    EXPECT_GT(filter->GetOutlines()->GetNumberOfCells(), 0);
  }
  filter->SetNumberOfRegions(5);
  image->GetPointData()->GetScalars()->Modified();
  EXPECT_TRUE(segmentsAgain());
  filter->SetCompactness(2);
  EXPECT_TRUE(segmentsAgain());
  filter->SetNumberOfRegions(-1);
  ExpectRefusal(filter, "NumberOfRegions is -1");
}

TEST_P(TurbopixObjects, ThreeNoisyBallsComeOutAsThoseAndTheBackground)
{
  const Int3 size{ 64, 64, 64 };
  const auto balls = GenerateImage(size,
    [](Int3 at)
    {
      const auto isIn = [&](Int3 centre, double radius)
      { return Length((at - centre).As<double>()) < radius; };
      return isIn({ 18, 18, 20 }, 12)
        ? 1
        : (isIn({ 45, 22, 40 }, 10) ? 2 : (isIn({ 28, 47, 36 }, 13) ? 3 : 0));
    });
  auto values = Noise<float>(Count(size), -25, 25);
  std::transform(values.begin(), values.end(), balls.begin(), values.begin(),
    [](float noise, int ball)
    { return noise + (ball > 0 ? 70 + 30 * static_cast<float>(ball) : 0); });
  const auto filter = Segmenting(MakeImage({ 64, 64, 64 }, values), 500);
  filter->SetNumberOfRegions(4);
  const auto ids = PointValues(Updated(filter), "Region_Id");
  EXPECT_LT(UndersegmentationError(ids, balls), 0.001);
  EXPECT_LT(UndersegmentationError(balls, ids), 0.001);
}

TEST_P(TurbopixObjects, MarkersNameTheRegions)
{
  const auto sides =
    GenerateImage(Wide, [](Int3 at) { return at.x < 40 + at.y / 4 || at.x > 100 ? 7 : 300; });
  const auto image = MakeImage({ Wide.x, Wide.y, 1 }, sides);
  std::vector<float> markers(sides.size(), std::nanf(""));
  for (const int x : { 5, 70, 110 })
  {
    markers[Offset(Wide, { x, 40, 0 })] = static_cast<float>(sides[Offset(Wide, { x, 40, 0 })]);
  }
  image->GetPointData()->AddArray(MakeArray(markers, 1, "Strokes"));
  const auto filter = Segmenting(image, 60);
  filter->SetMarkerArrayName("Strokes");
  EXPECT_EQ(LargestDifference(PointValues(Updated(filter), "Region_Id"), sides), 0);
  EXPECT_THAT(Column(filter->GetTable(), "Region_Id"), ElementsAre(7, 300));
  EXPECT_THAT(Column(filter->GetAdjacency(), "Second_Id"), ElementsAre(300));

  filter->SetNumberOfRegions(3);
  filter->Update();
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("NumberOfRegions is ignored")));
  markers[0] = 1.5F;
  image->GetPointData()->AddArray(MakeArray(markers, 1, "Strokes"));
  ExpectRefusal(filter, "not a whole number");
  filter->SetMarkerArrayName("Absent");
  ExpectRefusal(filter, "Set MarkerArrayName to a point array");
}

TEST_P(TurbopixObjects, SaysWhenIslandsKeepItFromMerging)
{
  const auto image =
    MakeImage({ Wide.x, Wide.y, 1 }, GenerateImage(Wide, [](Int3 at) { return at.x % 50; }));
  const auto filter = Segmenting(image, 30);
  filter->SetBackgroundThreshold(0);
  filter->SetNumberOfRegions(2);
  filter->Update();
  EXPECT_EQ(filter->GetNumberOfOutputRegions(), 3);
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("3 separate islands")));
}

TEST_P(TurbopixObjects, MeasuresEveryOtherArray)
{
  const auto image = MakeImage(
    { 32, 32, 1 }, GenerateImage({ 32, 32, 1 }, [](Int3 at) { return at.x < 11 ? 0 : 1; }));
  image->SetSpacing(2, 1, 1);
  image->SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1);
  std::vector<double> places;
  for (int pixel = 0; pixel < 32 * 32; ++pixel)
  {
    places.insert(places.end(), { 1e9 + pixel % 32, pixel % 32 < 11 ? std::nan("") : 5 });
  }
  image->GetPointData()->AddArray(MakeArray(places, 2, "Region"));
  const auto filter = Segmenting(image, 16);
  filter->SetNumberOfRegions(2);
  filter->Update();
  const auto column = [&](const char* name) { return Column(filter->GetTable(), name); };
  const auto nan = testing::IsNan();
  const auto near = [](double value) { return testing::DoubleNear(value, 1e-6); };
  EXPECT_THAT(column("Region_Mean"), ElementsAre(0, 1));
  EXPECT_THAT(column("Input_Region_Mean"), ElementsAre(near(1e9 + 5), nan, near(1e9 + 21), 5));
  // n consecutive integers have the variance (n² − 1) / 12.
  EXPECT_THAT(column("Input_Region_StandardDeviation"),
    ElementsAre(near(std::sqrt(120 / 12.0)), nan, near(std::sqrt(440 / 12.0)), 0));
  EXPECT_THAT(column("Input_Region_Minimum"), ElementsAre(1e9, nan, 1e9 + 11, 5));
  EXPECT_THAT(column("Input_Region_Maximum"), ElementsAre(1e9 + 10, nan, 1e9 + 31, 5));
  EXPECT_THAT(
    column("Region_Bounds"), ElementsAre(-31.5, 0.5, -1, 21, 0, 0, -31.5, 0.5, 21, 63, 0, 0));
}

TEST_P(TurbopixObjects, TooManyIdsFor16BitsAreRefusedBeforeTheRun)
{
  const auto filter = Segmenting(MakeImage({ 300, 300, 1 }, Noise<float>(90000, 0, 1)), 70000);
  filter->SetIdTypeToUInt16();
  // The count is the one that was asked for, and not that which a run would make.
  ExpectRefusal(filter, "There are 70000 superpixels");
  // A count that fits does not outgrow the type, although noise has many objects to add.
  filter->SetInputData(MakeImage({ 600, 600, 1 }, Noise<float>(360'000, 0, 1)));
  filter->SetNumberOfSuperpixels(65500);
  filter->Update();
  EXPECT_GT(filter->GetNumberOfOutputSuperpixels(), 60000);
}

TEST_P(TurbopixObjects, RegionIdsAreUniqueAcrossBlocks)
{
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, Leaves());
  blocks->SetBlock(1, Leaves());
  const auto filter = Segmenting(blocks, 30);
  filter->SetNumberOfRegions(3);
  filter->Update();
  const auto second = [&](int port)
  { return vtkMultiBlockDataSet::SafeDownCast(filter->GetOutputDataObject(port))->GetBlock(1); };
  const auto ids = PointValues(vtkDataSet::SafeDownCast(second(0)), "Region_Id");
  EXPECT_THAT(ComponentLabels(ids, Wide), ElementsAre(3, 4, 5));
  EXPECT_THAT(Column(second(2), "Region_Id"), ElementsAre(3, 4, 5));
  EXPECT_TRUE(FacesIn(second(3)) == SharedFaces(ids, Wide));
}

TEST_P(TurbopixObjects, PartitionsMakeOneImageHoweverTheyAreCut)
{
  const Int3 size{ 40, 30, 3 };
  const auto whole = MakeImage({ size.x, size.y, size.z }, Noise<float>(Count(size), 0, 1));
  for (const std::vector<Extent>& extents :
    { std::vector<Extent>{ { 0, 15, 0, 29, 0, 2 }, { 15, 39, 0, 29, 0, 2 } }, // they share points
      { { 16, 39, 0, 29, 0, 2 }, { 0, 15, 0, 29, 0, 2 } },                    // they share none
      { { 0, 25, 0, 29, 0, 2 }, { 10, 39, 0, 29, 0, 2 } },                    // they overlap
      { { 0, 39, 0, 29, 0, 0 }, { 0, 39, 0, 29, 1, 1 }, { 0, 39, 0, 29, 2, 2 } } })
  {
    std::vector<vtkSmartPointer<vtkImageData>> parts;
    std::transform(extents.begin(), extents.end(), std::back_inserter(parts),
      [&](Extent extent) { return Cropped(whole, extent); });
    const auto filter = Segmenting(Partitioned(parts), 40);
    filter->SetNumberOfRegions(5);
    filter->Update();
    const auto assembled = [&](const char* name)
    {
      std::vector<double> values(Count(size), -1);
      for (unsigned i = 0; i < extents.size(); ++i)
      {
        const std::vector<double> own = PointValues(PartitionOf(filter, i), name);
        for (std::size_t point = 0; point < own.size(); ++point)
        {
          double& value =
            values[whole->FindPoint(parts[i]->GetPoint(static_cast<vtkIdType>(point)))];
          EXPECT_THAT(std::exchange(value, own[point]), testing::AnyOf(-1, own[point]));
        }
      }
      return values;
    };
    EXPECT_EQ(ComponentLabels(assembled("Superpixel_Id"), size),
      IdsUpTo(filter->GetNumberOfOutputSuperpixels()));
    EXPECT_NEAR(filter->GetNumberOfOutputSuperpixels(), 40, 4);
    EXPECT_EQ(ComponentLabels(assembled("Region_Id"), size), IdsUpTo(5));
    auto* adjacency = vtkPartitionedDataSet::SafeDownCast(filter->GetOutputDataObject(3));
    EXPECT_TRUE(
      FacesIn(adjacency->GetPartitionAsDataObject(0)) == SharedFaces(assembled("Region_Id"), size));
    EXPECT_THAT(FacesIn(adjacency->GetPartitionAsDataObject(1)), testing::IsEmpty());
  }
}

TEST_P(TurbopixObjects, NoBorderRunsAlongTheMiddleCutOfABlankImage)
{
  constexpr int side = 256;
  const auto whole = MakeImage({ side, side, 1 }, std::vector<float>(Count({ side, side, 1 })));
  const auto filter = Segmenting(Partitioned(std::vector{ Cropped(whole, { 0, 255, 0, 128, 0, 0 }),
                                   Cropped(whole, { 0, 255, 128, 255, 0, 0 }) }),
    1);
  for (const int count : { 36, 64, 100, 256, 400, 1024 })
  {
    filter->SetNumberOfSuperpixels(count);
    filter->Update();
    const auto ids = PointValues(PartitionOf(filter, 0), "Superpixel_Id");
    std::vector<double> borders(side / 2);
    for (std::size_t pixel = 0; pixel + side < ids.size(); ++pixel)
    {
      borders[pixel / side] += ids[pixel] != ids[pixel + side] ? 1 : 0;
    }
    EXPECT_LT(borders.back(), 1.2 * std::accumulate(borders.begin(), borders.end(), 0.0) / 128)
      << count;
  }
}

TEST_P(TurbopixObjects, AnEarlierFiltersRegionsDoNotPassThrough)
{
  const auto first = Segmenting(Leaves(), 50);
  first->SetNumberOfRegions(3);
  EXPECT_FALSE(Updated(Segmenting(Updated(first), 9))->GetPointData()->HasArray("Region_Id"));
}

TEST_P(TurbopixObjects, PartitionsThatLieFarApartAreStitched)
{
  const auto whole = Leaves();
  const auto far = Cropped(whole, { 0, 9, 0, 9, 0, 0 });
  far->SetExtent(5000, 5009, 5000, 5009, 0, 0);
  const auto filter = Segmenting(Partitioned(std::vector{ Cropped(whole, { 0, 50, 0, 79, 0, 0 }),
                                   Cropped(whole, { 50, 119, 0, 79, 0, 0 }), far }),
    100);
  filter->Update();
  const auto left = PointValues(PartitionOf(filter, 0), "Superpixel_Id");
  const auto right = PointValues(PartitionOf(filter, 1), "Superpixel_Id");
  const auto ids = GenerateImage(Wide,
    [&](Int3 at) { return at.x <= 50 ? left[51 * at.y + at.x] : right[70 * at.y + at.x - 50]; });
  const std::vector<int> pieces = ComponentLabels(ids, Wide);
  EXPECT_EQ(std::set(pieces.begin(), pieces.end()).size(), pieces.size());
  EXPECT_NEAR(filter->GetNumberOfOutputSuperpixels(), 100, 10);
  int crossing = 0;
  for (int y = 0; y < Wide.y; ++y)
  {
    ASSERT_EQ(ids[Offset(Wide, { 50, y, 0 })], right[Offset({ 70, Wide.y, 1 }, { 0, y, 0 })]);
    crossing += ids[Offset(Wide, { 49, y, 0 })] == ids[Offset(Wide, { 50, y, 0 })] ? 1 : 0;
  }
  EXPECT_GT(crossing, Wide.y / 2);
}

TEST_P(TurbopixObjects, PartitionsOnDifferentGridsShareTheCount)
{
  const auto coarse = Leaves();
  coarse->SetSpacing(1.5, 1.5, 1);
  const auto filter = Segmenting(Partitioned(std::vector{ Leaves(), coarse }), 80);
  filter->Update();
  const auto second = ComponentLabels(PointValues(PartitionOf(filter, 1), "Superpixel_Id"), Wide);
  EXPECT_NEAR(second.front(), 40, 4);
  EXPECT_EQ(second.back() + 1, filter->GetNumberOfOutputSuperpixels());
  EXPECT_NEAR(second.size(), 40, 4);
}

} // namespace
} // namespace cudafilters::test
