// Tests the Fit method on surfaces whose curvature is known. The tests print what they measure.
#include "CurvatureTest.h"

#include <iostream>

namespace cudafilters::test
{
namespace
{

using CurvatureAccuracy = CurvatureTest;
ON_EACH_BACKEND(CurvatureAccuracy);

/// The 200 × 100 torus with Gaussian noise along its normals. The standard deviation is `share`
/// times the mean edge length.
vtkSmartPointer<vtkPolyData> NoisyTorus(double share)
{
  constexpr double meanEdge = 0.0324;
  std::mt19937 random(2);
  std::normal_distribution<double> noise(0, share * meanEdge / TubeRadius);
  return Moved(Torus(200, 100),
    [&](Point p)
    {
      const double t = noise(random);
      const double outwards = 1 + t * (1 - 1 / std::hypot(p[0], p[1]));
      return Point{ outwards * p[0], outwards * p[1], (1 + t) * p[2] };
    });
}

TEST_P(CurvatureAccuracy, ToriAtDefaultSettings)
{
  const auto distance = [](Point p)
  { return TubeRadius - std::hypot(std::hypot(p[0], p[1]) - 1, p[2]); };
  for (const auto& [name, mesh, target] :
    { std::tuple("200 x 100", Torus(200, 100), 0.002),
      std::tuple("jittered", Torus(200, 100, 0.35), 0.012),
      std::tuple("1% noise", NoisyTorus(0.01), 2.35),
      std::tuple("10% noise", NoisyTorus(0.1), 9.65),
      std::tuple("marching cubes", Contour(SampledField(96, -1.5, 1.5, distance)), 2.35),
      std::tuple("400 x 12", Torus(400, 12), 1.0), std::tuple("24 x 200", Torus(24, 200), 0.55) })
  {
    const auto asVtk = [input = mesh](int type)
    {
      return Measure(input,
        [=](vtkCudaCurvature* filter)
        {
          filter->SetMethodToVTK();
          filter->SetCurvatureType(type);
        });
    };
    const double error = TorusError(Measure(mesh));
    std::cout << name << ": Fit " << error << ", Discrete " << TorusError(Measure(mesh, Discrete))
              << ", VTK "
              << TorusError(asVtk(vtkCudaCurvature::CURVATURE_MAXIMUM),
                   asVtk(vtkCudaCurvature::CURVATURE_MINIMUM))
              << "\n";
    EXPECT_LT(error, target) << name;
  }
}

TEST_P(CurvatureAccuracy, PlainFitsImproveWithTheirDegree)
{
  const auto mesh = Torus(200, 100, 0.35);
  const auto plain = [&](int degree, int neighbors)
  {
    return Measure(mesh,
      [=](vtkCudaCurvature* filter)
      {
        filter->SetDegree(degree);
        filter->SetNumberOfNeighbors(neighbors);
      });
  };
  EXPECT_LT(TorusError(plain(2, 0)), 1);
  EXPECT_LT(TorusError(plain(3, 0)), 1);
  EXPECT_LT(TorusError(plain(4, 0)), 0.05);
  EXPECT_EQ(Means(plain(0, 18)), Means(plain(2, 0)));
  EXPECT_EQ(Means(plain(3, 30)), Means(plain(3, 0)));
  EXPECT_EQ(Means(plain(4, 45)), Means(plain(4, 0)));
  EXPECT_NE(Means(plain(2, 6)), Means(plain(2, 0)));
}

TEST_P(CurvatureAccuracy, RadiusIgnoresDetailOfAnyFineness)
{
  // The ripples bend ten times as much as the sphere, and the radius spans thousands of points.
  const auto rippled = Moved(Icosphere(1, 6),
    [](Point p)
    {
      vtkMath::MultiplyScalar(p.data(), 1 + 0.002 * std::sin(50 * p[0]) * std::sin(50 * p[1]));
      return p;
    });
  ASSERT_GT(LargestDifference(Means(Measure(rippled)), 1), 3);
  EXPECT_LT(
    LargestDifference(Means(Measure(rippled, [](auto* filter) { filter->SetRadius(0.5); })), 1),
    0.06);
  // A radius below the mesh's own spacing gives the most local fit there is.
  EXPECT_LT(LargestDifference(
              Means(Measure(Icosphere(1, 3), [](auto* filter) { filter->SetRadius(1e-9); })), 1),
    0.01);
}

TEST_P(CurvatureAccuracy, ARadiusBeyondTheMeshMeasuresAllOfIt)
{
  const auto output = Measure(Icosphere(1, 4), [](auto* filter) { filter->SetRadius(1e9); });
  EXPECT_LT(LargestDifference(Means(output), 1), 0.1);
}

TEST_P(CurvatureAccuracy, CleanCoarseWavesAreNotTakenForNoise)
{
  // The mesh has ten edges to a wavelength.
  const double k = 6 * vtkMath::Pi();
  const auto output = Measure(Patch(61,
    [=](double x, double y) {
      return Point{ x, y, 0.005 * std::sin(k * x) * std::sin(k * y) };
    }));
  const vtkIdType crest = 32 * 61 + 32;
  EXPECT_NEAR(Means(output)[crest] / (k * k * PointOf(output, crest)[2]), 1, 0.06);
}

TEST_P(CurvatureAccuracy, SpheresAtEveryPoint)
{
  for (const int subdivisions : { 1, 3, 5 })
  {
    const auto output = Measure(Icosphere(5, subdivisions));
    EXPECT_LT(LargestDifference(Maxima(output), 0.2), 0.002);
    EXPECT_LT(LargestDifference(Minima(output), 0.2), 0.002);
  }
}

TEST_P(CurvatureAccuracy, AParaboloidOutToItsRim)
{
  const auto output = Measure(Patch(21,
    [](double x, double y) {
      return Point{ x, y, (x * x + y * y) / 2 };
    }));
  const auto gaussians = Gaussians(output);
  std::array<std::vector<double>, 2> errors; // in the interior, and on the boundary
  for (vtkIdType id = 0; id < output->GetNumberOfPoints(); ++id)
  {
    const double exact = 1 / std::pow(1 + 2 * PointOf(output, id)[2], 2);
    errors[HasFlag(output, id, vtkCudaCurvature::FLAG_BOUNDARY)].push_back(
      std::abs(gaussians[id] / exact - 1));
  }
  EXPECT_LT(Percentile(errors[0], 100), 0.06);
  EXPECT_LT(Percentile(errors[1], 90), 0.06);
}

TEST_P(CurvatureAccuracy, DirectionsStayWithTheirValues)
{
  const auto expectAxis = [](vtkPolyData* output, const char* name, vtkIdType id, Point axis)
  {
    EXPECT_NEAR(std::abs(vtkMath::Dot(VectorOf(output, name, id).data(), axis.data())), 1, 1e-4)
      << name;
  };

  const auto cylinder = Patch(41,
    [](double u, double v) {
      return Point{ 0.4 * std::sin(vtkMath::Pi() * u), v, 0.4 * std::cos(vtkMath::Pi() * u) };
    });
  const auto round = Measure(cylinder);
  EXPECT_LT(LargestDifference(Maxima(round), 2.5), 0.025);
  EXPECT_LT(LargestDifference(Minima(round), 0), 0.025);
  for (vtkIdType id = 0; id < round->GetNumberOfPoints(); id += 37)
  {
    const Point p = PointOf(round, id);
    expectAxis(round, "Maximum_Direction", id, { p[2] / 0.4, 0, -p[0] / 0.4 });
    expectAxis(round, "Minimum_Direction", id, { 0, 1, 0 });
  }

  constexpr vtkIdType centre = 220;
  const auto saddle = Patch(21,
    [](double x, double y) {
      return Point{ x, y, 3.5 * x * x - 2 * y * y };
    });
  const auto up = Measure(saddle);
  EXPECT_NEAR(Maxima(up)[centre], 4, 0.04);
  EXPECT_NEAR(Minima(up)[centre], -7, 0.07);
  expectAxis(up, "Maximum_Direction", centre, { 0, 1, 0 });
  const auto down = Measure(saddle, [](auto* filter) { filter->InvertMeanCurvatureOn(); });
  EXPECT_NEAR(Maxima(down)[centre], 7, 0.07);
  expectAxis(down, "Maximum_Direction", centre, { 1, 0, 0 });
}

TEST_P(CurvatureAccuracy, ScalePositionAndRotationDoNotMatter)
{
  const auto mesh = NoisyTorus(0.02);
  for (const double radius : { 0.0, 0.25 })
  {
    const auto expected = Means(Measure(mesh, [=](auto* filter) { filter->SetRadius(radius); }));
    for (const double scale : { 1e-20, 1e20 })
    {
      const auto far = Moved(mesh,
        [=](Point p)
        {
          return Point{ scale * (1e6 + 0.6 * p[0] - 0.8 * p[2]), scale * p[1],
            scale * (0.8 * p[0] + 0.6 * p[2]) };
        });
      auto means = Means(Measure(far, [=](auto* filter) { filter->SetRadius(scale * radius); }));
      std::transform(
        means.begin(), means.end(), means.begin(), [=](double h) { return h * scale; });
      EXPECT_LT(LargestDifference(means, expected), 0.002) << radius << ", " << scale;
    }
  }
}

} // namespace
} // namespace cudafilters::test
