#include "FilterTest.h"
#include "Support/StockVolume.h"

#include <vtkCudaVolumeRaycast.h>

#include <vtkCellData.h>
#include <vtkPlane.h>
#include <vtkUnsignedCharArray.h>

#include <set>

namespace cudafilters::test
{
namespace
{

using testing::ElementsAre;

vtkSmartPointer<vtkImageData> Ball()
{
  return MakeImage({ 48, 48, 48 }, RippledBall(48));
}

std::vector<double> WithoutAlpha(const std::vector<double>& rgba)
{
  std::vector<double> rgb;
  for (std::size_t i = 0; i < rgba.size(); i += 4)
  {
    rgb.insert(rgb.end(), { rgba[i], rgba[i + 1], rgba[i + 2] });
  }
  return rgb;
}

class CudaVolumeRaycast : public FilterTest
{
protected:
  /// A filter that renders one pixel through the middle of `image`, as white of opacity 0.1.
  static vtkSmartPointer<vtkCudaVolumeRaycast> OnePixelFilter(vtkImageData* image)
  {
    auto filter = Make<vtkCudaVolumeRaycast>(image);
    filter->SetVolumeProperty(SlabProperty());
    filter->SetImageSize(1, 1);
    return filter;
  }

  static vtkSmartPointer<vtkImageData> SlabImage()
  {
    return MakeImage({ 11, 11, 11 }, std::vector<float>(1331, 100));
  }

