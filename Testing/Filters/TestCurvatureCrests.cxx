// Tests ridge and valley lines on surfaces whose crests are known.
#include "CurvatureTest.h"

#include <vtkCellData.h>

namespace cudafilters::test
{
namespace
{

struct Crest
{
  std::vector<Point> points;
  bool isClosed;
  bool isRidge;
  double strength;
};

class CurvatureCrests : public CurvatureTest
{
protected:
  /// The lines that are stronger than `threshold`.
  static std::vector<Crest> CrestsOf(vtkPolyData* mesh, double threshold, const Setup& setup = Fit)
  {
    const auto filter = Make<vtkCudaCurvature>(mesh);
    filter->ComputeCrestLinesOn();
    setup(filter);
    filter->Update();
    vtkPolyData* lines = filter->GetOutput(2);
    std::vector<Crest> crests;
    for (vtkIdType cell = 0; cell < lines->GetNumberOfCells(); ++cell)
    {
      vtkIdList* ids = lines->GetCell(cell)->GetPointIds();
      Crest crest{ {}, *ids->begin() == *(ids->end() - 1),
        lines->GetCellData()->GetArray("Is_Ridge")->GetTuple1(cell) == 1,
        lines->GetCellData()->GetArray("Strength")->GetTuple1(cell) };
      for (const vtkIdType id : *ids)
      {
        crest.points.push_back(PointOf(lines, id));
        EXPECT_EQ(
          lines->GetPointData()->GetArray("Principal_Curvature")->GetTuple1(id) > 0, crest.isRidge);
      }
      if (crest.strength > threshold)
      {
        crests.push_back(crest);
      }
    }
    return crests;
  }
};
ON_EACH_BACKEND(CurvatureCrests);

TEST_P(CurvatureCrests, AnEllipsoidHasOneRidgeAroundItsWidestSection)
{
  // Across that section, k = √(a² b² / (b² cos² t + a² sin² t)) / c². Along it, that adds up to
  // 2π a b / c².
  const auto ellipsoid = Moved(Icosphere(1, 6),
    [](Point p) {
      return Point{ 3 * p[0], 2 * p[1], p[2] };
    });
  for (const bool inverts : { false, true })
  {
    const auto crests =
      CrestsOf(ellipsoid, 0, [=](auto* filter) { filter->SetInvertMeanCurvature(inverts); });
    ASSERT_EQ(crests.size(), 1U);
    EXPECT_TRUE(crests[0].isClosed);
    EXPECT_EQ(crests[0].isRidge, !inverts);
    EXPECT_NEAR(crests[0].strength, 12 * vtkMath::Pi(), 0.4);
    for (const Point& p : crests[0].points)
    {
      ASSERT_NEAR(p[2], 0, 1e-3);
    }
  }
}

TEST_P(CurvatureCrests, SpheresAndToriHaveNone)
{
  EXPECT_TRUE(CrestsOf(Icosphere(1, 4), 0).empty());
  EXPECT_TRUE(CrestsOf(Torus(200, 100, 0.35), 0).empty());
  const auto filter = Make<vtkCudaCurvature>(Patch(30,
    [](double x, double y) {
      return Point{ x, y, std::sin(3 * x) };
    }));
  filter->Update();
  EXPECT_EQ(filter->GetOutput(2)->GetNumberOfPoints(), 0);
}

TEST_P(CurvatureCrests, ASharpEdgeIsARidgeWithOrWithoutAFeatureAngle)
{
  const auto roof = Patch(41, [](double x, double y) { return Point{ x, y, -0.7 * std::abs(x) }; });
  for (const double angle : { 180, 30 })
  {
    const auto crests = CrestsOf(roof, 5, [=](auto* filter) { filter->SetFeatureAngle(angle); });
    ASSERT_EQ(crests.size(), 1U);
    EXPECT_TRUE(crests[0].isRidge);
    EXPECT_GT(std::abs(crests[0].points.front()[1] - crests[0].points.back()[1]), 1.9);
    for (const Point& p : crests[0].points)
    {
      ASSERT_NEAR(p[0], 0, std::abs(p[1]) < 0.8 ? 0.01 : 0.075);
    }
  }
}

TEST_P(CurvatureCrests, ASulcusInAMaskIsOneValley)
{
  // A groove that winds around a ball, at the height 6 sin 3φ.
  const auto offGroove = [](Point p) { return p[2] - 6 * std::sin(3 * std::atan2(p[1], p[0])); };
  const auto mesh = ContourOfMask(38,
    [&](Point p)
    { return vtkMath::Norm(p.data()) < 35 - 6 * std::exp(-std::pow(offGroove(p) / 4, 2)); });
  auto crests = CrestsOf(mesh, 5);
  crests.erase(
    std::remove_if(crests.begin(), crests.end(), [](const Crest& crest) { return crest.isRidge; }),
    crests.end());
  ASSERT_EQ(crests.size(), 1U);
  EXPECT_TRUE(crests[0].isClosed);
  for (const Point& p : crests[0].points)
  {
    ASSERT_NEAR(offGroove(p), 0, 1.5);
  }
}

} // namespace
} // namespace cudafilters::test
