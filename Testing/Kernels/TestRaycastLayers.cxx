#include "RaycastTest.h"
#include "Support/Compare.h"

#include "Raycast/Bricks.h"
#include "Raycast/LabelLook.h"

namespace cudafilters::test
{
namespace
{

using testing::ElementsAre;

constexpr Color Red{ 1, 0, 0, 0.1F };
constexpr Color Blue{ 0, 0, 1, 0.1F };

class RaycastLayers : public KernelTest
{
protected:
  /// A cube like CubeScene's, in one colour, with its own number of voxels and moved along z.
  Layer Slab(Color color, int side = 11, double shift = 0, int brickSize = MaxBrickSize)
  {
    const Int3 size{ side, side, side };
    Layer layer{ LoadOn(Exec(), std::vector<std::uint8_t>(Count(size), 100), size, brickSize),
      CubeScene() };
    layer.scene.properties[0].transfer.entries = { color };
    const double spacing = 10.0 / (side - 1);
    layer.scene.geometry = { { 0, 0, shift },
      { { spacing, 0, 0 }, { 0, spacing, 0 }, { 0, 0, spacing } } };
    return layer;
  }

  template <class T>
  Layer Labels(
    const std::vector<T>& labels, const RaySettings& settings, int brickSize = MaxBrickSize)
  {
    Layer layer{
      Load(Exec(), { { { SpanOf(labels) } }, CubeSize, {}, ValueRole::Labels }, brickSize), {}
    };
    const VolumeProperty unshaded;
    layer.scene =
      LabelScene(settings, Blend::Composite, &unshaded, *layer.volume, { CubeSize, {} });
    layer.scene.width = layer.scene.height = 1;
    layer.scene.camera = CubeScene().camera;
    return layer;
  }