  static vtkSmartPointer<vtkCudaVolumeRaycast> SmallPictureFilter(vtkImageData* image)
  {
    auto filter = Make<vtkCudaVolumeRaycast>(image);
    filter->SetImageSize(80, 60);
    return filter;
  }
};
ON_EACH_BACKEND(CudaVolumeRaycast);

TEST_P(CudaVolumeRaycast, MatchesVtksGpuMapper)
{
  const auto image = Ball();
  image->SetSpacing(1, 1.25, 0.8);
  image->SetOrigin(100, -50, 7);
  const StockVolume stock(image, { 160, 120 }, 0.05F);
  vtkCamera* camera = stock.renderer->GetActiveCamera();
  camera->Azimuth(35);
  camera->Elevation(20);
  camera->Zoom(2.5);
  const auto filter = Make<vtkCudaVolumeRaycast>(image);
  filter->SetImageSize(160, 120);
  filter->SetSampleDistance(0.05);
  filter->SetCamera(camera);

  const auto match = [&](vtkVolumeProperty* property)
  {
    stock.volume->SetProperty(property);
    filter->SetVolumeProperty(property);
    const std::vector<double> expected = stock.Picture();
    const bool isBlank = Psnr(expected, std::vector<double>(expected.size())) > 28;
    return isBlank ? 0 : Psnr(WithoutAlpha(ScalarsOf(Updated(filter))), expected);
  };
  for (int mode = vtkCudaVolumeRaycast::ISOSURFACE_BLEND; mode >= 0; --mode)
  {
    stock.mapper->SetBlendMode(mode);
    filter->SetBlendMode(mode);
    EXPECT_GT(match(PropertyForBlendMode(mode)), 35) << "mode " << mode;
  }
  EXPECT_GT(match(RampProperty(300, 4000, 0.1, true)), 35);
  EXPECT_GT(match(RampProperty(1500, 2000, 0.5, true)), 35);
  camera->ParallelProjectionOn();
  camera->SetParallelScale(18);
  EXPECT_GT(match(RampProperty(1500, 2000, 0.5, true)), 35);
}

TEST_P(CudaVolumeRaycast, TheSlabHasItsAnalyticColour)
{
  EXPECT_THAT(
    PointValues(Updated(OnePixelFilter(SlabImage())), "RGBA"), ElementsAre(166, 166, 166, 255));

  const auto mirrored = SlabImage();
  mirrored->SetSpacing(1, 1, -1);
  mirrored->SetDirectionMatrix(-1, 0, 0, 0, 1, 0, 0, 0, 1);
  EXPECT_EQ(ScalarsOf(Updated(OnePixelFilter(mirrored)))[0], 166);

  vtkNew<vtkImageData> cells;
  cells->SetExtent(5, 16, -20, -9, 0, 11);
  cells->GetCellData()->SetScalars(SlabImage()->GetPointData()->GetScalars());
  EXPECT_EQ(ScalarsOf(Updated(OnePixelFilter(cells)))[0], 175);
}

TEST_P(CudaVolumeRaycast, DepthCountsFromTheEye)
{
  vtkNew<vtkCamera> camera;
  camera->SetPosition(5, 5, 30);
  camera->SetFocalPoint(5, 5, 5);
  const auto filter = OnePixelFilter(SlabImage());
  filter->SetCamera(camera);
  EXPECT_NEAR(PointValues(Updated(filter), "Depth")[0], 20 + std::log(0.5) / std::log(0.9), 0.01);
}

TEST_P(CudaVolumeRaycast, HiddenPointsAreClear)
{
  const auto image = SlabImage();
  std::vector<std::uint8_t> flags(1331, vtkDataSetAttributes::DUPLICATEPOINT);
  std::fill_n(flags.begin() + 363, 605, vtkDataSetAttributes::HIDDENPOINT); // slices 3 to 7
  image->GetPointData()->AddArray(MakeArray(flags, 1, "vtkGhostType"));
  EXPECT_EQ(ScalarsOf(Updated(OnePixelFilter(image)))[0], 88);
}

TEST_P(CudaVolumeRaycast, PointsAmongHiddenCellsAreClear)
{
  const auto image = SlabImage();
  std::vector<std::uint8_t> flags(1000);
  std::fill_n(flags.begin() + 200, 600, vtkDataSetAttributes::HIDDENCELL); // around slices 3 to 7
  image->GetCellData()->AddArray(MakeArray(flags, 1, "vtkGhostType"));
  EXPECT_EQ(ScalarsOf(Updated(OnePixelFilter(image)))[0], 88);
}

TEST_P(CudaVolumeRaycast, ALongFrameIsCastInBands)
{
  const auto filter = OnePixelFilter(SlabImage());
  filter->GetVolumeProperty()->GetScalarOpacity()->AddSegment(0, 1, 200, 1);
  filter->SetImageSize(1024, 800);
  filter->SetZoom(4); // so that the volume fills the picture
  filter->SetSampleDistance(2e-5);
  ProgressLog progress(filter);
  EXPECT_THAT(ScalarsOf(Updated(filter)), testing::Each(255));
  const std::vector<double> fractions = progress.Take();
  EXPECT_GT(std::set(fractions.begin(), fractions.end()).size(), 3U);
}

TEST_P(CudaVolumeRaycast, AnEmptyInputFreesTheVolume)
{
  const auto image = SlabImage();
  const auto filter = OnePixelFilter(image);
  filter->GetVolumeProperty()->GetScalarOpacity()->AddSegment(50, 0, 100, 0.1);
  ASSERT_EQ(ScalarsOf(Updated(filter))[0], 166);
  filter->SetInputData(vtkNew<vtkImageData>());
  filter->Update();
  std::fill_n(static_cast<float*>(image->GetScalarPointer()), 1331, 50); // without Modified()
  filter->SetInputData(image);
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 0);
}

TEST_P(CudaVolumeRaycast, TheColourFunctionChoosesMagnitudeOrComponent)
{
  std::vector<short> vectors;
  for (int i = 0; i < 1331; ++i)
  {
    vectors.insert(vectors.end(), { 20, -40, 40, 0, 0 });
  }
  const auto filter = OnePixelFilter(MakeImage({ 11, 11, 11 }, vectors, 5));
  vtkNew<vtkColorTransferFunction> colors;
  colors->AddRGBSegment(0, 0, 0, 0, 255, 1, 1, 1);
  filter->GetVolumeProperty()->SetColor(colors);
  filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(0, 1);
  colors->SetVectorModeToMagnitude();
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 60);
  colors->SetVectorModeToComponent();
  colors->SetVectorComponent(2);
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 40);
}

