#pragma once

#include "KernelTest.h"

#include "Raycast/Raycast.h"

#include <numeric>
#include <vector>

namespace cudafilters::test
{

using namespace raycast;

/// The test volume is a cube of 10 units a side.
inline constexpr Int3 CubeSize{ 11, 11, 11 };

/// Aims the camera from `eye` at `target`, with y up. In perspective, `halfHeight` is the tangent
/// of half the view angle.
inline void LookAt(Scene& scene, Double3 eye, Double3 target, bool parallel, double halfHeight)
{
  const Double3 forward = Normalized(target - eye);
  const Double3 right = Normalized(Cross(forward, { 0, 1, 0 }));
  scene.camera = { eye, forward, halfHeight * scene.width / scene.height * right,
    halfHeight * Cross(right, forward), parallel };
  scene.lighting.eye = eye;
}

/// A transfer table that is linear between evenly spaced colours.
inline Table<Color> LinearTransferTable(Range range, const std::vector<Color>& stops)
{
  constexpr int entries = 4000;
  Table<Color> table{ range, {} };
  for (int i = 0; i <= entries; ++i)
  {
    const float place = static_cast<float>(i * (stops.size() - 1)) / entries;
    const auto low = Min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](float Color::*part)
    {
      return stops[low].*part +
        (place - static_cast<float>(low)) * (stops[low + 1].*part - stops[low].*part);
    };
    table.entries.push_back({ mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a) });
  }
  return table;
}

/// A scene of one pixel that sees the test cube, white with opacity 0.1, along z from 10 units
/// before its near face.
inline Scene CubeScene()
{
  Scene scene;
  scene.width = scene.height = 1;
  LookAt(scene, { 5, 5, 20 }, { 5, 5, 5 }, true, 1);
  scene.properties.emplace_back().transfer = { { 0, 200 }, { { 1, 1, 1, 0.1F } } };
  return scene;
}

/// The grey level of CubeScene's pixel if its ray crosses `length` units of the cube.
inline double GreyThrough(double length)
{
  return 255 * (1 - std::pow(0.9, length));
}

/// The test cube's voxels, as a function of their position.
template <class ValueAt>
auto CubeOf(ValueAt valueAt)
{
  std::vector<decltype(valueAt(Int3{}))> values;
  for (Index i = 0; i < Count(CubeSize); ++i)
  {
    values.push_back(valueAt(UnravelIndex(CubeSize, i)));
  }
  return values;
}

struct Rendering
{
  std::vector<std::uint8_t> rgba;
  std::vector<float> depth;
  Traversal traversal;
};

/// Renders layers over opaque black.
inline Rendering RenderOn(
  Executor& executor, const std::vector<Layer>& layers, const DepthLimits& depths = {})
{
  const Index pixels = Index{ layers[0].scene.width } * layers[0].scene.height;
  Rendering result{ std::vector<std::uint8_t>(4 * pixels, 77), std::vector<float>(pixels, 77), {} };
  result.traversal = Render(executor, layers, depths,
    { WritableSpanOf(result.rgba), WritableSpanOf(result.depth),
      Color{
        0, 0, 0, 1 } }).traversal;
  return result;
}

inline Rendering RenderOn(
  Executor& executor, const Volume& volume, const Scene& scene, const DepthLimits& depths = {})
{
  const std::shared_ptr<const Volume> unowned(std::shared_ptr<const Volume>(), &volume);
  return RenderOn(executor, { { unowned, scene } }, depths);
}

template <class T>
std::unique_ptr<Volume> LoadOn(
  Executor& executor, const std::vector<T>& values, Int3 size, int brickSize = MaxBrickSize)
{
  const ArrayView array(SpanOf(values), static_cast<int>(SpanOf(values).Size() / Count(size)));
  std::vector<int> components(static_cast<std::size_t>(array.Components()));
  std::iota(components.begin(), components.end(), 0);
  return Load(executor, { ChannelsOf(array, components), size }, brickSize);
}

} // namespace cudafilters::test
