#include "FilterTest.h"

#include <vtkCudaTurbopix.h>

#include <vtkCellData.h>

#include <set>

namespace cudafilters::test
{
namespace
{

using CudaTurbopix = FilterTest;
ON_EACH_BACKEND(CudaTurbopix);

/// 32² values with a step at x = 11.
std::vector<std::int16_t> Step()
{
  std::vector<std::int16_t> values(1024);
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    values[i] = i % 32 < 11 ? -1000 : 3000;
  }
  return values;
}

TEST_P(CudaTurbopix, MeansOfAStepAreTheStepInAnyPlane)
{
  for (const auto& size :
    { std::array{ 32, 32, 1 }, std::array{ 32, 1, 32 }, std::array{ 1, 32, 32 } })
  {
    const auto filter = Make<vtkCudaTurbopix>(MakeImage(size, Step()));
    filter->SetMethodToLevelSet();
    filter->SetNumberOfSuperpixels(4);
    const auto output = Updated(filter);
    EXPECT_STREQ(output->GetPointData()->GetScalars()->GetName(), "Superpixel_Mean");
    EXPECT_EQ(output->GetScalarType(), VTK_SHORT);
    EXPECT_EQ(LargestDifference(ScalarsOf(output), Step()), 0);
    const std::vector<double> ids = PointValues(output, "Superpixel_Id");
    EXPECT_THAT(std::set(ids.begin(), ids.end()), testing::ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(filter->GetNumberOfOutputSuperpixels(), 4);
  }
}

TEST_P(CudaTurbopix, CellDataGivesCellData)
{
  vtkNew<vtkImageData> image;
  image->SetDimensions(33, 33, 1);
  image->GetCellData()->AddArray(MakeArray(Step()));
  const auto filter = Make<vtkCudaTurbopix>(image);
  filter->SetNumberOfSuperpixels(4);
  const auto output = Updated(filter);
  EXPECT_EQ(LargestDifference(ValuesOf(output->GetCellData()->GetScalars()), Step()), 0);
  EXPECT_EQ(output->GetPointData()->GetNumberOfArrays(), 0);
}

TEST_P(CudaTurbopix, ReadsTheArrayThatIsNamed)
{
  const auto image = MakeImage({ 32, 32, 1 }, Noise<float>(1024, 0, 1));
  image->GetPointData()->AddArray(MakeArray(Step(), 1, "Step"));
  const auto filter = Make<vtkCudaTurbopix>(image);
  filter->SetNumberOfSuperpixels(4);
  filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Step");
  EXPECT_EQ(LargestDifference(ScalarsOf(Updated(filter)), Step()), 0);

  filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Absent");
  ExpectRefusal(filter, "no numeric array \"Absent\"");
  image->GetPointData()->SetActiveScalars(nullptr);
  ExpectRefusal(Make<vtkCudaTurbopix>(image), "2 arrays and no active scalars");
}

TEST_P(CudaTurbopix, CompactnessShortensTheBorders)
{
  const auto filter =
    Make<vtkCudaTurbopix>(MakeImage({ 200, 150, 1 }, Leaves(200, 150, 600).rgb, 3));
  filter->SetNumberOfSuperpixels(30);
  const auto borderPixels = [&](double compactness)
  {
    filter->SetCompactness(compactness);
    const std::vector<double> boundary = PointValues(Updated(filter), "Superpixel_Boundary");
    return std::count(boundary.begin(), boundary.end(), 1);
  };
  EXPECT_LT(borderPixels(10), borderPixels(0));
}

TEST_P(CudaTurbopix, RefusesVolumesAndBadSettings)
{
  ExpectRefusal(Make<vtkCudaTurbopix>(MakeImage({ 16, 16, 4 }, Step())), "needs a 2D image");

  const auto filter = Make<vtkCudaTurbopix>(MakeImage({ 32, 32, 1 }, Step()));
  filter->SetNumberOfSuperpixels(0);
  ExpectRefusal(filter, "NumberOfSuperpixels is 0");
  filter->SetNumberOfSuperpixels(4);
  filter->SetSmoothing(std::nan(""));
  ExpectRefusal(filter, "Smoothing is nan");
  EXPECT_EQ(filter->GetNumberOfOutputSuperpixels(), 0);
  filter->SetSmoothing(0);
  EXPECT_EQ(LargestDifference(ScalarsOf(Updated(filter)), Step()), 0);
}

} // namespace
} // namespace cudafilters::test
