// Several volumes, labels, meshes and second arrays, in the mapper and the filter.
#include "MapperTest.h"

#include <vtkCudaVolumePreset.h>
#include <vtkCudaVolumeRaycast.h>

#include <vtkAppendFilter.h>
#include <vtkCellData.h>
#include <vtkDiscretizableColorTransferFunction.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPlane.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkUnstructuredGrid.h>

namespace cudafilters::test
{
namespace
{

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

auto IsColor(double red, double green, double blue)
{
  return ElementsAre(DoubleNear(red, 1), DoubleNear(green, 1), DoubleNear(blue, 1));
}

/// A cube of 10 units with `side` points along each axis.
vtkSmartPointer<vtkImageData> Cube(int side, float value = 100)
{
  auto cube = MakeImage(
    { side, side, side }, std::vector<float>(std::size_t{ 1 } * side * side * side, value));
  cube->SetSpacing(10.0 / (side - 1), 10.0 / (side - 1), 10.0 / (side - 1));
  return cube;
}

vtkSmartPointer<vtkVolumeProperty> SlabOf(double red, double green, double blue)
{
  auto property = SlabProperty();
  const vtkNew<vtkColorTransferFunction> color;
  color->AddRGBPoint(0, red, green, blue);
  property->SetColor(color);
  return property;
}

vtkSmartPointer<vtkDataSet> AsMesh(vtkImageData* image)
{
  const vtkNew<vtkAppendFilter> cells;
  cells->SetInputData(image);
  return Updated(cells);
}

class VolumeScenes : public MapperTest
{
protected:
  static std::vector<double> CentreOf(const Stage& stage)
  {
    const std::vector<double> picture = stage.Picture();
    const auto first = picture.begin() + std::ptrdiff_t{ 3 } * (48 * 128 + 64);
    return { first, first + 3 };
  }

  static vtkSmartPointer<vtkVolume> AddVolume(
    const Stage& stage, vtkDataObject* data, vtkVolumeProperty* property)
  {
    auto volume = vtkSmartPointer<vtkVolume>::New();
    volume->SetMapper(Make<vtkCudaVolumeMapper>(data));
    volume->SetProperty(property);
    stage.renderer->AddVolume(volume);
    return volume;
  }

  /// A filter of one pixel that looks down z.
  static vtkSmartPointer<vtkCudaVolumeRaycast> OnePixelOf(vtkDataObject* data)
  {
    auto filter = Make<vtkCudaVolumeRaycast>(data);
    filter->SetImageSize(1, 1);
    filter->SetProjectionToParallel();
    return filter;
  }

  static std::vector<double> PixelOf(vtkCudaVolumeRaycast* filter)
  {
    std::vector<double> rgba = ScalarsOf(Updated(filter));
    rgba.resize(3);
    return rgba;
  }
};
ON_EACH_BACKEND(VolumeScenes);

TEST_P(VolumeScenes, TwoVolumesMixInEitherOrder)
{
  const Stage stage = SlabStage();
  stage.volume->SetProperty(SlabOf(1, 0, 0));
  const auto blue = AddVolume(stage, Cube(4), SlabOf(0, 0, 1));
  EXPECT_THAT(CentreOf(stage), IsColor(112, 0, 112));
  stage.renderer->RemoveVolume(stage.volume);
  EXPECT_THAT(CentreOf(stage), IsColor(0, 0, 166));
  stage.renderer->AddVolume(stage.volume);
  EXPECT_THAT(CentreOf(stage), IsColor(112, 0, 112));
  EXPECT_EQ(stage.ours->GetRunReport()->GetBackend(), GetParam());

  blue->SetPosition(0, 0, -25);
  blue->SetScale(1, 1, 2);
  EXPECT_THAT(CentreOf(stage), IsColor(166, 0, 58));
  blue->SetPosition(1000, 0, 0); // VTK no longer calls its mapper
  EXPECT_THAT(CentreOf(stage), IsColor(166, 0, 0));
  blue->SetPosition(0, 0, 0);
  blue->VisibilityOff();
  EXPECT_THAT(CentreOf(stage), IsColor(166, 0, 0));
}

TEST_P(VolumeScenes, TwoVolumesMixAmongTranslucentGeometry)
{
  const Stage stage = SlabStage();
  stage.volume->SetProperty(SlabOf(1, 0, 0));
  AddVolume(stage, Cube(11), SlabOf(0, 0, 1));
  EnableDepthPeeling(stage.renderer);
  const vtkNew<vtkSphereSource> sphere;
  sphere->SetCenter(5, 5, -95);
  sphere->SetRadius(100);
  vtkProperty* glass = AddActor(stage.renderer, sphere);
  glass->SetColor(0, 0, 0);
  glass->SetOpacity(0.5);
  const double each = 255 * (1 - std::pow(0.9, 10)) * (1 + std::pow(0.9, 10) / 2) / 2;
  EXPECT_THAT(CentreOf(stage), ElementsAre(DoubleNear(each, 2), 0, DoubleNear(each, 2)));
}

TEST_P(VolumeScenes, ABadVolumeSaysSoOnceAndLeavesTheOthers)
{
  const Stage stage = SlabStage();
  AddVolume(stage, Cube(4), SlabOf(0, 0, 1));
  stage.ours->SetLabelArrayName("Organs");
  EXPECT_THAT(CentreOf(stage), IsColor(0, 0, 166));
  stage.Render();
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("no numeric array \"Organs\"")));
}

