// What Shadows and PathTraced keep between pictures, how samples converge, and when both give way.
#include "LightingTest.h"

#include "Core/CpuExecutor.h"

namespace cudafilters::test
{
namespace
{

using testing::HasSubstr;

class RaycastRefinement : public LightingTest
{
protected:
  /// A tinted ball over the floor, under the default lights.
  Layer Showpiece(LightingModel model, int samples, int pixels = 16)
  {
    Layer layer = Stage(model, { BallOverFloor });
    Scene& scene = layer.scene;
    scene.width = scene.height = pixels;
    LookAt(scene, { 50, 35, 90 }, { 16, 20, 12 }, false, 0.16);
    scene.properties[0].transfer =
      LinearTransferTable({ 0, 1 }, { {}, { 0.2F, 0.5F, 1, 0.2F }, { 1, 0.8F, 0.6F, 1 } });
    scene.illumination = { model };
    scene.illumination.samples = samples;
    return layer;
  }
};
ON_EACH_BACKEND(RaycastRefinement);

double RootMeanSquare(const LitPicture& a, const LitPicture& b)
{
  return 255 * std::pow(10, -Psnr(a.rgba, b.rgba) / 20);
}

TEST_P(RaycastRefinement, TheErrorFallsAtLeastWithTheRootOfTheSamples)
{
  Layer layer = Showpiece(LightingModel::PathTraced, 0);
  layer.scene.illumination.denoises = false;
  const auto draw = [&](int samples)
  {
    layer.scene.illumination.samples = samples;
    return Draw({ layer });
  };
  const LitPicture reference = draw(1024);
  const double first = RootMeanSquare(draw(4), reference);
  EXPECT_GT(first, 5);
  EXPECT_LT(RootMeanSquare(draw(16), reference), first / 2);
  EXPECT_LT(RootMeanSquare(draw(64), reference), first / 4);
}

TEST_P(RaycastRefinement, DenoisingSmoothsAPenumbraAndKeepsTheBallsRim)
{
  Layer layer = Stage(LightingModel::PathTraced, { BallOverFloor });
  layer.scene.illumination = { LightingModel::PathTraced, 0.7, -45, 0, 60, 0.4, 128, 2, false };
  const LitPicture reference = Draw({ layer });
  layer.scene.illumination.samples = 8;
  const LitPicture noisy = Draw({ layer });
  layer.scene.illumination.denoises = true;
  const LitPicture denoised = Draw({ layer });
  const auto errorBetween = [&](const LitPicture& picture, int left, int right)
  {
    double squares = 0;
    for (int i = 0; i < 11 * (right - left); ++i)
    {
      const int x = left + i / 11;
      const int y = 15 + i % 11;
      squares += std::pow(picture.At(x, y) - reference.At(x, y), 2);
    }
    return std::sqrt(squares);
  };
  EXPECT_LT(errorBetween(denoised, 17, 38), 0.6 * errorBetween(noisy, 17, 38));
  EXPECT_LT(errorBetween(denoised, 3, 16), 1.1 * errorBetween(noisy, 3, 16));
}

TEST_P(RaycastRefinement, SamplesGiveTheSameBitsInAnyBatches)
{
  Layer layer = Showpiece(LightingModel::PathTraced, 11);
  const LitPicture atOnce = Draw({ layer });
  LightingCache cache;
  for (int missing = 10; missing >= 0; --missing)
  {
    const LitPicture picture = Draw({ layer }, { &cache, 0 });
    EXPECT_EQ(picture.outcome.samples.missing, missing);
    EXPECT_EQ(picture.rgba == atOnce.rgba, missing == 0);
  }
  EXPECT_EQ(Draw({ layer }, { &cache }).outcome.samples.added, 0);
  layer.scene.illumination.samples = 5;
  EXPECT_EQ(Draw({ layer }, { &cache }).rgba, Draw({ layer }).rgba);
}

TEST_P(RaycastRefinement, TheCacheChangesNoPicture)
{
  const std::function<void(Layer&)> changes[] = { [](Layer& layer)
    {
      LookAt(layer.scene, { 70, 5, 70 }, { 16, 20, 12 }, false, 0.2);
    },
    [](Layer& layer) { layer.scene.illumination.keyLightAzimuth = 70; },
    [](Layer& layer) { layer.scene.illumination.keyLightSize = 70; },
    [](Layer& layer) { layer.scene.illumination.keyLightIntensity = 0.3; },
    [](Layer& layer) { layer.scene.illumination.skyIntensity = 0.7; },
    [](Layer& layer) { layer.scene.illumination.blending = 1.7; },
    [](Layer& layer) { layer.scene.illumination.anisotropy = -0.6; },
    [](Layer& layer) { layer.scene.illumination.reach = 0.1; },
    [](Layer& layer) { layer.scene.properties[0].unitDistance = 3; },
    [](Layer& layer) { layer.scene.properties[0].transfer.range.high = 1.4; },
    [](Layer& layer) { layer.scene.properties[0].material.specular = 1; },
    [](Layer& layer) { layer.scene.geometry.origin.z = 3; },
    [](Layer& layer) {
      layer.scene.clippingPlanes = { { { 9, 0, 0 }, { 1, 0, 0 } } };
    },
    [&](Layer& layer) { layer.volume = Stage({}, { Floor }).volume; } };
  for (const LightingModel model : BothModels)
  {
    Layer layer = Showpiece(model, 2);
    LightingCache cache;
    LitPicture before = Draw({ layer }, { &cache });
    for (const auto& change : changes)
    {
      change(layer);
      const LitPicture cached = Draw({ layer }, { &cache });
      EXPECT_NE(cached.rgba, before.rgba) << &change - changes;
      EXPECT_EQ(cached.rgba, Draw({ layer }).rgba) << &change - changes;
      before = cached;
    }
  }
}

TEST_P(RaycastRefinement, AnAbortSpoilsNoLaterPicture)
{
  for (const LightingModel model : BothModels)
  {
    const Layer layer = Showpiece(model, 24, 2 * TileSide);
    const LitPicture whole = Draw({ layer });
    Exec().SetMaxReadsPerBatch(1e5);
    LightingCache cache;
    std::vector<double> reports;
    Exec().Progress().BeginPart(0, 1); // forgets how far the last picture came
    Exec().Progress().SetCallback([&](double done) { return reports.emplace_back(done) < 0.5; });
    EXPECT_THROW(Draw({ layer }, { &cache }), Aborted);
    EXPECT_GT(reports.size(), 2U);
    Exec().Progress().SetCallback({});
    EXPECT_EQ(Draw({ layer }, { &cache }).rgba, whole.rgba);
  }
}

TEST_P(RaycastRefinement, TheDepthsAreThoseOfLocalLighting)
{
  const Rendering local = RenderOn(Exec(), { Showpiece(LightingModel::Local, 1) });
  for (const LightingModel model : BothModels)
  {
    const Rendering lit = RenderOn(Exec(), { Showpiece(model, 1) });
    EXPECT_THAT(lit.depth, testing::Pointwise(testing::NanSensitiveFloatNear(0.05F), local.depth));
  }
}

TEST_P(RaycastRefinement, WhatCannotHaveShadowsGetsLocalLightingAndAWarning)
{
  const std::pair<const char*, std::function<void(Scene&)>> obstacles[] = {
    { "Composite", [](Scene& scene) { scene.blend = Blend::Maximum; } },
    { "Composite", [](Scene& scene) { scene.blend = Blend::Slice; } },
    { "ranks",
      [](Scene& scene) {
        scene.geometry.piece = { { {}, { 20, 40, 40 } }, { {}, { 40, 40, 40 } } };
      } },
    { "memory",
      [&](Scene& scene)
      {
        scene.width = scene.height = 64;
        Exec().Memory().SetAllocationHook(
          [](std::size_t bytes)
          {
            const std::size_t volume = sizeof(float) * Side * Side * Side;
            if (bytes > volume / 2 && (bytes < volume || bytes > volume + volume / 64))
            {
              throw OutOfGpuMemory("at least", static_cast<double>(bytes), { 0, true });
            }
          });
      } }
  };
  for (const LightingModel model : BothModels)
  {
    for (const auto& [words, obstruct] : obstacles)
    {
      Layer layer = Showpiece(model, 1);
      obstruct(layer.scene);
      const LitPicture picture = Draw({ layer });
      EXPECT_THAT(picture.outcome.warning, HasSubstr(words));
      layer.scene.illumination = {};
      const LitPicture local = Draw({ layer });
      EXPECT_EQ(local.outcome.warning, "");
      EXPECT_EQ(picture.rgba, local.rgba);
      Exec().Memory().SetAllocationHook({});
    }
  }
}

class RaycastOnBothBackends : public RaycastRefinement
{
};
INSTANTIATE_TEST_SUITE_P(
  , RaycastOnBothBackends, testing::Values(Backend::Cuda), [](const auto&) { return "CUDA"; });

TEST_P(RaycastOnBothBackends, ThePicturesAgree)
{
  for (const LightingModel model : BothModels)
  {
    Layer layer = Showpiece(model, 64, 48);
    const LitPicture onGpu = Draw({ layer });
    CpuExecutor cpu;
    layer.volume = LoadOn(cpu, VoxelsOf({ BallOverFloor }), { Side, Side, Side });
    EXPECT_GT(Psnr(RenderOn(cpu, { layer }).rgba, onGpu.rgba), 40);
  }
}

} // namespace
} // namespace cudafilters::test
