// What vtkCudaCurvature adds beside the curvatures, and which settings it refuses.
#include "CurvatureTest.h"

#include <vtkCellData.h>
#include <vtkMassProperties.h>
#include <vtkPartitionedDataSet.h>
#include <vtkReverseSense.h>
#include <vtkTriangleFilter.h>

namespace cudafilters::test
{
namespace
{

using CurvatureOutputs = CurvatureTest;
ON_EACH_BACKEND(CurvatureOutputs);

TEST_P(CurvatureOutputs, DescriptorsOfADomeACupAndASaddle)
{
  const auto describe = [](vtkPolyData* mesh, vtkIdType id, bool invert)
  {
    const auto output = Measure(mesh,
      [=](auto* filter)
      {
        filter->ComputeDescriptorsOn();
        filter->SetInvertMeanCurvature(invert);
      });
    std::vector<double> values;
    for (const char* name : { "Shape_Index", "Curvedness", "Convex_Radius", "Concave_Radius" })
    {
      values.push_back(PointValues(output, name).at(id));
    }
    return values;
  };
  // The radii of curvature are capped at four times the sphere's radius.
  EXPECT_LT(
    LargestDifference(describe(Icosphere(5, 3), 7, false), std::vector{ 1.0, 0.2, 5.0, 20.0 }),
    0.01);
  EXPECT_LT(
    LargestDifference(describe(Icosphere(5, 3), 7, true), std::vector{ -1.0, 0.2, 20.0, 5.0 }),
    0.01);
  const auto saddle = Patch(21, [](double x, double y) { return Point{ x, y, x * x - y * y }; });
  EXPECT_LT(
    LargestDifference(describe(saddle, 220, false), std::vector{ 0.0, 2.0, 0.5, 0.5 }), 0.01);
  EXPECT_FALSE(Measure(saddle)->GetPointData()->HasArray("Shape_Index"));
  EXPECT_FALSE(Measure(saddle, Discrete)->GetPointData()->HasArray("Maximum_Direction"));
}

void WithDescriptors(vtkCudaCurvature* filter)
{
  filter->ComputeDescriptorsOn();
}

TEST_P(CurvatureOutputs, SurfaceTypes)
{
  using Filter = vtkCudaCurvature;
  for (const auto& [a, b, type] :
    { std::tuple(0.0, 0.01, Filter::SURFACE_FLAT), std::tuple(-1.0, -0.8, Filter::SURFACE_DOME),
      std::tuple(-1.0, 0.1, Filter::SURFACE_RIDGE), std::tuple(-1.0, 0.8, Filter::SURFACE_SADDLE),
      std::tuple(1.0, 0.1, Filter::SURFACE_VALLEY), std::tuple(1.0, 0.8, Filter::SURFACE_CUP) })
  {
    const auto mesh = Patch(21,
      [a = a, b = b](double x, double y) {
        return Point{ x, y, a * x * x + b * y * y };
      });
    EXPECT_EQ(PointValues(Measure(mesh, WithDescriptors), "Surface_Type").at(220), type);
  }
}

TEST_P(CurvatureOutputs, AreasAndAngleDefectsAddUpExactly)
{
  vtkNew<vtkTriangleFilter> disc;
  disc->SetInputData(Patch(30,
    [](double x, double y) {
      return Point{ x, y, std::abs(x) + std::sin(4 * y) };
    }));
  const auto pinched = Icosphere(1, 2); // with an edge of no length, and a fin
  const vtkIdType* ids = pinched->GetCell(100)->GetPointIds()->GetPointer(0);
  pinched->GetPoints()->SetPoint(ids[0], PointOf(pinched, ids[1]).data());
  pinched->GetPolys()->InsertNextCell(
    { ids[1], ids[2], pinched->GetPoints()->InsertNextPoint(3, 3, 3) });
  pinched->DeleteCells();
  const auto steps = ContourOfMask(12, [](Point p) { return vtkMath::Norm(p.data()) < 10; });
  for (const auto& [mesh, euler] : { std::pair(Torus(40, 20, 0.3), 0), std::pair(steps, 2),
         std::pair(Soup(steps), 2), std::pair(Updated(disc), 1), std::pair(pinched, 2) })
  {
    vtkNew<vtkMassProperties> mass;
    mass->SetInputData(mesh);
    for (const Setup& method :
      { Setup(Fit), Setup(Discrete), Setup([](auto* filter) { filter->SetFeatureAngle(50); }) })
    {
      const auto output = Measure(mesh,
        [&](auto* filter)
        {
          method(filter);
          WithDescriptors(filter);
        });
      EXPECT_NEAR(Total(PointValues(output, "Angle_Defect")), 2 * vtkMath::Pi() * euler, 1e-9);
      EXPECT_NEAR(Total(PointValues(output, "Point_Area")) / mass->GetSurfaceArea(), 1, 1e-7);
    }
  }
  const auto square = Measure(Patch(3,
                                [](double x, double y) {
                                  return Point{ x, y, 0 };
                                }),
    WithDescriptors);
  const double turn = vtkMath::Pi() / 2;
  EXPECT_LT(LargestDifference(PointValues(square, "Angle_Defect"),
              std::vector{ turn, 0.0, turn, 0.0, 0.0, 0.0, turn, 0.0, turn }),
    1e-12);
}

TEST_P(CurvatureOutputs, PartitionsCountASeamOnce)
{
  vtkNew<vtkPartitionedDataSet> halves;
  for (const int half : { 0, 1 })
  {
    halves->SetPartition(half,
      Patch(11,
        [=](double x, double y) {
          return Point{ x + 2 * half, y, 0 };
        }));
  }
  for (const bool gathers : { false, true })
  {
    const auto filter = Make<vtkCudaCurvature>(halves);
    filter->ComputeDescriptorsOn();
    filter->SetAutoOrient(gathers);
    filter->Update();
    auto* output = vtkPartitionedDataSet::SafeDownCast(filter->GetOutputDataObject(0));
    const auto total = [&](const char* name)
    {
      return Total(PointValues(output->GetPartition(0), name)) +
        Total(PointValues(output->GetPartition(1), name));
    };
    EXPECT_NEAR(total("Point_Area"), 8, 1e-9);
    EXPECT_NEAR(total("Angle_Defect"), 2 * vtkMath::Pi(), 1e-9);
  }
}

TEST_P(CurvatureOutputs, FitRadiusIsHowFarAFitReaches)
{
  const auto mesh = Patch(101, [](double x, double y) { return Point{ x, y, x * x / 10 }; });
  const auto radiusWith = [&](double radius, int neighbors)
  {
    const auto output = Measure(mesh,
      [=](auto* filter)
      {
        WithDescriptors(filter);
        filter->SetRadius(radius);
        filter->SetNumberOfNeighbors(neighbors);
      });
    return PointValues(output, "Fit_Radius").at(5100);
  };
  EXPECT_NEAR(radiusWith(0.3, 0), 0.29, 0.02);
  EXPECT_NEAR(radiusWith(0, 5), 0.02 * std::sqrt(2), 1e-4);
}

TEST_P(CurvatureOutputs, AutoOrientTurnsOnlyClosedPiecesOutwards)
{
  vtkNew<vtkReverseSense> inwards;
  inwards->SetInputData(Moved(Icosphere(1, 3),
    [](Point p) {
      return Point{ p[0] + 1e3, p[1], p[2] };
    }));
  const auto bowl = Patch(21,
    [](double x, double y) {
      return Point{ x, y, 5 + (x * x + y * y) / 2 };
    });
  const auto mesh = AppendMeshes({ bowl, Icosphere(2, 3), Updated(inwards) });
  EXPECT_NEAR(Means(Measure(mesh)).back(), -1, 0.01);
  for (const auto& input : { mesh, Soup(mesh) })
  {
    for (const Setup& method : { Setup(Fit), Setup(Discrete) })
    {
      const auto output = Measure(input,
        [&](auto* filter)
        {
          method(filter);
          filter->AutoOrientOn();
        });
      EXPECT_NEAR(Means(output)[output->FindPoint(Point{ 0, 0, 5 }.data())], -1, 0.02);
      EXPECT_NEAR(Means(output)[output->FindPoint(Point{ 0, 0, -2 }.data())], 0.5, 0.01);
      EXPECT_NEAR(Means(output).back(), 1, 0.01);
    }
  }
}

TEST_P(CurvatureOutputs, ASmallBumpOnAPlateShows)
{
  const auto plate = Patch(201,
    [](double x, double y) {
      return Point{ x, y, std::pow(std::max(0.0025 - x * x - y * y, 0.0), 2) };
    });
  for (const Setup& method : { Setup(Fit), Setup(Discrete) })
  {
    const auto output = Measure(plate, method);
    EXPECT_GT(LargestDifference(ScalarsOf(output), 0), LargestDifference(Means(output), 0) / 2);
  }
}

TEST_P(CurvatureOutputs, DirectionLinesAreEvenOnAnUnevenMesh)
{
  // A cylinder's wall of area 4, whose points are many times denser at one end.
  const auto filter = Make<vtkCudaCurvature>(Patch(150,
    [](double u, double v) {
      return Point{ std::sin(u), (v + 1) * (v + 2) / 3, std::cos(u) };
    }));
  filter->Update();
  EXPECT_EQ(filter->GetOutput(1)->GetNumberOfCells(), 0);
  filter->SetNumberOfDirectionLines(100);
  filter->Update();
  vtkPolyData* lines = filter->GetOutput(1);
  ASSERT_EQ(lines->GetNumberOfLines(), 200);

  std::vector<Point> centres;
  for (vtkIdType line = 0; line < 200; ++line)
  {
    const Point a = PointOf(lines, lines->GetCell(line)->GetPointId(0));
    const Point b = PointOf(lines, lines->GetCell(line)->GetPointId(1));
    const Point centre{ (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2 };
    const bool isMaximum = lines->GetCellData()->GetArray("Is_Maximum")->GetTuple1(line) == 1;
    EXPECT_NEAR(std::hypot(centre[0], centre[2]), 1, 1e-9);
    EXPECT_NEAR(std::sqrt(vtkMath::Distance2BetweenPoints(a.data(), b.data())), 0.14, 1e-3);
    EXPECT_NEAR(std::abs(a[1] - b[1]), isMaximum ? 0 : 0.14, 1e-3);
    EXPECT_NEAR(
      lines->GetCellData()->GetArray("Principal_Curvature")->GetTuple1(line), isMaximum, 0.01);
    if (isMaximum)
    {
      for (const Point& other : centres)
      {
        EXPECT_GT(vtkMath::Distance2BetweenPoints(centre.data(), other.data()), 0.14 * 0.14);
      }
      centres.push_back(centre);
    }
  }
  EXPECT_NEAR(
    std::count_if(centres.begin(), centres.end(), [](Point p) { return p[1] < 1; }), 50, 8);
}

TEST_P(CurvatureOutputs, DirectionLinesAreSharedBetweenPartsFarApart)
{
  const auto filter = Make<vtkCudaCurvature>(AppendMeshes({ Icosphere(1, 5),
    Moved(Icosphere(1, 4),
      [](Point p) {
        return Point{ p[0] + 1e6, p[1], p[2] };
      }) }));
  filter->SetNumberOfDirectionLines(500);
  filter->Update();
  vtkPolyData* lines = filter->GetOutput(1);
  ASSERT_EQ(lines->GetNumberOfLines(), 1000);
  int far = 0;
  for (vtkIdType end = 0; end < lines->GetNumberOfPoints(); end += 4)
  {
    far += PointOf(lines, end)[0] > 2 ? 1 : 0;
  }
  EXPECT_NEAR(far, 250, 25);
}

TEST_P(CurvatureOutputs, NoPointGetsTwoPairsOfLines)
{
  const auto filter = Make<vtkCudaCurvature>(Soup(Icosphere(1, 1)));
  filter->SetNumberOfDirectionLines(VTK_INT_MAX);
  filter->Update();
  EXPECT_EQ(filter->GetOutput(1)->GetNumberOfLines(), 2 * 42);
}

TEST_P(CurvatureOutputs, RefusesBadSettings)
{
  const auto refuses = [&](const Setup& setup, const char* words)
  {
    const auto filter = Make<vtkCudaCurvature>(Icosphere(1, 1));
    setup(filter);
    ExpectRefusal(filter, words);
  };
  refuses([](auto* filter) { filter->SetDegree(1); }, "Degree is 1");
  refuses([](auto* filter) { filter->SetDegree(5); }, "Degree is 5");
  refuses([](auto* filter) { filter->SetNumberOfNeighbors(4); }, "between 5 and 64");
  refuses([](auto* filter) { filter->SetNumberOfNeighbors(65); }, "for a wider fit, set Radius");
  refuses([](auto* filter) { filter->SetRadius(-1); }, "Radius is -1");
  refuses([](auto* filter) { filter->SetRadius(HUGE_VAL); }, "Radius is inf");
  refuses([](auto* filter) { filter->SetTolerance(-1); }, "Tolerance is -1");
  refuses([](auto* filter) { filter->SetFeatureAngle(std::nan("")); }, "FeatureAngle is nan");
  refuses(
    [](auto* filter) { filter->SetNumberOfDirectionLines(-1); }, "NumberOfDirectionLines is -1");
}

} // namespace
} // namespace cudafilters::test