  void ExpectPixel(const std::vector<Layer>& layers, Double3 rgb)
  {
    const Rendering picture = RenderOn(Exec(), layers);
    for (int part = 0; part < 3; ++part)
    {
      EXPECT_NEAR(picture.rgba[part], rgb[part], 1) << part;
    }
  }
};
ON_EACH_BACKEND(RaycastLayers);

TEST_P(RaycastLayers, TwoSlabsInOnePlaceShareTheirOpacity)
{
  const double half = GreyThrough(20) / 2;
  for (const int side : { 11, 3, 38 })
  {
    ExpectPixel({ Slab(Red), Slab(Blue, side) }, { half, 0, half });
    ExpectPixel({ Slab(Blue, side), Slab(Red, 11, 0, 8) }, { half, 0, half });
  }
  const double third = GreyThrough(30) / 3;
  ExpectPixel({ Slab(Red), Slab(Blue, 5), Slab(Red, 17) }, { 2 * third, 0, third });
}

TEST_P(RaycastLayers, ASlabHidesWhatLiesBehindIt)
{
  for (const double shift : { -3.3, -10.0, -500.0 })
  {
    const double alone = Min(-shift, 10.0);
    const double shared = std::pow(0.9, alone) * GreyThrough(2 * (10 - alone)) / 2;
    const double behind = std::pow(0.9, 20 - alone) * GreyThrough(alone);
    const std::vector layers{ Slab(Blue, 24, shift), Slab(Red) };
    ExpectPixel(layers, { GreyThrough(alone) + shared, 0, shared + behind });
    const double toHalf = std::log(0.5) / std::log(0.9);
    EXPECT_NEAR(RenderOn(Exec(), layers).depth[0],
      10 + (toHalf < alone ? toHalf : (alone + toHalf) / 2), 0.02);
  }
}

TEST_P(RaycastLayers, ProjectionsAddUpAndLieBehindTheRest)
{
  std::vector layers{ Slab({ 1, 0, 0, 0.5F }), Slab({ 0, 1, 0, 0.25F }, 7, 3), Slab(Blue, 5, -20) };
  layers[0].scene.blend = Blend::Maximum;
  layers[1].scene.blend = Blend::Minimum;
  const double through = 255 - GreyThrough(10);
  ExpectPixel(layers, { through / 2, through / 4, GreyThrough(10) });
}

TEST_P(RaycastLayers, AWedgeIsCutAwayAloneAndAmongOthers)
{
  Layer layer = Slab(Red);
  layer.scene.cutAway = { { { 0, 0, 2 }, { 0, 0, -1 } }, { { 5, 5, 8 }, { 1, 0, 1 } } };
  ExpectPixel({ layer }, { GreyThrough(4), 0, 0 });
  ExpectPixel({ layer, Slab({}, 4) }, { GreyThrough(4), 0, 0 });
  layer.scene.cutAway.push_back({ { 4, 0, 0 }, { 1, 0, 0 } }); // this one keeps the whole ray
  ExpectPixel({ layer }, { GreyThrough(10), 0, 0 });
}

TEST_P(RaycastLayers, ALabelHasItsOwnColourAndNeverOneInBetween)
{
  RaySettings settings;
  settings.labelColors = { -7, 1, 0, 0, 5, 0, 1, 0, 16777217, 0, 0, 1, 16777216, 0, 1, 0 };
  settings.labelOpacity = 0.1;
  settings.sampleDistance = 0.05;
  // Labels 5 and 2²⁴ lie in a corner, where the ray does not pass.
  const auto labels = CubeOf(
    [](Int3 at) {
      return at.x < 2 ? (at.x == 0 ? 5 : 16777216) : (at.z > 6 ? -7 : (at.z > 2 ? 16777217 : 0));
    });
  for (const int brickSize : { MaxBrickSize, 8 })
  {
    Layer layer = Labels(labels, settings, brickSize);
    Apply(settings, layer.scene);
    const Double3 expected{ GreyThrough(3.5), 0, std::pow(0.9, 3.5) * GreyThrough(4) };
    ExpectPixel({ layer }, expected);
    ExpectPixel({ Slab({}), layer }, expected);
  }
}

TEST_P(RaycastLayers, EveryVoxelMayHaveALabelOfItsOwn)
{
  RaySettings settings;
  settings.labelOpacity = 0;
  const auto labels =
    CubeOf([](Int3 at) { return 3.0 * static_cast<double>(Offset(CubeSize, at)); });
  settings.labelColors = { labels[Offset(CubeSize, { 5, 5, 4 })], 0, 1, 0 };
  settings.labelOpacities = { settings.labelColors[0], 0.5 };
  const Layer layer = Labels(labels, settings);
  EXPECT_EQ(layer.volume->Channels()[0].labels, labels);
  ExpectPixel({ layer }, { 0, 127.5, 0 });
}

TEST_P(RaycastLayers, ARelayOfTwoHalvesGivesTheWholePicture)
{
  constexpr int side = 24;
  const std::shared_ptr ball = LoadOn(Exec(), RippledBall(side), { side, side, side });
  for (const Blend blend : { Blend::Composite, Blend::Maximum, Blend::Average })
  {
    Scene scene = CubeScene();
    scene.width = scene.height = 2 * TileSide;
    LookAt(scene, { 12, 12, 60 }, { 12, 12, 12 }, true, 13);
    scene.properties[0].transfer = LinearTransferTable({ 0, 4000 }, { {}, { 1, 0.5F, 0, 0.3F } });
    scene.blend = blend;
    const Rendering whole = RenderOn(Exec(), { { ball, scene } });

    Rendering relayed{ whole.rgba, whole.depth, {} };
    std::fill(relayed.rgba.begin(), relayed.rgba.end(), 77);
    constexpr Index pixels = Index{ 2 } * TileSide * TileSide;
    for (const int band : { 0, 1 })
    {
      std::vector<float> states;
      scene.clippingPlanes = { { { 0, 0, 11.5 }, { 0, 0, 1 } } };
      Render(Exec(), { { ball, scene } }, {}, {}, { band * TileSide, TileSide, {}, &states });
      scene.clippingPlanes[0].normal.z = -1;
      Render(Exec(), { { ball, scene } }, {},
        { WritableSpanOf(relayed.rgba).Slice(Index{ 4 } * band * pixels, 4 * pixels), {},
          Color{ 0, 0, 0, 1 } },
        { band * TileSide, TileSide, SpanOf(states) });
    }
    EXPECT_LE(LargestDifference(relayed.rgba, whole.rgba), 1);
  }
}

TEST_P(RaycastLayers, TheDefaultStepShowsNoRingsFromInside)
{
  const auto hollow = CubeOf([](Int3 p) { return Length(p.As<float>() - Float3{ 5, 5, 5 }); });
  const auto volume = LoadOn(Exec(), hollow, CubeSize);
  Scene scene = CubeScene();
  scene.width = scene.height = 48;
  LookAt(scene, { 3, 5, 6 }, { 5, 5, 0 }, false, 0.6);
  scene.properties[0].transfer =
    LinearTransferTable({ 4, 4.8 }, { { 0, 0, 0, 0 }, { 1, 1, 1, 1 } });
  const auto errorAt = [&](double step)
  {
    scene.sampleDistance = 0.005;
    const Rendering exact = RenderOn(Exec(), *volume, scene);
    scene.sampleDistance = step;
    const Rendering cast = RenderOn(Exec(), *volume, scene);
    return std::transform_reduce(
      exact.rgba.begin(), exact.rgba.end(), cast.rgba.begin(), 0,
      [](int a, int b) { return Max(a, b); }, [](int a, int b) { return std::abs(a - b); });
  };
  EXPECT_GT(errorAt(0.5), 10); // the default from outside
  EXPECT_LE(errorAt(0), 2);
}

TEST(RaycastPieces, BoxesOfAKdTreeAreSortedFromTheEye)
{
  // The left half is cut across y, and the right half across z.
  const std::vector<Box> boxes{ { { 0, 0, 0 }, { 4, 3, 9 } }, { { 0, 3, 0 }, { 4, 9, 9 } },
    { { 4, 0, 0 }, { 9, 9, 5 } }, { { 4, 0, 5 }, { 9, 9, 9 } } };
  EXPECT_THAT(FrontToBack(boxes, { { 3, 4, 1e9F }, false }), ElementsAre(1, 0, 3, 2));
  EXPECT_THAT(FrontToBack(boxes, { { 1, -1, -1 }, true }), ElementsAre(2, 3, 0, 1));
}

} // namespace
} // namespace cudafilters::test
