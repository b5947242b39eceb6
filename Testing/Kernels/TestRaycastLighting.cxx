// Shadows and PathTraced, against closed forms and geometry.
#include "LightingTest.h"

#include "Raycast/EnvironmentMap.h"
#include "Raycast/LabelLook.h"

namespace cudafilters::test
{
namespace
{

class RaycastLighting : public LightingTest
{
protected:
  /// A white floor under a light of intensity 1, at 45 degrees.
  static constexpr double LitFloor = 255 * 0.70711;

  struct Shadow
  {
    double area = 0;
    Double3 centre;
  };

  /// The part of the floor to the right of the ball that is less than half as bright as its corner.
  static Shadow ShadowIn(const LitPicture& picture)
  {
    Shadow shadow;
    for (int y = 1; y < Side - 1; ++y)
    {
      for (int x = 16; x < Side - 1; ++x)
      {
        if (2 * picture.At(x, y) < picture.At(30, 2))
        {
          ++shadow.area;
          shadow.centre = shadow.centre + Int3{ x, y, 0 }.As<double>();
        }
      }
    }
    shadow.centre = 1 / Max(shadow.area, 1.0) * shadow.centre;
    return shadow;
  }

  /// Surfaces read their light a little above themselves, and Shadows' grid widens what casts one.
  void ExpectBallsShadow(const std::vector<Layer>& layers)
  {
    const Shadow shadow = ShadowIn(Draw(layers));
    EXPECT_NEAR(shadow.centre.x, BallCentre.x + BallCentre.z - FloorHeight, 2);
    EXPECT_NEAR(shadow.centre.y, BallCentre.y, 0.3);
    EXPECT_NEAR(std::sqrt(shadow.area / (Pi * std::sqrt(2))), BallRadius, 0.8);
  }
};
ON_EACH_BACKEND(RaycastLighting);

TEST_P(RaycastLighting, AWhiteCloudUnderAWhiteSkyIsWhite)
{
  std::vector<Layer> layers{ Stage(LightingModel::PathTraced, { Ball }) };
  layers[0].scene.properties[0].material.specular = 1;
  for (const float opacity : { 0.02F, 0.4F, 1.0F })
  {
    for (const double g : { -0.7, 0.0, 0.9 })
    {
      layers.push_back(Cloud(LightingModel::PathTraced, { 1, 1, 1, opacity }));
      layers.back().scene.illumination.anisotropy = g;
    }
  }
  for (Layer& layer : layers)
  {
    Illumination& settings = layer.scene.illumination;
    settings = { settings.model, 0, 0, 0, 0, 1, 8, 65536, true, settings.anisotropy };
    EXPECT_THAT(Draw({ layer }, {}, { 1, 1, 1, 1 }).rgba, testing::Each(255));
    // White would hide a gain of light.
    settings.skyIntensity = 0.6;
    const LitPicture grey = Draw({ layer }, {}, { 0.6F, 0.6F, 0.6F, 1 });
    EXPECT_THAT(grey.rgba, testing::Each(testing::AnyOf(153, 255)));
    EXPECT_EQ(grey.Mean(), 153);
  }
}

TEST_P(RaycastLighting, ABlackCloudTransmitsWhatCompositeDoes)
{
  for (const LightingModel model : BothModels)
  {
    const Layer black = Cloud(model, { 0, 0, 0, 0.1F });
    EXPECT_NEAR(Draw({ black }, {}, { 1, 1, 1, 1 }).Mean(), 255 * std::pow(0.9, 10), 0.6);
    EXPECT_NEAR(Draw({ black, black }, {}, { 1, 1, 1, 1 }).Mean(), 255 * std::pow(0.9, 20), 0.6);

    // Opaque geometry lies 4 units into the cube.
    Layer cut = black;
    cut.scene.camera.clipping = { 0, 20 };
    const std::vector<float> far(16, 0.7F);
    EXPECT_NEAR(
      Draw({ cut }, {}, { 1, 1, 1, 1 }, { {}, SpanOf(far) }).Mean(), 255 * std::pow(0.9, 4), 0.6);
  }
}

TEST_P(RaycastLighting, ASlabsSingleScatteringEqualsItsClosedForm)
{
  // Shadows adds an estimate of the later bounces, which a low albedo keeps small.
  constexpr float albedo = 0.004F;
  constexpr double intensity = 500;
  for (const LightingModel model : BothModels)
  {
    for (const double g : { -0.3, 0.0, 0.5 })
    {
      for (const int volumes : { 1, 2 })
      {
        const auto opacity = static_cast<float>(1 - std::pow(0.9, 1.0 / volumes));
        Layer slab = Cloud(model, { albedo, albedo, albedo, opacity });
        slab.scene.geometry = { { -45, -45, 0 }, { { 10, 0, 0 }, { 0, 10, 0 }, { 0, 0, 1 } } };
        slab.scene.illumination = { model, intensity, 30, 0, 0, 0, 256, 1, false, g };
        const double cosine = std::cos(Pi / 6);
        const double phase = (1 - g * g) / (4 * Pi * std::pow(1 + g * g + 2 * g * cosine, 1.5));
        const double expected = 255 * albedo * Pi * intensity * phase * cosine / (1 + cosine) *
          (1 - std::pow(0.9, 10 * (1 + 1 / cosine)));
        EXPECT_NEAR(Draw(std::vector(volumes, slab)).Mean(), expected, 0.5 + 0.025 * expected)
          << static_cast<int>(model) << ' ' << g << ' ' << volumes;
      }
    }
  }
}

TEST_P(RaycastLighting, ABallsShadowLiesWhereGeometrySays)
{
  for (const LightingModel model : BothModels)
  {
    SCOPED_TRACE(static_cast<int>(model));
    Layer stage = Stage(model, { BallOverFloor });
    EXPECT_NEAR(Draw({ stage }).At(30, 2), LitFloor, 2);
    ExpectBallsShadow({ stage });
    ExpectBallsShadow({ Stage(model, { BallOverFloor }, 30) });
    ExpectBallsShadow({ Stage(model, { Ball, Floor }) });
    stage.scene.sampling = Sampling::Cubic;
    stage.scene.preIntegration = true;
    ExpectBallsShadow({ stage });
  }
}

TEST_P(RaycastLighting, LabelsAndOtherVolumesCastShadows)
{
  std::vector<float> mask = VoxelsOf({ Ball });
  std::transform(mask.begin(), mask.end(), mask.begin(), [](float v) { return std::round(v); });
  for (const LightingModel model : BothModels)
  {
    SCOPED_TRACE(static_cast<int>(model));
    const Layer floor = Stage(model, { Floor });
    const Int3 size{ Side, Side, Side };
    Layer labels{ Load(Exec(), { { { SpanOf(mask) } }, size, {}, ValueRole::Labels }),
      floor.scene };
    RaySettings settings;
    settings.labelOpacity = 0.9;
    labels.scene.properties = LabelScene(settings, Blend::Composite, nullptr, *labels.volume,
      { size, {}, { 1, 1, 1 } }).properties;
    labels.scene.channelMode = ChannelMode::Labels;
    ExpectBallsShadow({ floor, labels });

    // This ball's data is half as large as the world, and shifted. It asks for no shadows itself.
    Layer ball = Stage(LightingModel::Local, { Ball });
    Scene& scene = ball.scene;
    scene.toWorld = { { { 2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 2 } }, { 7, -3, 1 } };
    const Affine<double> toData = Inverse(scene.toWorld);
    scene.geometry = { toData.offset, toData.linear };
    scene.properties[0].unitDistance = 0.5;
    scene.camera = { toData(scene.camera.eye), 0.5 * scene.camera.forward, 0.5 * scene.camera.right,
      0.5 * scene.camera.up, true };
    ExpectBallsShadow({ ball, floor });
    ExpectBallsShadow({ floor, ball });
  }
}

TEST_P(RaycastLighting, WhatIsCutAwayOrOutOfReachCastsNoShadow)
{
  const Plane keepsRight{ { 15.5, 0, 0 }, { 1, 0, 0 } };
  const std::function<void(Scene&)> changes[] = { [&](Scene& scene)
    { scene.clippingPlanes = { keepsRight }; },
    [&](Scene& scene) {
      scene.cutAway = { keepsRight, { { 0, 0, 10 }, { 0, 0, -1 } } };
    },
    [](Scene& scene) {
      scene.cropping = { {}, { 40, 40, 10 }, Cropping::CentralRegionOnly };
    },
    [](Scene& scene) {
      scene.cropping = { { 0, 0, 10 }, { 40, 40, 30 }, (1 << 9) - 1 };
    },
    [](Scene& scene) { scene.illumination.reach = 0.3; } };
  for (const LightingModel model : BothModels)
  {
    for (const auto& change : changes)
    {
      Layer stage = Stage(model, { BallOverFloor });
      change(stage.scene);
      EXPECT_NEAR(Draw({ stage }).At(25, 20), LitFloor, 2) << &change - changes;
    }
  }
}

TEST_P(RaycastLighting, TheFloorOfANarrowWellIsMuchDarkerThanThePlateau)
{
  const auto well = [](Double3 p)
  { return Max(Floor(p), Min(30.5 - p.z, std::hypot(p.x - 20, p.y - 20) - 4)); };
  for (const LightingModel model : BothModels)
  {
    Layer stage = Stage(model, { well });
    stage.scene.illumination = { model, 0, 0, 0, 0, 0.6, 16, 4, true };
    const LitPicture picture = Draw({ stage });
    EXPECT_NEAR(picture.At(8, 8), 0.6 * 255, 6);
    EXPECT_LT(picture.At(20, 20), 0.6 * 255 / 5);
  }
}

TEST_P(RaycastLighting, ARenderersLightsEachCastAShadow)
{
  for (const LightingModel model : BothModels)
  {
    // The red lamp lies as far above the ball as the floor lies below it.
    Light lamp;
    lamp.diffuse = { 1, 0, 0 };
    lamp.position = BallCentre + Double3{ -9, 0, BallCentre.z - FloorHeight };
    Light sun;
    sun.diffuse = { 0, 0, 1 };
    sun.direction = { 1, 0.6, -1 };
    Layer stage = Stage(model, { BallOverFloor });
    stage.scene.lighting.lights = { lamp, sun };
    stage.scene.lighting.replacesKeyLight = true;
    stage.scene.illumination.samples = 32;
    const LitPicture picture = Draw({ stage });
    const double sunlit = 0.7 * 255 / Length(sun.direction);
    EXPECT_LT(picture.At(18, 18, 0), 3);
    EXPECT_NEAR(picture.At(18, 18, 2), sunlit, 10);
    EXPECT_GT(picture.At(26, 32, 0), 100);
    EXPECT_LT(picture.At(26, 32, 2), 3);
    EXPECT_EQ(picture.Mean(1), 0);
  }
}

TEST_P(RaycastLighting, AnEnvironmentsSunLightsLikeAKeyLight)
{
  // The picture's centre shows +x, and +z lies to the right of that. The sun lies between −x and
  // +z.
  constexpr int width = 128;
  constexpr int height = 64;
  std::vector<float> sky(std::size_t{ width } * height);
  const double solidAngle = 2 * Pi / width * std::sin(Pi / height);
  for (const int x : { 7 * width / 8 - 1, 7 * width / 8 })
  {
    for (const int y : { height / 2 - 1, height / 2 })
    {
      sky[y * width + x] = static_cast<float>(Pi / (4 * solidAngle));
    }
  }
  Layer stage = Stage(LightingModel::PathTraced, { BallOverFloor });
  stage.scene.illumination.keyLightIntensity = 0;
  stage.scene.illumination.skyIntensity = 1;
  stage.scene.environment.map =
    MakeEnvironmentMap(ArrayView(SpanOf(sky)).Reshaped({ width, height, 1 }));
  EXPECT_NEAR(Draw({ stage }).At(30, 2), LitFloor, 4);
  ExpectBallsShadow({ stage });

  const std::vector<std::uint8_t> orange{ 200, 100, 0 };
  stage = Stage(LightingModel::PathTraced, { Floor });
  stage.scene.illumination = { LightingModel::PathTraced, 0, 0, 0, 0, 1, 16, 1, false };
  stage.scene.environment.map = MakeEnvironmentMap(ArrayView(SpanOf(orange), 3));
  const LitPicture picture = Draw({ stage });
  EXPECT_NEAR(picture.Mean(1) / picture.Mean(3), 100.0 / 255, 0.02);
  EXPECT_EQ(picture.Mean(2), 0);

  sky[0] = -1;
  EXPECT_THAT([&] { MakeEnvironmentMap(SpanOf(sky)); }, Throws("negative"));
}

TEST_P(RaycastLighting, SolidMaterialHasASurfaceHoweverItEnds)
{
  const Plane top{ { 0, 0, 20.3 }, { 0, 0, -1 } };
  const std::function<void(Layer&)> endings[] = { [](Layer&) {},
    [&](Layer& layer) { layer.scene.clippingPlanes = { top }; },
    [&](Layer& layer) { layer.scene.cutAway = { top }; },
    [&](Layer& layer) {
      layer.scene.cropping = { { 0, 0, 9 }, { 40, 40, 20.3 }, (1 << 18) - 1 };
    },
    [&](Layer& layer)
    { layer.volume = Stage({}, { [](Double3 p) { return p.z > 20 ? NAN : 9; } }).volume; },
    [&](Layer& layer)
    {
      layer.volume = Stage({}, { [](Double3 p) { return 20.3 - p.z; } }).volume;
      layer.scene.sampleDistance = 3;
      layer.scene.coarsening = 8;
    } };
  for (const LightingModel model : BothModels)
  {
    for (const auto& end : endings)
    {
      Layer block = Stage(model, { [](Double3) { return 9; } });
      LookAt(block.scene, { 50, 20, 100 }, { 20, 20, 20 }, true, 4);
      block.scene.width = block.scene.height = 8;
      block.scene.illumination.keyLightAzimuth = -45 - std::atan2(30, 80) * 180 / Pi;
      end(block);
      const LitPicture picture = Draw({ block });
      for (int x = 0; x < 8; ++x)
      {
        EXPECT_NEAR(picture.At(x, 4), LitFloor, 8)
          << static_cast<int>(model) << ' ' << &end - endings;
      }
    }
  }
}

TEST_P(RaycastLighting, AMeshsRoundWallHasNoDarkSteps)
{
  for (const LightingModel model : BothModels)
  {
    Layer ball = Stage(model, { [](Double3 p) {
      return Length(p - Double3{ 20, 20, 20 }) < 18 ? 9 : NAN;
    } });
    LookAt(ball.scene, { 60, 70, 100 }, { 20, 20, 20 }, true, 6);
    ball.scene.illumination.keyLightAzimuth = 0;
    ball.scene.illumination.keyLightIntensity = 0.7;
    EXPECT_THAT(Draw({ ball }).rgba, testing::Each(testing::Gt(0.7 * 255 * 0.75)));
  }
}

TEST_P(RaycastLighting, BlendingTurnsASurfaceIntoACloud)
{
  Layer stage = Stage(LightingModel::PathTraced, { Floor });
  stage.scene.properties[0].transfer =
    LinearTransferTable({ 0.4, 0.6 }, { { 1, 1, 1, 0 }, { 1, 1, 1, 0.4F } });
  stage.scene.width = stage.scene.height = 1;
  stage.scene.camera.right = 0.1 * stage.scene.camera.right;
  stage.scene.illumination.samples = 1024;
  EXPECT_GT(Draw({ stage }).Mean(), LitFloor / 3);
  // A deep, isotropic cloud scatters I/4 · cos/(1 + cos) in one bounce.
  stage.scene.illumination.blending = 2;
  EXPECT_NEAR(Draw({ stage }).Mean(), 255 / 4.0 / (1 + std::sqrt(2)), 1.5);
}

} // namespace
} // namespace cudafilters::test