TEST_P(VolumeScenes, ANinthVolumeIsDrawnWithAWarning)
{
  const Stage stage = SlabStage();
  stage.volume->SetProperty(SlabOf(0, 0, 0));
  for (int i = 0; i < 8; ++i)
  {
    AddVolume(stage, Cube(2), SlabOf(0, i == 7 ? 1 : 0, 0));
  }
  EXPECT_THAT(CentreOf(stage), IsColor(0, 166, 0));
  stage.Render();
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("At most 8 volumes")));
}

TEST_P(VolumeScenes, ACategoricalMapDrawsLabels)
{
  const Stage stage = SlabStage();
  const vtkNew<vtkDiscretizableColorTransferFunction> map;
  map->IndexedLookupOn();
  map->SetAnnotation(0.0, "air");
  map->SetAnnotation(100.0, "bone");
  map->SetIndexedColor(0, 1, 0, 0, 1);
  map->SetIndexedColor(1, 0, 1, 0, 0.2);
  stage.volume->GetProperty()->SetColor(map);
  EXPECT_THAT(CentreOf(stage), IsColor(0, 255 * (1 - std::pow(0.8, 10)), 0));
  stage.ours->SetInputData(Cube(11, 0));
  EXPECT_THAT(CentreOf(stage), IsColor(0, 0, 0));
}

TEST_P(VolumeScenes, LabelsOnCellsLieOverAScanOnPoints)
{
  const auto cube = Cube(11);
  cube->GetCellData()->AddArray(MakeArray(std::vector<int>(1000, 4), 1, "Organs"));
  for (const vtkSmartPointer<vtkDataSet>& data :
    { vtkSmartPointer<vtkDataSet>(cube), AsMesh(cube) })
  {
    const auto filter = OnePixelOf(data);
    filter->SetMeshResolution(8, 8, 8);
    filter->SetVolumeProperty(SlabOf(1, 0, 0));
    filter->SetLabelArrayName("Organs");
    filter->AddLabelColor(4, 0, 0, 1);
    filter->SetLabelOpacity(0.1);
    EXPECT_THAT(PixelOf(filter), IsColor(112, 0, 112));
    filter->AddLabelOpacity(4, 0);
    EXPECT_THAT(PixelOf(filter), IsColor(166, 0, 0));
  }
}

TEST_P(VolumeScenes, TheFilterTakesFurtherInputs)
{
  const auto filter = OnePixelOf(Cube(11));
  filter->AddInputData(AsMesh(Cube(3)));
  filter->SetMeshResolution(5, 5, 5);
  filter->SetVolumeProperty(SlabOf(1, 0, 0));
  filter->SetVolumeProperty(1, SlabOf(0, 0, 1));
  EXPECT_THAT(PixelOf(filter), IsColor(112, 0, 112));
  filter->GetVolumeProperty(1)->GetScalarOpacity()->AddPoint(0, 0);
  EXPECT_THAT(PixelOf(filter), IsColor(166, 0, 0));
}

TEST_P(VolumeScenes, MeshesAndBlocksAreSampled)
{
  const vtkNew<vtkRectilinearGrid> rectilinear;
  const auto coordinates = MakeArray(std::vector{ 0.0, 1.0, 10.0 });
  rectilinear->SetDimensions(3, 3, 3);
  rectilinear->SetXCoordinates(coordinates);
  rectilinear->SetYCoordinates(coordinates);
  rectilinear->SetZCoordinates(coordinates);
  rectilinear->GetPointData()->ShallowCopy(Cube(3)->GetPointData());
  const vtkNew<vtkMultiBlockDataSet> blocks;
  for (const int half : { 0, 1 })
  {
    const auto block = Cube(3 + half);
    block->SetOrigin(0, 0, 5 * half);
    block->SetSpacing(block->GetSpacing()[0], block->GetSpacing()[1], block->GetSpacing()[2] / 2);
    blocks->SetBlock(half, block);
  }
  const Stage stage = SlabStage();
  stage.ours->SetMeshResolution(9, 10, 11);
  for (const vtkSmartPointer<vtkDataObject>& data :
    std::vector<vtkSmartPointer<vtkDataObject>>{ rectilinear, AsMesh(Cube(4)), blocks })
  {
    stage.ours->SetInputDataObject(data);
    EXPECT_NEAR(CentrePixel(stage), 166, 1) << data->GetClassName();
    EXPECT_EQ(stage.ours->GetRunReport()->GetBackend(), GetParam());
  }
  const auto filter = OnePixelOf(Cube(3));
  filter->SetInputDataObject(blocks);
  filter->SetMeshResolution(9, 10, 11);
  filter->SetVolumeProperty(SlabOf(1, 0, 0));
  filter->MergeBlocksOn();
  EXPECT_THAT(PixelOf(filter), IsColor(166, 0, 0));

  const vtkNew<vtkSphereSource> sphere;
  sphere->SetCenter(5, 5, 5);
  stage.ours->SetInputConnection(sphere->GetOutputPort());
  stage.Render();
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("no 3D cells")));
}

