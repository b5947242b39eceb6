#include "FilterTest.h"

#include <vtkCudaResample.h>

#include <vtkBitArray.h>
#include <vtkCellData.h>
#include <vtkImageResample.h>
#include <vtkRTAnalyticSource.h>
#include <vtkSOADataArrayTemplate.h>

namespace cudafilters::test
{
namespace
{

using testing::ElementsAre;

class CudaResample : public FilterTest
{
protected:
  static vtkSmartPointer<vtkImageData> Magnify(vtkImageData* image, std::array<double, 3> factors,
    int mode = vtkCudaResample::INTERPOLATION_CUBIC)
  {
    const auto filter = Make<vtkCudaResample>(image);
    filter->SetResizeMethodToMagnificationFactors();
    filter->SetMagnificationFactors(factors.data());
    filter->SetInterpolationMode(mode);
    return Updated(filter);
  }

  /// How far the result is from vtkImageResample's.
  static double FromStock(vtkImageData* image, std::array<double, 3> factors, int mode)
  {
    vtkNew<vtkImageResample> stock;
    stock->SetInputData(image);
    stock->SetMagnificationFactors(factors.data());
    switch (mode)
    {
      case vtkCudaResample::INTERPOLATION_NEAREST:
        stock->SetInterpolationModeToNearestNeighbor();
        break;
      case vtkCudaResample::INTERPOLATION_LINEAR:
        stock->SetInterpolationModeToLinear();
        break;
      default:
        stock->SetInterpolationModeToCubic();
    }
    return LargestDifference(ScalarsOf(Magnify(image, factors, mode)), ScalarsOf(Updated(stock)));
  }
};
ON_EACH_BACKEND(CudaResample);

TEST_P(CudaResample, EqualsStockVtkIn2DAnd3D)
{
  const auto volume = MakeImage({ 13, 11, 9 }, Noise<float>(1287, 0, 1));
  const auto picture = MakeImage({ 21, 17, 1 }, Noise<std::uint8_t>(1071, 0, 256), 3);
  for (const int mode : { vtkCudaResample::INTERPOLATION_NEAREST,
         vtkCudaResample::INTERPOLATION_LINEAR, vtkCudaResample::INTERPOLATION_CUBIC })
  {
    EXPECT_LT(FromStock(volume, { 2, 3, 2.5 }, mode), 1e-4) << mode;
    EXPECT_LE(FromStock(picture, { 4, 3, 1 }, mode), 1) << mode;
  }
}

TEST_P(CudaResample, KeepsEveryScalarType)
{
  for (const int type : { VTK_CHAR, VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT,
         VTK_UNSIGNED_SHORT, VTK_INT, VTK_UNSIGNED_INT, VTK_LONG, VTK_UNSIGNED_LONG, VTK_LONG_LONG,
         VTK_UNSIGNED_LONG_LONG, VTK_ID_TYPE, VTK_FLOAT, VTK_DOUBLE })
  {
    const auto image = MakeImage<double>({ 3, 1, 1 }, { 10, 20, 60 });
    const auto typed = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
    typed->DeepCopy(image->GetPointData()->GetScalars());
    image->GetPointData()->SetScalars(typed);
    const auto output = Magnify(image, { 2, 2, 2 }, vtkCudaResample::INTERPOLATION_LINEAR);
    EXPECT_EQ(output->GetScalarType(), type);
    EXPECT_THAT(ScalarsOf(output), ElementsAre(10, 15, 20, 40, 60)) << type;
  }
}

TEST_P(CudaResample, NothingShiftsUnderAnyExtentOriginAndDirection)
{
  const auto ramp = [](const double* p) { return 2 * p[0] - 3 * p[1] + 5 * p[2]; };
  const auto centreOf = [](vtkImageData* image, vtkIdType cell)
  {
    std::array<double, 6> b{};
    image->GetCellBounds(cell, b.data());
    return std::array{ (b[0] + b[1]) / 2, (b[2] + b[3]) / 2, (b[4] + b[5]) / 2 };
  };
  vtkNew<vtkImageData> image;
  image->SetExtent(-3, 6, 4, 12, 10, 17);
  image->SetOrigin(5, 6, 7);
  image->SetSpacing(0.5, 2, 1.5);
  image->SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1);
  std::vector<double> atPoints;
  std::vector<double> atCells;
  for (vtkIdType id = 0; id < image->GetNumberOfPoints(); ++id)
  {
    atPoints.push_back(ramp(image->GetPoint(id)));
  }
  for (vtkIdType id = 0; id < image->GetNumberOfCells(); ++id)
  {
    atCells.push_back(ramp(centreOf(image, id).data()));
  }
  image->GetPointData()->SetScalars(MakeArray(atPoints));
  image->GetCellData()->SetScalars(MakeArray(atCells));

