// Compares single rays through a test cube with their analytic results.
#include "RaycastTest.h"

#include "Raycast/MaterialLevels.h"
#include "Raycast/TransferFunction.h"

namespace cudafilters::test
{
namespace
{

constexpr Color Clear{ 1, 1, 1, 0 };
constexpr Color Solid{ 1, 1, 1, 1 };

/// A cube whose value is z, so that the ray passes from 10 down to 0.
std::vector<float> RampAlongZ()
{
  return CubeOf([](Int3 at) { return static_cast<float>(at.z); });
}

class Raycast : public KernelTest
{
protected:
  template <class T = std::uint8_t>
  Rendering Cast(const Scene& scene,
    const std::vector<T>& values = std::vector<T>(Count(CubeSize), 100), Int3 size = CubeSize)
  {
    return RenderOn(Exec(), *LoadOn(Exec(), values, size), scene);
  }

  template <class... Arguments>
  double Pixel(const Scene& scene, const Arguments&... arguments)
  {
    return Cast(scene, arguments...).rgba[0];
  }
};
ON_EACH_BACKEND(Raycast);

TEST_P(Raycast, OpacityDoesNotDependOnTheStep)
{
  for (const double step : { 1.0, 0.5, 0.3, 0.1, 7.0 })
  {
    for (const int variant : { 0, 1, 2, 3, 4 })
    {
      Scene scene = CubeScene();
      scene.sampleDistance = step;
      scene.sampling = static_cast<Sampling>(Min(variant, 2));
      scene.jitter = variant == 3;
      scene.preIntegration = variant == 4;
      EXPECT_NEAR(Pixel(scene), GreyThrough(10), 0.6) << step << ", variant " << variant;
    }
  }
}

TEST_P(Raycast, LengthsAreThoseOfTheData)
{
  Scene scene = CubeScene();
  scene.properties[0].unitDistance = 2;
  EXPECT_NEAR(Pixel(scene), GreyThrough(5), 0.6);

  scene = CubeScene();
  scene.geometry.axes.z = { 0, 0, 2 };
  EXPECT_NEAR(Pixel(scene), GreyThrough(20), 0.6);

  scene = CubeScene();
  scene.geometry.cellCentred = true;
  EXPECT_NEAR(Pixel(scene), GreyThrough(11), 0.6);

  scene = CubeScene();
  scene.geometry = { { 10, 0, 0 }, { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  EXPECT_NEAR(Pixel(scene), GreyThrough(10), 0.6);
}

TEST_P(Raycast, TheEyeMayBeInsideOrFarAway)
{
  for (const bool parallel : { false, true })
  {
    Scene scene = CubeScene();
    LookAt(scene, { 5, 5, 3 }, { 5, 5, 0 }, parallel, 1);
    EXPECT_NEAR(Pixel(scene), GreyThrough(3), 0.6);
    LookAt(scene, { 5, 5, 1e9 }, { 5, 5, 0 }, parallel, 1e-9);
    EXPECT_NEAR(Pixel(scene), GreyThrough(10), 0.6);
    LookAt(scene, { 5, 5, 20 }, { 5, 5, 30 }, parallel, 1);
    EXPECT_EQ(Pixel(scene), 0);
  }
}

TEST_P(Raycast, ValuesOfEveryWidthAreClassifiedAlike)
{
  // Values rise along x and the grey rises with them; the ray runs at x = 2.5.
  const auto grey = [&](auto low, auto rise)
  {
    Scene scene = CubeScene();
    scene.camera.eye.x = 2.5;
    scene.properties[0].transfer =
      LinearTransferTable({ static_cast<double>(low), static_cast<double>(low) + 10.0 * rise },
        { { 0, 0, 0, 1 }, Solid });
    return Pixel(
      scene, CubeOf([&](Int3 at) { return static_cast<decltype(low)>(low + rise * at.x); }));
  };
  EXPECT_NEAR(grey(std::int8_t{ -128 }, 25), 64, 1);
  EXPECT_NEAR(grey(std::uint16_t{ 7 }, 1), 64, 1);
  EXPECT_NEAR(grey(std::int16_t{ -32768 }, 6000), 64, 1);
  EXPECT_NEAR(grey(std::int64_t{ 1 } << 40, 1), 64, 1);
  EXPECT_NEAR(grey(0.0F, 1e-30), 64, 1);
  EXPECT_NEAR(grey(1e9, 1e-3), 64, 1);
}

TEST_P(Raycast, EachSamplingReadsAParabolaItsOwnWay)
{
  Scene scene = CubeScene();
  scene.camera.eye.x = 5.25;
  scene.properties[0].transfer = LinearTransferTable({ 0, 1 }, { { 0, 0, 0, 1 }, Solid });
  const auto parabola = CubeOf([](Int3 at) { return static_cast<float>((at.x - 5) * (at.x - 5)); });
  for (const auto& [sampling, value] : { std::pair{ Sampling::Nearest, 0.0 },
         { Sampling::Linear, 0.25 }, { Sampling::Cubic, 0.0625 } })
  {
    scene.sampling = sampling;
    EXPECT_NEAR(Pixel(scene, parabola), 255 * value, 1);
  }
}

TEST_P(Raycast, NanIsClear)
{
  const auto values = CubeOf([](Int3 at) { return at.z >= 3 && at.z <= 7 ? NAN : 100; });
  Scene scene = CubeScene();
  EXPECT_NEAR(Pixel(scene, values), GreyThrough(4), 0.6);
  scene.preIntegration = true;
  scene.sampling = Sampling::Cubic;
  EXPECT_NEAR(Pixel(scene, values), GreyThrough(4), 0.6);
  scene.sampling = Sampling::Nearest; // each voxel reaches half a unit to either side
  scene.preIntegration = false;
  EXPECT_NEAR(Pixel(scene, values), GreyThrough(5), 0.6);
  for (const Blend blend : { Blend::Maximum, Blend::Minimum, Blend::Average })
  {
    scene.blend = blend;
    EXPECT_NEAR(Pixel(scene, values), 25.5, 0.6);
    EXPECT_EQ(Pixel(scene, std::vector<float>(values.size(), NAN)), 0);
  }
}

TEST_P(Raycast, DepthIsWhereTheOpacityPassesAHalf)
{
  Scene scene = CubeScene();
  for (const bool jitter : { false, true })
  {
    scene.jitter = jitter;
    LookAt(scene, { 5, 5, 20 }, { 5, 5, 5 }, jitter, 1);
    EXPECT_NEAR(Cast(scene).depth[0], 10 + std::log(0.5) / std::log(0.9), 0.01);
  }
  scene.properties[0].unitDistance = 2;
  EXPECT_THAT(Cast(scene).depth[0], testing::IsNan());
}

TEST_P(Raycast, ProjectionsReduceTheRay)
{
  Scene scene = CubeScene();
  scene.sampleDistance = 0.01;
  scene.properties[0].transfer =
    LinearTransferTable({ 0, 10 }, { { 0.2F, 0, 0, 0.5F }, { 1, 0, 0, 0.9F } });
  scene.blend = Blend::Maximum;
  EXPECT_NEAR(Pixel(scene, RampAlongZ()), 255 * 0.9, 1);
  EXPECT_NEAR(Cast(scene, RampAlongZ()).depth[0], 10, 0.01);
  scene.blend = Blend::Minimum;
  EXPECT_NEAR(Pixel(scene, RampAlongZ()), 255 * 0.2 * 0.5, 1);
  // With s from 0 to 1, the mean of s (0.5 + 0.4 s) is 23/60.
  scene.blend = Blend::Average;
  EXPECT_NEAR(Pixel(scene, RampAlongZ()), 255 * 23.0 / 60, 1);
  scene.blend = Blend::Additive;
  scene.properties[0].unitDistance = 5;
  EXPECT_NEAR(Pixel(scene, RampAlongZ()), 2 * 255 * 23.0 / 60, 1);
}

TEST_P(Raycast, IsoSurfacesComeInTheOrderOfTheRay)
{
  Scene scene = CubeScene();
  scene.blend = Blend::IsoSurface;
  scene.sampleDistance = 10; // both surfaces lie in one step
  scene.properties[0].transfer =
    LinearTransferTable({ 6.3, 8.2 }, { { 0, 1, 0, 1 }, { 1, 0, 0, 0.4F } });
  scene.isoValues = { 8.2, 6.3, 8.2 };
  const Rendering result = Cast(scene, RampAlongZ());
  EXPECT_THAT(result.rgba, testing::ElementsAre(102, 153, 0, 255));
  EXPECT_NEAR(result.depth[0], 20 - 6.3, 0.01);
}

TEST_P(Raycast, PreIntegrationFindsALayerThinnerThanAStep)
{
  // From 6.2 to 6.3 the opacity is 0.999, so that tenth of a unit has 1 − 0.001^0.1.
  Scene scene = CubeScene();
  scene.sampleDistance = 1;
  scene.properties[0].transfer = { { 0.05, 9.95 }, std::vector<Color>(100, Clear) };
  scene.properties[0].transfer.entries[62].a = 0.999F;
  EXPECT_EQ(Pixel(scene, RampAlongZ()), 0);
  scene.preIntegration = true;
  EXPECT_NEAR(Pixel(scene, RampAlongZ()), 255 * (1 - std::pow(0.001, 0.1)), 1);
}

TEST_P(Raycast, PreIntegrationWeighsALogarithmicTablesEntriesByTheirWidths)
{
  // The extinction is ln(z / 10⁻⁹) / 200 from z = 10⁻⁹ on, and its integral to 10 is analytic.
  constexpr double least = 1e-9;
  Scene scene = CubeScene();
  scene.sampleDistance = 2.5;
  scene.preIntegration = true;
  const auto opacity = [](double z) { return -std::expm1(-std::log(Max(z / least, 1.0)) / 200); };
  scene.properties[0].transfer = TabulateTransfer(
    PiecewiseLinear<Double3>({ 0 }, { { 1, 1, 1 } }), Pointwise({ least, 10 }, opacity), { 0, 10 });
  ASSERT_GT(scene.properties[0].transfer.octaveBits, 0);
  EXPECT_NEAR(
    Pixel(scene, RampAlongZ()), -255 * std::expm1(-10 * (std::log(10 / least) - 1) / 200), 1);
}

TEST_P(Raycast, ASliceShowsTheValueOnItsPlaneWhateverTheStep)
{
  Scene scene = CubeScene();
  scene.blend = Blend::Slice;
  scene.properties[0].transfer =
    LinearTransferTable({ 0, 10 }, { { 0, 0, 0, 0.8F }, { 1, 0, 0, 0.8F } });
  for (const double step : { 0.1, 1.0, 7.0 })
  {
    scene.sampleDistance = step;
    scene.slice = { { 0, 0, 1.5 }, { 1, 0, -1 } }; // the ray meets it at z = 6.5
    const Rendering result = Cast(scene, RampAlongZ());
    EXPECT_NEAR(result.rgba[0], 255 * 0.8 * 0.65, 1);
    EXPECT_NEAR(result.depth[0], 20 - 6.5, 1e-4);
    for (const Plane missed :
      { Plane{ { 0, 0, 10.1 }, { 0, 0, 1 } }, { { 5, 5, 5 }, { 1, 0, 0 } } })
    {
      scene.slice = missed;
      EXPECT_EQ(Pixel(scene, RampAlongZ()), 0);
    }
  }
}

TEST_P(Raycast, ASliceOnAFaceOrASeamIsWholeAndDrawnOnce)
{
  Scene scene = CubeScene();
  scene.width = scene.height = 16;
  scene.blend = Blend::Slice;
  scene.properties[0].transfer.entries[0].a = 0.5F;
  const auto bricks = LoadOn(Exec(), RampAlongZ(), CubeSize, 8); // they meet at 5
  for (const double z : { 0.0, 5.0, 10.0 })
  {
    for (const double side : { -1.0, 1.0 })
    {
      LookAt(scene, { 9.3, 7.1, z + 31 * side }, { 5, 5, z }, false, 0.1);
      scene.slice = { { 0, 0, z }, { 0, 0, 1 } };
      EXPECT_THAT(RenderOn(Exec(), *bricks, scene).rgba, testing::Each(testing::AnyOf(128, 255)))
        << z;
    }
  }
}

TEST_P(Raycast, FineVariationSurvivesBesideARegionOfZeros)
{
  const auto pressures = CubeOf([](Int3 at) { return at.x < 2 ? 0 : 101325 + 1e-4 * at.z; });
  Scene scene = CubeScene();
  scene.blend = Blend::Slice;
  scene.slice = { { 0, 0, 3 }, { 0, 0, 1 } };
  scene.properties[0].transfer =
    LinearTransferTable({ 101325, 101325.001 }, { { 0, 0, 0, 1 }, Solid });
  EXPECT_NEAR(Pixel(scene, pressures), 255 * 0.3, 1);
}

TEST(TransferTable, KeepsFeaturesThatAreDecadesBelowItsTop)
{
  const auto white = PiecewiseLinear<Double3>({ 0 }, { { 1, 1, 1 } });
  const auto shell =
    PiecewiseLinear<double>({ 1e-10, 1e-9, 1e-8, 1e-7, 1e-2, 1e-1 }, { 0, 1, 1, 0, 0, 1 });
  const auto greys = Pointwise({ 1e-12, 1 },
    [](double value) {
      return Clamp(1 + std::log10(value) / 12, 0.0, 1.0) * Double3{ 1, 1, 1 };
    });
  const auto fromZero = PiecewiseLinear<double>({ 0, 1 }, { 0.9, 1 });
  const Table<Color> ofShell = TabulateTransfer(white, shell, { 0, 1 });
  const Table<Color> ofGreys = TabulateTransfer(greys, fromZero, { 0, 1 });
  for (const double value : { 0.0, 1e-11, 5e-10, 3e-9, 5e-8, 1e-5, 0.05, 1.0 })
  {
    EXPECT_NEAR(ofShell.At(value).a, shell.At({ value })[0], 0.004) << value;
    EXPECT_NEAR(ofGreys.At(value).r, greys.At({ value })[0].x, 0.004) << value;
  }
}

TEST_P(Raycast, PhongLightsASlope)
{
  // The gradient is 30° off the line of sight everywhere. Only the inside is opaque, because at a
  // face of the volume the gradient's stencil is cut short.
  const auto values =
    CubeOf([](Int3 at) { return static_cast<float>(-at.z + std::tan(Pi / 6) * (at.x - 5)); });
  Scene scene = CubeScene();
  scene.properties[0].transfer =
    LinearTransferTable({ -6, -5.9 }, { { 0.5F, 0, 0, 0 }, { 0.5F, 0, 0, 1 } });
  scene.properties[0].material = { true, 0.1F, 0.7F, 0.4F, 2 };
  const auto expectLit = [&](double diffuse, double highlight)
  {
    const auto rgba = Cast(scene, values).rgba;
    EXPECT_NEAR(rgba[0], 255 * (0.5 * diffuse + highlight), 1);
    EXPECT_NEAR(rgba[1], 255 * highlight, 1);
  };
  expectLit(0.1 + 0.7 * std::cos(Pi / 6), 0.4 * std::pow(std::cos(Pi / 3), 2));

  Light mirrored; // a light that the slope reflects straight to the eye
  mirrored.direction = { std::sin(Pi / 3), 0, -std::cos(Pi / 3) };
  scene.lighting.lights = { mirrored };
  expectLit(0.7 * std::cos(Pi / 6), 0.4);
  mirrored.direction = -1.0 * mirrored.direction;
  scene.lighting.lights = { mirrored };
  scene.lighting.twoSided = false;
  expectLit(0, 0);
}

TEST_P(Raycast, AZeroGradientGetsAmbientLightAlone)
{
  Scene scene = CubeScene();
  scene.properties[0].material = { true, 0.25F, 0.7F, 0.4F, 2 };
  EXPECT_NEAR(Pixel(scene), 0.25 * GreyThrough(10), 0.6);
}

TEST_P(Raycast, GradientOpacityReadsTheChangePerMeanSpacing)
{
  // A slope of 3 per unit of x is 6 per mean spacing of 2, so each step's opacity is scaled by 0.6.
  Scene scene = CubeScene();
  scene.geometry.axes.y = { 0, 4, 0 };
  scene.sampleDistance = 1;
  scene.properties[0].gradientOpacity = { { 0, 10 }, {} };
  for (int i = 0; i <= 1000; ++i)
  {
    scene.properties[0].gradientOpacity.entries.push_back(static_cast<float>(i) / 1000);
  }
  EXPECT_NEAR(Pixel(scene, CubeOf([](Int3 at) { return static_cast<std::int16_t>(3 * at.x); })),
    255 * (1 - std::pow(0.94, 10)), 1);
}

TEST_P(Raycast, RendersBetweenPerPixelDepths)
{
  const auto volume = LoadOn(Exec(), std::vector<std::uint8_t>(Count(CubeSize), 100), CubeSize);
  for (const bool parallel : { false, true })
  {
    Scene scene = CubeScene();
    scene.width = 3;
    LookAt(scene, { 5, 5, 20 }, { 5, 5, 5 }, parallel, 1e-3);
    scene.camera.clipping = { 2, 22 };
    std::vector<float> depths;
    for (const float distance : { 5.0F, 14.0F, 17.3F })
    {
      depths.push_back((distance - 2) / 20 * (parallel ? 1 : 22 / distance));
    }
    const auto expectLengths = [&](const DepthLimits& limits, Double3 lengths)
    {
      const auto rgba = RenderOn(Exec(), *volume, scene, limits).rgba;
      EXPECT_LT(
        LargestDifference(std::vector{ rgba[0], rgba[4], rgba[8] },
          std::vector{ GreyThrough(lengths.x), GreyThrough(lengths.y), GreyThrough(lengths.z) }),
        0.6);
    };
    expectLengths({ {}, SpanOf(depths) }, { 0, 4, 7.3 });
    expectLengths({ SpanOf(depths), {} }, { 10, 6, 2.7 });
  }
}

TEST_P(Raycast, PlanesAndRegionsCutTheRay)
{
  Scene scene = CubeScene();
  scene.clippingPlanes = { { { 0, 0, 1.3 }, { 0, 0, 5 } }, { { 4, 5, 9 }, { -1, 0, -1 } } };
  EXPECT_NEAR(Pixel(scene), GreyThrough(8 - 1.3), 0.6);

  scene = CubeScene();
  constexpr int middle = 1 << 13;
  for (const auto& [kept, length] : { std::pair{ middle, 4.4 }, { ~middle & 0x7FF'FFFF, 5.6 },
         { 1 << 4, 2.2 }, { 1 << 22, 3.4 }, { 1 << 12, 0.0 } })
  {
    scene.cropping = { { 1, 1, 2.2 }, { 9, 9, 6.6 }, kept };
    EXPECT_NEAR(Pixel(scene), GreyThrough(length), 0.6) << kept;
  }
}

TEST_P(Raycast, AnAxisMayBeLongerThanATexture)
{
  for (const int length : { 2049, 20'000 })
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      Int3 size{ 2, 2, 2 };
      Scene scene = CubeScene();
      scene.geometry.axes = { { 10, 0, 0 }, { 0, 10, 0 }, { 0, 0, 10 } };
      size[axis] = length;
      scene.geometry.axes[axis][axis] /= length - 1;
      EXPECT_NEAR(
        Pixel(scene, std::vector<std::uint8_t>(Count(size), 100), size), GreyThrough(10), 1);
    }
  }
}

TEST_P(Raycast, FindsTheMaterialsOfAScanDespiteStrayValues)
{
  // Air, soft tissue and bone in Hounsfield units, with noise.
  auto values = Noise<float>(8000, -30, 30);
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    values[i] += i < 5000 ? -1000.0F : (i < 7500 ? 40.0F : 1000.0F);
  }
  values[0] = 1e9F;
  const MaterialLevels materials =
    FindMaterialLevels(LoadOn(Exec(), values, { 20, 20, 20 })->Channels()[0]);
  EXPECT_NEAR(materials.skinThreshold, -480, 20);
  EXPECT_NEAR(materials.denseThreshold, 520, 20);
}

} // namespace
} // namespace cudafilters::test