TEST_P(VolumeScenes, A2DTransferFunctionMatchesVtk)
{
  std::vector<float> table;
  for (int i = 0; i < 64 * 32; ++i)
  {
    const float x = static_cast<float>(i % 64) / 63;
    const float y = static_cast<float>(i / 64) / 31; // NOLINT(*-integer-division): it is the row
    table.insert(table.end(), { x, y, 1 - x, x > 0.2F ? 0.04F * y : 0 });
  }
  const auto ball = Ball<float>();
  const auto shifted = MakeArray(std::vector<float>(ball->GetNumberOfPoints()), 1, "Other");
  for (vtkIdType i = 0; i < shifted->GetNumberOfTuples(); ++i)
  {
    shifted->SetTuple1(i, static_cast<double>(i % Side) / (Side - 1));
  }
  ball->GetPointData()->AddArray(shifted);
  const Stage stage = StageOf(ball, 0.1F);
  stage.volume->GetProperty()->SetTransferFunction2D(MakeImage({ 64, 32, 1 }, table, 4));
  stage.volume->GetProperty()->SetTransferFunctionModeTo2D();
  EXPECT_GT(stage.PsnrAgainstVtk(), 35) << "by the gradient";
  stage.mapper->SetTransfer2DYAxisArray("Other");
  stage.ours->SetTransfer2DYAxisArray("Other");
  stage.mapper->ReleaseGraphicsResources(stage.window);
  EXPECT_GT(stage.PsnrAgainstVtk(), 35) << "by a second array";
}

TEST_P(VolumeScenes, AnOpacityArrayKeepsItsOwnType)
{
  const auto cube = MakeImage({ 11, 11, 11 }, std::vector<std::uint8_t>(1331, 200));
  cube->GetPointData()->AddArray(MakeArray(std::vector<double>(1331, 0.25), 1, "Density"));
  const Stage stage = SlabStage();
  stage.ours->SetInputData(cube);
  stage.volume->GetProperty()->GetScalarOpacity()->AddSegment(0, 0, 1, 0.4);
  stage.ours->SetOpacityArrayName("Density");
  EXPECT_NEAR(CentrePixel(stage), 166, 1);
}

TEST_P(VolumeScenes, TheMappersPlanesCutAWedgeAway)
{
  const Stage stage = SlabStage();
  for (const double side : { -1.0, 1.0 })
  {
    const vtkNew<vtkPlane> plane;
    plane->SetOrigin(0, 0, 5 + 3 * side);
    plane->SetNormal(0, 0, side);
    stage.ours->AddClippingPlane(plane);
  }
  EXPECT_EQ(CentrePixel(stage), 0);
  stage.ours->CutAwayOn();
  EXPECT_NEAR(CentrePixel(stage), 88, 1);
}

TEST_P(VolumeScenes, AHeldPresetIsThatOfTheFirstVolume)
{
  const auto filter = Make<vtkCudaVolumeRaycast>(Ball<float>());
  filter->SetImageSize(40, 40);
  filter->SetPresetToBone();
  filter->HoldPresetOn();
  const std::vector<double> first = ScalarsOf(Updated(filter));
  const vtkNew<vtkVolumeProperty> written;
  const vtkNew<vtkCudaVolumePreset> preset;
  preset->SetPreset(vtkCudaVolumeRaycast::PRESET_BONE);
  ASSERT_TRUE(preset->Fit(written, Ball<float>()));

  filter->SetInputData(Ball<float>(1, 0.7));
  const std::vector<double> held = ScalarsOf(Updated(filter));
  EXPECT_LT(Psnr(held, first), 30);
  filter->HoldPresetOff();
  EXPECT_GT(Psnr(ScalarsOf(Updated(filter)), first), 40);
  filter->SetVolumeProperty(written);
  EXPECT_GT(Psnr(ScalarsOf(Updated(filter)), held), 40);
}

} // namespace
} // namespace cudafilters::test
