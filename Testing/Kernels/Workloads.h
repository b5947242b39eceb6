// A small run of each algorithm, for the tests of what all of them promise.
#pragma once

#include "RaycastTest.h"
#include "ResampleTest.h"
#include "TurbopixTest.h"

#include "Curvature/Curvature.h"
#include "Resample/MeshSampler.h"

#include <functional>

namespace cudafilters::test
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

/// A bumpy sheet of quadrilaterals with a seam, a face that is turned over, one that is listed
/// twice and a fin.
inline Faces FlawedSheet()
{
  constexpr int side = 9;
  Faces mesh;
  for (int i = 0; i <= side * side; ++i)
  {
    const Int3 at = UnravelIndex({ side, side, 1 }, i % (side * side));
    mesh.points.insert(mesh.points.end(), { 1.0 * at.x, 1.0 * at.y, std::sin(at.x + 0.5 * at.y) });
    if (i < side * side && at.x + 1 < side && at.y + 1 < side)
    {
      mesh.Add(i == 20 ? std::vector{ i + side, i + side + 1, i + 1, i }
                       : std::vector{ i, i + 1, i + side + 1, i + side });
    }
  }
  mesh.Add({ side * side, side, 3 * side });
  mesh.Add({ 30, 31, 60 });
  mesh.Add({ 50, 51, 60, 59 });
  return mesh;
}

inline Outcome CurvaturesOf(
  Executor& executor, const Faces& mesh, const curvature::Settings& settings)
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
    settings, results);
  return arrays[0];
}

inline std::vector<curvature::Settings> CurvatureMethods()
{
  using curvature::Method;
  constexpr auto mean = curvature::Quantity::Mean;
  return { { Method::Vtk }, { Method::Discrete }, { Method::Fit },
    { Method::Fit, mean, false, 3, 0, 0, 30 }, { Method::Fit, mean, false, 0, 0, 2.5 } };
}

inline Scene BallScene(int size)
{
  Scene scene;
  scene.width = 48;
  scene.height = 40;
  const Double3 middle = 0.5 * (size - 1) * Double3{ 1, 1, 1 };
  LookAt(scene, middle + 1.0 * size * Double3{ 1, 0.8, 2 }, middle, false, 0.3);
  ChannelProperty& channelProperty = scene.properties.emplace_back();
  channelProperty.transfer =
    LinearTransferTable({ 0, 4000 }, { { 0, 0, 1, 0 }, { 1, 0, 0, 0.05F }, { 1, 1, 1, 0.4F } });
  channelProperty.material.shaded = true;
  scene.traversal = Traversal::Rays;
  return scene;
}

/// Samples each point's x, on a grid over the unit cube. Each cell has the next of the solid types,
/// and takes the next of `ids` as its points.
inline Outcome SampleSolids(
  Executor& executor, const std::vector<double>& points, const std::vector<int>& ids)
{
  std::vector<std::uint8_t> types;
  std::vector<int> offsets{ 0 };
  for (constexpr std::array sizes{ 4, 8, 8, 6, 5 }; offsets.back() + 8U <= ids.size();)
  {
    offsets.push_back(offsets.back() + sizes.at(types.size() % sizes.size()));
    types.push_back(static_cast<int>(resample::CellType::Tetra) + types.size() % sizes.size());
  }
  resample::Mesh mesh(1);
  mesh[0].points = { SpanOf(points), 3 };
  mesh[0].types = SpanOf(types);
  mesh[0].offsets = SpanOf(offsets);
  mesh[0].connectivity = SpanOf(ids);
  const PointGrid grid{ { 17, 17, 17 }, {}, { 0.0625, 0.0625, 0.0625 } };
  Outcome samples(Count(grid.size));
  std::vector<std::int8_t> valid(samples.size());
  resample::MeshSampler().Sample(executor, {}, mesh,
    { SurveyMesh(mesh, resample::GatherAlone), grid, {} },
    { { { mesh[0].points.Component(0) }, false, resample::Role::Values, WritableSpanOf(samples) } },
    WritableSpanOf(valid), {}, [] {});
  return samples;
}

/// Resamples four channels of noise, warped or enlarged.
inline Outcome ResampleChannels(Executor& executor, const resample::Settings& settings, bool warps)
{
  const std::vector<float> input = Noise<float>(4 * Count({ 6, 6, 6 }), 0, 1);
  resample::Plan plan = MagnifyPlan({ 6, 6, 6 }, { 2, 2, 2 }, settings.kernel);
  const Int3 size = plan.mapping.outputSize;
  const std::vector<float> field = Noise<float>(3 * Count(size), -3, 3);
  if (warps)
  {
    plan.warp = { ArrayView(SpanOf(field), 3).Reshaped(size), {} };
  }
  const int components = settings.reduction == resample::Reduction::None ? 4 : 1;
  std::vector<float> output(components * Count(size));
  ResampleArray(executor, settings,
    { resample::Role::Colors, plan, {}, { SpanOf(input), 4 }, {},
      { WritableSpanOf(output), components } });
  return AsOutcome(output);
}

inline std::vector<Workload> Workloads()
{
  std::vector<Workload> all;
  for (const curvature::Settings& settings : CurvatureMethods())
  {
    all.emplace_back(
      "curvature", [=](Executor& on) { return CurvaturesOf(on, FlawedSheet(), settings); });
  }
  for (const Kernel kernel : { Kernel::BSpline, Kernel::Vote })
  {
    for (const double shear : { 0.0, 0.3 })
    {
      Plan plan = MagnifyPlan({ 12, 12, 12 }, { 2, 0.5, 1.5 }, kernel);
      plan.mapping.step.x.y = shear;
      all.emplace_back(
        "resample", [=](Executor& on) { return AsOutcome(ResampleOn(on, plan, RippledBall(12))); });
    }
  }
  for (const bool warps : { false, true })
  {
    resample::Settings settings;
    settings.kernel = Kernel::BSpline;
    settings.clampsOvershoot = true;
    settings.weightsByAlpha = true;
    all.emplace_back("alpha", [=](Executor& on) { return ResampleChannels(on, settings, warps); });
    settings = {};
    settings.reduction = resample::Reduction::Argmax;
    all.emplace_back("argmax", [=](Executor& on) { return ResampleChannels(on, settings, warps); });
  }
  all.emplace_back("mesh",
    [](Executor& on) { return SampleSolids(on, Noise<double>(90, 0, 1), Noise<int>(200, 0, 29)); });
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
  all.emplace_back("turbopix with markers",
    [](Executor& on)
    {
      std::vector<int> markers(Count({ 48, 36, 1 }));
      markers[100] = 1;
      markers[101] = 2;
      return AsOutcome(
        SegmentOn(on, RippledBall(12), { 48, 36, 1 }, { 9 }, { 1, 1, 1 }, {}, markers).ids);
    });
  return all;
}

} // namespace cudafilters::test
