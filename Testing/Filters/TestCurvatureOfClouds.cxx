// Tests vtkCudaCurvature on points without polygons.
#include "CurvatureTest.h"

#include <vtkFloatArray.h>
#include <vtkPartitionedDataSet.h>

#include <iostream>

namespace cudafilters::test
{
namespace
{

using CurvatureOfClouds = CurvatureTest;
ON_EACH_BACKEND(CurvatureOfClouds);

vtkSmartPointer<vtkPolyData> CloudOf(const std::vector<Point>& points)
{
  auto cloud = vtkSmartPointer<vtkPolyData>::New();
  cloud->SetPoints(vtkNew<vtkPoints>());
  cloud->GetPoints()->SetDataTypeToDouble();
  for (const Point& point : points)
  {
    cloud->GetPoints()->InsertNextPoint(point.data());
  }
  return cloud;
}

std::vector<Point> PointsOf(vtkPolyData* mesh)
{
  std::vector<Point> points(mesh->GetNumberOfPoints());
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    points[id] = PointOf(mesh, id);
  }
  return points;
}

/// Random points of the ellipsoid with the half-axes 1, 1 and `height`. Of those that are even over
/// a sphere, each is kept with the chance `share(point)`.
std::vector<Point> RandomEllipsoid(
  int count, double height, const std::function<double(Point)>& share)
{
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> chance;
  std::vector<Point> points;
  for (int i = 0; i < count; ++i)
  {
    Point p{ normal(random), normal(random), normal(random) };
    vtkMath::Normalize(p.data());
    if (chance(random) < share(p))
    {
      points.push_back({ p[0], p[1], height * p[2] });
    }
  }
  return points;
}

TEST_P(CurvatureOfClouds, AJitteredTorusWithItsNormalsAndArea)
{
  const auto cloud = CloudOf(PointsOf(Torus(200, 100, 0.35)));
  const auto output = Measure(cloud, [](auto* filter) { filter->ComputeDescriptorsOn(); });
  std::cout << "cloud: " << TorusError(output) << "\n";
  EXPECT_LT(TorusError(output), 0.02);
  EXPECT_EQ(LargestDifference(PointValues(output, "Curvature_Flags"), 0), 0);
  EXPECT_NEAR(
    Total(PointValues(output, "Point_Area")), 4 * std::pow(vtkMath::Pi(), 2) * TubeRadius, 0.02);
  EXPECT_NEAR(Total(PointValues(output, "Angle_Defect")), 0, 0.02);
  ASSERT_TRUE(output->GetPointData()->GetNormals());
  for (vtkIdType id = 0; id < output->GetNumberOfPoints(); id += 7)
  {
    ASSERT_NEAR(VectorOf(output, "Normals", id)[2], PointOf(output, id)[2] / TubeRadius, 1e-3);
  }
  EXPECT_FALSE(cloud->GetPointData()->GetNormals());
  EXPECT_LT(TorusError(Measure(cloud, [](auto* filter) { filter->SetRadius(0.15); })), 4);
}

TEST_P(CurvatureOfClouds, GivenNormalsDecideTheSignEvenIfSomeAreMissing)
{
  const auto cloud = CloudOf(PointsOf(Icosphere(2, 4)));
  vtkNew<vtkFloatArray> normals;
  normals->SetNumberOfComponents(3);
  normals->SetNumberOfTuples(cloud->GetNumberOfPoints());
  normals->Fill(0);
  cloud->GetPointData()->SetNormals(normals);
  EXPECT_LT(LargestDifference(Means(Measure(cloud)), 0.5), 0.005);
  for (const int step : { 3, 1 })
  {
    for (vtkIdType id = 0; id < cloud->GetNumberOfPoints(); id += step)
    {
      const Point p = PointOf(cloud, id);
      normals->SetTuple3(id, -p[0], -p[1], -p[2]);
    }
    const auto output = Measure(cloud);
    EXPECT_LT(LargestDifference(Means(output), -0.5), 0.005);
    EXPECT_EQ(output->GetPointData()->GetNormals(), normals);
  }
}

TEST_P(CurvatureOfClouds, DuplicatesStraysAndMapCoordinatesDoNoHarm)
{
  const std::vector<Point> clean = PointsOf(Torus(100, 50, 0.35));
  const auto expected = Means(Measure(CloudOf(clean)));
  std::vector<Point> points;
  for (const double east : { 1e6, 1e6, 1e6 + 1e-9, -3e6 })
  {
    for (const Point& p : clean)
    {
      points.push_back({ p[0] + east, p[1] + 4e6, p[2] });
    }
  }
  points.insert(points.end(), { { 1e30, 0, 0 }, { 1e6, 4e6, 9 }, { std::nan(""), 0, 0 } });
  const auto output = Measure(CloudOf(points));
  const auto means = Means(output);
  const auto size = static_cast<std::ptrdiff_t>(clean.size());
  for (const int copy : { 0, 1, 2, 3 })
  {
    const auto first = means.begin() + copy * size;
    EXPECT_LT(LargestDifference(std::vector(first, first + size), expected), 0.005);
  }
  EXPECT_TRUE(HasFlag(output, output->GetNumberOfPoints() - 1, vtkCudaCurvature::FLAG_NO_ESTIMATE));
}

TEST_P(CurvatureOfClouds, DensityMayVaryAHundredfold)
{
  for (const auto& share :
    std::vector<std::function<double(Point)>>{ [](Point p) { return std::pow(10, p[0] - 1); },
      [](Point p) { return p[0] > 0.5 ? 1 : 0.01; } })
  {
    auto errors = Means(Measure(CloudOf(RandomEllipsoid(100'000, 1, share))));
    std::transform(
      errors.begin(), errors.end(), errors.begin(), [](double h) { return std::abs(h - 1); });
    EXPECT_LT(Percentile(errors, 99), 0.002);
    EXPECT_LT(Percentile(errors, 100), 0.5);
  }
}

TEST_P(CurvatureOfClouds, ScanLinesMayLieFarApart)
{
  // The lines are up to 12 times, and then 60 times, as far apart as the points on each.
  EXPECT_LT(TorusError(Measure(CloudOf(PointsOf(Torus(60, 200))))), 2);
  EXPECT_LT(TorusError(Measure(CloudOf(PointsOf(Torus(60, 1000))))), 2);
}

TEST_P(CurvatureOfClouds, BothSidesOfAThinLensFaceOutwards)
{
  // The lens is five spacings thick in the middle, and its rim is far sharper than one.
  constexpr double height = 0.05;
  const auto output = Measure(
    CloudOf(RandomEllipsoid(40'000, height, [](Point p) { return std::hypot(p[2], height); })));
  int outwards = 0;
  for (vtkIdType id = 0; id < output->GetNumberOfPoints(); ++id)
  {
    outwards += VectorOf(output, "Normals", id)[2] * PointOf(output, id)[2] > 0 ? 1 : 0;
  }
  EXPECT_GT(outwards, 0.97 * static_cast<double>(output->GetNumberOfPoints()));
}

TEST_P(CurvatureOfClouds, TerrainFacesUpAndHasARim)
{
  for (const double bend : { 0.2, -0.2, 1.5 })
  {
    const auto output = Measure(CloudOf(PointsOf(Patch(41,
      [=](double x, double y) {
        return Point{ x, y, bend * (x * x + y * y) / 2 };
      }))));
    EXPECT_NEAR(Means(output)[840], -bend, 0.01);
    const auto flags = PointValues(output, "Curvature_Flags");
    EXPECT_EQ(std::count(flags.begin(), flags.end(), vtkCudaCurvature::FLAG_BOUNDARY), 160);
  }
}

TEST_P(CurvatureOfClouds, PartitionsAreOneCloud)
{
  const std::vector<Point> points = PointsOf(Torus(80, 40, 0.35));
  vtkNew<vtkPartitionedDataSet> partitions;
  partitions->SetPartition(0, CloudOf({ points.begin(), points.begin() + 50 }));
  partitions->SetPartition(1, CloudOf({ points.begin() + 50, points.end() }));
  const auto filter = Make<vtkCudaCurvature>(partitions);
  filter->Update();
  auto* output = vtkPartitionedDataSet::SafeDownCast(filter->GetOutputDataObject(0));
  auto expected = Means(Measure(CloudOf(points)));
  expected.resize(50);
  EXPECT_EQ(Means(output->GetPartition(0)), expected);
  EXPECT_TRUE(output->GetPartition(1)->GetPointData()->GetNormals());
}

TEST_P(CurvatureOfClouds, WhatCannotBeDoneIsSaidOnce)
{
  const auto expectWarning =
    [&](const std::vector<Point>& points, const Setup& setup, const char* words)
  {
    Measure(CloudOf(points), setup);
    EXPECT_THAT(TakeMessages(), testing::ElementsAre(testing::HasSubstr(words)));
  };
  std::vector<Point> line(500);
  for (std::size_t i = 0; i < line.size(); ++i)
  {
    line[i] = { static_cast<double>(i), 2.0 * static_cast<double>(i), 1 };
  }
  expectWarning(line, {}, "No point of the mesh");
  expectWarning(std::vector(100, Point{ 1, 2, 3 }), {}, "No point of the mesh");
  expectWarning({ { std::nan(""), 0, 0 } }, {}, "No point of the mesh");
  const std::vector<Point> sphere = PointsOf(Icosphere(1, 3));
  expectWarning(sphere, Discrete, "for the Fit method points");
  expectWarning(
    sphere, [](auto* filter) { filter->ComputeCrestLinesOn(); }, "a point cloud has none");
}

} // namespace
} // namespace cudafilters::test
