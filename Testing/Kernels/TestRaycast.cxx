#include "KernelTest.h"

#include "Raycast/Materials.h"
#include "Raycast/Raycast.h"

namespace cudafilters::test
{
namespace
{

using namespace raycast;

constexpr Color Black{ 0, 0, 0, 1 };
constexpr Int3 SlabSize{ 11, 11, 11 };

/// White of opacity 0.1, seen along z in one pixel, from 10 units before the slab's near face.
Scene SlabScene()
{
  Scene scene;
  scene.camera = { { 5, 5, 20 }, { 5, 5, 5 }, { 0, 1, 0 }, true, 30, 1 };
  scene.transfer = { { 0, 200 }, { { 1, 1, 1, 0.1F }, { 1, 1, 1, 0.1F } }, 1 };
  scene.width = scene.height = 1;
  return scene;
}

/// The slab's pixel through so many units of it.
double Through(double length)
{
  return 255 * (1 - std::pow(0.9, length));
}

constexpr int BallSize = 40;

Scene BallScene(Double3 eye, bool parallel)
{
  Scene scene;
  scene.camera = { eye, { 20, 19, 18 }, { 0, 1, 0 }, parallel, 40, 25 };
  scene.transfer = { { 500, 3000 }, { { 0, 0, 1, 0 }, { 0, 1, 0, 0.1F }, { 1, 0, 0, 0.4F } }, 1 };
  scene.material.shaded = true;
  scene.sampleDistance = 0.25;
  scene.width = 61;
  scene.height = 47;
  return scene;
}

std::vector<std::uint8_t> PictureOn(Executor& executor, const Scalars& values, Int3 size,
  const Scene& scene, int brickSize = LargestBrick)
{
  std::vector<std::uint8_t> picture(Index{ 4 } * scene.width * scene.height, 77);
  Render(executor, *Load(executor, values, size, brickSize), scene, Black, WritableSpanOf(picture));
  return picture;
}

class Raycast : public KernelTest
{
protected:
  template <class T = std::uint8_t>
  double Pixel(const Scene& scene,
    const std::vector<T>& values = std::vector<T>(Count(SlabSize), 100), Int3 size = SlabSize)
  {
    return PictureOn(Exec(), SpanOf(values), size, scene)[0];
  }
};
ON_EACH_BACKEND(Raycast);

TEST_P(Raycast, OpacityDoesNotDependOnTheStep)
{
  for (const double step : { 1.0, 0.5, 0.3, 0.1, 7.0 })
  {
    Scene scene = SlabScene();
    scene.sampleDistance = step;
    EXPECT_NEAR(Pixel(scene), Through(10), 0.6) << step;
  }
}

TEST_P(Raycast, LengthsAreThoseOfTheWorld)
{
  Scene scene = SlabScene();
  scene.transfer.unitDistance = 2;
  EXPECT_NEAR(Pixel(scene), Through(5), 0.6);

  scene = SlabScene();
  scene.placement.axes.z = { 0, 0, 2 };
  EXPECT_NEAR(Pixel(scene), Through(20), 0.6);

  scene = SlabScene();
  scene.placement.cellCentred = true;
  EXPECT_NEAR(Pixel(scene), Through(11), 0.6);

  scene = SlabScene();
  scene.placement = { { 10, 0, 0 }, { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  EXPECT_NEAR(Pixel(scene), Through(10), 0.6);
}

TEST_P(Raycast, ValuesOfEveryWidthAreClassifiedAlike)
{
  // Values rise along x and the grey rises with them; the ray runs at x = 2.5.
  const auto grey = [&](auto low, auto rise)
  {
    std::vector<decltype(low)> values;
    for (Index i = 0; i < Count(SlabSize); ++i)
    {
      values.push_back(static_cast<decltype(low)>(low + rise * (i % SlabSize.x)));
    }
    Scene scene = SlabScene();
    scene.camera.position.x = scene.camera.focalPoint.x = 2.5;
    scene.transfer = { { static_cast<double>(low), static_cast<double>(low) + 10.0 * rise },
      { { 0, 0, 0, 1 }, { 1, 1, 1, 1 } }, 1 };
    return Pixel(scene, values);
  };
  EXPECT_NEAR(grey(std::int8_t{ -128 }, 25), 64, 1);
  EXPECT_NEAR(grey(std::uint16_t{ 7 }, 1), 64, 1);
  EXPECT_NEAR(grey(std::int16_t{ -32768 }, 6000), 64, 1);
  EXPECT_NEAR(grey(std::int64_t{ 1 } << 40, 1), 64, 1);
  EXPECT_NEAR(grey(0.0F, 1e-30), 64, 1);
  EXPECT_NEAR(grey(1e9, 1e-3), 64, 1);
}

TEST_P(Raycast, NanIsClear)
{
  std::vector<float> values(Count(SlabSize), 100);
  std::fill(
    &values[Offset(SlabSize, { 0, 0, 3 })], &values[Offset(SlabSize, { 0, 0, 8 })], std::nanf(""));
  EXPECT_NEAR(Pixel(SlabScene(), values), Through(4), 0.6);
}

TEST_P(Raycast, PhongLightsASlopeFromTheEye)
{
  // The gradient is 30° off the line of sight everywhere. Only the inside is opaque, because at a
  // face of the volume the gradient's stencil is cut short.
  std::vector<float> values;
  for (Index i = 0; i < Count(SlabSize); ++i)
  {
    const Int3 at{ static_cast<int>(i % 11), 0, static_cast<int>(i / 121) };
    values.push_back(static_cast<float>(-at.z + std::tan(Pi / 6) * (at.x - 5)));
  }
  Scene scene = SlabScene();
  scene.transfer = { { -6, -5.9 }, { { 0.5F, 0, 0, 0 }, { 0.5F, 0, 0, 1 } }, 1 };
  scene.material = { true, 0.1F, 0.7F, 0.4F, 2 };
  const auto picture = PictureOn(Exec(), SpanOf(values), SlabSize, scene);
  const double highlight = 0.4 * std::pow(std::cos(Pi / 3), 2);
  EXPECT_NEAR(picture[0], 255 * (0.5 * (0.1 + 0.7 * std::cos(Pi / 6)) + highlight), 1);
  EXPECT_NEAR(picture[1], 255 * highlight, 1);
}

TEST_P(Raycast, AZeroGradientGetsAmbientLightAlone)
{
  Scene scene = SlabScene();
  scene.material = { true, 0.25F, 0.7F, 0.4F, 2 };
  EXPECT_NEAR(Pixel(scene), 0.25 * Through(10), 0.6);
}

TEST_P(Raycast, RendersBetweenPerPixelDepthsAndContinues)
{
  const std::vector<std::uint8_t> values(Count(SlabSize), 100);
  const auto volume = Load(Exec(), SpanOf(values), SlabSize);
  Scene scene = SlabScene();
  scene.width = 3;
  const std::vector<float> depths{ 5, 14, 17.3F };
  std::vector<Color> colors(3);

  Accumulate(Exec(), *volume, scene, { {}, SpanOf(depths) }, WritableSpanOf(colors));
  EXPECT_EQ(colors[0].a, 0);
  EXPECT_NEAR(255 * colors[1].r, Through(4), 0.01);
  EXPECT_NEAR(255 * colors[2].r, Through(7.3), 0.01);

  colors[1].a += (1 - colors[1].a) / 2; // a half-opaque black plane
  Accumulate(Exec(), *volume, scene, { SpanOf(depths), {} }, WritableSpanOf(colors));
  EXPECT_NEAR(255 * colors[0].r, Through(10), 0.01);
  EXPECT_NEAR(255 * colors[1].r, (Through(4) + Through(10)) / 2, 0.01);
  EXPECT_NEAR(255 * colors[2].r, Through(10), 0.01);
}

TEST_P(Raycast, BricksLeaveNoSeams)
{
  const auto values = RippledBall(BallSize);
  const Int3 size{ BallSize, BallSize, BallSize };
  for (const Scene& scene : { BallScene({ 70, 60, 50 }, false), BallScene({ -40, 25, -60 }, true),
         BallScene({ 20, 19, 90 }, true), BallScene({ 28, 24, 30 }, false) })
  {
    const auto whole = PictureOn(Exec(), SpanOf(values), size, scene);
    ASSERT_LT(Psnr(whole, std::vector<int>(whole.size())), 6) << "the picture is blank";
    EXPECT_LE(LargestDifference(PictureOn(Exec(), SpanOf(values), size, scene, 13), whole), 2);
  }
}

TEST_P(Raycast, AnAxisMayBeLongerThanATexture)
{
  const Int3 size{ 2, 2, 20'000 };
  Scene scene = SlabScene();
  scene.camera.position = { 0.5, 0.5, 20 };
  scene.camera.focalPoint = { 0.5, 0.5, 0 };
  scene.placement.axes.z = { 0, 0, 10.0 / (size.z - 1) };
  EXPECT_NEAR(Pixel(scene, std::vector<std::uint8_t>(Count(size), 100), size), Through(10), 2);
}

TEST_P(Raycast, RunsRepeatAndAgreeWithTheCpu)
{
  const auto values = RippledBall(BallSize);
  const Int3 size{ BallSize, BallSize, BallSize };
  const Scene scene = BallScene({ 70, 60, 50 }, false);
  const auto picture = PictureOn(Exec(), SpanOf(values), size, scene);
  EXPECT_EQ(PictureOn(Exec(), SpanOf(values), size, scene), picture);
  CpuExecutor cpu;
  EXPECT_LE(LargestDifference(PictureOn(cpu, SpanOf(values), size, scene), picture), 2);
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
  const Materials materials = FindMaterials(*Load(Exec(), SpanOf(values), { 20, 20, 20 }));
  EXPECT_NEAR(materials.skin, -480, 20);
  EXPECT_NEAR(materials.core, 520, 20);
}

} // namespace
} // namespace cudafilters::test
