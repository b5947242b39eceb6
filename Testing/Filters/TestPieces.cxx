// Streaming and partitions, in one process. Testing/ParaView/mpi_*.py has the same across ranks.
#include "FilterTest.h"
#include "Meshes.h"
#include "Partitions.h"
#include "Support/Labels.h"

#include <vtkCudaCurvature.h>
#include <vtkCudaResample.h>
#include <vtkCudaTurbopix.h>
#include <vtkCudaVolumeRaycast.h>

#include <vtkCellData.h>
#include <vtkImageFlip.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkRTAnalyticSource.h>
#include <vtkTransform.h>
#include <vtkUnsignedCharArray.h>

#include <map>

namespace cudafilters::test
{
namespace
{

using InPieces = FilterTest;
ON_EACH_BACKEND(InPieces);

TEST_P(InPieces, APartRunsAfterTheWholeWasRefused)
{
  const auto filter = Make<vtkCudaResample>(MakeImage({ 2, 2, 2 }, std::vector<float>(8, 7)));
  filter->SetResizeMethodToOutputDimensions();
  filter->SetOutputDimensions(100'000, 100'000, 100'000);
  ExpectRefusal(filter, "of host memory");
  filter->UpdateExtent(Extent{ 0, 3, 0, 3, 0, 3 }.data());
  EXPECT_EQ(ScalarsOf(filter->GetOutput()), std::vector<double>(64, 7));
}

TEST_P(InPieces, SomeBlockMustHaveEachLabelArray)
{
  vtkNew<vtkMultiBlockDataSet> blocks;
  for (const char* name : { "Mask", "Other" })
  {
    const auto image = MakeImage({ 2, 2, 1 }, std::vector{ 0, 10, 0, 10 });
    image->GetPointData()->GetScalars()->SetName(name);
    blocks->SetBlock(blocks->GetNumberOfBlocks(), image);
  }
  const auto filter = Make<vtkCudaResample>(blocks);
  filter->AddLabelArray("Mask");
  filter->Update();
  EXPECT_EQ(filter->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT), 8);
  filter->AddLabelArray("mask");
  filter->Update();
  EXPECT_THAT(
    TakeMessages(), testing::ElementsAre(testing::HasSubstr("no numeric array \"mask\"")));
  EXPECT_EQ(filter->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT), 0);
}

TEST_P(InPieces, ThePipelineIsToldTheTypeOfTheScalars)
{
  const auto image = MakeImage({ 20, 20, 1 }, std::vector<std::uint8_t>(400, 3));
  image->GetPointData()->AddArray(MakeArray(std::vector<float>(800, 5), 2, "Pairs"));
  const auto passedOn = [](vtkAlgorithm* filter)
  {
    vtkNew<vtkImageFlip> flip; // it allocates its output by what is announced
    flip->SetInputConnection(filter->GetOutputPort());
    return ScalarsOf(Updated(flip.Get()));
  };
  const auto regions = Make<vtkCudaTurbopix>(image);
  regions->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Pairs");
  regions->UpdateInformation();
  EXPECT_EQ(vtkImageData::GetScalarType(regions->GetOutputInformation(0)), VTK_FLOAT);
  EXPECT_EQ(passedOn(regions), std::vector<double>(800, 5));

  const auto labels = Make<vtkCudaResample>(image);
  labels->SetOutputScalarTypeToFloat();
  labels->UpdateInformation();
  EXPECT_EQ(vtkImageData::GetScalarType(labels->GetOutputInformation(0)), VTK_FLOAT);
  labels->AddLabelArray("Values");
  labels->UpdateInformation();
  EXPECT_EQ(vtkImageData::GetScalarType(labels->GetOutputInformation(0)), VTK_UNSIGNED_CHAR);
  EXPECT_EQ(passedOn(labels), std::vector<double>(400, 3));
}

TEST_P(InPieces, ResampleReadsLittleAndGivesTheSameBits)
{
  vtkNew<vtkRTAnalyticSource> source;
  source->SetWholeExtent(-3, 96, 0, 99, 10, 109);
  vtkNew<vtkTransform> turn;
  turn->RotateWXYZ(5, 1, 2, 3);
  int cases = 0;
  for (const double factor : { 0.4, 1.3 })
  {
    for (int mode = 0; mode <= vtkCudaResample::INTERPOLATION_LANCZOS; ++mode, ++cases)
    {
      SCOPED_TRACE(cases);
      const auto make = [&]
      {
        auto filter = Make<vtkCudaResample>(nullptr);
        filter->SetInputConnection(source->GetOutputPort());
        filter->SetResizeMethodToOutputSpacing();
        filter->SetOutputSpacing(1 / factor, 1 / factor, 1 / factor);
        filter->SetInterpolationMode(mode);
        filter->SetPrefilter(factor > 1);
        filter->SetBorderMode(cases % 3);
        filter->SetTransform(cases % 4 == 0 ? turn.Get() : nullptr);
        return filter;
      };
      const auto whole = Updated(make());
      Extent part{ 16, 20, 17, 17, 15, 21 };
      const auto filter = make();
      source->GetOutput()->Initialize();
      source->Modified();
      filter->UpdateExtent(part.data());
      EXPECT_LT(source->GetOutput()->GetNumberOfPoints(), 1'000'000 / 3);
      EXPECT_EQ(ScalarsOf(filter->GetOutput()), ScalarsOf(Cropped(whole, part)));

      const auto inPieces = make();
      inPieces->UpdatePiece(cases % 5, 5, 1);
      vtkImageData* piece = inPieces->GetOutput();
      EXPECT_LT(piece->GetNumberOfPoints(), whole->GetNumberOfPoints() / 3);
      EXPECT_TRUE(piece->HasAnyGhostCells());
      EXPECT_TRUE(ScalarsOf(piece) == ScalarsOf(Cropped(whole, ExtentOf(piece))));
    }
  }
}

TEST_P(InPieces, ResampleStreamsCellData)
{
  vtkNew<vtkImageData> image;
  image->SetDimensions(41, 31, 1);
  image->GetCellData()->SetScalars(MakeArray(Noise<float>(1200, 0, 1)));
  const auto filter = Make<vtkCudaResample>(image);
  filter->SetResizeMethodToMagnificationFactors();
  filter->SetMagnificationFactors(1.5, 2, 1);
  Extent part{ 50, 60, 0, 9, 0, 0 };
  const auto expected = Cropped(Updated(filter), part);
  filter->Modified();
  filter->UpdateExtent(part.data());
  EXPECT_EQ(ValuesOf(filter->GetOutput()->GetCellData()->GetScalars()),
    ValuesOf(expected->GetCellData()->GetScalars()));
}

TEST_P(InPieces, PartitionsOfAVolumeMakeOnePicture)
{
  const auto whole = MakeImage({ 24, 24, 24 }, RippledBall(24));
  const auto far = Cropped(whole, { 10, 23, 0, 23, 0, 23 });
  far->SetExtent(0, 13, 0, 23, 0, 23); // the same place, counted from its own corner
  far->SetOrigin(10, 0, 0);
  const auto filter = Make<vtkCudaVolumeRaycast>(whole);
  filter->SetImageSize(60, 40);
  const std::vector<double> expected = ScalarsOf(Updated(filter));
  filter->SetInputDataObject(
    Partitioned(std::vector{ Cropped(whole, { 0, 10, 0, 23, 0, 23 }), far }));
  filter->Update();
  EXPECT_EQ(ScalarsOf(PartitionOf(filter, 0)), expected);
  EXPECT_EQ(PartitionOf(filter, 1)->GetNumberOfPoints(), 0);
}

TEST_P(InPieces, PartitionsOfAMeshHaveNoSeams)
{
  const auto whole = Torus(60, 30, 0.3);
  std::vector<vtkSmartPointer<vtkPolyData>> halves;
  for (const int half : { 0, 1 })
  {
    vtkPolyData* part = halves.emplace_back(vtkSmartPointer<vtkPolyData>::New());
    part->DeepCopy(whole);
    vtkUnsignedCharArray* flags = part->AllocateCellGhostArray();
    for (vtkIdType cell = 0; cell < part->GetNumberOfCells(); ++cell)
    {
      flags->SetValue(cell, (3 * cell < part->GetNumberOfCells() ? 0 : 1) == half ? 1 : 0);
    }
    part->RemoveGhostCells();
  }
  const auto filter = Make<vtkCudaCurvature>(whole);
  filter->ComputeDescriptorsOn();
  for (const auto& [method, tolerance] : { std::pair(vtkCudaCurvature::METHOD_DISCRETE, 1e-9),
         std::pair(vtkCudaCurvature::METHOD_FIT, 2e-3) })
  {
    filter->SetMethod(method);
    filter->SetInputDataObject(whole);
    const auto serial = Updated(filter);
    std::map<Point, vtkIdType> idAt;
    for (vtkIdType id = 0; id < serial->GetNumberOfPoints(); ++id)
    {
      idAt[PointOf(serial, id)] = id;
    }
    filter->SetInputDataObject(Partitioned(halves));
    filter->Update();
    for (const unsigned half : { 0U, 1U })
    {
      vtkDataSet* part = PartitionOf(filter, half);
      ASSERT_EQ(part->GetNumberOfCells(), halves[half]->GetNumberOfCells());
      for (const char* name : { "Clamped_Curvature", "Convex_Radius", "Curvature_Flags" })
      {
        const std::vector<double> all = PointValues(serial, name);
        std::vector<double> expected(part->GetNumberOfPoints());
        for (vtkIdType id = 0; id < part->GetNumberOfPoints(); ++id)
        {
          expected[id] = all[idAt.at(PointOf(part, id))];
        }
        EXPECT_LT(LargestDifference(PointValues(part, name), expected), tolerance) << name;
      }
    }
  }
}

TEST_P(InPieces, BlocksOfOtherTypesAreLeftOut)
{
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, Icosphere(1, 1));
  blocks->SetBlock(2, MakeImage({ 8, 8, 1 }, std::vector<float>(64)));
  blocks->SetBlock(3, MakeImage({ 8, 8, 1 }, std::vector<float>(64)));
  const auto filter = Make<vtkCudaTurbopix>(blocks);
  filter->SetNumberOfSuperpixels(4);
  filter->Update();
  auto* output = vtkMultiBlockDataSet::SafeDownCast(filter->GetOutputDataObject(0));
  EXPECT_EQ(output->GetBlock(0), nullptr);
  EXPECT_THAT(
    ComponentLabels(
      PointValues(vtkDataSet::SafeDownCast(output->GetBlock(3)), "Superpixel_Id"), { 8, 8, 1 }),
    testing::ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(TakeMessages(), testing::ElementsAre(testing::HasSubstr("vtkPolyData is left out")));

  blocks->SetNumberOfBlocks(1);
  filter->Update();
  EXPECT_THAT(TakeMessages(), testing::ElementsAre(testing::HasSubstr("It needs image data")));
}

} // namespace
} // namespace cudafilters::test
