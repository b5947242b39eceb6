// Tests the choice of scale on contours of masks, and that no wild value goes unflagged.
#include "CurvatureTest.h"

#include <vtkImageGaussianSmooth.h>
#include <vtkWindowedSincPolyDataFilter.h>

#include <iostream>

namespace cudafilters::test
{
namespace
{

using CurvatureOfMasks = CurvatureTest;
ON_EACH_BACKEND(CurvatureOfMasks);

constexpr Point OffCentre{ 0.2, 0.37, 0.11 };

double DistanceBetween(Point a, Point b)
{
  return std::sqrt(vtkMath::Distance2BetweenPoints(a.data(), b.data()));
}

vtkSmartPointer<vtkImageData> BallMask(int radius, Point centre, int thickness = 1)
{
  const int extent = (radius / thickness + 6) * thickness;
  return SampledField(
    2 * extent + 1, -extent, extent,
    [&](Point p) { return DistanceBetween(p, centre) <= radius ? 1 : -1; }, thickness);
}

vtkSmartPointer<vtkImageData> Blurred(vtkImageData* image)
{
  vtkNew<vtkImageGaussianSmooth> blur;
  blur->SetInputData(image);
  blur->SetStandardDeviation(1);
  blur->SetRadiusFactor(4);
  return Updated(blur);
}

/// The 95th percentile of H's error, in %, over the points that `counts`.
double MeanError(
  vtkPolyData* output, double exact,
  const std::function<bool(Point)>& counts = [](Point) { return true; })
{
  const auto means = Means(output);
  std::vector<double> errors;
  for (vtkIdType id = 0; id < output->GetNumberOfPoints(); ++id)
  {
    if (counts(PointOf(output, id)))
    {
      errors.push_back(100 * std::abs(means[id] / exact - 1));
    }
  }
  return Percentile(errors, 95);
}

/// Gives the automatic fit a tolerance too small to matter, which also keeps it from estimating
/// one.
void AsItIs(vtkCudaCurvature* filter)
{
  filter->SetTolerance(1e-12);
}

TEST_P(CurvatureOfMasks, Balls)
{
  struct Case
  {
    const char* name;
    int radius;
    int thickness;
    bool isBlurred;
    bool isSmoothed;
    double byDefault;
    double withTolerance;
  };
  for (const Case& ball : { Case{ "radius 10", 10, 1, false, false, 10, 8 },
         Case{ "radius 25", 25, 1, false, false, 12, 8 },
         Case{ "radius 40", 40, 1, false, false, 12, 8 },
         Case{ "thick slices", 20, 3, false, false, 18, 12 },
         Case{ "blurred", 25, 1, true, false, 25, 8 },
         Case{ "smoothed", 20, 1, false, true, HUGE_VAL, 8 } })
  {
    double byDefault = 0;
    double withTolerance = 0;
    for (const Point& centre : { Point{}, Point{ 0.5, 0.5, 0.5 * ball.thickness },
           Point{ 0.3, 0.3, 0.4 * ball.thickness }, OffCentre })
    {
      const auto mask = BallMask(ball.radius, centre, ball.thickness);
      auto mesh = Contour(ball.isBlurred ? Blurred(mask) : mask);
      if (ball.isSmoothed)
      {
        vtkNew<vtkWindowedSincPolyDataFilter> smooth;
        smooth->SetInputData(mesh);
        mesh = Updated(smooth);
      }
      const auto error = [&](double tolerance)
      {
        return MeanError(
          Measure(mesh, [=](auto* filter) { filter->SetTolerance(tolerance); }), 1.0 / ball.radius);
      };
      byDefault = std::max(byDefault, error(0));
      withTolerance = std::max(withTolerance, error(ball.thickness / 2.0));
    }
    std::cout << ball.name << ": " << byDefault << " by default, " << withTolerance
              << " with Tolerance\n";
    EXPECT_LT(byDefault, ball.byDefault) << ball.name;
    EXPECT_LT(withTolerance, ball.withTolerance) << ball.name;
  }
}

TEST_P(CurvatureOfMasks, ATubeThatLeavesABallKeepsItsOwnScale)
{
  for (const Point& axis : { Point{ 0, 0, 1 }, Point{ 0.8, 0.36, 0.48 } })
  {
    // The ball's centre lies 15 voxels from the origin, against the axis.
    const auto along = [&](Point p) { return vtkMath::Dot(p.data(), axis.data()) + 15; };
    const auto across = [&](Point p) {
      return std::sqrt(
        std::max(vtkMath::Dot(p.data(), p.data()) - std::pow(along(p) - 15, 2), 0.0));
    };
    const auto output = Measure(ContourOfMask(48,
                                  [&](Point p)
                                  {
                                    return std::hypot(along(p), across(p)) <= 30 ||
                                      (across(p) <= 4 && std::abs(along(p) - 40) <= 20);
                                  }),
      [](auto* filter) { filter->ComputeDescriptorsOn(); });
    const auto onTube = [&](Point p) { return along(p) > 38 && along(p) < 52; };
    const auto onBall = [&](Point p) { return along(p) < 0 || across(p) > 12; };
    EXPECT_LT(MeanError(output, 1.0 / 8, onTube), 25);
    EXPECT_LT(MeanError(output, 1.0 / 30, onBall), 25);
    EXPECT_NEAR(Percentile(PointValues(output, "Fit_Radius"), 50), 22, 9);
  }
}

TEST_P(CurvatureOfMasks, EachPartIsJudgedAloneHoweverItIsTurned)
{
  const auto turned = Moved(Contour(Blurred(BallMask(20, OffCentre))),
    [](Point p)
    {
      const double x = 0.6 * p[0] - 0.8 * p[2];
      return Point{ 100 + 0.28 * x + 0.96 * p[1], 0.28 * p[1] - 0.96 * x, 0.8 * p[0] + 0.6 * p[2] };
    });
  // A smooth field's contour, and a height field, with ripples as low as a mask's terraces.
  const auto ripples = [](Point p) { return 0.3 * std::sin(p[0] / 2) * std::sin(p[1] / 2); };
  const auto smooth = Contour(SampledField(
    49, -24, 24, [&](Point p) { return 20 + ripples(p) - DistanceBetween(p, OffCentre); }));
  const auto terrain = Patch(61,
    [&](double u, double v) {
      return Point{ 30 * u, 30 * v, 50 + ripples({ 60 * u, 50 * v, 0 }) / 3 };
    });
  const auto mesh = AppendMeshes({ Moved(smooth, [](Point p) { return p; }), terrain, turned });
  const auto output = Measure(mesh);
  EXPECT_LT(MeanError(output, 1.0 / 20, [](Point p) { return p[0] > 50; }), 25);
  auto means = Means(output);
  auto untouched = Means(Measure(mesh, AsItIs));
  means.resize(smooth->GetNumberOfPoints() + terrain->GetNumberOfPoints());
  untouched.resize(means.size());
  EXPECT_LT(LargestDifference(means, untouched), 1e-5);
}

TEST_P(CurvatureOfMasks, ACylinderAlongAnAxisIsAMaskButAGridWithCreasesIsNot)
{
  const auto cylinder =
    ContourOfMask(30, [](Point p) { return std::hypot(p[0] - 0.3, p[1]) <= 8; });
  EXPECT_LT(MeanError(Measure(cylinder), 1.0 / 16), 15);
  const auto ledge = Patch(41,
    [](double u, double v) {
      return Point{ std::min(u, 0.0), v, -std::max(u, 0.0) };
    });
  EXPECT_LT(LargestDifference(Means(Measure(ledge)), Means(Measure(ledge, AsItIs))), 1e-3);
}

TEST_P(CurvatureOfMasks, TerracesMayBeWide)
{
  const auto isInner = [](Point p) { return std::max(std::abs(p[0]), std::abs(p[1])) < 30; };
  const auto cap = ContourOfMask(45,
    [](Point p) {
      return DistanceBetween(p, { 0.3, 0.2, -149.6 }) <= 150;
    });
  EXPECT_LT(MeanError(Measure(cap), 1.0 / 150, isInner), 12);
  const auto slope =
    Measure(ContourOfMask(45, [](Point p) { return p[2] < 0.1 * p[0] + 0.03 * p[1]; }));
  const auto means = Means(slope);
  for (vtkIdType id = 0; id < slope->GetNumberOfPoints(); ++id)
  {
    ASSERT_TRUE(!isInner(PointOf(slope, id)) || std::abs(means[id]) < 1e-3) << means[id];
  }
}

TEST_P(CurvatureOfMasks, TheContourMayLieAtAnyLevel)
{
  for (const double level : { 0.01, 0.25, 0.99 })
  {
    const auto mesh = Contour(SampledField(
      49, -24, 24, [=](Point p) { return (DistanceBetween(p, OffCentre) <= 20 ? 1 : 0) - level; }));
    EXPECT_LT(MeanError(Measure(mesh), 1.0 / 20), 8) << level;
  }
}

TEST_P(CurvatureOfMasks, AFieldWithFineDetailIsNoMask)
{
  // A gyroid of 12 voxels to a period, and blobs that are too small for the wide fits.
  const auto gyroid = [](Point p)
  {
    vtkMath::MultiplyScalar(p.data(), 0.52);
    return std::sin(p[0]) * std::cos(p[1]) + std::sin(p[1]) * std::cos(p[2]) +
      std::sin(p[2]) * std::cos(p[0]);
  };
  const auto blobs = [](Point p)
  { return std::sin(0.41 * p[0]) * std::sin(0.43 * p[1]) * std::sin(0.47 * p[2]) - 0.6; };
  for (const auto& mesh :
    { Contour(SampledField(37, -18, 18, gyroid)), Contour(SampledField(37, -18, 18, blobs)) })
  {
    EXPECT_LT(LargestDifference(Means(Measure(mesh)), Means(Measure(mesh, AsItIs))), 1e-4);
  }
}

TEST_P(CurvatureOfMasks, ASoupGivesWhatTheMeshDoes)
{
  const auto mesh = Contour(BallMask(20, OffCentre));
  const auto means = Means(Measure(mesh));
  const auto ofSoup = Means(Measure(Soup(mesh)));
  std::vector<double> expected;
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell)
  {
    for (const vtkIdType id : *mesh->GetCell(cell)->GetPointIds())
    {
      expected.push_back(means[id]);
    }
  }
  EXPECT_LT(LargestDifference(ofSoup, expected), 1e-5);
}

TEST_P(CurvatureOfMasks, AToleranceOfManyEdgesIsAveragedAway)
{
  const auto rippled = Moved(Icosphere(1, 6),
    [](Point p)
    {
      vtkMath::MultiplyScalar(p.data(), 1 + 0.01 * std::sin(20 * p[0]) * std::sin(20 * p[1]));
      return p;
    });
  ASSERT_GT(MeanError(Measure(rippled), 1), 200);
  EXPECT_LT(MeanError(Measure(rippled, [](auto* filter) { filter->SetTolerance(0.05); }), 1), 10);
  EXPECT_LT(MeanError(Measure(rippled, [](auto* filter) { filter->SetTolerance(1e300); }), 1), 40);
}

TEST_P(CurvatureOfMasks, WildValuesOfANoisyScanAreFlagged)
{
  // Thin, noisy shells as in a CT of bone, with specks, and voxels that barely pass the threshold.
  std::mt19937 random(4);
  std::normal_distribution<double> noise(0, 0.085);
  const auto mesh = Contour(SampledField(
    61, -45, 45,
    [&](Point p) {
      return std::exp(-std::pow((DistanceBetween(p, OffCentre) - 33) / 6, 2)) - 0.5 + noise(random);
    },
    2));
  for (const Setup& method :
    { Setup(Fit), Setup(Discrete), Setup([](auto* filter) { filter->SetRadius(4); }) })
  {
    const auto output = Measure(mesh, method);
    const auto maxima = Maxima(output);
    const auto minima = Minima(output);
    std::vector<double> flagged;
    std::vector<double> unflagged;
    for (vtkIdType id = 0; id < output->GetNumberOfPoints(); ++id)
    {
      (HasFlag(output, id, vtkCudaCurvature::FLAG_UNDERSAMPLED) ? flagged : unflagged)
        .push_back(std::max(maxima[id], -minima[id]));
    }
    EXPECT_FALSE(flagged.empty());
    EXPECT_LT(Percentile(unflagged, 100), 2);
    EXPECT_GT(unflagged.size(), 9 * flagged.size());
  }
}

TEST_P(CurvatureOfMasks, DiscreteIsCalmBesideATriangleOfNoArea)
{
  const auto mesh = Icosphere(1, 4);
  const vtkIdType* ids = mesh->GetCell(100)->GetPointIds()->GetPointer(0);
  mesh->GetPoints()->SetPoint(ids[0], PointOf(mesh, ids[1]).data());
  const auto output = Measure(mesh, Discrete);
  EXPECT_LT(LargestDifference(Maxima(output), 1), 1.5);
  EXPECT_LT(LargestDifference(Minima(output), 1), 1.5);
}

} // namespace
} // namespace cudafilters::test