  for (const int mode :
    { vtkCudaResample::INTERPOLATION_LINEAR, vtkCudaResample::INTERPOLATION_CUBIC,
      vtkCudaResample::INTERPOLATION_BSPLINE, vtkCudaResample::INTERPOLATION_LAGRANGE })
  {
    const auto output = Magnify(image, { 2, 3.3, 1.7 }, mode);
    std::array inner{ 9, 13, 5 };
    const vtkIdType point = output->ComputePointId(inner.data());
    const vtkIdType cell = output->ComputeCellId(inner.data());
    EXPECT_NEAR(ScalarsOf(output)[point], ramp(output->GetPoint(point)), 1e-9);
    EXPECT_NEAR(ValuesOf(output->GetCellData()->GetScalars())[cell],
      ramp(centreOf(output, cell).data()), 1e-9);
  }
}

TEST_P(CudaResample, ResamplesEveryArrayAndKeepsItsRole)
{
  const auto image = MakeImage<float>({ 2, 1, 1 }, { 0, 4 });
  vtkNew<vtkSOADataArrayTemplate<double>> vectors;
  vectors->DeepCopy(MakeArray<double>({ 0, 2, 4, 10, 12, 14 }, 3));
  vectors->SetName("Flow");
  vtkNew<vtkBitArray> bits;
  bits->SetName("Bits");
  bits->InsertNextValue(0);
  bits->InsertNextValue(1);
  image->GetPointData()->SetVectors(vectors);
  image->GetPointData()->AddArray(bits);
  image->GetPointData()->SetGlobalIds(MakeArray<vtkIdType>({ 7, 9 }, 1, "Ids"));
  image->GetPointData()->AddArray(MakeArray<std::uint8_t>({ 0, 2 }, 1, "vtkGhostType"));
  image->GetFieldData()->AddArray(MakeArray<int>({ 42 }, 1, "Answer"));

  const auto output = Magnify(image, { 2, 1, 1 }, vtkCudaResample::INTERPOLATION_LINEAR);
  EXPECT_THAT(ScalarsOf(output), ElementsAre(0, 2, 4));
  EXPECT_THAT(
    ValuesOf(output->GetPointData()->GetVectors()), ElementsAre(0, 2, 4, 5, 7, 9, 10, 12, 14));
  EXPECT_THAT(PointValues(output, "Bits"), ElementsAre(0, 1, 1));
  EXPECT_THAT(PointValues(output, "vtkGhostType"), ElementsAre(0, 2, 2));
  EXPECT_FALSE(output->GetPointData()->HasArray("Ids"));
  EXPECT_THAT(ValuesOf(output->GetFieldData()->GetArray("Answer")), ElementsAre(42));
}

TEST_P(CudaResample, AnnouncesItsGridToTheNextFilter)
{
  const auto image = MakeImage<float>({ 3, 2, 1 }, { 0, 2, 4, 0, 2, 4 });
  image->SetOrigin(1, 2, 3);
  const auto filter = Make<vtkCudaResample>(image);
  filter->SetMagnificationFactors(2, 1, 1);
  filter->SetInterpolationModeToLinear();
  vtkNew<vtkImageReslice> next;
  next->SetInputConnection(filter->GetOutputPort());
  const auto output = Updated(next);
  EXPECT_THAT(ScalarsOf(output), ElementsAre(0, 1, 2, 3, 4, 0, 1, 2, 3, 4));
  EXPECT_THAT(
    std::vector(output->GetBounds(), output->GetBounds() + 6), ElementsAre(1, 3, 2, 3, 3, 3));
}

TEST_P(CudaResample, RefusesAPieceOfAnImage)
{
  vtkNew<vtkRTAnalyticSource> wavelet;
  const auto filter = Make<vtkCudaResample>(nullptr);
  filter->SetInputConnection(wavelet->GetOutputPort());
  filter->UpdatePiece(1, 2, 0);
  EXPECT_THAT(TakeMessages(), ElementsAre(testing::HasSubstr("split between MPI ranks")));
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
}

TEST_P(CudaResample, RefusesBadSettingsAndRecovers)
{
  const auto image = MakeImage({ 4, 4, 4 }, std::vector<float>(64, 3));
  const auto filter = Make<vtkCudaResample>(image);
  for (const double factor : { 0.0, -2.0, std::nan(""), HUGE_VAL })
  {
    filter->SetMagnificationFactors(2, factor, 2);
    ExpectRefusal(filter, "three positive numbers");
  }
  filter->SetMagnificationFactors(1e12, 1, 1);
  ExpectRefusal(filter, "Lower MagnificationFactors");
  filter->SetMagnificationFactors(1e8, 1e8, 1e8);
  ExpectRefusal(filter, "of host memory");

  filter->SetMagnificationFactors(2, 2, 2);
  EXPECT_EQ(ScalarsOf(Updated(filter)), std::vector<double>(343, 3));

  image->SetSpacing(1, 0, 1);
  ExpectRefusal(filter, "spacing along y is 0");
  image->SetSpacing(1, 1, 1);
  image->SetDimensions(5, 4, 4);
  ExpectRefusal(filter, "has 64 tuples where the data set needs 80");
}

} // namespace
} // namespace cudafilters::test