TEST_P(CudaVolumeRaycast, ANarrowRampInAWideRangeKeepsItsShape)
{
  std::vector<float> values(1331, 1002.5F);
  values.front() = 0;
  values.back() = 30'000;
  const auto filter = OnePixelFilter(MakeImage({ 11, 11, 11 }, values));
  vtkPiecewiseFunction* grey = filter->GetVolumeProperty()->GetGrayTransferFunction();
  grey->AddSegment(0, 0, 1000, 0);
  grey->AddSegment(1010, 1, 30'000, 1);
  filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(0, 1);
  EXPECT_NEAR(ScalarsOf(Updated(filter))[0], 64, 7);
}

TEST_P(CudaVolumeRaycast, ALogarithmicMapResolvesTwelveDecades)
{
  const vtkNew<vtkColorTransferFunction> colors;
  colors->SetScaleToLog10();
  colors->AddRGBPoint(1e-12, 0, 0, 0);
  colors->AddRGBPoint(1, 1, 1, 1);
  for (const double decades : { 0.0, 0.3, 1.5, 4.2, 7.7, 11.0, 11.9, 12.0 })
  {
    // Most of the volume has the greatest value, and the ray stays in the column of the one tested.
    std::vector<float> values(1331, 1);
    for (int i = 0; i < 1331; ++i)
    {
      const bool isInColumn = std::abs(i % 11 - 5) <= 1 && std::abs(i / 11 % 11 - 5) <= 1;
      values[i] = isInColumn ? static_cast<float>(std::pow(10, decades - 12)) : 1;
    }
    values[0] = 0;
    const auto filter = OnePixelFilter(MakeImage({ 11, 11, 11 }, values));
    filter->GetVolumeProperty()->SetColor(colors);
    filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(0, 1);
    EXPECT_NEAR(ScalarsOf(Updated(filter))[0], 255 * decades / 12, 1) << decades;
  }
}

TEST_P(CudaVolumeRaycast, TheSliceIsItsOwnOrThePropertysOrFacesTheCamera)
{
  std::vector<float> heights(1331);
  for (std::size_t i = 0; i < heights.size(); ++i)
  {
    heights[i] = std::floor(static_cast<float>(i) / 121);
  }
  const auto filter = OnePixelFilter(MakeImage({ 11, 11, 11 }, heights));
  filter->GetVolumeProperty()->GetGrayTransferFunction()->AddSegment(0, 0, 10, 1);
  filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(0, 1);
  filter->SetBlendModeToSlice();
  const auto height = [&] { return ScalarsOf(Updated(filter))[0] / 25.5; };
  EXPECT_NEAR(height(), 5, 0.05);
  const vtkNew<vtkPlane> plane;
  filter->GetVolumeProperty()->SetSliceFunction(plane);
  for (const double z : { 2.0, 3.5 })
  {
    plane->SetOrigin(0, 0, z);
    EXPECT_NEAR(height(), z, 0.05);
  }
  filter->SetSliceOrigin(0, 0, 3);
  filter->SetSliceNormal(1, 0, -1);
  EXPECT_NEAR(height(), 8, 0.05);
}

TEST_P(CudaVolumeRaycast, AlphaIsStraight)
{
  const auto filter = OnePixelFilter(SlabImage());
  filter->SetBackground(0, 0, 1);
  EXPECT_THAT(ScalarsOf(Updated(filter)), ElementsAre(166, 166, 255, 255));
  filter->SetBackgroundAlpha(0);
  EXPECT_THAT(ScalarsOf(Updated(filter)), ElementsAre(255, 255, 255, 166));
}

TEST_P(CudaVolumeRaycast, AStrayValueCostsTheTableNothing)
{
  for (const float stray : { 1e9F, -1e9F, 9.97e36F, -3.4e38F })
  {
    std::vector<float> values(1331, 0.5F);
    values[0] = stray;
    values[1] = 0;
    const auto filter = OnePixelFilter(MakeImage({ 11, 11, 11 }, values));
    filter->GetVolumeProperty()->GetGrayTransferFunction()->AddSegment(0, 0, 1, 1);
    filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(0, 1);
    EXPECT_NEAR(ScalarsOf(Updated(filter))[0], 128, 1) << stray;
    filter->GetVolumeProperty()->GetScalarOpacity()->AddPoint(stray, 1);
    EXPECT_NEAR(ScalarsOf(Updated(filter))[0], 128, 1) << stray;
  }
}

TEST_P(CudaVolumeRaycast, ANoDataValueLeavesThePictureAsItWas)
{
  const auto ball = RippledBall(48);
  for (const int floor : { 0, 3500 }) // a floor of 3500 leaves a sparse volume
  {
    std::vector<float> values(ball.size());
    std::transform(ball.begin(), ball.end(), values.begin(),
      [=](int value) { return static_cast<float>(std::max(value - floor, 0)); });
    const auto clean = ScalarsOf(Updated(SmallPictureFilter(MakeImage({ 48, 48, 48 }, values))));
    for (const float noData : { 1e30F, 9.97e36F, -3.4e38F })
    {
      values[0] = noData;
      EXPECT_GT(
        Psnr(ScalarsOf(Updated(SmallPictureFilter(MakeImage({ 48, 48, 48 }, values)))), clean), 40)
        << noData << " over " << floor;
    }
  }
}

TEST_P(CudaVolumeRaycast, OrbitsAsVtksCameraDoes)
{
  vtkNew<vtkCamera> camera;
  camera->SetPosition(30, 40, 150);
  camera->SetFocalPoint(24, 22, 20);
  const auto filter = SmallPictureFilter(Ball());
  filter->SetCamera(camera);
  const auto unturned = ScalarsOf(Updated(filter));
  filter->SetAzimuth(50);
  filter->SetElevation(-25);
  filter->SetZoom(1.5);
  const auto orbited = ScalarsOf(Updated(filter));
  ASSERT_LT(Psnr(orbited, unturned), 30);
  EXPECT_EQ(camera->GetPosition()[0], 30);

  filter->SetAzimuth(0);
  filter->SetElevation(0);
  filter->SetZoom(1);
  filter->Update();
  camera->Azimuth(50);
  camera->Elevation(-25);
  camera->Zoom(1.5);
  EXPECT_GT(Psnr(ScalarsOf(Updated(filter)), orbited), 50);
}

TEST_P(CudaVolumeRaycast, DefaultsShowTheObjectOnAClearBackgroundFromAnySide)
{
  // The same ball in other units looks the same.
  const auto other = Ball();
  std::vector<double> values = ScalarsOf(other);
  std::transform(
    values.begin(), values.end(), values.begin(), [](double v) { return v * 1e-7 - 3; });
  other->GetPointData()->SetScalars(MakeArray(values));
  other->SetSpacing(1e-6, 1e-6, 1e-6);
  for (const double elevation : { 0.0, 90.0 })
  {
    const auto render = [&](vtkImageData* image)
    {
      const auto filter = SmallPictureFilter(image);
      filter->SetBackgroundAlpha(0);
      filter->SetElevation(elevation);
      return ScalarsOf(Updated(filter));
    };
    const auto picture = render(Ball());
    EXPECT_EQ(picture[3], 0);
    EXPECT_GT(picture[4 * (30 * 80 + 40) + 3], 250);
    EXPECT_GT(Psnr(render(other), picture), 35);
  }
}

TEST_P(CudaVolumeRaycast, UploadsAgainOnlyWhenTheValuesAreModified)
{
  const auto image = SlabImage();
  const auto filter = OnePixelFilter(image);
  filter->GetVolumeProperty()->GetScalarOpacity()->AddSegment(50, 0, 100, 0.1);
  ASSERT_EQ(ScalarsOf(Updated(filter))[0], 166);

  // Values that change without Modified() show whether they are read again.
  vtkDataArray* values = image->GetPointData()->GetScalars();
  std::fill_n(static_cast<float*>(values->GetVoidPointer(0)), 1331, 50);
  filter->SetAzimuth(90);
  filter->GetVolumeProperty()->SetScalarOpacityUnitDistance(2);
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 104);
  values->Modified();
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 0);
}

