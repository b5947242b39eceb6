// Tests vtkCudaCurvature on imperfect meshes: soups, seams, mixed winding, creases and CAD strips.
#include "CurvatureTest.h"

#include <vtkLineSource.h>
#include <vtkStripper.h>
#include <vtkTubeFilter.h>
#include <vtkUnstructuredGrid.h>

namespace cudafilters::test
{
namespace
{

constexpr int BoundaryFlag = vtkCudaCurvature::FLAG_BOUNDARY;
constexpr int NonManifoldFlag = vtkCudaCurvature::FLAG_NON_MANIFOLD;
constexpr int CreaseFlag = vtkCudaCurvature::FLAG_CREASE;

class CurvatureRealMeshes : public CurvatureTest
{
protected:
  /// Expects a sphere's curvatures at every point, from both the Fit and the Discrete method.
  static void ExpectSphere(vtkDataSet* mesh, double mean)
  {
    for (const Setup& method : { Setup(Fit), Setup(Discrete) })
    {
      const auto output = Measure(mesh, method);
      EXPECT_LT(LargestDifference(Means(output), mean), 0.02);
      EXPECT_LT(LargestDifference(Gaussians(output), mean * mean), 0.02);
    }
  }
};
ON_EACH_BACKEND(CurvatureRealMeshes);

TEST_P(CurvatureRealMeshes, FlatQuadsAreFlatRimIncluded)
{
  const auto tilted = Patch(12,
    [](double u, double v) {
      return Point{ u + 7, 0.6 * v, 0.8 * v - 0.3 * u };
    });
  for (const Setup& method : { Setup(Fit), Setup(Discrete) })
  {
    const auto output = Measure(tilted, method);
    EXPECT_LT(LargestDifference(Maxima(output), 0), 1e-4);
    EXPECT_LT(LargestDifference(Minima(output), 0), 1e-4);
    EXPECT_LE(LargestDifference(PointValues(output, "Curvature_Flags"), 0), BoundaryFlag);
  }
}

TEST_P(CurvatureRealMeshes, ConcavePolygonsAreFlat)
{
  // A 5 × 5 grid of points holds a U, the square in its mouth, and a dart beside a triangle.
  const auto mesh = Patch(5, [](double u, double v) { return Point{ u, v, 0 }; });
  mesh->GetPolys()->Reset();
  mesh->GetPolys()->InsertNextCell({ 0, 1, 2, 3, 8, 13, 12, 7, 6, 11, 10, 5 });
  mesh->GetPolys()->InsertNextCell({ 6, 7, 12, 11 });
  mesh->GetPolys()->InsertNextCell({ 10, 16, 20, 18 });
  mesh->GetPolys()->ReverseCellAtId(2);
  mesh->GetPolys()->InsertNextCell({ 10, 16, 20 });
  const auto output = Measure(mesh,
    [](auto* filter)
    {
      filter->SetMethodToDiscrete();
      filter->SetFeatureAngle(10);
    });
  EXPECT_LT(LargestDifference(Maxima(output), 0), 1e-6);
  for (vtkIdType id = 0; id < output->GetNumberOfPoints(); ++id)
  {
    EXPECT_FALSE(HasFlag(output, id, CreaseFlag)) << "a triangle is folded over at " << id;
  }
  EXPECT_FALSE(HasFlag(output, 6, vtkCudaCurvature::FLAG_NO_ESTIMATE | BoundaryFlag));
}

TEST_P(CurvatureRealMeshes, SoupsAreSewnUpAndKeepTheirPoints)
{
  const auto soup = Soup(Icosphere(1, 3));
  ExpectSphere(soup, 1);
  EXPECT_EQ(Measure(soup)->GetNumberOfPoints(), soup->GetNumberOfPoints());
  EXPECT_EQ(LargestDifference(PointValues(Measure(soup), "Curvature_Flags"), 0), 0);

  const auto apart = Measure(soup, [](auto* filter) { filter->MergePointsOff(); });
  EXPECT_THAT(TakeMessages(), testing::ElementsAre(testing::HasSubstr("No point of the mesh")));
  EXPECT_EQ(LargestDifference(PointValues(apart, "Curvature_Flags"),
              BoundaryFlag | vtkCudaCurvature::FLAG_NO_ESTIMATE),
    0);
}

TEST_P(CurvatureRealMeshes, ASeamAtTwoPiIsSewnUp)
{
  const auto tube = Patch(30,
    [](double u, double v) {
      return Point{ std::sin(vtkMath::Pi() * u), v, std::cos(vtkMath::Pi() * u) };
    });
  const auto flags = PointValues(Measure(tube), "Curvature_Flags");
  EXPECT_EQ(std::count(flags.begin(), flags.end(), BoundaryFlag), 60);
}

TEST_P(CurvatureRealMeshes, AnEdgeOfNoLengthDoesNoHarm)
{
  const auto mesh = Icosphere(1, 3);
  const vtkIdType* ids = mesh->GetCell(100)->GetPointIds()->GetPointer(0);
  mesh->GetPoints()->SetPoint(ids[0], PointOf(mesh, ids[1]).data());
  for (const auto& input : { mesh, Soup(mesh) })
  {
    EXPECT_LT(LargestDifference(Means(Measure(input)), 1), 0.02);
    EXPECT_LT(LargestDifference(Gaussians(Measure(input)), 1), 0.02);
  }
}

TEST_P(CurvatureRealMeshes, EachPieceFollowsItsMajoritysWinding)
{
  std::vector<vtkSmartPointer<vtkPolyData>> spheres;
  for (const double flipped : { 0.4, 0.6 })
  {
    spheres.push_back(Moved(Icosphere(1, 3),
      [=](Point p) {
        return Point{ p[0] + 20 * flipped, p[1], p[2] };
      }));
    const auto draws = Noise<double>(spheres.back()->GetNumberOfPolys(), 0, 1);
    for (vtkIdType cell = 0; cell < spheres.back()->GetNumberOfPolys(); ++cell)
    {
      if (draws[cell] < flipped)
      {
        spheres.back()->GetPolys()->ReverseCellAtId(cell);
      }
    }
    ExpectSphere(spheres.back(), flipped < 0.5 ? 1 : -1);
  }
  const auto means = Means(Measure(Soup(AppendMeshes(spheres))));
  EXPECT_NEAR(means.front(), 1, 0.01);
  EXPECT_NEAR(means.back(), -1, 0.01);
}

TEST_P(CurvatureRealMeshes, AMoebiusStripHasItsGaussianCurvature)
{
  const auto output = Measure(Patch(61,
    [](double u, double v)
    {
      const double t = vtkMath::Pi() * u;
      const double radius = 1 + 0.3 * v * std::cos(t / 2);
      return Point{ radius * std::cos(t), radius * std::sin(t), 0.3 * v * std::sin(t / 2) };
    }));
  const auto gaussians = Gaussians(output); // along the centre line, K = −1/4
  EXPECT_LT(LargestDifference(std::vector(&gaussians[1830], &gaussians[1891]), -0.25), 0.01);
}

TEST_P(CurvatureRealMeshes, NeighboursAreNotFoundThroughThinWalls)
{
  const auto shells = AppendMeshes({ Icosphere(1, 3), Icosphere(0.95, 3) });
  for (const double radius : { 0.0, 0.5 })
  {
    const auto means = Means(Measure(shells, [=](auto* filter) { filter->SetRadius(radius); }));
    EXPECT_LT(LargestDifference(std::vector(means.begin(), means.begin() + 642), 1), 0.01);
    EXPECT_LT(LargestDifference(std::vector(means.begin() + 642, means.end()), 1 / 0.95), 0.01);
  }
}

TEST_P(CurvatureRealMeshes, AFinAndStrayCellsLeaveTheSurfaceAsItIs)
{
  const auto mesh = Icosphere(1, 3);
  const vtkIdType count = mesh->GetNumberOfPoints();
  const vtkIdType* ids = mesh->GetCell(100)->GetPointIds()->GetPointer(0);
  const std::array edge{ ids[0], ids[1] };
  mesh->GetPolys()->InsertNextCell(
    { edge[0], edge[1], mesh->GetPoints()->InsertNextPoint(3, 3, 3) });
  mesh->GetPolys()->InsertNextCell({ 5, 5, 6 });
  mesh->GetPolys()->InsertNextCell(
    { 7, 8, mesh->GetPoints()->InsertNextPoint(std::nan(""), 0, 0) });
  mesh->SetLines(vtkNew<vtkCellArray>());
  mesh->GetLines()->InsertNextCell({ 0, 3, mesh->GetPoints()->InsertNextPoint(9, 9, 9) });
  for (const Setup& method : { Setup(Fit), Setup(Discrete) })
  {
    const auto output = Measure(mesh, method);
    const auto means = Means(output);
    EXPECT_LT(LargestDifference(std::vector(means.begin(), means.begin() + count), 1), 0.01);
    EXPECT_TRUE(
      HasFlag(output, edge[0], NonManifoldFlag) && HasFlag(output, edge[1], NonManifoldFlag));
    EXPECT_TRUE(HasFlag(output, count + 1, vtkCudaCurvature::FLAG_NO_ESTIMATE));
    EXPECT_TRUE(HasFlag(output, count + 2, vtkCudaCurvature::FLAG_NO_ESTIMATE));
  }
}

TEST_P(CurvatureRealMeshes, EachFaceIsMeasuredUpToItsCrease)
{
  // A flat face, then over a crease a cylinder of radius 1, which runs smoothly into another flat.
  const auto part = Patch(61,
    [](double u, double v)
    {
      const double turn = std::clamp(2 * u, 0.0, 1.0);
      const double beyond = std::max(2 * u - 1, 0.0);
      return u < 0 ? Point{ 0, v, 2 * u }
                   : Point{ std::sin(turn) + beyond * std::cos(1), v,
                       std::cos(turn) - 1 - beyond * std::sin(1) };
    });
  for (const Setup& method : { Setup(Fit), Setup(Discrete) })
  {
    const auto output = Measure(part,
      [&](auto* filter)
      {
        method(filter);
        filter->SetFeatureAngle(30);
      });
    const auto maxima = Maxima(output);
    for (vtkIdType id = 61; id < 3660; ++id)
    {
      const vtkIdType column = id % 61;
      ASSERT_EQ(HasFlag(output, id, CreaseFlag), column == 30);
      if (column <= 30 || column > 45)
      {
        ASSERT_NEAR(maxima[id], 0, 1e-3) << column;
      }
      else if (column < 40)
      {
        ASSERT_NEAR(maxima[id], 1, 0.01) << column;
      }
    }
  }
  EXPECT_GT(LargestDifference(Maxima(Measure(part)), 0), 5);
}

TEST_P(CurvatureRealMeshes, CadCylindersOfAFewRowsHaveTheirRadius)
{
  for (const int rows : { 2, 3, 4 })
  {
    for (const int sides : { 12, 32, 64 })
    {
      for (const double height : { 0.5, 1.0, 100.0 })
      {
        vtkNew<vtkLineSource> axis;
        axis->SetPoint1(0, 0, 0);
        axis->SetPoint2(0.6 * height, 0, 0.8 * height);
        axis->SetResolution(rows - 1);
        vtkNew<vtkTubeFilter> tube;
        tube->SetInputConnection(axis->GetOutputPort());
        tube->SetRadius(0.5);
        tube->SetNumberOfSides(sides);
        const auto output = Measure(Updated(tube));
        EXPECT_LT(LargestDifference(Maxima(output), 2), 0.1)
          << rows << ", " << sides << ", " << height;
        EXPECT_LT(LargestDifference(Minima(output), 0), 0.1)
          << rows << ", " << sides << ", " << height;
      }
    }
  }
}

TEST_P(CurvatureRealMeshes, ShuffledPointsGiveTheSameEstimates)
{
  const auto mesh = Torus(120, 60, 0.35);
  std::vector<vtkIdType> newIds(mesh->GetNumberOfPoints());
  std::iota(newIds.begin(), newIds.end(), 0);
  std::shuffle(newIds.begin(), newIds.end(), std::mt19937(1));
  const auto shuffled = vtkSmartPointer<vtkPolyData>::New();
  shuffled->DeepCopy(mesh);
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    shuffled->GetPoints()->SetPoint(newIds[id], PointOf(mesh, id).data());
  }
  vtkDataArray* ids = shuffled->GetPolys()->GetConnectivityArray();
  for (vtkIdType k = 0; k < ids->GetNumberOfTuples(); ++k)
  {
    ids->SetTuple1(k, static_cast<double>(newIds[static_cast<vtkIdType>(ids->GetTuple1(k))]));
  }
  shuffled->GetPoints()->InsertNextPoint(9, 9, 9);
  const Setup describe = [](auto* filter) { filter->ComputeDescriptorsOn(); };
  const auto expected = Measure(mesh, describe);
  const auto output = Measure(shuffled, describe);
  for (const char* name : { "Mean_Curvature", "Point_Area", "Curvature_Flags" })
  {
    const auto values = PointValues(output, name);
    std::vector<double> inOldOrder(newIds.size());
    std::transform(
      newIds.begin(), newIds.end(), inOldOrder.begin(), [&](vtkIdType id) { return values[id]; });
    EXPECT_EQ(inOldOrder, PointValues(expected, name)) << name;
  }
  EXPECT_TRUE(HasFlag(output, mesh->GetNumberOfPoints(), vtkCudaCurvature::FLAG_NO_ESTIMATE));
}

TEST_P(CurvatureRealMeshes, AGridOfPolygonsKeepsItsPointsAndCells)
{
  const auto mesh = Icosphere(1, 3);
  vtkNew<vtkUnstructuredGrid> grid;
  grid->SetPoints(mesh->GetPoints());
  grid->SetCells(VTK_TRIANGLE, mesh->GetPolys());
  const auto output = Measure(grid);
  EXPECT_EQ(output->GetPoints()->GetData(), mesh->GetPoints()->GetData());
  EXPECT_EQ(Means(output), Means(Measure(mesh)));
  // A point that no cell uses is no part of the surface.
  grid->GetPoints()->InsertNextPoint(9, 9, 9);
  EXPECT_EQ(Measure(grid)->GetNumberOfPoints(), 642);
}

TEST_P(CurvatureRealMeshes, StripsAndUnstructuredGridsAreSurfacesToo)
{
  vtkNew<vtkStripper> strips;
  strips->SetInputData(Icosphere(1, 3));
  ExpectSphere(Updated(strips), 1);

  // A solid of tetrahedra around the centre, of which only the skin counts.
  const auto skin = Icosphere(1, 3);
  vtkNew<vtkUnstructuredGrid> solid;
  solid->SetPoints(skin->GetPoints());
  const vtkIdType centre = solid->GetPoints()->InsertNextPoint(0, 0, 0);
  for (vtkIdType cell = 0; cell < skin->GetNumberOfCells(); ++cell)
  {
    const vtkIdType* ids = skin->GetCell(cell)->GetPointIds()->GetPointer(0);
    solid->InsertNextCell(VTK_TETRA, 4, std::array{ ids[0], ids[2], ids[1], centre }.data());
  }
  ExpectSphere(solid, 1);
}

} // namespace
} // namespace cudafilters::test
