#include "KernelTest.h"

#include "Core/Vector.h"
#include "Curvature/Curvature.h"

namespace cudafilters::test
{
namespace
{

using namespace curvature;
using testing::Each;

struct HostMesh
{
  std::vector<double> points;
  std::vector<std::int64_t> offsets{ 0 };
  std::vector<std::int64_t> ids;

  void AddPoint(Double3 p) { points.insert(points.end(), { p.x, p.y, p.z }); }

  void AddCell(std::initializer_list<std::int64_t> cell)
  {
    ids.insert(ids.end(), cell);
    offsets.push_back(SpanOf(ids).Size());
  }
};

struct Measured
{
  std::vector<double> gaussian, mean, maximum, minimum, clamped;
  std::vector<std::uint8_t> flags;
};

Measured MeasureOn(Executor& executor, const HostMesh& mesh, const Settings& settings)
{
  const std::vector<double> poison(mesh.points.size() / 3, std::nan(""));
  Measured m{ poison, poison, poison, poison, poison,
    std::vector<std::uint8_t>(poison.size(), 255) };
  Results results;
  results.gaussian = WritableSpanOf(m.gaussian);
  results.mean = WritableSpanOf(m.mean);
  results.maximum = WritableSpanOf(m.maximum);
  results.minimum = WritableSpanOf(m.minimum);
  results.clamped = WritableSpanOf(m.clamped);
  results.flags = WritableSpanOf(m.flags);
  Run(executor, { SpanOf(mesh.points), { SpanOf(mesh.offsets), SpanOf(mesh.ids) }, {} }, settings,
    results);
  return m;
}

/// Settings for the Discrete method, and for each of the Fit method's three forms.
constexpr std::array Methods{ Settings{ Method::Discrete }, Settings{ Method::Fit },
  Settings{ Method::Fit, Quantity::Mean, false, 3 },
  Settings{ Method::Fit, Quantity::Mean, false, 0, 0, 0.2 } };

class Curvature : public KernelTest
{
protected:
  Measured Measure(const HostMesh& mesh, const Settings& settings = Methods[0])
  {
    return MeasureOn(Exec(), mesh, settings);
  }
};
ON_EACH_BACKEND(Curvature);

constexpr double TubeRadius = 0.4;

/// A torus of radii 1 and TubeRadius as quads, and its smaller principal curvature at each point.
std::pair<HostMesh, std::vector<double>> Torus(int around, int across)
{
  HostMesh mesh;
  std::vector<double> minimum;
  const auto id = [=](int i, int j) { return (i % around) * across + j % across; };
  for (int i = 0; i < around; ++i)
  {
    for (int j = 0; j < across; ++j)
    {
      const double u = 2 * Pi * i / around;
      const double v = 2 * Pi * j / across;
      const double radius = 1 + TubeRadius * std::cos(v);
      mesh.AddPoint({ radius * std::cos(u), radius * std::sin(u), TubeRadius * std::sin(v) });
      mesh.AddCell({ id(i, j), id(i + 1, j), id(i + 1, j + 1), id(i, j + 1) });
      minimum.push_back(std::cos(v) / radius);
    }
  }
  return { mesh, minimum };
}

/// A flat disc of triangles around point 0.
HostMesh Fan(int triangles)
{
  HostMesh mesh;
  mesh.AddPoint({});
  for (int k = 0; k < triangles; ++k)
  {
    mesh.AddPoint({ std::cos(2 * Pi * k / triangles), std::sin(2 * Pi * k / triangles), 0 });
    mesh.AddCell({ 0, 1 + k, 1 + (k + 1) % triangles });
  }
  return mesh;
}

TEST_P(Curvature, TorusHasItsPrincipalCurvatures)
{
  const auto [mesh, minimum] = Torus(200, 100);
  const Measured m = Measure(mesh);
  EXPECT_LT(LargestDifference(m.maximum, 1 / TubeRadius), 0.01);
  EXPECT_LT(LargestDifference(m.minimum, minimum), 0.01);
  EXPECT_THAT(m.flags, Each(0));
}

/// A torus with some noise, and with every seventh quad wound the wrong way.
HostMesh RoughTorus(int around, int across)
{
  HostMesh mesh = Torus(around, across).first;
  const auto jitter = Noise<double>(SpanOf(mesh.points).Size(), -0.002, 0.002);
  std::transform(
    jitter.begin(), jitter.end(), mesh.points.begin(), mesh.points.begin(), std::plus());
  for (std::size_t first = 0; first < mesh.ids.size(); first += 28)
  {
    std::swap(mesh.ids[first + 1], mesh.ids[first + 3]);
  }
  return mesh;
}

TEST_P(Curvature, RunsRepeatAndAgreeWithTheCpu)
{
  const HostMesh mesh = RoughTorus(150, 70);
  for (const Settings& settings : Methods)
  {
    const Measured first = Measure(mesh, settings);
    EXPECT_EQ(LargestDifference(Measure(mesh, settings).gaussian, first.gaussian), 0);
    CpuExecutor cpu;
    EXPECT_LT(LargestDifference(MeasureOn(cpu, mesh, settings).mean, first.mean),
      settings.method == Method::Fit ? 1e-3 : 1e-9);
  }
}

TEST_P(Curvature, MasksAndCloudsOfManyPartsRepeatAndAgreeWithTheCpu)
{
  // The exposed faces of the voxels of two balls, with unused points between them.
  constexpr Int3 size{ 60, 40, 40 };
  const auto isInside = [](Int3 at)
  {
    const Double3 p = at.As<double>();
    return Length(p - Double3{ 19.2, 19.4, 19.1 }) < 16 ||
      Length(p - Double3{ 48.3, 20, 19.6 }) < 9;
  };
  HostMesh voxels;
  for (Index i = 0; i < Count(size); ++i)
  {
    const Int3 at = UnravelIndex(size, i);
    voxels.AddPoint(at.As<double>());
    for (int axis = 0; axis < 3; ++axis)
    {
      std::array<Int3, 3> steps{};
      for (int k = 0; k < 3; ++k)
      {
        steps[k][(axis + k) % 3] = 1;
      }
      if (isInside(at) != isInside(at - steps[0]))
      {
        const Int3 first = steps[isInside(at) ? 2 : 1];
        const Int3 second = steps[isInside(at) ? 1 : 2];
        voxels.AddCell({ i, Offset(size, at + first), Offset(size, at + first + second),
          Offset(size, at + second) });
      }
    }
  }
  HostMesh cloud = RoughTorus(150, 70);
  cloud.ids.clear();
  cloud.offsets.resize(1);
  for (const HostMesh& mesh : { voxels, cloud })
  {
    const Measured first = Measure(mesh, {});
    EXPECT_EQ(LargestDifference(Measure(mesh, {}).mean, first.mean), 0);
    CpuExecutor cpu;
    const Measured onCpu = MeasureOn(cpu, mesh, {});
    EXPECT_EQ(onCpu.flags, first.flags);
    EXPECT_LT(LargestDifference(onCpu.mean, first.mean), mesh.ids.empty() ? 0.05 : 1e-3);
  }
  const Measured steps = Measure(voxels, {});
  EXPECT_NEAR(steps.mean[voxels.ids[0]], 1.0 / 16, 0.01);
}

TEST_P(Curvature, FlatFansAreFlatRimIncluded)
{
  for (const Settings& settings : Methods)
  {
    for (const int triangles : { 6, 200'000 })
    {
      const Measured m = Measure(Fan(triangles), settings);
      EXPECT_LT(LargestDifference(m.gaussian, 0), 1e-9);
      EXPECT_EQ(LargestDifference(m.mean, 0), 0);
      EXPECT_EQ(m.flags[0], 0);
      EXPECT_EQ(std::count(m.flags.begin(), m.flags.end(), Boundary), triangles);
    }
  }
}

TEST_P(Curvature, RandomTrianglesGiveFiniteOrderedValues)
{
  for (unsigned seed = 1; seed <= 12; ++seed)
  {
    // Few points on a coarse lattice: many coincide or lie in line, and edges are shared at random.
    const int points = 5 * static_cast<int>(seed * seed);
    HostMesh mesh;
    for (const int coordinate : Noise<int>(Index{ 3 } * points, 0, 4, seed))
    {
      mesh.points.push_back(coordinate);
    }
    mesh.points[seed] = seed % 2 == 0 ? std::nan("") : HUGE_VAL;
    mesh.ids = Noise<std::int64_t>(Index{ 4 } * points, 0, points, seed);
    for (std::int64_t end = 3; end <= SpanOf(mesh.ids).Size(); end += end % 7)
    {
      mesh.offsets.push_back(end);
      end += end % 7 == 0 ? 3 : 0;
    }
    for (Settings settings : Methods)
    {
      settings.mergePoints = seed % 3 != 0;
      settings.featureAngle = seed % 4 == 0 ? 60 : NoFeatureAngle;
      const Measured m = Measure(mesh, settings);
      for (int i = 0; i < points; ++i)
      {
        ASSERT_TRUE(std::isfinite(m.gaussian[i] + m.clamped[i]) && m.maximum[i] >= m.minimum[i])
          << seed;
        ASSERT_TRUE(!(m.flags[i] & NoEstimate) || (m.maximum[i] == 0 && m.minimum[i] == 0)) << seed;
      }
    }
  }
}

TEST_P(Curvature, AngleDefectsOfAPeakAndOfADeepSaddle)
{
  // Equal triangles around the centre, each with the same angle there and a Voronoi share of
  // |side|² tan(angle/2) / 4. The saddle's angles add up to more than two turns.
  for (const auto& [triangles, odd, even] :
    { std::tuple(4, -1.0, -1.0), std::tuple(16, 0.5, -0.5) })
  {
    HostMesh mesh = Fan(triangles);
    for (int k = 1; k <= triangles; ++k)
    {
      mesh.points[3 * k + 2] = k % 2 == 1 ? odd : even;
    }
    const double squared = 1 + odd * odd;
    const double angle = std::acos((std::cos(2 * Pi / triangles) + odd * even) / squared);
    const double area = triangles * squared * std::tan(angle / 2) / 4;
    const Measured m = Measure(mesh);
    EXPECT_NEAR(
      m.gaussian[0], Min((2 * Pi - triangles * angle) / area, m.mean[0] * m.mean[0]), 1e-12);
  }
}

TEST_P(Curvature, FlagsWhatIsNoSurface)
{
  HostMesh mesh = Fan(6);
  mesh.AddPoint({ 0, 0, 1 });            // 7: makes a fin on the edge from 0 to 1
  mesh.AddPoint({ 5, 5, 5 });            // 8: unused
  mesh.AddPoint({ std::nan(""), 0, 0 }); // 9
  mesh.AddPoint({ -2, 1, 0 });           // 10 and 11: a triangle that touches the fan in point 4
  mesh.AddPoint({ -2, -1, 0 });
  mesh.AddCell({ 0, 1, 7 });
  mesh.AddCell({ 2, 3, 9 });
  mesh.AddCell({ 4, 10, 11 });
  const Measured m = Measure(mesh);
  for (const int point : { 0, 1, 4 })
  {
    EXPECT_TRUE(m.flags[point] & NonManifold) << point;
  }
  EXPECT_FALSE(m.flags[2] & NonManifold);
  EXPECT_EQ(m.flags[8], NoEstimate);
  EXPECT_EQ(m.flags[9], NoEstimate);
  EXPECT_EQ(LargestDifference(m.maximum, 0), 0);
}

TEST_P(Curvature, ClampsTwoPercentOfThePoints)
{
  HostMesh mesh = RoughTorus(100, 50);
  mesh.points.resize(2 * mesh.points.size()); // unused points do not count
  const Measured m = Measure(mesh, { Method::Discrete, Quantity::Gaussian });
  int changed = 0;
  for (std::size_t i = 0; i < m.clamped.size(); ++i)
  {
    changed += m.clamped[i] != m.gaussian[i] ? 1 : 0;
    ASSERT_LE(std::abs(m.clamped[i]), std::abs(m.gaussian[i]));
  }
  EXPECT_EQ(changed, 100);
}

TEST_P(Curvature, RefusesIdsOutOfRange)
{
  for (const std::int64_t id : { std::int64_t{ 7 }, std::int64_t{ -1 }, std::int64_t{ 1 } << 32 })
  {
    HostMesh mesh = Fan(6);
    mesh.AddCell({ 1, 2, id });
    EXPECT_THAT([&] { Measure(mesh); }, Throws("1 cell with point ids outside 0 to 6"));
  }
}

} // namespace
} // namespace cudafilters::test
