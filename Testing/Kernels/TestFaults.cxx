// Every algorithm, short of memory and on hostile input.
#include "RaycastTest.h"
#include "ResampleTest.h"
#include "TurbopixTest.h"

#include "Curvature/Curvature.h"

#include <functional>

namespace cudafilters::test
{
namespace
{

using Outcome = std::vector<double>;
using Workload = std::pair<const char*, std::function<Outcome(Executor&)>>;

template <class T>
Outcome AsOutcome(const std::vector<T>& values)
{
  return { values.begin(), values.end() };
}

struct Faces
{
  std::vector<double> points;
  std::vector<int> offsets{ 0 };
  std::vector<int> ids;

  void Add(const std::vector<int>& face)
  {
    ids.insert(ids.end(), face.begin(), face.end());
    offsets.push_back(static_cast<int>(ids.size()));
  }
};

/// A bumpy sheet of quadrilaterals with a seam, a face that is turned over and a fin.
Faces FlawedSheet()
{
  constexpr int side = 9;
  Faces mesh;
  for (int i = 0; i <= side * side; ++i)
  {
    const Int3 at = PlaceOf({ side, side, 1 }, i % (side * side));
    mesh.points.insert(mesh.points.end(), { 1.0 * at.x, 1.0 * at.y, std::sin(at.x + 0.5 * at.y) });
    if (i < side * side && at.x + 1 < side && at.y + 1 < side)
    {
      mesh.Add(i == 20 ? std::vector{ i + side, i + side + 1, i + 1, i }
                       : std::vector{ i, i + 1, i + side + 1, i + side });
    }
  }
  mesh.Add({ side * side, side, 3 * side });
  mesh.Add({ 30, 31, 60 });
  return mesh;
}

Outcome CurvaturesOf(Executor& executor, const Faces& mesh, const curvature::Parameters& parameters)
{
  std::array<Outcome, 6> arrays;
  arrays.fill(Outcome(mesh.points.size() / 3, std::nan("")));
  curvature::Results results;
  results.mean = WritableSpanOf(arrays[0]);
  results.clamped = WritableSpanOf(arrays[1]);
  results.shapeIndex = WritableSpanOf(arrays[2]);
  results.curvedness = WritableSpanOf(arrays[3]);
  results.convexRadius = WritableSpanOf(arrays[4]);
  results.concaveRadius = WritableSpanOf(arrays[5]);
  curvature::Run(executor, { SpanOf(mesh.points), { SpanOf(mesh.offsets), SpanOf(mesh.ids) }, {} },
    parameters, results);
  return arrays[0];
}

std::vector<curvature::Parameters> CurvatureMethods()
{
  using curvature::Method;
  constexpr auto mean = curvature::Quantity::Mean;
  return { { Method::Vtk }, { Method::Discrete }, { Method::Fit },
    { Method::Fit, mean, false, 3, 0, 0, 30 }, { Method::Fit, mean, false, 0, 0, 2.5 } };
}

Scene BallScene(int size)
{
  Scene scene;
  scene.width = 48;
  scene.height = 40;
  const Double3 middle = 0.5 * (size - 1) * Double3{ 1, 1, 1 };
  Aim(scene, middle + 1.0 * size * Double3{ 1, 0.8, 2 }, middle, false, 0.3);
  Look& look = scene.looks.emplace_back();
  look.transfer = Shades({ 0, 4000 }, { { 0, 0, 1, 0 }, { 1, 0, 0, 0.05F }, { 1, 1, 1, 0.4F } });
  look.material.shaded = true;
  scene.traversal = Traversal::Rays;
  return scene;
}

std::vector<Workload> Workloads()
{
  std::vector<Workload> all;
  for (const curvature::Parameters& parameters : CurvatureMethods())
  {
    all.emplace_back(
      "curvature", [=](Executor& on) { return CurvaturesOf(on, FlawedSheet(), parameters); });
  }
  for (const Kernel kernel : { Kernel::BSpline, Kernel::Vote })
  {
    for (const double shear : { 0.0, 0.3 })
    {
      Plan plan = PlanFor({ 12, 12, 12 }, { 2, 0.5, 1.5 }, kernel);
      plan.mapping.step.x.y = shear;
      all.emplace_back(
        "resample", [=](Executor& on) { return AsOutcome(ApplyOn(on, plan, RippledBall(12))); });
    }
  }
  all.emplace_back("raycast",
    [](Executor& on)
    {
      return AsOutcome(
        RenderOn(on, *LoadOn(on, RippledBall(12), { 12, 12, 12 }, 10), BallScene(12)).rgba);
    });
  for (const turbopix::Method method : BothMethods)
  {
    const Int3 size = method == turbopix::Method::Refined ? Int3{ 12, 12, 12 } : Int3{ 48, 36, 1 };
    all.emplace_back("turbopix",
      [=](Executor& on) {
        return AsOutcome(SegmentOn(on, RippledBall(12), size, { 30, method, 1, 1, 500 }).ids);
      });
  }
  return all;
}

using Faults = KernelTest;
ON_EACH_BACKEND(Faults);

TEST_P(Faults, AnyAllocationMayFail)
{
  int total = 0;
  for (const auto& [name, work] : Workloads())
  {
    SCOPED_TRACE(name);
    Restart();
    int allocations = 0;
    Exec().Memory().SetGate([&](std::size_t) { ++allocations; });
    const Outcome expected = work(Exec());
    total += allocations;
    Restart();
    const std::size_t held = HeldBytes();
    // The CPU takes scratch memory for each of hundreds of steps.
    const int stride = GetParam() == Backend::Cpu ? 1 + allocations / 100 : 1;
    for (int failing = 0; failing < allocations; failing += stride)
    {
      Exec().Memory().SetGate(
        [left = failing](std::size_t) mutable
        {
          if (left-- == 0)
          {
            throw OutOfGpuMemory("at least", 1, { 0, false });
          }
        });
      ASSERT_THROW(work(Exec()), OutOfGpuMemory) << "allocation " << failing;
      ASSERT_EQ(Exec().Memory().Used(), 0U) << "allocation " << failing;
      Restart();
    }
    EXPECT_EQ(HeldBytes(), held);
    EXPECT_TRUE(work(Exec()) == expected);
  }
  EXPECT_GT(total, 200);
}

TEST_P(Faults, AVolumePastTheMemoryIsDrawnInBricks)
{
  constexpr int size = 128; // 4 MiB
  const auto ball = RippledBall(size);
  Scene scene = BallScene(size);
  const ScopedVariable limit("CUDAFILTERS_MEMORY_LIMIT", "2");
  const std::unique_ptr<Executor> small = GetParam() == Backend::Cpu
    ? std::make_unique<CpuExecutor>(2 * MiB)
    : ChooseBackend(Backend::Cuda).executor;
  const auto whole = LoadOn(Exec(), ball, { size, size, size });
  const auto streamed = LoadOn(*small, ball, { size, size, size });
  EXPECT_TRUE(streamed->IsStreamed() && streamed->Serves(*small));
  EXPECT_FALSE(whole->IsStreamed() || whole->Serves(*small));
  for (const Blend blend : { Blend::Composite, Blend::Maximum })
  {
    scene.blend = blend;
    EXPECT_GT(
      Psnr(RenderOn(*small, *streamed, scene).rgba, RenderOn(Exec(), *whole, scene).rgba), 50);
  }
}

TEST_P(Faults, AnyMeshGivesFiniteCurvatures)
{
  const std::array odd{ std::nan(""), HUGE_VAL, -HUGE_VAL, 1e300, 1e-300, 0.0 };
  for (unsigned seed = 0; seed < 40; ++seed)
  {
    std::mt19937 random(seed);
    Faces mesh = seed % 2 == 0 ? FlawedSheet() : Faces{ Noise<double>(90, -1, 1, seed), { 0 }, {} };
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    for (int faces = below(60); faces > 0; --faces)
    {
      std::vector<int> face(below(7));
      std::generate(face.begin(), face.end(), [&] { return below(mesh.points.size() / 3); });
      mesh.Add(face);
    }
    for (int spoilt = below(4); spoilt > 0; --spoilt)
    {
      mesh.points[below(mesh.points.size())] = odd.at(below(odd.size()));
    }
    for (const curvature::Parameters& parameters : CurvatureMethods())
    {
      const Outcome means = CurvaturesOf(Exec(), mesh, parameters);
      EXPECT_TRUE(
        std::all_of(means.begin(), means.end(), [](double h) { return std::isfinite(h); }))
        << "seed " << seed;
    }
  }
}

TEST_P(Faults, AnyVolumeGivesTheSamePictureInBricks)
{
  for (unsigned seed = 0; seed < 20; ++seed)
  {
    std::mt19937 random(seed);
    const auto upTo = [&](int most) { return std::uniform_int_distribution(2, most)(random); };
    const Int3 size{ upTo(14), upTo(14), upTo(14) };
    auto values = Noise<float>(Count(size), 0, 4000, seed);
    values[random() % values.size()] = seed % 2 == 0 ? std::nanf("") : HUGE_VALF;
    Scene scene = BallScene(upTo(20));
    scene.looks[0].material.shaded = false;
    scene.blend = std::array{ Blend::Composite, Blend::Maximum, Blend::Additive }.at(seed % 3);
    scene.sampleDistance = 0.05 * upTo(10);
    EXPECT_GT(Psnr(RenderOn(Exec(), *LoadOn(Exec(), values, size), scene).rgba,
                RenderOn(Exec(), *LoadOn(Exec(), values, size, 3 + upTo(6)), scene).rgba),
      35)
      << "seed " << seed;
  }
}

TEST_P(Faults, APointMayHave200000Neighbours)
{
  // The tip of a cone. All its neighbours lie on the rim.
  constexpr int neighbours = 200'000;
  Faces cone{ { 0, 0, 0.1 }, { 0 }, {} };
  for (int i = 0; i < neighbours; ++i)
  {
    const double angle = 2 * Pi * i / neighbours;
    cone.points.insert(cone.points.end(), { std::cos(angle), std::sin(angle), 0 });
    cone.Add({ 0, 1 + i, 1 + (i + 1) % neighbours });
  }
  for (const curvature::Parameters& parameters : CurvatureMethods())
  {
    const Outcome means = CurvaturesOf(Exec(), cone, parameters);
    EXPECT_TRUE(std::all_of(means.begin(), means.end(), [](double h) { return std::isfinite(h); }));
    EXPECT_GE(means[0], parameters.method == curvature::Method::Fit ? 0 : 0.05);
  }
}

} // namespace
} // namespace cudafilters::test
