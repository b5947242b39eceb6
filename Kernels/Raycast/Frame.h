// A scene as the kernel needs it.
//
// Lengths are in steps along a ray, and positions in the volume's samples. So float is enough,
// however large, small or far from the origin the volume is.
#pragma once

#include "Raycast/Bricks.h"
#include "Raycast/Scene.h"
#include "Raycast/Texels.h"

#include <vector>

namespace cudafilters::raycast
{

struct Lens
{
  Float3 eye;
  Float3 forward; ///< a unit vector in the world
  Float3 right;   ///< from one pixel to the next, in the world: in steps, or at unit distance
  Float3 up;
  bool parallel = false;
};

/// Looks up what the texture returns.
struct Classifier
{
  Span<const Color> entries; ///< with the opacity of one step
  float scale = 0;           ///< an entry's position is reading · scale + bias
  float bias = 0;
  float lowestVisible = 0; ///< readings outside these two are clear
  float highestVisible = 0;
};

struct Frame
{
  int width = 0;
  int height = 0;
  Lens lens;
  Matrix3<float> worldToSamples; ///< for directions, of which a unit vector is one step long
  float stepsPerUnit = 1;
  Box bounds;
  bool linear = true;
  Material material;
  Classifier classifier;
};

/// A frame, and the table that its classifier is to get once that is on the backend.
struct PreparedFrame
{
  Frame frame;
  std::vector<Color> table;
};

/// Throws an Error for a scene that cannot be rendered.
PreparedFrame Prepare(const Scene& scene, Int3 volumeSize, const Encoding& encoding);

} // namespace cudafilters::raycast