TEST_P(CudaVolumeRaycast, FollowsAChangeOfBackend)
{
  const auto filter = OnePixelFilter(SlabImage());
  filter->Update();
  filter->SetBackendToCPU();
  filter->SetAzimuth(180);
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 166);
  EXPECT_STREQ(filter->GetRunReport()->GetBackend(), "CPU");
}

TEST_P(CudaVolumeRaycast, RefusesWhatItCannotDrawAndRecovers)
{
  ExpectRefusal(
    SmallPictureFilter(MakeImage({ 4, 4, 1 }, std::vector<float>(16))), "needs a 3D volume");
  const auto dependent = OnePixelFilter(MakeImage({ 2, 2, 2 }, std::vector<float>(24), 3));
  dependent->GetVolumeProperty()->IndependentComponentsOff();
  ExpectRefusal(dependent, "has 3 components");

  const auto filter = OnePixelFilter(SlabImage());
  filter->SetImageSize(0, 5);
  ExpectRefusal(filter, "ImageSize is 0 x 5");
  filter->SetImageSize(1, 1);
  filter->SetSampleDistance(1e-12);
  ExpectRefusal(filter, "Set SampleDistance to at least");
  filter->SetSampleDistance(0);
  filter->SetZoom(0);
  ExpectRefusal(filter, "Zoom is 0");
  filter->SetZoom(1);
  filter->SetBlendModeToIsoSurface();
  filter->GetVolumeProperty()->GetIsoSurfaceValues()->SetNumberOfContours(0);
  ExpectRefusal(filter, "no iso value");
  filter->SetBlendModeToComposite();
  vtkNew<vtkCamera> camera;
  camera->SetViewUp(0, 0, 1);
  filter->SetCamera(camera);
  ExpectRefusal(filter, "The camera has no orientation");
  filter->SetCamera(nullptr);
  EXPECT_EQ(ScalarsOf(Updated(filter))[0], 166);
}

} // namespace
} // namespace cudafilters::test
