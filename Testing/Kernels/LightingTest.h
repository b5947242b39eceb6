#pragma once

#include "RaycastTest.h"

#include <functional>

namespace cudafilters::test
{

inline constexpr LightingModel BothModels[] = { LightingModel::Shadows, LightingModel::PathTraced };

struct LitPicture
{
  int width;
  std::vector<std::uint8_t> rgba;
  Outcome outcome;

  int At(int x, int y, int part = 0) const { return rgba[4 * (y * width + x) + part]; }

  double Mean(int part = 0) const
  {
    double sum = 0;
    for (std::size_t i = part; i < rgba.size(); i += 4)
    {
      sum += rgba[i];
    }
    return 4 * sum / static_cast<double>(rgba.size());
  }
};

/// Its stage is a cube of 41 voxels a side, which is seen from above, one pixel to a voxel.
class LightingTest : public KernelTest
{
protected:
  static constexpr int Side = 41;
  static constexpr Double3 BallCentre{ 9, 20, 21.5 };
  static constexpr double BallRadius = 5;
  static constexpr double FloorHeight = 4.5;

  /// A solid, as the depth of each point under its surface.
  using Solid = std::function<double(Double3)>;

  static double Floor(Double3 p) { return FloorHeight - p.z; }
  static double Ball(Double3 p) { return BallRadius - Length(p - BallCentre); }
  static double BallOverFloor(Double3 p) { return Max(Ball(p), Floor(p)); }

  /// Values from 0 to 1, with a component for each solid.
  static std::vector<float> VoxelsOf(const std::vector<Solid>& solids)
  {
    std::vector<float> values;
    for (Index i = 0; i < Count({ Side, Side, Side }); ++i)
    {
      for (const Solid& solid : solids)
      {
        const double depth = solid(UnravelIndex({ Side, Side, Side }, i).As<double>());
        values.push_back(static_cast<float>(Clamp(0.5 + depth / 3, 0.0, 1.0)));
      }
    }
    return values;
  }

  /// White, opaque solids under a sharp key light from 45 degrees to the left, and no sky.
  Layer Stage(LightingModel model, const std::vector<Solid>& solids, int brickSize = MaxBrickSize)
  {
    Scene scene;
    scene.width = scene.height = Side;
    LookAt(scene, { 20, 20, 100 }, { 20, 20, 0 }, true, Side / 2.0);
    const Color clear{ 1, 1, 1, 0 };
    const Color opaque{ 1, 1, 1, 1 };
    scene.properties.assign(solids.size(),
      { LinearTransferTable({ 0.4, 0.6 }, { clear, opaque }), 1, {}, { true, 0, 1, 0, 1 } });
    scene.illumination = { model, 1, -45, 0, 0, 0, 16, 1, false };
    return { LoadOn(Exec(), VoxelsOf(solids), { Side, Side, Side }, brickSize), scene };
  }

  /// The test cube in one colour, of which 4 × 4 pixels see the middle.
  Layer Cloud(LightingModel model, Color color)
  {
    Layer layer{ LoadOn(Exec(), CubeOf([](Int3) { return 100.0F; }), CubeSize), CubeScene() };
    layer.scene.width = layer.scene.height = 4;
    layer.scene.properties[0].transfer.entries = { color };
    layer.scene.illumination.model = model;
    layer.scene.illumination.denoises = false;
    return layer;
  }

  LitPicture Draw(const std::vector<Layer>& layers, const Refinement& refinement = {},
    Color background = { 0, 0, 0, 1 }, const DepthLimits& depths = {})
  {
    const Scene& scene = layers[0].scene;
    LitPicture picture{ scene.width,
      std::vector<std::uint8_t>(Index{ 4 } * scene.width * scene.height, 77), {} };
    picture.outcome = Render(
      Exec(), layers, depths, { WritableSpanOf(picture.rgba), {}, background }, {}, refinement);
    return picture;
  }
};

} // namespace cudafilters::test
